//! Taking turns at an object, with a line and without one.

#[cfg(feature = "navmesh")]
mod generated;
mod lines;
mod turns;

use drama_princess::EventKind;

use crate::support::Story;

/// Customers buy only when they are told to. Shoppers buy once by themselves.
fn shop(queue: &str, seconds: f32) -> String {
    format!(
        r#"
        kind.shopper = {{ actor = true, sight = 60, traits.served = false, tasks = [{{ do = "go_home", when = "served" }}] }}
        kind.customer = {{ like = "shopper", sight = 0 }}
        [kind.counter]
        slots = [{{ at = [0, 0, 1] }}]
        offers = [{{ do = "buy", when = "not served" }}]
        queue = {{ at = [0, 0, 2], {queue} }}
        [behaviour]
        buy.approach = [{{ go = "object" }}]
        buy.stay = [{{ play = "pay", for = {seconds} }}, {{ emit = "bought" }}, {{ set = "served", to = true }}]
        go_home.stay = [{{ go = [2, 0, -1] }}, {{ despawn = "self" }}]
        "#
    )
}

/// The actors who sent this signal, in order.
fn senders<'s>(story: &'s Story, signal: &str) -> Vec<&'s str> {
    let sender = |kind: &EventKind| match kind {
        EventKind::Signal { actor, name, .. } if *name == signal => Some(story.name(*actor)),
        _ => None,
    };
    story.events.iter().filter_map(|event| sender(&event.kind)).collect()
}

/// Those who wait now, from the head, as a game would know them from the Events. It checks each `place`.
fn line(story: &Story) -> Vec<&str> {
    let mut line = Vec::new();
    for event in &story.events {
        match &event.kind {
            EventKind::Queue { actor, place, .. } => {
                match line.iter_mut().find(|(it, _)| it == actor) {
                    Some((_, old)) => assert!(std::mem::replace(old, *place) > *place, "{event:?}"),
                    None => line.push((*actor, *place)),
                }
            }
            EventKind::Claim { actor, .. } | EventKind::GoalEnd { actor, .. } => {
                line.retain(|(it, _)| it != actor)
            }
            _ => {}
        }
    }
    assert!(line.iter().enumerate().all(|(index, (_, place))| index == *place), "{line:?}");
    line.into_iter().map(|(actor, _)| story.name(actor)).collect()
}

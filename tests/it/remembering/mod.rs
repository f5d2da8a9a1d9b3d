//! Deeds, gossip, awareness and speech.

mod awareness;
mod deeds;
mod gossip;
mod influences;
mod speech;

use drama_princess::EventKind;

use crate::support::{Story, scene};

const TOWN: &str = r#"
[kind.person]
actor = true
memory = 4
traits = { asleep = false, thefts = 0 }
[deed.theft]
radius = 6
opinion = -0.4
lasts = 600
when = "not asleep"
tell = "{doer} robbed {target}"
[deed.sneeze]
interest = 0.1
[behaviour.steal]
stay = [{ deed = "theft", to = "object" }]
[behaviour.tattle]
stay = [{ gossip = "object" }]
[behaviour.count]
stay = [{ set = "thefts", to = "recalls(theft, sly)" }]
[behaviour.chat]
group = { least = 3 }
stay = [{ repeat = [{ gossip = "object" }, { wait = 1 }], times = 4 }]
"#;

/// Sly and his victim stand by Ada. The others are out of sight of them.
fn town() -> String {
    let people = [("sly", 0.0), ("vic", 1.0), ("ada", 3.0), ("bea", 30.0), ("cy", 32.0)];
    TOWN.to_owned() + &scene(&people.map(|(name, x)| (name, "person", x, 0.0)))
}

/// Each line, after its speaker's name.
fn said(story: &Story) -> Vec<String> {
    let lines = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Say { actor, text, .. } => Some(format!("{}: {text}", story.name(*actor))),
        _ => None,
    });
    lines.collect()
}

fn known(story: &Story, name: &str) -> Vec<String> {
    story.stage.actor(name).unwrap().recollections().map(|it| it.text).collect()
}

fn feels(story: &Story, name: &str, toward: &str) -> f32 {
    story.stage.explain_feeling(name, toward).unwrap().affection
}

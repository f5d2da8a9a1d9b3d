//! Conversation circles.

use drama_princess::{Command, Outcome, Reason};

use super::*;
use crate::support::assert_between;

const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
const FIVE: &[(&str, f32, f32)] =
    &[("a", 0.0, 0.0), ("b", 3.0, 0.0), ("c", -3.0, 0.0), ("d", 0.0, 3.0), ("e", 3.0, 3.0)];
const LONG: &str = "stay = [{ play = 'talk', for = 60 }]";

fn chat(group: &str, steps: &str) -> String {
    format!("[behaviour.chat]\ngroup = {{ {group} }}\n{steps}\n")
}

fn join(story: &mut Story, names: &[&str]) {
    for name in names {
        story.send(Command::perform(*name, "chat")).run(5.0);
    }
}

#[track_caller]
fn assert_ring(story: &Story, names: &[&str], centre: [f32; 3], radius: f64) {
    for name in names {
        assert_between(distance(story.at(name), centre), radius - 0.05, radius + 0.05);
        assert!(faces(story, name, centre) > 0.99, "{name}");
    }
}

#[test]
fn talk_begins_with_the_least_number_and_others_join_up_to_the_most() {
    let mut story = cast(&chat("least = 3, most = 4, radius = 1, patience = 30", LONG), FIVE);
    join(&mut story, &["a", "b"]);
    assert!(story.plays("a", "talk").is_empty());
    join(&mut story, &["c", "d"]);
    let starts = ["a", "b", "c", "d"].map(|name| story.plays(name, "talk")[0]);
    assert!(starts[0] == starts[1] && starts[1] == starts[2] && starts[2] < starts[3]);
    assert_ring(&story, &NAMES[..4], [0.0, 0.0, -1.0], 1.0);
    story.send(act("e", "chat", "a")).tick();
    assert_eq!(ending(&story, "e", "chat"), (Some(Outcome::Failed), Some(Reason::Occupied)));
    story.send(Command::go_to("b", [9.0, 0.0, -9.0])).run(2.0).send(act("e", "chat", "a")).run(7.0);
    assert_ring(&story, &["a", "c", "d", "e"], [0.0, 0.0, -1.0], 1.0);
}

#[test]
fn a_circle_breaks_up_when_too_few_are_left() {
    let ways: [fn(&str) -> Command; 2] =
        [|name| Command::despawn(name), |name| Command::release(name)];
    for leave in ways {
        let mut story = cast(&chat("least = 2", LONG), FIVE);
        join(&mut story, &["a", "b", "c"]);
        assert_eq!(story.send(leave("a")).run(1.0).goal("b", "chat").outcome, None);
        story.send(leave("c")).tick();
        assert_eq!(ending(&story, "b", "chat"), interrupted(Reason::TooFew));
    }
}

#[test]
fn one_who_waits_alone_gives_up() {
    let mut story = cast(&chat("patience = 3", LONG), FIVE);
    join(&mut story, &["a"]);
    assert_eq!(ending(&story, "a", "chat"), (Some(Outcome::Failed), Some(Reason::TooFew)));
    assert_between(story.goal("a", "chat").end.unwrap(), 3.0, 3.1);
}

#[test]
fn two_who_finish_together_are_both_done() {
    for stay in ["{ wait = 2 }", "{ repeat = [{ wait = 1 }], times = 2 }"] {
        let mut story = cast(&chat("", &format!("stay = [{stay}, {{ emit = 'paid' }}]")), FIVE);
        join(&mut story, &["a", "b"]);
        story.run(2.0);
        assert_eq!([ending(&story, "a", "chat"), ending(&story, "b", "chat")], [DONE; 2]);
        assert_eq!(story.signals("paid").len(), 2);
    }
}

#[test]
fn a_circle_forms_where_the_approach_ends() {
    let steps = format!("approach = [{{ go = [0, 0, -10] }}]\n{LONG}");
    let mut story = cast(&chat("radius = 1, patience = 30", &steps), FIVE);
    join(&mut story, &["a", "b"]);
    assert_ring(story.run(10.0), &["a", "b"], [0.0, 0.0, -11.0], 1.0);
}

#[test]
fn a_circle_forms_beside_the_actor_who_is_its_object() {
    let mut story = cast(&chat("most = 4, radius = 1", LONG), &[("a", 0.0, 0.0), ("b", 9.0, 0.0)]);
    story.send(act("a", "chat", "b")).run(7.0).send(act("b", "chat", "a")).run(1.0);
    assert_ring(&story, &["a", "b"], [8.0, 0.0, 0.0], 1.0);
    assert_eq!(story.plays("b", "talk").len(), 1);
}

#[test]
fn a_circle_forms_around_a_prop_and_ends_with_it() {
    let tables = format!(
        "[kind.fire]\noffers = [{{ do = 'chat' }}]\n{}",
        chat("most = 3, radius = 1.5", LONG)
    );
    let mut story = cast(&tables, FIVE);
    story.send(Command::spawn("fire", "fire", [0.0, 0.0, -5.0])).run(12.0);
    assert_eq!(count(&story, "chat"), 3);
    let members: Vec<_> =
        NAMES.into_iter().filter(|name| !story.goals_of(name).is_empty()).collect();
    assert_ring(&story, &members, [0.0, 0.0, -5.0], 1.5);
    assert!(all_idle(story.send(Command::despawn("fire")).tick()));
}

#[cfg(feature = "navmesh")]
#[test]
fn a_circle_keeps_clear_of_a_wall() {
    let wall = "obstacles = [{ min = [-9, -1], max = [9, -0.6] }]";
    let mut story = Story::new(&world(&chat("most = 4, radius = 1", LONG), FIVE, wall));
    join(&mut story, &NAMES[..4]);
    for (index, name) in NAMES[..4].iter().enumerate() {
        assert_eq!(story.plays(name, "talk").len(), 1);
        assert!(story.at(name)[2] > -0.6);
        NAMES[..index]
            .iter()
            .for_each(|other| assert_between(apart(&story, name, other), 1.3, 2.1));
    }
}

#[test]
fn talk_warms_every_two_in_the_circle() {
    let tables =
        format!("offers = [{{ do = 'chat', intimacy = 0.4, weight = 0 }}]\n{}", chat("", LONG));
    let mut story = cast(&tables, FIVE);
    story.send(act("a", "chat", "b")).send(act("b", "chat", "a")).run(4.0);
    story.send(act("c", "chat", "a")).run(7.0);
    for (one, other) in [("a", "b"), ("a", "c"), ("b", "c")] {
        assert!(feels(&story, one, other) > 0.0 && feels(&story, other, one) > 0.0);
    }
    assert_eq!(feels(&story, "a", "d"), 0.0);
}

#[test]
fn left_to_themselves_actors_come_and_go_and_none_talks_alone() {
    let world = format!(
        "{PEOPLE}tasks = [{{ do = 'chat' }}, {{ do = 'roam' }}]\n{}\
         [behaviour.roam]\nstay = [{{ wander = 6, around = [0, 0, 0] }}]\n\
         [scene]\nspawn = [{{ kind = 'person', count = 9, within = 6 }}]",
        chat("most = 3", "stay = [{ play = 'talk', for = [5, 15] }]")
    );
    let mut story = coarse(&world, 0, 15.0);
    for _ in 0..200 * 15 {
        let talking = story.tick().stage.actors().filter(|actor| actor.clip() == Some("talk"));
        assert_ne!(talking.count(), 1);
    }
    for actor in story.stage.actors() {
        assert!(story.plays(actor.name(), "talk").len() >= 3, "{actor:?}");
    }
    assert!(story.goals.iter().all(|goal| goal.end.unwrap_or(200.0) - goal.start < 45.0));
}

#[test]
fn two_who_go_to_chat_beside_the_same_idle_actor_share_a_circle() {
    for delay in [0.0, 5.0] {
        let mut story = cast(&chat("least = 2", "stay = [{ wait = 1 }]"), FIVE);
        story.send(act("a", "chat", "b")).run(delay).send(act("d", "chat", "b")).run(12.0);
        assert_eq!(["a", "d"].map(|name| ending(&story, name, "chat")), [DONE; 2]);
    }
}

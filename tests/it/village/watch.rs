//! A guard and a suspect.

use drama_princess::{Command, EventKind};

use super::{doing, number, village_at};
use crate::support::{Story, distance};

/// At night, Maud on her round, who has heard that Robin is a thief. He stands 10 m ahead of her.
fn sighting() -> Story {
    let mut story = village_at(0, 2.0);
    story.send(Command::pause("Dunstan")).send(Command::go_to("Robin", "taproom").at_once()).tick();
    story.send(Command::release("Robin")).send(Command::set("Robin", "loot", 1));
    story.send(Command::learn("Maud", "theft", "Robin").target("Hilda"));
    // Or she may go home to eat.
    story.send(Command::set("Maud", "hunger", 0));
    story.send(Command::teleport("Maud", [12.0, 0.0, 0.0]).facing([1.0, 0.0, 0.0]));
    story
        .send(Command::set("Maud", "post", "gate_post"))
        .send(Command::perform("Maud", "patrol"))
        .tick();
    story
        .send(Command::release("Maud"))
        .run_until(30.0, |story| doing(story, "Maud") == Some("patrol"));
    story.run(1.0).send(Command::teleport("Robin", [23.0, 0.0, 1.0]));
    story
}

fn resumptions(story: &Story) -> usize {
    let is_hers = |it: &EventKind| matches!(it, EventKind::GoalResume { actor, behaviour, .. } if story.name(*actor) == "Maud" && *behaviour == "patrol");
    story.times(is_hers).len()
}

#[test]
fn a_guard_stares_chases_searches_where_she_last_saw_him_and_goes_back_to_her_round() {
    let mut story = sighting();
    for behaviour in ["grow_suspicious", "chase"] {
        story.run_until(10.0, |story| doing(story, "Maud") == Some(behaviour));
    }
    let last_seen = story.at("Robin");
    story.send(Command::teleport("Robin", [0.0, 3.0, -18.0]));
    story.run_until(5.0, |story| doing(story, "Maud") == Some("search"));
    story.run_until(20.0, |story| distance(story.at("Maud"), last_seen) < 0.5);
    let before = resumptions(&story);
    story.run_until(40.0, |story| resumptions(story) > before).run(20.0);
    assert_eq!((doing(&story, "Maud"), number(&story, "Robin", "loot")), (Some("patrol"), 1.0));
}

#[test]
fn a_thief_who_is_caught_is_fined_once() {
    let mut story = sighting();
    let coins = number(&story, "Robin", "coins");
    story.run(90.0);
    assert_eq!(
        [number(&story, "Robin", "loot"), number(&story, "Robin", "coins")],
        [0.0, coins - 2.0]
    );
    assert_eq!(doing(&story, "Maud"), Some("patrol"));
}

#[test]
fn a_guard_who_has_heard_nothing_lets_him_be() {
    let mut story = sighting();
    story.send(Command::forget("Maud", "theft")).run(40.0);
    let mut about_him =
        story.goals_of("Maud").into_iter().filter(|it| it.object.as_deref() == Some("Robin"));
    assert_eq!(about_him.find(|it| ["grow_suspicious", "chase"].contains(&&*it.behaviour)), None);
    assert_eq!(number(&story, "Robin", "loot"), 1.0);
}

//! A stick that pushes at a door or a passage.

use drama_princess::Command;

use super::assert_saves_keep_the_future;
use super::doors::{changes, world};
use super::passages::terrace;
use crate::support::Story;

const EAST: [f32; 3] = [1.0, 0.0, 0.0];

fn pushing(hatch: &str) -> Story {
    let mut story = Story::new(&world(hatch, ""));
    story.send(Command::avatar("a")).send(Command::follow_input("a", EAST));
    story
}

#[test]
fn a_stick_opens_a_door_and_goes_on_in_the_same_goal() {
    for is_sent_every_tick in [false, true] {
        let mut story = pushing("do = 'unbolt'");
        for _ in 0..600 {
            story.tick();
            if is_sent_every_tick {
                story.send(Command::follow_input("a", EAST));
            }
        }
        assert!(story.at("a")[0] > 4.0, "{:?}", story.at("a"));
        assert_eq!((story.signals("try").len(), story.goals_of("a").len()), (1, 1));
    }
}

#[test]
fn a_stick_opens_no_door_that_is_locked_or_has_no_behaviour() {
    for hatch in ["", "do = 'unbolt', when = 'not object.locked', traits = { locked = true }"] {
        let mut story = pushing(hatch);
        assert!(story.run(10.0).at("a")[0] < 0.0 && story.signals("try").is_empty());
    }
}

#[test]
fn a_stick_that_passes_a_door_or_leaves_it_opens_nothing() {
    for (from, toward) in
        [([-0.41, 0.0, -3.0], [0.3, 0.0, 1.0]), ([-0.41, 0.0, 0.0], [-1.0, 0.0, 0.0])]
    {
        let mut story = Story::new(&world("do = 'unbolt'", ""));
        story.send(Command::teleport("a", from)).send(Command::follow_input("a", toward));
        assert!(changes(story.run(6.0)).is_empty());
    }
}

#[test]
fn a_door_that_stays_closed_is_tried_once_for_each_push() {
    let mut story = pushing("do = 'knock'");
    assert_eq!(story.run(10.0).signals("try").len(), 1);
    assert_eq!(story.send(Command::follow_input("a", EAST)).run(5.0).signals("try").len(), 2);
}

#[test]
fn a_stick_that_turns_while_the_door_opens_is_obeyed_afterwards() {
    let mut story = pushing("do = 'unbolt'");
    story.run_until(10.0, |story| !story.signals("try").is_empty());
    story.send(Command::follow_input("a", [-1.0, 0.0, 0.0])).run(4.0);
    assert!(story.at("a")[0] < -4.0 && changes(&story).len() == 1, "{:?}", story.at("a"));
}

#[test]
fn a_stick_takes_a_passage_toward_its_far_end_only() {
    let mut story = terrace("", "{ leap = 'exit()', for = 1 }");
    story.send(Command::teleport("a", [-1.0, 0.0, -3.0]));
    story.send(Command::follow_input("a", [0.0, 0.0, 1.0])).run(4.0);
    assert!(story.signals("on").is_empty());
    story.send(Command::teleport("a", [-4.0, 0.0, 0.0])).send(Command::follow_input("a", EAST));
    let [x, y, _] = story.run(6.0).at("a");
    assert!(x > 3.0 && y > 3.8, "{x} {y}");
    let [x, y, _] = story.send(Command::follow_input("a", [-1.0, 0.0, 0.0])).run(8.0).at("a");
    assert!(x < -2.0 && y < 0.2 && story.signals("off").len() == 2, "{x} {y}");
}

#[test]
fn a_save_of_a_stick_at_a_door_has_the_same_future() {
    let (mut story, mut fresh) =
        (pushing("do = 'unbolt'"), Story::new(&world("do = 'unbolt'", "")));
    assert_saves_keep_the_future(story.tick(), &mut fresh, 8);
    assert!(fresh.at("a")[0] > 1.0);
}

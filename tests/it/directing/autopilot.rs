//! An avatar that acts by itself once its player has let go.

use drama_princess::{Command, Reason};

use super::{Directed, STROLLERS};
use crate::support::{Story, assert_between, scene};

fn story() -> Story {
    let cutscene = "[cutscene.s]\ntracks.ada = [{ wait = 5 }]";
    let mut story =
        Story::new(&[STROLLERS, cutscene, &scene(&[("ada", "stroller", 0.0, 0.0)])].concat());
    story.send(Command::avatar("ada").autopilot(2.0));
    story
}

fn stick(x: f32) -> Command {
    Command::follow_input("ada", [x, 0.0, 0.0])
}

#[test]
fn autopilot_starts_after_its_delay_and_yields_to_the_first_input() {
    let mut story = story();
    assert_between(story.run(2.7).goal("ada", "stroll").start, 2.0, 2.5);
    let before = story.at("ada")[0];
    assert!(story.send(stick(1.0)).tick().at("ada")[0] > before);
    assert_eq!(story.goal("ada", "stroll").reason, Some(Reason::Replaced));
    assert_eq!(story.stage.actor("ada").unwrap().player(), Some(0));
    assert_eq!(story.run(6.0).doing("ada"), Some("follow_input"), "the stick is still pushed");
}

#[test]
fn a_centred_stick_sent_every_frame_counts_as_letting_go() {
    let mut story = story();
    for tick in 0..360 {
        story.send(stick(if tick < 60 { 1.0 } else { 0.0 })).tick();
    }
    assert_between(story.goal("ada", "stroll").start, 3.0, 3.5);
    assert!(story.goals_of("ada")[1..].iter().all(|goal| goal.behaviour == "stroll"));
}

#[test]
fn the_delay_counts_from_the_end_of_an_order_or_a_cutscene() {
    for command in [Command::go_to("ada", [7.0, 0.0, 0.0]), Command::play_cutscene("s")] {
        let mut story = story();
        assert_between(story.send(command).run(8.0).goal("ada", "stroll").start, 7.0, 7.5);
    }
}

#[test]
fn taking_the_same_avatar_without_the_option_turns_it_off() {
    let mut story = story();
    story.run(2.6).send(Command::avatar("ada")).run(6.0);
    assert_eq!((story.goals.len(), story.goals[0].reason), (1, Some(Reason::Avatar)));
}

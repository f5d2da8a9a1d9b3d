//! Walking on open ground.

use drama_princess::{Command, Outcome, Reason};

use super::{assert_all_done, length, trail};
use crate::support::{PEOPLE, Story, assert_between, distance, scene};

fn alone() -> Story {
    Story::new(&[PEOPLE, &scene(&[("a", "person", 0.0, 0.0)])].concat())
}

#[test]
fn a_walk_takes_its_length_over_the_speed_at_any_tick_rate() {
    for rate in [7.0, 30.0, 60.0, 144.0] {
        let mut story = alone();
        story.rate = rate;
        story.send(Command::go_to("a", [0.0, 0.0, -7.0]));
        let trail = trail(&mut story, "a", 10.0);
        assert_between(length(&trail), 6.99, 7.01);
        assert_between(story.stage.time(), 4.99, 5.0 + 2.0 / rate);
    }
}

#[test]
fn a_stride_longer_than_the_arrival_radius_arrives_once() {
    let mut story = Story::new(
        &["[kind.hare]\nactor = true\nspeed = 50", &scene(&[("a", "hare", 0.0, 0.0)])].concat(),
    );
    story.rate = 5.0;
    story.send(Command::go_to("a", [23.0, 0.0, 0.0])).run(3.0);
    assert_all_done(&story);
    assert_eq!((story.goals.len(), story.at("a")), (1, [23.0, 0.0, 0.0]));
}

#[test]
fn a_target_half_a_metre_above_the_ground_is_reached_from_beneath() {
    let mut story = alone();
    story.send(Command::go_to("a", [3.0, 0.5, 0.0])).run(4.0);
    assert_all_done(&story);
    assert!(distance(story.at("a"), [3.0, 0.0, 0.0]) < 0.01);
}

#[test]
fn a_target_a_storey_above_open_ground_is_unreachable() {
    let mut story = alone();
    story.send(Command::go_to("a", [0.0, 3.0, 0.0])).run(1.0);
    let goal = story.goal("a", "go_to");
    assert_eq!((goal.outcome, goal.reason), (Some(Outcome::Failed), Some(Reason::Unreachable)));
}

#[test]
fn a_walker_turns_no_faster_than_its_kind_can() {
    let mut story = alone();
    story.send(Command::go_to("a", [0.0, 0.0, 5.0]));
    let mut before = story.stage.actor("a").unwrap().facing();
    for _ in 0..60 {
        let facing = story.tick().stage.actor("a").unwrap().facing();
        // The chord of 6 degrees.
        assert!(distance(before, facing) < 0.105, "{before:?} to {facing:?}");
        before = facing;
    }
    assert!(distance(before, [0.0, 0.0, 1.0]) < 1e-3);
}

#[test]
fn the_velocity_is_how_the_actor_moves_and_is_zero_after_arrival() {
    let mut story = alone();
    story.send(Command::go_to("a", [2.8, 0.0, 0.0])).run(1.0);
    assert!(distance(story.stage.actor("a").unwrap().velocity(), [1.4, 0.0, 0.0]) < 1e-3);
    story.run(1.1);
    assert_eq!(story.stage.actor("a").unwrap().velocity(), [0.0; 3]);
}

#[test]
fn a_stick_slides_along_the_bounds() {
    let world = [PEOPLE, &scene(&[("a", "person", 0.0, 0.0)])].concat();
    let mut story = Story::new(&(world + "bounds = { min = [-2, -20], max = [2, 20] }"));
    story.send(Command::follow_input("a", [0.7, 0.0, 0.7])).run(6.0);
    let [x, _, z] = story.at("a");
    assert_between(x, 1.6, 2.0);
    assert_between(z, 5.8, 6.0);
}

#[test]
fn a_released_walker_has_no_velocity_even_before_time_passes() {
    let mut story = Story::new(&[PEOPLE, &scene(&[("a", "person", 0.0, 0.0)])].concat());
    story.send(Command::go_to("a", [30.0, 0.0, 0.0])).run(1.0).send(Command::release("a"));
    story.stage.tick(0.0).unwrap();
    assert_eq!(story.stage.actor("a").unwrap().velocity(), [0.0; 3]);
}

//! Bodies that the game moves.

use drama_princess::{Command, Outcome, Reason};

use super::assert_all_done;
use crate::support::{PEOPLE, SEATS, Story, distance, scene};

fn handed_over(world: &str) -> Story {
    let mut story = Story::new(world);
    story.send(Command::game_body("a", true));
    story
}

fn alone() -> Story {
    handed_over(&[PEOPLE, &scene(&[("a", "person", 0.0, 0.0)])].concat())
}

/// A game whose body does just as it is asked.
fn obey(story: &mut Story, seconds: u32) {
    for _ in 0..seconds * 60 {
        let actor = story.tick().stage.actor("a").unwrap();
        let (at, steering) = (actor.position(), actor.steering());
        let to: [f32; 3] = std::array::from_fn(|axis| at[axis] + steering.velocity[axis] / 60.0);
        story.send(Command::report_pose("a", to, steering.facing));
    }
}

#[test]
fn the_stage_says_where_to_go_and_leaves_the_position_to_the_game() {
    let mut story = alone();
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).run(2.0);
    let actor = story.stage.actor("a").unwrap();
    assert_eq!((actor.position(), actor.facing()), ([0.0; 3], [0.0, 0.0, -1.0]));
    let steering = actor.steering();
    assert_eq!((steering.destination, steering.speed), (Some([5.0, 0.0, 0.0]), 1.4));
    assert_eq!((steering.velocity, steering.facing), ([1.4, 0.0, 0.0], [1.0, 0.0, 0.0]));
}

#[test]
fn a_pose_for_a_body_that_the_stage_moves_is_rejected() {
    let mut story = alone();
    story.send(Command::game_body("a", false));
    story.send(Command::report_pose("a", [1.0, 0.0, 0.0], [1.0, 0.0, 0.0])).tick();
    assert!(story.rejections()[0].contains("game_body"));
    assert_eq!(story.at("a"), [0.0; 3]);
}

#[test]
fn a_pose_that_is_not_finite_is_rejected() {
    let mut story = alone();
    story.send(Command::report_pose("a", [f32::NAN, 0.0, 0.0], [1.0, 0.0, 0.0]));
    story.send(Command::report_pose("a", [1.0, 0.0, 0.0], [f32::INFINITY, 0.0, 0.0])).tick();
    assert_eq!((story.rejections().len(), story.at("a")), (2, [0.0; 3]));
}

#[test]
fn a_games_body_walks_to_a_seat_and_sits() {
    let things = scene(&[("a", "person", 0.0, 0.0), ("seat", "seat", 4.0, 3.0)]);
    let mut story = handed_over(&[PEOPLE, SEATS, &things].concat());
    obey(&mut story, 6);
    assert_eq!(story.plays("a", "sink").len(), 1);
    assert!(distance(story.at("a"), [4.0, 0.0, 2.3]) < 0.25);
    assert_eq!(story.stage.actor("a").unwrap().steering().velocity, [0.0; 3]);
}

#[cfg(feature = "navmesh")]
#[test]
fn a_body_that_is_shoved_behind_a_wall_is_steered_around_it() {
    let wall = "obstacles = [{ min = [-2, 2], max = [8, 3] }]";
    let mut story = handed_over(&[PEOPLE, &scene(&[("a", "person", 0.0, 0.0)]), wall].concat());
    story.send(Command::go_to("a", [5.0, 0.0, 0.0]));
    obey(&mut story, 1);
    story.send(Command::report_pose("a", [5.0, 0.0, 4.0], [1.0, 0.0, 0.0]));
    obey(&mut story, 10);
    assert_all_done(&story);
    crate::support::assert_between(story.goals[0].end.unwrap(), 6.5, 8.0);
}

#[test]
fn the_games_report_ends_the_walk() {
    let reports = [
        (Command::report_arrived("a"), Outcome::Done, None),
        (Command::report_unreachable("a"), Outcome::Failed, Some(Reason::Unreachable)),
        (Command::report_stuck("a"), Outcome::Failed, Some(Reason::Stuck)),
    ];
    for (report, outcome, reason) in reports {
        let mut story = alone();
        story.send(Command::go_to("a", [5.0, 0.0, 0.0])).run(1.0).send(report).tick();
        assert_eq!((story.goals[0].outcome, story.goals[0].reason), (Some(outcome), reason));
        assert_eq!(story.stage.actor("a").unwrap().steering().velocity, [0.0; 3]);
    }
}

#[test]
fn a_body_that_the_game_never_moves_is_stuck() {
    let mut story = alone();
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).run(11.0);
    assert_eq!(story.goals[0].reason, Some(Reason::Stuck));
}

#[test]
fn a_body_that_is_handed_back_in_mid_walk_walks_on() {
    let mut story = alone();
    story.send(Command::go_to("a", [5.0, 0.0, 0.0]));
    obey(&mut story, 1);
    story.send(Command::game_body("a", false)).run(3.0);
    assert_all_done(&story);
    assert_eq!(story.at("a"), [5.0, 0.0, 0.0]);
}

//! Keeping clear of each other.

use drama_princess::Command;

use super::assert_all_done;
use crate::support::{PEOPLE, Story, distance, scene};

fn places(story: &Story) -> Vec<[f32; 3]> {
    story.stage.actors().map(|actor| actor.position()).collect()
}

fn least_gap(story: &Story) -> f32 {
    let places = places(story);
    let gaps =
        places.iter().enumerate().flat_map(|(n, a)| places[..n].iter().map(|b| distance(*a, *b)));
    gaps.fold(f32::INFINITY, f32::min)
}

/// Runs, and fails if two ever overlap by more than a few centimetres.
#[track_caller]
fn run_apart(story: &mut Story, seconds: u32) {
    for _ in 0..seconds * 60 {
        let gap = least_gap(story.tick());
        assert!(gap > 0.55, "{gap} at {}", story.stage.time());
    }
}

#[test]
fn two_who_meet_head_on_pass_without_touching() {
    let mut story = Story::new(
        &[PEOPLE, &scene(&[("a", "person", -5.0, 0.0), ("b", "person", 5.0, 0.0)])].concat(),
    );
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).send(Command::go_to("b", [-5.0, 0.0, 0.0]));
    run_apart(&mut story, 9);
    assert_all_done(&story);
}

#[test]
fn thirty_who_are_sent_to_one_point_all_come_to_rest() {
    let spawn = "[scene]\nspawn = [{ kind = 'person', count = 30, within = 12 }]";
    let mut story = Story::new(&[PEOPLE, spawn].concat());
    for n in 1..=30 {
        story.send(Command::go_to(format!("person-{n}"), [0.0; 3]));
    }
    run_apart(&mut story, 25);
    assert_all_done(&story);
    let rested = places(&story);
    assert!(rested.iter().all(|at| distance(*at, [0.0; 3]) < 4.0), "{rested:?}");
    assert_eq!(places(story.run(3.0)), rested);
}

#[test]
fn a_ring_of_walkers_crosses_through_its_centre() {
    let mut story = Story::new(PEOPLE);
    for n in 0..16 {
        let (x, z) = libm::sincosf(n as f32 * std::f32::consts::TAU / 16.0);
        story.send(Command::spawn(format!("p{n}"), "person", [6.0 * x, 0.0, 6.0 * z]));
        story.send(Command::go_to(format!("p{n}"), [-6.0 * x, 0.0, -6.0 * z]));
    }
    // One who has arrived may step aside again, for another who is still on its way.
    let mut farthest = [0.0_f32; 16];
    for tick in 0..25 * 60 {
        assert!(least_gap(story.tick()) > 0.55);
        for (at, farthest) in places(&story).into_iter().zip(&mut farthest).filter(|_| tick > 300) {
            *farthest = farthest.max(distance(at, [0.0; 3]));
        }
    }
    assert_all_done(&story);
    assert!(farthest.iter().all(|metres| *metres > 5.99), "{farthest:?}");
}

#[test]
fn actors_who_start_on_one_spot_can_walk_off() {
    let spawn = "[scene]\nspawn = [{ kind = 'person', count = 5 }]";
    let mut story = Story::new(&[PEOPLE, spawn].concat());
    for n in 1..=5 {
        story.send(Command::go_to(format!("person-{n}"), [5.0, 0.0, n as f32]));
    }
    assert_all_done(story.run(10.0));
    assert!(least_gap(&story) > 0.59);
}

#[test]
fn a_stick_cannot_push_through_someone() {
    let mut story = Story::new(
        &[PEOPLE, &scene(&[("a", "person", -2.0, 0.0), ("b", "person", 0.0, 0.1)])].concat(),
    );
    story.send(Command::follow_input("a", [1.0, 0.0, 0.0]));
    run_apart(&mut story, 5);
    assert!(story.at("a")[0] > 1.0, "it slides past: {:?}", story.at("a"));
}

#[test]
fn a_kind_that_does_not_avoid_walks_straight_through() {
    let ghosts = "[kind.ghost]\nactor = true\navoids = false";
    let things = scene(&[("a", "ghost", -2.0, 0.0), ("b", "person", 0.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, ghosts, &things].concat());
    story.send(Command::go_to("a", [2.0, 0.0, 0.0]));
    assert!(super::trail(&mut story, "a", 3.0).iter().all(|at| at[2] == 0.0));
}

#[test]
fn a_hundred_on_one_spot_still_keep_apart() {
    let spawn = "[scene]\nspawn = [{ kind = 'person', count = 100, within = 14 }]";
    let mut story = Story::new(&[PEOPLE, spawn].concat());
    for n in 1..=100 {
        story.send(Command::go_to(format!("person-{n}"), [4.0, 0.0, 4.0]));
    }
    run_apart(&mut story, 25);
    assert_all_done(&story);
}

#[test]
fn a_walker_goes_round_what_is_far_wider_than_itself() {
    let kinds = "[kind.rock]\nsolid = true\nradius = 5\n[kind.giant]\nactor = true\nradius = 5
        [kind.pebble]\nsolid = true\nradius = 0.5";
    for (kind, scale) in [("rock", 1.0), ("giant", 1.0), ("pebble", 10.0)] {
        let mut story =
            Story::new(&[PEOPLE, kinds, &scene(&[("a", "person", -10.0, 0.0)])].concat());
        story.send(Command::spawn("it", kind, [0.0; 3]).scale(scale));
        story.send(Command::go_to("a", [7.0, 0.0, 0.0]));
        for _ in 0..30 * 60 {
            assert!(distance(story.tick().at("a"), story.at("it")) > 5.29, "{kind}");
        }
        assert!(distance(story.at("a"), [7.0, 0.0, 0.0]) < 0.25, "{kind}: {:?}", story.at("a"));
    }
}

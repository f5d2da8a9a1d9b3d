//! What walls and view cones hide.

use drama_princess::{Command, EventKind};

use crate::support::{PEOPLE, SEATS, Story, scene};

const GUARD: &str = "
[kind.guard]
actor = true
view = 90
sight = 10
tasks = [{ do = 'shout', when = 'sees(thief)' }]
[behaviour.shout]
stay = [{ wait = 1 }]
";

/// The guard faces -Z.
fn guard_sees(x: f32, z: f32, ground: &str) -> bool {
    let things = scene(&[("guard", "guard", 0.0, 0.0), ("thief", "person", x, z)]);
    !Story::new(&[PEOPLE, GUARD, &things, ground].concat()).run(1.0).goals.is_empty()
}

#[test]
fn an_actor_sees_within_its_range_and_view_cone() {
    assert!(guard_sees(0.0, -9.0, "") && guard_sees(4.0, -5.0, "") && guard_sees(-4.0, -5.0, ""));
    assert!(!guard_sees(0.0, -11.0, "") && !guard_sees(6.0, -5.0, "") && !guard_sees(0.0, 2.0, ""));
}

#[test]
fn walls_and_closed_doors_block_sight() {
    let door = |open| {
        format!("doors = [{{ name = 'd', min = [-1, 0, -3], max = [1, 2, -2.8], open = {open} }}]")
    };
    assert!(!guard_sees(0.0, -5.0, "obstacles = [{ min = [-1, -3], max = [1, -2.8] }]"));
    assert!(!guard_sees(0.0, -5.0, &door(false)));
    assert!(guard_sees(0.0, -5.0, &door(true)));
}

#[test]
fn what_is_behind_a_wall_offers_nothing_until_it_is_seen() {
    let things = scene(&[("a", "person", 0.0, 0.0), ("seat", "seat", 0.0, -5.0)]);
    let wall = "obstacles = [{ min = [-1, -3], max = [1, -2.8] }]";
    let mut story = Story::new(&[PEOPLE, SEATS, &things, wall].concat());
    assert!(story.run(5.0).goals.is_empty());
    story.send(Command::teleport("a", [5.0, 0.0, -2.0])).run(0.5);
    assert_eq!(story.goal("a", "rest").object.as_deref(), Some("seat"));
}

#[test]
fn nobody_stares_through_a_wall() {
    let things = scene(&[("a", "person", 0.0, 0.0), ("b", "person", 4.0, -4.0)]);
    let wall = "obstacles = [{ min = [-1.5, -3], max = [1.5, -2.8] }]";
    let mut story = Story::new(&[PEOPLE, &things, wall].concat());
    let b = story.stage.find("b");
    story.run_until(60.0, |story| story.stage.actor("a").unwrap().gaze().at == b);
    story.send(Command::teleport("b", [0.0, 0.0, -4.0])).run(0.5);
    let hidden = story.stage.time();
    assert_eq!(story.stage.actor("a").unwrap().gaze().at, None);
    let looks = story.run(30.0).times(|event| matches!(event, EventKind::Gaze { at: Some(_), .. }));
    assert!(looks.iter().all(|time| *time < hidden), "{looks:?}");
}

//! Where a walk ends, and which slot it goes to.

use drama_princess::{Command, Outcome, Reason};

use super::{assert_all_done, trail};
use crate::support::{PEOPLE, Story, assert_between, distance, scene};

fn nearest(trail: &[[f32; 3]], to: [f32; 3]) -> f32 {
    trail.iter().map(|at| distance(*at, to)).fold(f32::INFINITY, f32::min)
}

fn bench(slots: &str) -> String {
    format!(
        "[kind.bench]\nslots = [{slots}]\noffers = [{{ do = 'sit' }}]
        [behaviour.sit]\napproach = [{{ go = 'object' }}]\nstay = [{{ play = 'sit', for = 50 }}]\n"
    )
}

#[test]
fn a_slot_that_cannot_be_reached_is_passed_over_for_one_that_can() {
    let (walled, open) = ("{ at = [0, 0, -1.5] }", "{ at = [0, 0, 2] }");
    for slots in [[walled, open], [open, walled]] {
        let things =
            [("a", "person", 0.0, -0.1), ("b", "person", 0.0, 6.0), ("o", "bench", 4.0, 0.0)];
        let wall = "obstacles = [{ min = [2, -4], max = [6, -0.5] }]";
        let mut story =
            Story::new(&[PEOPLE, &bench(&slots.join(", ")), &scene(&things), wall].concat());
        story.run(15.0);
        assert_eq!(story.goals.len(), 1, "only one slot is any use: {:#?}", story.goals);
        assert!(distance(story.at(&story.goals[0].actor), [4.0, 0.0, 2.0]) < 0.01);
    }
}

#[test]
fn a_thing_on_a_table_is_reached_from_as_far_as_an_arm_goes() {
    for (radius, outcome) in [(1.15, Outcome::Done), (1.3, Outcome::Failed)] {
        let kinds = format!("[kind.cup]\n[kind.table]\nsolid = true\nradius = {radius}");
        let things =
            [("a", "person", 0.0, 0.0), ("cup", "cup", 4.0, 0.0), ("t", "table", 4.0, 0.0)];
        let mut story = Story::new(&[PEOPLE, &kinds, &scene(&things)].concat());
        story.send(Command::go_to("a", "cup")).run(4.0);
        assert_eq!(story.goals[0].outcome, Some(outcome));
    }
}

#[test]
fn a_walk_to_someone_round_a_corner_stops_short_of_them() {
    let things = scene(&[("a", "person", -3.0, 0.4), ("b", "person", 0.35, -0.2)]);
    let wall = "obstacles = [{ min = [-3, -5], max = [0, 0] }]";
    let mut story = Story::new(&[PEOPLE, &things, wall].concat());
    let walked = trail(story.send(Command::go_to("a", "b")), "a", 5.0);
    assert_between(nearest(&walked, story.at("b")), 0.6, 1.5);
    assert_all_done(&story);
}

#[test]
fn the_way_to_a_waypoint_goes_round_the_target() {
    let detour = "[behaviour.detour]\nstay = [{ go = 'object', via = [[10, 0, 0]] }]";
    let things = scene(&[("a", "person", 0.0, 0.0), ("b", "person", 5.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, detour, &things].concat());
    let walked = trail(story.send(Command::perform("a", "detour").object("b")), "a", 15.0);
    assert_between(nearest(&walked, story.at("b")), 0.59, 1.5);
    assert_all_done(&story);
}

#[test]
fn users_of_one_bench_keep_as_far_apart_as_their_slots_allow() {
    for apart in [0.9_f32, 0.5] {
        let slots = format!("{{ at = [0, 0, 0] }}, {{ at = [{apart}, 0, 0] }}");
        let things =
            [("a", "person", -1.0, 0.0), ("b", "person", -4.0, 0.0), ("o", "bench", 0.0, 0.0)];
        let mut story = Story::new(&[PEOPLE, &bench(&slots), &scene(&things)].concat());
        story.send(Command::perform("a", "sit").object("o"));
        story.send(Command::perform("b", "sit").object("o"));
        for _ in 0..480 {
            let gap = distance(story.tick().at("a"), story.at("b"));
            assert!(gap > (apart - 0.1).min(0.59), "{gap}");
        }
        assert!(distance(story.at("b"), [apart, 0.0, 0.0]) < 0.01, "{:?}", story.at("b"));
    }
}

#[test]
fn a_walk_to_floor_by_a_wall_ends_as_near_as_it_can() {
    let walls = "obstacles = [{ min = [-3, -3], max = [3, 3] }, { min = [3, 2], max = [9, 3] }]";
    let mut story = Story::new(&[PEOPLE, &scene(&[("a", "person", 6.0, 0.0)]), walls].concat());
    for (to, end) in [([3.01, 0.0, 0.0], [3.3, 0.0, 0.0]), ([3.01, 0.0, 1.99], [3.3, 0.0, 1.7])] {
        story.send(Command::go_to("a", to)).run(3.0);
        assert!(distance(story.at("a"), end) < 0.01, "{:?}", story.at("a"));
    }
    assert_all_done(&story);
    story.send(Command::go_to("a", [2.8, 0.0, 0.0])).run(3.0);
    assert_eq!(story.goals[2].reason, Some(Reason::Unreachable), "that is in the wall");
}

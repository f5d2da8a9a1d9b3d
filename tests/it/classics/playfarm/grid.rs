//! `grid`, `Stage::links` and `Stage::objects_within`.

use drama_princess::{Command, Outcome, Reason};

use super::harness::{assert_refused, at_rate, is_at, shipped};
use crate::support::{PEOPLE, Story, assert_between, distance, scene};

const BOUNDS: &str = "bounds = { min = [-10, -10], max = [10, 10] }";
const GATE: &str = "obstacles = [{ min = [2.2, -10], max = [2.4, 4] }]\n\
    doors = [{ name = 'gate', min = [2.2, 0, 4], max = [2.4, 2, 10] }]";

fn field(directions: usize, more: &str) -> Story {
    let ada = scene(&[("ada", "person", 0.0, 0.0)]);
    let pace = "[cutscene.pace]\ntracks.ada = [{ go = [-3, 0, 5] }, { go = [6, 0, -2] }]";
    Story::new(&format!("{PEOPLE}{pace}{ada}{BOUNDS}\ngrid.directions = {directions}\n{more}"))
}

fn is_on_a_link(story: &Story) -> bool {
    let at = story.at("ada");
    story.stage.links().any(|[a, b]| distance(a, at) + distance(at, b) < distance(a, b) + 1e-4)
}

/// Keeps watch that she stays on the links.
fn walk(story: &mut Story, to: [f32; 3]) -> (Option<Outcome>, Option<Reason>) {
    story.send(Command::go_to("ada", to)).tick().run_until(60.0, |story| {
        assert!(is_on_a_link(story), "{:?}", story.at("ada"));
        !is_at(story, "ada", "go_to")
    });
    story.goals.last().map(|goal| (goal.outcome, goal.reason)).unwrap()
}

#[test]
fn a_node_has_a_link_for_each_direction() {
    for directions in [4, 6, 8] {
        let story = field(directions, "");
        assert_eq!(story.stage.links().filter(|ends| ends.contains(&[0.0; 3])).count(), directions);
        assert!(story.stage.links().flatten().flatten().all(|part| part.abs() <= 10.0));
    }
    assert!(field(6, "").stage.links().all(|[a, b]| (distance(a, b) - 1.0).abs() < 1e-5));
    assert_eq!(Story::new(PEOPLE).stage.links().count(), 0);
}

#[test]
fn a_walk_takes_the_shortest_way_and_ends_on_the_nearest_node_at_any_tick_rate() {
    for (directions, end, metres) in
        [(4, [3.0, 7.0], 10.0), (6, [3.0, 6.928], 8.0), (8, [3.0, 7.0], 8.243)]
    {
        for rate in [1.0, 20.0] {
            let mut story = at_rate(field(directions, ""), rate);
            assert_eq!(walk(&mut story, [3.1, 0.0, 7.1]).0, Some(Outcome::Done));
            assert!(distance(story.at("ada"), [end[0], 0.0, end[1]]) < 1e-3);
            assert_between(story.stage.time() - metres / 1.4, -0.01, 0.01 + 2.0 / rate);
        }
    }
}

#[test]
fn a_walk_over_open_ground_turns_once_at_most() {
    for (directions, to) in
        [4, 6, 8].into_iter().flat_map(|n| [(n, [0.0, 0.0, 9.0]), (n, [-8.0, 0.0, 5.0])])
    {
        let mut story = field(directions, "");
        story.send(Command::go_to("ada", to)).tick();
        let path: Vec<_> = story.stage.actor("ada").unwrap().path().collect();
        let bends = |three: &&[[f32; 3]]| {
            distance(three[0], three[1]) + distance(three[1], three[2])
                > distance(three[0], three[2]) + 1e-3
        };
        assert!(path.len() > 5 && path.windows(3).filter(bends).count() <= 1, "{path:?}");
    }
}

#[test]
fn walls_and_closed_doors_cut_links() {
    let mut story = at_rate(field(6, GATE), 10.0);
    let crossings =
        |story: &Story| story.stage.links().filter(|[a, b]| (a[0] < 2.3) != (b[0] < 2.3)).count();
    assert!(crossings(&story) > 0);
    assert_eq!(walk(&mut story, [5.0, 0.0, 0.0]).0, Some(Outcome::Done));
    assert!(story.stage.time() > 7.0);
    assert_eq!(crossings(story.send(Command::door("gate", false)).tick()), 0);
    assert_eq!(walk(&mut story, [0.0; 3]), (Some(Outcome::Failed), Some(Reason::Unreachable)));
}

#[test]
fn a_walker_that_is_turned_back_or_teleported_still_ends_on_its_node() {
    let mut story = at_rate(field(6, ""), 10.0);
    story.send(Command::go_to("ada", [5.0, 0.0, 5.0])).run(1.0);
    assert_eq!(
        (walk(&mut story, [-2.0, 0.0, 0.0]).0, story.at("ada")),
        (Some(Outcome::Done), [-2.0, 0.0, 0.0])
    );
    story.send(Command::go_to("ada", [4.0, 0.0, 0.0])).run(1.0);
    story.send(Command::teleport("ada", [0.3, 0.0, -4.7])).run(10.0);
    assert_eq!(story.at("ada"), [4.0, 0.0, 0.0]);
}

#[test]
fn a_stick_keeps_to_the_links() {
    let mut story = at_rate(field(6, ""), 10.0);
    story.send(Command::follow_input("ada", [0.6, 0.0, 0.8]));
    assert!((0..40).all(|_| is_on_a_link(story.tick())));
    assert!(distance(story.at("ada"), [0.0; 3]) > 5.0);
}

#[test]
fn a_skipped_walk_ends_on_the_same_node() {
    let (mut watched, mut skipped) = (field(6, GATE), field(6, GATE));
    watched.send(Command::play_cutscene("pace")).run(30.0);
    skipped
        .send(Command::play_cutscene("pace"))
        .run(0.5)
        .send(Command::skip_cutscene("pace"))
        .tick();
    assert!(watched.at("ada") == skipped.at("ada") && skipped.at("ada")[0] == 6.0);
}

#[test]
fn a_grid_that_cannot_be_laid_is_refused() {
    assert_refused("[scene]\ngrid = {}", "bounds");
    for (grid, cause) in
        [("directions = 5", "4, 6 or 8"), ("spacing = 0", "spacing"), ("spacing = 0.01", "nodes")]
    {
        assert_refused(&format!("[scene]\n{BOUNDS}\ngrid.{grid}"), cause);
    }
}

#[test]
fn the_host_is_told_just_what_reaches_into_its_view() {
    let (mut story, mut found) = (shipped("playfarm", 0, 2.0), 0);
    for step in 0..200 {
        let (min, max) = ([(step % 20 - 12) as f32, 0.0, -6.0], [(step % 20 - 7) as f32, 2.0, 1.0]);
        let stage = &story.tick().stage;
        let reaches_in = |object: &drama_princess::Object| {
            let at = object.position();
            distance(at, [0, 1, 2].map(|axis| at[axis].clamp(min[axis], max[axis])))
                <= object.radius()
        };
        let mut told: Vec<_> = stage.objects_within(min, max).iter().map(|it| it.name()).collect();
        let mut inside: Vec<_> = stage.objects().filter(reaches_in).map(|it| it.name()).collect();
        told.sort_unstable();
        inside.sort_unstable();
        assert_eq!(told, inside);
        found += told.len();
    }
    assert!(found > 100);
}

#[test]
fn a_view_may_be_endless_or_empty_and_catches_the_edge_of_a_giant() {
    let mut story = field(6, "");
    story.send(Command::spawn("giant", "person", [100.0, 0.0, 0.0]).scale(100.0)).tick();
    let seen = |min: [f32; 3], max: [f32; 3]| story.stage.objects_within(min, max).len();
    assert_eq!(seen([f32::NEG_INFINITY; 3], [f32::INFINITY; 3]), 2);
    assert_eq!(
        [seen([71.0, 0.0, 0.0], [71.0, 0.0, 0.0]), seen([69.0, 0.0, 0.0], [69.0, 0.0, 0.0])],
        [1, 0]
    );
    assert_eq!(seen([1.0; 3], [-1.0; 3]), 0);
}

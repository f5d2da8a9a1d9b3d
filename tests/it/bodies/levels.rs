//! Ground that is baked from a game's triangles.

use drama_princess::{Command, Game, Level, Library, Outcome, Reason, Stage};

use super::{assert_all_done, length, trail};
use crate::support::{PEOPLE, SEATS, Story, assert_between, distance};

const UPSTAIRS: f32 = 3.0;

/// Level slabs, each as its least and greatest x and z, and its height.
fn level(slabs: &[([f32; 2], [f32; 2], f32)]) -> Level {
    let corners = slabs
        .iter()
        .flat_map(|&([x0, z0], [x1, z1], y)| [[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]]);
    let triangles =
        (0..slabs.len() as u32).map(|n| n * 4).flat_map(|n| [[n, n + 1, n + 2], [n, n + 2, n + 3]]);
    Level::new(corners, triangles)
}

/// A hall with a gallery over its west end. Stairs go up to it from the east, along z = 0.
fn hall(has_stairs: bool) -> Game {
    let mut slabs = vec![([-6.0, -5.0], [10.0, 5.0], 0.0), ([-6.0, -5.0], [0.0, 5.0], UPSTAIRS)];
    let steps = (0..14u8).map(f32::from).filter(|_| has_stairs);
    slabs
        .extend(steps.map(|n| ([n * 0.4, -1.0], [n * 0.4 + 0.4, 1.0], UPSTAIRS - 0.2 * (n + 1.0))));
    Game::new().level(level(&slabs))
}

fn beneath_the_seat(has_stairs: bool) -> Story {
    let spawn = "[scene]\nspawn = [
        { name = 'a', kind = 'person', at = [-3, 0, 2.3] },
        { name = 'seat', kind = 'seat', at = [-3, 3, 3] }]";
    Story::with(&[PEOPLE, SEATS, spawn].concat(), 0, hall(has_stairs))
}

#[test]
fn an_actor_climbs_the_stairs_to_a_seat_on_the_floor_above() {
    let mut story = beneath_the_seat(true);
    story.send(Command::perform("a", "rest").object("seat"));
    let mut trail = vec![story.at("a")];
    while story.plays("a", "sink").is_empty() {
        trail.push(story.tick().at("a"));
        assert!(story.stage.time() < 30.0, "{:?}", story.goals);
    }
    assert!(distance(story.at("a"), [-3.0, UPSTAIRS, 2.3]) < 0.25, "{:?}", story.at("a"));
    assert_between(length(&trail), 16.0, 23.0);
    assert!(trail.windows(2).all(|leg| distance(leg[0], leg[1]) < 0.1), "it never jumps");
    for [x, y, _] in trail.iter().filter(|[x, y, _]| *y > 0.5 && *x > 0.0) {
        assert_between(y - (UPSTAIRS - 0.1 - x / 2.0), -0.35, 0.35);
    }
}

#[test]
fn a_seat_on_the_floor_above_is_neither_near_nor_reached_from_below() {
    let mut story = beneath_the_seat(false);
    assert!(story.run(5.0).goals.is_empty());
    assert!(story.stage.menu("a").unwrap().is_empty());
    for order in [Command::perform("a", "rest").object("seat"), Command::go_to("a", "seat")] {
        let goal = story.send(order).run(1.0).goals.last().unwrap();
        assert_eq!((goal.outcome, goal.reason), (Some(Outcome::Failed), Some(Reason::Unreachable)));
    }
}

#[test]
fn a_stick_climbs_the_stairs_and_stops_at_the_gallerys_edge() {
    let mut story = beneath_the_seat(true);
    story.send(Command::teleport("a", [8.0, 0.0, 0.0]));
    story.send(Command::follow_input("a", [-1.0, 0.0, 0.0])).run(15.0);
    let [x, y, _] = story.at("a");
    assert_between(x, -6.0, -5.4);
    assert_between(y, 2.9, 3.1);
}

#[test]
fn actors_on_different_floors_do_not_avoid_each_other() {
    let mut story = beneath_the_seat(true);
    story.send(Command::spawn("b", "person", [-3.0, UPSTAIRS, 0.0])).send(Command::avatar("b"));
    story.send(Command::go_to("a", [-3.0, 0.0, -2.7]));
    assert_between(length(&trail(&mut story, "a", 5.0)), 4.95, 5.06);
    assert_all_done(&story);
}

#[test]
fn a_broken_level_is_refused_with_the_cause() {
    let library = Library::from_text(PEOPLE).unwrap();
    let refusal =
        |level| Stage::with_game(&library, 0, Game::new().level(level)).unwrap_err().to_string();
    assert!(refusal(Level::new([[0.0; 3]], [[0, 0, 7]])).contains('7'));
    assert!(refusal(level(&[([0.0, 0.0], [f32::NAN, 1.0], 0.0)])).contains("finite"));
    assert!(refusal(level(&[([0.0, 0.0], [5.0, 5.0], 0.0)]).cell_size(0.0)).contains("cell size"));
}

#[test]
fn a_thing_on_a_table_top_is_reached_from_the_floor() {
    let room = level(&[([-6.0, -6.0], [6.0, 6.0], 0.0), ([-1.0, -0.7], [1.0, 0.7], 0.75)]);
    let spawn = "[kind.cup]\n[scene]\nspawn = [
        { name = 'a', kind = 'person', at = [0, 0, 4] }, { name = 'cup', kind = 'cup', at = [0, 0.75, 0] }]";
    let mut story = Story::with(&[PEOPLE, spawn].concat(), 0, Game::new().level(room));
    assert_all_done(story.send(Command::go_to("a", "cup")).run(4.0));
    assert!(distance(story.at("a"), [0.0, 0.0, 1.3]) < 0.25, "{:?}", story.at("a"));
}

#[test]
fn one_who_is_put_above_below_or_beside_the_level_finds_its_floor() {
    for at in [[8.0, 2.5, 4.0], [8.0, -2.0, 4.0], [15.0, 0.0, 4.0]] {
        let mut story = Story::with(PEOPLE, 0, hall(false));
        story.send(Command::spawn("a", "person", at)).send(Command::go_to("a", [5.0, 0.0, 3.0]));
        assert_all_done(story.run(10.0));
        assert!(distance(story.at("a"), [5.0, 0.0, 3.0]) < 0.25, "{:?}", story.at("a"));
    }
}

const BALL: &str = "[kind.ball]\nradius = 0.05\nbounce = 0.7\n";

#[test]
fn what_bounces_up_a_slope_comes_to_rest_on_it_at_any_tick_rate() {
    let corners = [[0.0, 0.0, -20.0], [0.0, 0.0, 20.0], [40.0, 20.0, 20.0], [40.0, 20.0, -20.0]];
    let ramp = Level::new(corners, [[0, 1, 2], [0, 2, 3]]).cell_size(0.3);
    let spawn = "[scene]\nspawn = [{ kind = 'ball', count = 20, at = [20, 14, 0] }]";
    for rate in [60.0, 10.0, 1.0, 0.1] {
        let mut story = Story::with(&[BALL, spawn].concat(), 0, Game::new().level(ramp.clone()));
        story.rate = rate;
        for [x, y, _] in story.run(30.0).stage.objects().map(|ball| ball.position()) {
            assert!((y - x / 2.0).abs() < 0.01, "at {rate} ticks a second: x = {x}, y = {y}");
        }
    }
}

#[test]
fn what_is_let_go_below_zero_with_no_floor_beneath_it_stays_there() {
    let mut story = Story::new(BALL);
    story.send(Command::spawn("ball", "ball", [0.0, -5.0, 0.0]));
    assert_eq!(story.run(1.0).at("ball"), [0.0, -5.0, 0.0]);
}

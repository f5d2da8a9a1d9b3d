//! Getting into a solid seat, and out of it or of anything else.

use drama_princess::{Command, Library, Reason, Stage};

use super::{assert_all_done, trail};
use crate::support::{PEOPLE, Story, assert_between, distance, scene};

const YARD: &str = "bounds = { min = [-9, -9], max = [9, 9] }\n";
const WALL: &str = "obstacles = [{ min = [3, -9], max = [3.2, 9] }]\n";
const DOOR: &str = "doors = [{ name = 'd', min = [3, 0, -9], max = [3.2, 2, 9], open = false }]\n";
const BLOCK: &str = "obstacles = [{ min = [-4, -3], max = [4, 3] }]\n";

/// An actor at x = `from`, told to sit in a solid bench at x = 3.8, on a slot so far along x from that.
fn sitter(from: f32, radius: f32, slot: f32, ground: &str) -> Story {
    let bench = format!(
        "kind.bench = {{ solid = true, radius = {radius}, slots = [{{ at = [{slot}, 0, 0] }}] }}
        kind.person.actor = true
        behaviour.sit.stay = [{{ go = 'object' }}, {{ wait = 0.1 }}, {{ go = 'object' }}]"
    );
    let things = scene(&[("a", "person", from, 0.0), ("bench", "bench", 3.8, 0.0)]);
    let mut story = Story::new(&[&bench, &things, YARD, ground].concat());
    story.send(Command::perform("a", "sit").object("bench"));
    story
}

fn steered(story: &mut Story, way: [f32; 3], seconds: u32) -> Vec<[f32; 3]> {
    let start = story.send(Command::follow_input("a", way)).at("a");
    [start].into_iter().chain((0..seconds * 60).map(|_| story.tick().at("a"))).collect()
}

#[track_caller]
fn assert_walked(trail: &[[f32; 3]]) {
    let jump = trail.windows(2).find(|leg| distance(leg[0], leg[1]) > 1.45 / 60.0);
    assert_eq!(jump, None);
}

#[test]
fn a_sitter_walks_into_a_solid_seat_and_out_on_its_own_side_of_a_wall() {
    for ground in [WALL, DOOR] {
        for (radius, slot) in [(0.8, 0.0), (0.8, -0.3), (0.8, -0.5), (2.5, 0.0)] {
            let mut story = sitter(8.0, radius, slot, ground);
            let mut walked = trail(&mut story, "a", 5.0);
            assert!(distance(story.at("a"), [3.8 + slot, 0.0, 0.0]) < 0.01);
            walked.extend(trail(story.send(Command::go_to("a", [8.0, 0.0, 0.0])), "a", 5.0));
            assert_all_done(&story);

            walked.extend(trail(
                story.send(Command::perform("a", "sit").object("bench")),
                "a",
                5.0,
            ));
            walked.extend(steered(&mut story, [-1.0, 0.0, 0.0], 3));
            assert!(walked.iter().all(|at| at[0] > 3.2));
            assert_walked(&walked);
        }
    }
}

#[test]
fn a_seat_is_neither_reached_nor_left_through_a_wall() {
    for ground in [WALL, DOOR] {
        let mut outside = sitter(0.0, 0.8, -0.3, ground);
        assert_eq!(outside.run(5.0).goals[0].reason, Some(Reason::Unreachable));
        outside.send(Command::go_to("a", "bench")).run(5.0);
        assert_eq!(outside.goals[1].reason, Some(Reason::Unreachable));

        let mut inside = sitter(8.0, 0.8, -0.3, ground);
        inside.run(5.0).send(Command::go_to("a", [0.0; 3])).run(5.0);
        assert_eq!(inside.goals[1].reason, Some(Reason::Unreachable));
    }
}

#[test]
fn a_stick_walks_a_sitter_out_the_way_that_it_points() {
    for radius in [1.0, 2.5] {
        let mut story = sitter(0.0, radius, 0.0, "");
        let walked = steered(story.run(5.0), [0.0, 0.0, 1.0], 3);
        assert_walked(&walked);
        assert!(distance(story.at("a"), [3.8, 0.0, 4.2]) < 0.1, "{:?}", story.at("a"));
    }
}

#[test]
fn a_sitter_is_not_let_out_into_the_pocket_behind_its_seat() {
    let alcove =
        "obstacles = [{ min = [0, -9], max = [9, -0.7] }, { min = [0, 0.7], max = [9, 9] },
        { min = [5.5, -1], max = [9, 1] }]";
    let mut story = sitter(-2.0, 0.8, 0.3, alcove);
    story.run(6.0).send(Command::go_to("a", [-2.0, 0.0, 0.0])).run(6.0);
    assert_all_done(&story);
    story.send(Command::perform("a", "sit").object("bench")).run(6.0);
    assert_walked(&steered(&mut story, [-1.0, 0.0, 0.0], 3));
    assert!(story.at("a")[0] < 1.0, "{:?}", story.at("a"));
}

#[test]
fn one_who_is_put_off_the_ground_walks_back_onto_it() {
    for (x, ground) in [(1.0, BLOCK), (15.0, BLOCK), (15.0, "")] {
        let mut story =
            Story::new(&[PEOPLE, &scene(&[("a", "person", x, 0.0)]), YARD, ground].concat());
        assert_walked(&trail(story.send(Command::go_to("a", [6.0, 0.0, 6.0])), "a", 12.0));
        assert_all_done(&story);

        story.send(Command::teleport("a", [x, 0.0, 0.5])).tick();
        assert_walked(&steered(&mut story, [0.0, 0.0, 1.0], 12));
        let [x, _, z] = story.at("a");
        assert!(x <= 9.0 && z > 5.0, "{x}, {z}");
    }
}

#[test]
fn a_mark_off_the_ground_puts_the_actor_on_the_nearest_ground() {
    for (mark, ground) in [([0.0, 0.0, 1.0], [0.0, 0.0, 3.3]), ([20.0, 0.0, 1.0], [9.0, 0.0, 1.0])]
    {
        let cutscene = format!("[cutscene.c]\ntracks.a = [{{ go = {mark:?} }}]");
        let things = scene(&[("a", "person", -6.0, 0.0)]);
        let mut story = Story::new(&[PEOPLE, &cutscene, &things, YARD, BLOCK].concat());
        story.send(Command::play_cutscene("c")).run(5.0);
        assert_between(distance(story.at("a"), ground), 0.0, 0.01);
    }
}

#[test]
fn a_heap_of_solid_props_is_refused_with_its_place_but_a_wood_is_not() {
    let open = |count, within| {
        let spawn =
            format!("{{ kind = 'rock', count = {count}, at = [50, 0, 0], within = {within} }}");
        let world = format!("kind.rock.solid = true\nscene.spawn = [{spawn}]");
        Stage::new(&Library::from_text(&world).unwrap(), 0).map(drop).map_err(|e| e.to_string())
    };
    let error = open(3000, 3).unwrap_err();
    assert!(error.contains("too many solid props") && error.contains("near x = "), "{error}");
    assert_eq!((open(3000, 30), open(100, 3)), (Ok(()), Ok(())));
}

#[test]
fn a_heap_of_solid_props_is_refused_on_a_grid_too() {
    let stage = |radius: f32| {
        let world = format!(
            "[kind.rock]\nsolid = true\nradius = {radius}\n[scene]\ngrid.spacing = 1\n\
             bounds = {{ min = [-50, -50], max = [50, 50] }}\n\
             spawn = [{{ kind = 'rock', count = 2000, at = [3, 0, 4] }}]"
        );
        Stage::new(&Library::from_text(&world).unwrap(), 0)
    };
    let refusal = stage(45.0).map(drop).unwrap_err().to_string();
    assert!(refusal.contains("overlap near x = 3, z = 4"), "{refusal}");
    assert!(stage(1.0).is_ok());
}

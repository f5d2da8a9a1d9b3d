//! Walls, solid props and doors.

use drama_princess::{Command, Outcome, Reason};

use super::{assert_all_done, length, trail};
use crate::support::{PEOPLE, Story, assert_between, distance, scene};

const WALL: &str = "obstacles = [{ min = [-0.5, -4], max = [0.5, 2] }]\n";
/// Two rooms, with a door between them at z = 0.
const ROOMS: &str = "
bounds = { min = [-8, -8], max = [8, 8] }
doors = [{ name = 'gate', min = [-0.2, 0, -1], max = [0.2, 2, 1] }]
obstacles = [{ min = [-0.2, -8], max = [0.2, -1] }, { min = [-0.2, 1], max = [0.2, 8] }]
";

fn west_of(ground: &str) -> Story {
    Story::new(&[PEOPLE, &scene(&[("a", "person", -5.0, 0.0)]), ground].concat())
}

fn gap_to_wall([x, _, z]: [f32; 3]) -> f32 {
    distance([x, 0.0, z], [x.clamp(-0.5, 0.5), 0.0, z.clamp(-4.0, 2.0)])
}

#[test]
fn a_walk_takes_the_shorter_way_round_a_wall_and_keeps_its_radius() {
    let mut story = west_of(WALL);
    story.send(Command::go_to("a", [5.0, 0.0, 0.0]));
    let trail = trail(&mut story, "a", 15.0);
    assert_all_done(&story);
    assert!(trail.iter().all(|at| gap_to_wall(*at) > 0.29));
    // 10.85 m for a point that may touch the corners.
    assert_between(length(&trail), 10.85, 11.4);
}

#[test]
fn the_path_can_be_read_while_it_is_walked() {
    let mut story = west_of(WALL);
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).tick();
    let path: Vec<_> = story.stage.actor("a").unwrap().path().collect();
    assert_eq!(path.last(), Some(&[5.0, 0.0, 0.0]));
    assert!(path.iter().any(|corner| corner[2] > 2.0), "{path:?}");
}

#[test]
fn a_teleported_walker_keeps_its_goal_and_finds_a_new_path() {
    let mut story = west_of(WALL);
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).run(1.0);
    story.send(Command::teleport("a", [-1.0, 0.0, -3.5])).tick();
    let trail = trail(&mut story, "a", 15.0);
    assert_all_done(&story);
    assert_eq!(story.goals.len(), 1);
    assert!(trail.iter().all(|at| gap_to_wall(*at) > 0.29 && at[2] < 0.1));
}

#[test]
fn a_stick_slides_along_a_wall() {
    let mut story = west_of(WALL);
    story.send(Command::teleport("a", [-1.0, 0.0, -3.0]));
    story.send(Command::follow_input("a", [0.7, 0.0, 0.7])).run(3.0);
    let [x, _, z] = story.at("a");
    assert_between(x, -0.82, -0.79);
    assert_between(z, -0.15, 0.0);
}

#[test]
fn a_solid_prop_is_walked_around_whether_it_came_first_or_later() {
    let world = [PEOPLE, "[kind.rock]\nsolid = true\nradius = 1"].concat();
    let with_rock = scene(&[("a", "person", -5.0, 0.0), ("rock", "rock", 0.0, 0.0)]);
    let mut first = Story::new(&[&world, with_rock.as_str()].concat());
    let mut later = Story::new(&[world, scene(&[("a", "person", -5.0, 0.0)])].concat());
    later.send(Command::spawn("rock", "rock", [0.0; 3])).tick();
    for story in [&mut first, &mut later] {
        story.send(Command::go_to("a", [5.0, 0.0, 0.0]));
        assert!(trail(story, "a", 15.0).iter().all(|at| distance(*at, [0.0; 3]) > 1.29));
        assert_all_done(story);
    }
}

#[test]
fn a_solid_prop_that_has_gone_blocks_no_more() {
    let world = [PEOPLE, "[kind.rock]\nsolid = true\nradius = 1"].concat();
    let things = scene(&[("a", "person", -5.0, 0.0), ("rock", "rock", 0.0, 0.0)]);
    for removal in [Command::despawn("rock"), Command::teleport("rock", [0.0, 0.0, 20.0])] {
        let mut story = Story::new(&[world.as_str(), &things].concat());
        story.send(removal).send(Command::go_to("a", [0.0; 3]));
        assert_between(length(&trail(&mut story, "a", 15.0)), 4.99, 5.01);
        assert_all_done(&story);
    }
}

#[test]
fn a_solid_prop_that_was_moved_is_walked_around_in_its_new_place() {
    let world = [PEOPLE, "[kind.rock]\nsolid = true\nradius = 1"].concat();
    let things = scene(&[("a", "person", -5.0, 0.0), ("rock", "rock", 0.0, 20.0)]);
    let mut story = Story::new(&[world, things].concat());
    story.send(Command::teleport("rock", [0.0; 3])).send(Command::go_to("a", [5.0, 0.0, 0.0]));
    assert!(trail(&mut story, "a", 15.0).iter().all(|at| distance(*at, [0.0; 3]) > 1.29));
    assert_all_done(&story);
}

#[test]
fn a_closed_door_makes_the_next_room_unreachable_until_it_opens() {
    let mut story = west_of(ROOMS);
    story.send(Command::door("gate", false)).send(Command::go_to("a", [5.0, 0.0, 0.0])).run(1.0);
    let goal = story.goal("a", "go_to");
    assert_eq!((goal.outcome, goal.reason), (Some(Outcome::Failed), Some(Reason::Unreachable)));

    story.send(Command::door("gate", true)).send(Command::go_to("a", [5.0, 0.0, 0.0])).run(8.0);
    assert_eq!(story.goals[1].outcome, Some(Outcome::Done));
}

#[test]
fn a_door_that_closes_at_any_moment_of_a_walk_traps_nobody() {
    for tenths in 1..60 {
        let mut story = west_of(ROOMS);
        story.send(Command::go_to("a", [5.0, 0.0, 0.0])).run(f64::from(tenths) / 10.0);
        let x = story.at("a")[0];
        story.send(Command::door("gate", false)).run(8.0);
        let goal = story.goal("a", "go_to");
        match x {
            ..-0.5 => assert_eq!(goal.reason, Some(Reason::Unreachable), "from {x}"),
            0.5.. => assert_eq!(goal.outcome, Some(Outcome::Done), "from {x}"),
            _ => assert!(goal.end.is_some(), "from {x}"),
        }
        let side = story.at("a")[0].signum();
        story.send(Command::go_to("a", [4.0 * side, 0.0, 4.0])).run(8.0);
        assert_eq!(story.goals[1].outcome, Some(Outcome::Done), "from {x}");
    }
}

#[test]
fn an_offer_behind_a_closed_door_is_taken_once_it_opens() {
    // The door is too low to block sight.
    let ground = ROOMS.replace("max = [0.2, 2, 1] }", "max = [0.2, 0.2, 1], open = false }");
    let things = scene(&[("a", "person", -5.0, 0.0), ("seat", "seat", 5.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, crate::support::SEATS, &things, &ground].concat());
    assert!(story.run(5.0).goals.is_empty());
    story.send(Command::door("gate", true)).run(10.0);
    assert_eq!(story.plays("a", "sink").len(), 1);
}

#[test]
fn a_door_with_another_name_is_rejected() {
    let mut story = west_of(ROOMS);
    story.send(Command::door("gte", false)).tick();
    assert!(story.rejections()[0].contains("gate"), "{:?}", story.rejections());
}

#[test]
fn a_wanderer_stays_in_its_pen() {
    let world = "[kind.person]\nactor = true\ntasks = [{ do = 'roam' }]\n\
                 [behaviour.roam]\nstay = [{ wander = 30 }]";
    let mut story = Story::new(&[world, &scene(&[("a", "person", -5.0, 0.0)]), ROOMS].concat());
    story.send(Command::door("gate", false));
    for _ in 0..60 * 60 {
        let [x, _, z] = story.tick().at("a");
        assert!((-8.0..-0.49).contains(&x) && z.abs() <= 8.0, "{x} {z}");
    }
    assert!(story.goals.len() > 5 && story.goals.iter().all(|goal| goal.reason.is_none()));
}

#[test]
fn a_walker_who_is_blocked_for_good_is_stuck() {
    let ground =
        ROOMS.replace("[0.2, -1] }", "[0.2, -0.45] }").replace("[-0.2, 1]", "[-0.2, 0.45]");
    let things = scene(&[("a", "person", -5.0, 0.0), ("guard", "person", 0.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, &things, &ground].concat());
    story.send(Command::avatar("guard")).send(Command::go_to("a", [5.0, 0.0, 0.0])).run(15.0);
    let goal = story.goal("a", "go_to");
    assert_eq!((goal.outcome, goal.reason), (Some(Outcome::Failed), Some(Reason::Stuck)));
    assert_eq!(story.at("guard"), [0.0; 3]);
}

#[test]
fn an_idler_in_a_doorway_makes_way() {
    let ground =
        ROOMS.replace("[0.2, -1] }", "[0.2, -0.45] }").replace("[-0.2, 1]", "[-0.2, 0.45]");
    let things = scene(&[("a", "person", -5.0, 0.0), ("idler", "person", 0.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, &things, &ground].concat());
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).run(15.0);
    assert_all_done(&story);
}

#[test]
fn two_who_meet_in_a_narrow_door_both_get_through() {
    let ground =
        ROOMS.replace("[0.2, -1] }", "[0.2, -0.45] }").replace("[-0.2, 1]", "[-0.2, 0.45]");
    let things = scene(&[("a", "person", -5.0, 0.0), ("b", "person", 5.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, &things, &ground].concat());
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).send(Command::go_to("b", [-5.0, 0.0, 0.0]));
    assert_all_done(story.run(20.0));
}

#[test]
fn two_crowds_change_rooms_through_one_door() {
    let spawn = "[scene]\nspawn = [
        { name = 'w', kind = 'person', count = 8, at = [-5, 0, 0], within = 2.5 },
        { name = 'e', kind = 'person', count = 8, at = [5, 0, 0], within = 2.5 }]";
    for seed in 0..4 {
        let mut story = Story::with(&[PEOPLE, spawn, ROOMS].concat(), seed, Default::default());
        for n in 1..=8 {
            let z = n as f32 * 1.5 - 6.75;
            story.send(Command::go_to(format!("w-{n}"), [6.0, 0.0, z]));
            story.send(Command::go_to(format!("e-{n}"), [-6.0, 0.0, z]));
        }
        assert_all_done(story.run(45.0));
    }
}

//! A walker whose way is blocked by one who cannot move takes any other way, even a long one.

use drama_princess::Command;

use super::plan::{Member, Plan, Role, Slab};
use super::trial::Trial;
use crate::support::{PEOPLE, Story, scene};

/// Two halls with a door at z = 0, and more at each of `doors`. The walker is `a0`.
fn halls(width: f32, doors: &[f32], sitters: &[(f32, f32)]) -> Plan {
    let sitters = sitters.iter().map(|&(x, z)| Member::new(Role::Sitter, x, z));
    let cast = [Member::walker((-4.0, 0.0), (4.0, 0.0))].into_iter().chain(sitters);
    let mut plan = Plan::halls(width, 0.4, 200.0, cast);
    plan.floor.extend(doors.iter().map(|z| Slab::flat(-0.2, z - 0.5, 0.2, z + 0.5)));
    plan
}

fn seconds_by(door: f32) -> f64 {
    12.0 + 2.0 * f64::from(door).abs() / 1.4
}

#[test]
fn a_far_door_is_found_wherever_in_the_near_one_the_sitter_is() {
    for (door, sitter) in [(40.0, (0.0, 0.0)), (-90.0, (-0.4, 0.1)), (60.0, (-0.4, 0.1))] {
        Trial::new(&halls(1.0, &[door], &[sitter]), 20.0).clears_within(seconds_by(door));
    }
}

#[test]
fn a_wide_door_that_several_block_is_given_up_too() {
    let plan = halls(3.0, &[50.0], &[(0.0, -1.0), (0.0, 0.0), (0.0, 1.0)]);
    Trial::new(&plan, 30.0).clears_within(seconds_by(50.0));
}

#[test]
fn a_walker_tries_one_blocked_door_after_another() {
    let doors = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0];
    let sitters = doors.map(|z| (0.0, z - 10.0));
    Trial::new(&halls(1.0, &doors, &sitters), 20.0).clears_within(seconds_by(80.0) + 20.0);
}

#[test]
fn a_walker_is_stuck_if_every_door_is_blocked() {
    let plan = halls(1.0, &[30.0], &[(0.0, 0.0), (0.0, 30.0)]);
    let mut trial = Trial::new(&plan, 20.0);
    trial.run(45.0);
    assert!(trial.faults[0].contains("Stuck") && trial.at(0).z > 28.0, "{:?}", trial.faults);
}

#[test]
fn a_walker_turns_back_when_the_near_door_is_free_again() {
    let plan = halls(1.0, &[80.0], &[(0.0, 0.0)]);
    let mut trial = Trial::new(&plan, 20.0);
    (0..200).for_each(|_| trial.tick());
    assert!(trial.at(0).z > 5.0, "{}", trial.at(0));
    trial.stage.send(Command::teleport("a1", [9.0, 0.0, -9.0]));
    trial.clears_within(25.0);
}

#[test]
fn the_way_round_is_the_same_across_saves() {
    let plan = halls(1.0, &[25.0, 50.0], &[(0.0, 0.0), (0.0, 25.0)]);
    let (mut plain, mut other) = (Trial::new(&plan, 20.0), Trial::new(&plan, 20.0));
    for tick in 0..600 {
        if tick % 3 == 0 {
            let save = other.stage.save();
            other.stage.load(&save).unwrap();
        }
        plain.tick();
        other.tick();
        assert_eq!(plain.stage.hash(), other.stage.hash(), "tick {tick}");
    }
    other.clears_within(seconds_by(50.0) + 5.0);
}

#[test]
fn one_who_sits_on_the_storey_below_blocks_nothing_upstairs() {
    // The other way is a gallery that leads over the sitter.
    let upstairs = |area| Slab(area, [3.0; 2]);
    let floor = vec![
        Slab::flat(-34.0, -1.0, -1.0, 5.0),
        Slab::flat(-1.0, -0.6, 1.0, 0.6),
        Slab::flat(1.0, -1.0, 34.0, 5.0),
        Slab::flat(-34.0, -4.0, -32.0, -1.0),
        Slab([-32.0, -4.0, -22.0, -2.0], [0.0, 3.0]),
        upstairs([-22.0, -4.0, -20.0, 0.6]),
        upstairs([-20.0, -0.6, 20.0, 0.6]),
        upstairs([20.0, -4.0, 22.0, 0.6]),
        Slab([22.0, -4.0, 32.0, -2.0], [3.0, 0.0]),
        Slab::flat(32.0, -4.0, 34.0, -1.0),
    ];
    let cast = vec![Member::walker((-4.0, 0.0), (4.0, 0.0)), Member::new(Role::Sitter, 0.0, 0.0)];
    Trial::new(&Plan { floor, cast }, 20.0).clears_within(115.0);
}

#[test]
fn a_goal_that_is_shut_in_does_not_have_the_whole_map_searched() {
    let pillars = (0..3600).map(|n| [n % 60, n / 60].map(|index| 10 + 3 * index));
    let pillars = pillars.map(|[x, z]| [x, z, x + 1, z + 1]);
    let cell = [[-3, -3, 3, -2], [-3, 2, 3, 3], [2, -3, 3, 3], [-3, -3, -2, 0], [-3, 1, -2, 3]];
    let rect =
        |[x, z, to_x, to_z]: [i32; 4]| format!("{{ min = [{x}, {z}], max = [{to_x}, {to_z}] }}");
    let obstacles = pillars.chain(cell).map(rect).collect::<Vec<_>>().join(", ");
    let people = scene(&[("ada", "person", -8.0, 0.5), ("guard", "person", -2.5, 0.5)]);
    let mut story = Story::new(&format!("{PEOPLE}{people}obstacles = [{obstacles}]"));
    story.rate = 10.0;
    story.send(Command::pause("guard")).send(Command::go_to("ada", [0.0; 3]));
    let searched: u32 = (0..100).map(|_| story.tick().stage.counters().searched).sum();
    assert!((8000..20_000).contains(&searched), "{searched}");
}

//! Those with no reason to stand where they do make room. Those who cannot move are walked around.

use drama_princess::{Command, Outcome};
use glam::Vec3;

use super::plan::{Member, Plan, Role, Slab};
use super::trial::Trial;
use crate::support::{PEOPLE, Story, scene};

fn with_dead_end(width: f32, cast: Vec<Member>) -> Plan {
    let floor =
        vec![Slab::flat(-8.0, -4.0, 0.0, 4.0), Slab::flat(0.0, -width / 2.0, 6.0, width / 2.0)];
    Plan { floor, cast }
}

#[test]
fn an_idler_leaves_a_corridor_that_is_too_narrow_and_steps_to_the_wall_of_a_wider_one() {
    for (width, leaves) in [(0.7, true), (1.1, true), (1.5, false), (2.0, false)] {
        let cast = [Member::walker((-8.0, 0.0), (10.0, 0.0)), Member::new(Role::Idler, 0.0, 0.0)];
        let plan = Plan::halls(width, 10.0, 8.0, cast);
        let mut trial = Trial::new(&plan, 30.0);
        trial.clears_within(22.0);
        assert_eq!(trial.at(1).x.abs() > 5.0, leaves, "{width}: {}", trial.at(1));
    }
}

#[test]
fn idlers_make_way_for_a_stick() {
    let idlers = [-1.0, 0.0, 1.0].map(|x| Member::new(Role::Idler, x, 0.0));
    let stick = Member::new(Role::Stick([8.0, 0.0, 0.0]), -6.0, 0.0);
    Trial::new(&Plan::halls(0.8, 6.0, 8.0, [stick].into_iter().chain(idlers)), 60.0)
        .clears_within(16.0);
}

#[test]
fn an_idler_comes_out_of_a_dead_end_for_one_who_wants_its_place() {
    // From the room, and from inside the dead end.
    for x in [-5.0, 2.0] {
        let plan = with_dead_end(
            0.8,
            vec![Member::walker((x, 0.0), (5.6, 0.0)), Member::new(Role::Idler, 4.5, 0.0)],
        );
        let mut trial = Trial::new(&plan, 30.0);
        trial.clears_within(25.0);
        assert!(trial.at(0).x > 5.5 && trial.at(1).x < 0.0, "{} {}", trial.at(0), trial.at(1));
    }
}

#[test]
fn companions_back_out_of_a_dead_end_for_a_walker_and_for_a_stick() {
    for (width, is_stick) in [(0.7, false), (0.7, true), (1.2, false), (1.2, true)] {
        let mut cast = vec![Member::walker((-2.0, 0.0), (5.5, 0.0))];
        cast.extend([-3.5, -4.5, -5.5].map(|x| Member::new(Role::Follower(0), x, 0.0)));
        let plan = with_dead_end(width, cast);
        let mut trial = Trial::new(&plan, 60.0);
        trial.clears_within(8.0);
        (0..240).for_each(|_| trial.tick());
        trial.stage.send(match is_stick {
            true => Command::follow_input("a0", [-1.0, 0.0, 0.0]),
            false => Command::go_to("a0", [-7.0, 0.0, 0.0]),
        });
        while trial.at(0).x > -3.0 {
            trial.tick();
            assert!(
                trial.faults.is_empty() && trial.stage.time() < 25.0,
                "{width} {is_stick}: {:?}",
                trial.faults
            );
        }
    }
}

#[test]
fn a_companion_does_not_come_to_rest_in_a_doorway() {
    for x in [1.2, 1.7, 2.2] {
        let cast =
            [Member::walker((-2.0, 0.0), (x, 0.0)), Member::new(Role::Follower(0), -3.5, 0.0)];
        let plan = Plan::halls(1.0, 0.4, 8.0, cast);
        let mut trial = Trial::new(&plan, 30.0);
        (0..300).for_each(|_| trial.tick());
        let at = trial.at(1);
        assert!(at.length() > 0.9 && at.distance(trial.at(0)) < 2.5, "{x}: {at}");
        (0..150).for_each(|_| trial.tick());
        assert_eq!(trial.at(1), at);
    }
}

#[test]
fn a_walker_takes_another_door_when_someone_sits_in_the_first() {
    for z in [4.0, -7.0, 12.0] {
        let cast = [Member::walker((-4.0, 0.0), (4.0, 0.0)), Member::new(Role::Sitter, 0.0, 0.0)];
        let mut plan = Plan::halls(1.0, 0.4, 28.0, cast);
        plan.floor.push(Slab::flat(-0.2, z, 0.2, z + 0.8));
        let mut trial = Trial::new(&plan, 30.0);
        trial.clears_within(12.0 + 2.0 * f64::from(z).abs() / 1.4);
        assert_eq!(trial.at(1), Vec3::ZERO);
    }
}

#[test]
fn a_whole_queue_turns_round_for_another_door() {
    let walkers = (3..9u8).map(f32::from).map(|x| Member::walker((-x, 0.0), (x, 0.0)));
    let mut plan =
        Plan::halls(1.0, 0.2, 20.0, walkers.chain([Member::new(Role::Sitter, 0.0, 0.0)]));
    plan.floor.push(Slab::flat(-0.1, 7.0, 0.1, 8.0));
    for rate in [20.0, 60.0] {
        Trial::new(&plan, rate).clears_within(45.0);
    }
}

#[test]
fn a_walker_is_stuck_if_someone_sits_in_the_only_door() {
    let cast = [Member::walker((-4.0, 0.0), (4.0, 0.0)), Member::new(Role::Sitter, 0.0, 0.0)];
    let plan = Plan::halls(1.0, 0.4, 8.0, cast);
    let mut trial = Trial::new(&plan, 30.0);
    trial.run(12.0);
    assert!(
        trial.faults[0].contains("Stuck") && trial.reversals <= 4,
        "{:?} {}",
        trial.faults,
        trial.reversals
    );
}

#[test]
fn a_walker_finds_its_way_out_of_a_bay_of_sitters() {
    let sitter = |n: i8| {
        let (z, x) = libm::sincosf(f32::from(n) * 0.4);
        Member::new(Role::Sitter, 2.0 * x, 2.0 * z)
    };
    let cast =
        [Member::walker((-5.0, 0.0), (6.0, 0.0))].into_iter().chain((-4..=4).map(sitter)).collect();
    Trial::new(&Plan { floor: Vec::new(), cast }, 30.0).clears_within(20.0);
}

#[test]
fn an_order_is_not_done_in_the_wrong_room() {
    // The closet holds four, and the rest can see its middle through the door.
    let cast = (0..12u8)
        .map(|n| Member::walker((-2.0 - f32::from(n / 3), f32::from(n % 3) - 1.0), (1.0, 0.0)));
    let floor = vec![
        Slab::flat(-8.0, -4.0, 0.0, 4.0),
        Slab::flat(0.0, -0.4, 0.3, 0.4),
        Slab::flat(0.3, -0.7, 1.7, 0.7),
    ];
    let plan = Plan { floor, cast: cast.collect() };
    let (mut trial, mut arrived) = (Trial::new(&plan, 20.0), [false; 12]);
    for _ in 0..1200 {
        trial.tick();
        for (n, has_arrived) in arrived.iter_mut().enumerate() {
            if trial.arrivals[n].is_some() && !std::mem::replace(has_arrived, true) {
                assert!(trial.at(n).x > 0.0, "{n} is done at {}", trial.at(n));
            }
        }
        assert!(trial.faults.iter().all(|fault| fault.contains("Stuck")), "{:?}", trial.faults);
    }
    assert!(arrived.contains(&true));
}

#[test]
fn two_who_leave_their_beds_into_one_narrow_gap_take_turns() {
    for (gap, delay) in [0.65, 0.7, 0.8].into_iter().flat_map(|gap| (0..6).map(move |n| (gap, n))) {
        let x = (0.9 + gap) / 2.0;
        let beds = [("w", -3.0), ("x", -1.0), ("y", 1.0), ("z", 3.0)];
        let beds = beds.map(|(name, place)| (name, "bed", place * x, 0.0));
        let things = [&beds[..], &[("a", "person", -x, 0.0), ("b", "person", x, 0.0)]].concat();
        let mut story = Story::new(&format!(
            "kind.bed = {{ solid = true, box = [0.9, 0.45, 1.9] }}\n{PEOPLE}{}
            obstacles = [{{ min = [-4, -1.2], max = [4, -1] }}]",
            scene(&things)
        ));
        story.rate = 20.0;
        story.send(Command::go_to("a", [1.9, 0.0, -9.0])).run(0.1 * f64::from(delay));
        story.send(Command::go_to("b", [0.1, 0.0, -9.0])).run(30.0);
        let outcomes: Vec<_> = story.goals.iter().map(|goal| goal.outcome).collect();
        assert_eq!(outcomes, [Some(Outcome::Done); 2], "{gap} m, {delay}");
    }
}

//! Doors, corridors and squares pass as many as they have room for.

use super::plan::{Member, Plan, Slab};
use super::trial::Trial;

/// Points in ranks across z = 0. The first rank is at `x`, and each next one `step` farther.
fn ranks(count: u8, abreast: u8, x: f32, step: f32, gap: f32) -> impl Iterator<Item = (f32, f32)> {
    let place = move |n: u8| {
        (f32::from(n / abreast), f32::from(n % abreast) - f32::from(abreast - 1) / 2.0)
    };
    (0..count).map(place).map(move |(rank, file)| (x + rank * step, file * gap))
}

/// A block of walkers that starts `from` metres on one side of x = 0, and ends spread out `to` metres on the other.
fn block(count: u8, abreast: u8, from: f32, to: f32) -> impl Iterator<Item = Member> {
    let (starts, ends) = (
        ranks(count, abreast, from, 0.9 * from.signum(), 0.8),
        ranks(count, 7, to, -1.5 * to.signum(), 1.5),
    );
    starts.zip(ends).map(|(from, to)| Member::walker(from, to))
}

/// When each member first came onto the far side of x = 0.
fn crossings(plan: &Plan, rate: f64, limit: f64) -> Vec<f64> {
    let (mut trial, mut times) = (Trial::new(plan, rate), vec![f64::MAX; plan.cast.len()]);
    while times.contains(&f64::MAX) {
        trial.tick();
        assert!(
            trial.faults.is_empty() && trial.stage.time() < limit,
            "{:?} {times:?}",
            trial.faults
        );
        for (n, member) in plan.cast.iter().enumerate() {
            if trial.at(n).x * member.at[0] < 0.0 {
                times[n] = times[n].min(trial.stage.time());
            }
        }
    }
    times
}

#[test]
fn a_door_passes_a_crowd_at_close_to_what_its_width_allows_at_any_rate() {
    // One file of bodies that touch passes 2.3 a second.
    for (width, each_second, rate) in
        [(0.7, 1.3, 30.01), (1.0, 1.6, 20.0), (1.0, 1.6, 144.0), (2.0, 2.8, 60.0)]
    {
        let plan = Plan::halls(width, 0.4, 16.0, block(40, 8, -2.0, 15.0));
        crossings(&plan, rate, 1.5 + 40.0 / each_second);
    }
}

#[test]
fn two_crowds_take_turns_at_a_door_and_in_a_corridor() {
    for (width, length, limit) in
        [(0.7, 0.3, 50.0), (1.0, 0.4, 45.0), (1.6, 0.4, 35.0), (0.9, 8.0, 80.0), (1.6, 8.0, 55.0)]
    {
        let x = length / 2.0;
        let cast = block(15, 5, -x - 2.0, x + 11.0).chain(block(15, 5, x + 2.0, -x - 11.0));
        Trial::new(&Plan::halls(width, length, 12.0, cast), 30.0).clears_within(limit);
    }
}

#[test]
fn one_walker_does_not_wait_for_the_whole_of_a_long_stream() {
    let cast = block(70, 5, -2.0, 19.0).chain([Member::walker((7.0, 7.0), (-3.0, 8.0))]);
    let times = crossings(&Plan::halls(0.9, 0.4, 20.0, cast), 20.0, 80.0);
    let before = times.iter().filter(|time| **time < times[70]).count();
    assert!(before < 50, "{before} went first");
}

#[test]
fn two_pass_each_other_without_waiting_where_there_is_room() {
    let cast = [Member::walker((-8.0, 0.0), (8.0, 0.0)), Member::walker((8.0, 0.0), (-8.0, 0.0))];
    Trial::new(&Plan::halls(1.7, 12.0, 6.0, cast), 60.0).clears_within(16.0 / 1.4 + 1.0);
}

#[test]
fn those_who_meet_inside_a_corridor_for_one_all_get_through() {
    for starts in [[-1.0, 1.0, 2.0], [-3.0, -2.0, 0.5], [-0.4, 0.4, 7.0]] {
        let walker = |(x, z): (f32, f32)| Member::walker((x, 0.0), (-9.0 * x.signum(), z));
        let cast = starts.into_iter().zip([-2.0, 0.0, 2.0]).map(walker);
        Trial::new(&Plan::halls(0.8, 10.0, 8.0, cast), 30.0).clears_within(40.0);
    }
}

#[test]
fn opposing_streams_form_lanes() {
    let cast = block(30, 5, -5.0, 24.0).chain(block(30, 5, 5.0, -24.0));
    let plan = Plan::halls(4.0, 24.0, 14.0, cast);
    let mut trial = Trial::new(&plan, 30.0);
    // Alone, the longest walk takes 21 s.
    trial.clears_within(40.0);
    assert!(trial.reversals < 60, "{}", trial.reversals);
}

#[test]
fn a_large_ring_crosses_as_a_roundabout_and_nobody_spins() {
    let walker = |n: u8| {
        let (x, z) = libm::sincosf(f32::from(n) * std::f32::consts::TAU / 60.0);
        Member::walker((14.0 * x, 14.0 * z), (-14.0 * x, -14.0 * z))
    };
    let plan = Plan {
        floor: vec![Slab::flat(-30.0, -30.0, 30.0, 30.0)],
        cast: (0..60).map(walker).collect(),
    };
    let mut trial = Trial::new(&plan, 30.0);
    // Alone, each takes 20 s.
    trial.clears_within(38.0);
    assert!(
        trial.turning < 60.0 * 25.0 && trial.overlap < 0.01,
        "{} {}",
        trial.turning,
        trial.overlap
    );
}

//! How even the ticks are while many actors cross a large level.

use drama_princess::{Command, Library, ObjectId, Stage};
use glam::Vec3;

use crate::levels::{Geometry, RADIUS};
use crate::ours::{self, TICK};
use crate::{Fallible, median, print_ratio, timed};

const WALKERS: usize = 1000;
/// A walker's goal is at most this many metres away, on any floor.
const RANGE: f32 = 40.0;
/// The walkers set off one after another during these ticks, which are not measured.
const WARM_UP_TICKS: usize = 600;
const TICKS: usize = 1200;
const TICKS_AFTER_ORDER: usize = 240;
const ROUNDS: usize = 3;

/// Each round tells the same story, so the least time of each tick leaves out what else the machine was doing.
pub fn run(level: &Geometry) -> Fallible<()> {
    let library = ours::library(level, "")?;
    let library = library.with_bake(library.bake(1, |_, _| {})?);
    let polygons = ours::ready(&library)?.ground_polygons(RADIUS).count();
    println!("{WALKERS} walkers on {}: {polygons} polygons", level.name);
    let (mut ticks, moving) = round(level, &library)?;
    for _ in 1..ROUNDS {
        ticks
            .iter_mut()
            .zip(round(level, &library)?.0)
            .for_each(|(least, it)| *least = least.min(it));
    }
    let after_order = ticks.split_off(TICKS).into_iter().fold(0.0, f64::max);
    ticks.sort_by(f64::total_cmp);
    let (high, worst, median) = (ticks[TICKS * 99 / 100 - 1], ticks[TICKS - 1], median(ticks));
    println!("  {moving} are moving in an average tick");
    print_ratio("99th percentile / median", [high, median], "ms", None);
    print_ratio("worst tick / median", [worst, median], "ms", Some(3.0));
    print_ratio("all sent at once / median", [after_order, median], "ms", Some(3.0));
    Ok(())
}

/// The time of each tick after the warm-up, and how many move in an average one before the order to all.
fn round(level: &Geometry, library: &Library) -> Fallible<(Vec<f64>, usize)> {
    let mut stage = ours::ready(library)?;
    let points = level.floor_points(4).take(20 * WALKERS);
    let points: Vec<_> = points.filter(|point| ours::is_on_ground(&stage, *point)).collect();
    let mut goals = points.iter().copied().cycle().skip(WALKERS);
    let mut order = |stage: &mut Stage, walker: ObjectId| -> Fallible<Vec3> {
        let at = Vec3::from(stage.actor(walker)?.position());
        let goal = goals.by_ref().take(points.len()).find(|goal| goal.distance(at) < RANGE);
        let goal = goal.ok_or("a walker has no ground in range")?;
        stage.send(Command::go_to(walker, goal.to_array()));
        Ok(goal)
    };
    let mut walkers = Vec::new();
    for (number, &at) in points.iter().take(WALKERS).enumerate() {
        walkers.push((stage.spawn(format!("walker-{number}"), "walker", at)?, at));
    }

    let (mut ticks, mut moving) = (Vec::new(), 0);
    for tick in 0..WARM_UP_TICKS + TICKS {
        for (walker, goal) in walkers.iter_mut().take((tick + 1) * WALKERS / WARM_UP_TICKS) {
            let actor = stage.actor(*walker)?;
            moving += usize::from(tick >= WARM_UP_TICKS && actor.velocity() != [0.0; 3]);
            if goal.distance(actor.position().into()) < 0.5 {
                *goal = order(&mut stage, *walker)?;
            }
        }
        ticks.push(timed_tick(&mut stage)?);
    }
    for (walker, _) in walkers {
        order(&mut stage, walker)?;
    }
    for _ in 0..TICKS_AFTER_ORDER {
        ticks.push(timed_tick(&mut stage)?);
    }
    Ok((ticks.split_off(WARM_UP_TICKS), moving / TICKS))
}

/// In milliseconds.
fn timed_tick(stage: &mut Stage) -> Fallible<f64> {
    Ok(timed(|| Ok(stage.tick(TICK)?))?.0 * 1e3)
}

//! What a snapshot of a town costs, and going back to it, beside the ticks in between.

use super::crowd::Crowd;
use super::{WARM_UP_SECONDS, town};
use crate::Fallible;
use crate::measure::quantile;
use crate::options::{Options, Workload};
use crate::report::Row;
use crate::rounds::Simulation;

const SIZE: usize = 1000;
const TICKS_ROLLED_BACK: usize = 8;
const ROLLBACKS: usize = 101;

pub fn rollback(options: &Options) -> Fallible<Vec<Row>> {
    options.sizes(&[SIZE]).into_iter().map(|size| roll_back(size, options)).collect()
}

fn roll_back(size: usize, options: &Options) -> Fallible<Row> {
    eprintln!("rollback: {size} actors");
    let mut crowd = Crowd::new(&town::library(size)?, 0)?;
    crowd.live(options.warm_up(4 * WARM_UP_SECONDS))?;
    let figures = measured_rollbacks(&mut crowd, options)?;
    Ok(Row { workload: Workload::Rollback, contender: "ours".into(), size, figures, hash: None })
}

#[inline(never)]
fn measured_rollbacks(crowd: &mut Crowd, options: &Options) -> Fallible<Vec<(&'static str, f64)>> {
    let run = |crowd: &mut Crowd| (0..TICKS_ROLLED_BACK).try_for_each(|_| crowd.tick());
    let (mut snapshot, mut samples) = (crowd.stage.snapshot(), Vec::new());
    for _ in 0..ROLLBACKS {
        // This drops the last snapshot, as a game's ring of them would.
        let taking = options.clock.seconds(|| {
            snapshot = crowd.stage.snapshot();
            Ok(())
        })?;
        let ticking = options.clock.seconds(|| run(crowd))? / TICKS_ROLLED_BACK as f64;
        let restoring = options.clock.seconds(|| Ok(crowd.stage.restore(&snapshot)?))?;
        let again = options.clock.seconds(|| run(crowd))? / TICKS_ROLLED_BACK as f64;
        samples.push([ticking, taking, restoring, again]);
    }
    let names = ["tick_ms", "snapshot_ms", "restore_ms", "tick_after_restore_ms"];
    let median = |n: usize| quantile(&samples.iter().map(|it| it[n]).collect::<Vec<_>>(), 0.5);
    Ok(names.into_iter().enumerate().map(|(n, name)| (name, 1e3 * median(n))).collect())
}

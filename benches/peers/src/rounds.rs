//! Timing simulations in turns.

use crate::Fallible;
use crate::measure::TICKS_A_SECOND;
use crate::options::Options;

pub trait Simulation {
    fn tick(&mut self) -> Fallible<()>;

    /// Completed since the start.
    fn actions(&self) -> u64;

    fn live(&mut self, seconds: u32) -> Fallible<()> {
        (0..seconds).try_for_each(|_| (0..TICKS_A_SECOND).try_for_each(|_| self.tick()))
    }
}

/// For each simulation, the nanoseconds that a tick took in each round. They take turns, so that a
/// busy machine slows all alike.
pub fn take_turns<'a, S: Simulation + ?Sized + 'a>(
    simulations: impl Iterator<Item = &'a mut S>,
    options: &Options,
) -> Fallible<Vec<Vec<f64>>> {
    let mut entrants: Vec<_> = simulations.map(|simulation| (simulation, Vec::new())).collect();
    for _ in 0..options.rounds.get() {
        for (simulation, times) in &mut entrants {
            times.push(measured_ticks(*simulation, options)?);
        }
    }
    Ok(entrants.into_iter().map(|(_, times)| times).collect())
}

/// Never inlined, so that a profiler can tell the rounds from setting up and warming up.
#[inline(never)]
fn measured_ticks(simulation: &mut (impl Simulation + ?Sized), options: &Options) -> Fallible<f64> {
    let seconds = options.seconds.get();
    let time = options.clock.seconds(|| simulation.live(seconds))?;
    Ok(time * 1e9 / f64::from(seconds) / f64::from(TICKS_A_SECOND))
}

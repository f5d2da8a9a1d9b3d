//! The command line.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::measure::Clock;

/// Runs the contenders in turn, and prints medians and the ratio for each target that they bear on.
/// It fails if the contenders did not do the same work, but not for a missed target.
#[derive(Parser)]
pub struct Options {
    /// What to measure [default: all]
    workloads: Vec<Workload>,
    /// A run of under a minute, with a tenth of the actors
    #[arg(long)]
    pub quick: bool,
    /// Who runs [default: those that the targets need]
    #[arg(long, value_delimiter = ',')]
    contenders: Vec<Contender>,
    /// Numbers of actors [default: those that the targets name]
    #[arg(long, value_delimiter = ',')]
    sizes: Vec<NonZeroUsize>,
    /// Turns that each contender takes
    #[arg(long, default_value = "9")]
    pub rounds: NonZeroU32,
    /// Simulated seconds in a round
    #[arg(long, default_value = "1")]
    pub seconds: NonZeroU32,
    /// Simulated seconds before the first round [default: 30 for needs and smart-objects, else 15]
    #[arg(long)]
    warm_up: Option<NonZeroU32>,
    /// Leave out the Shock, the door and bedtime, which follow the rounds
    #[arg(long)]
    pub no_spikes: bool,
    /// What to time the rounds with
    #[arg(long, default_value = "wall")]
    pub clock: Clock,
    /// Also write the figures to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Workload {
    /// Four needs and four places, in every library
    Needs,
    /// The same needs, served by props that are found and claimed, in every library
    SmartObjects,
    /// The garden at scale, with everything on
    Town,
    /// Copies of the village, side by side
    City,
    /// Actors who stroll among chairs, and sit on them
    Strollers,
    /// The memory of a small town after a simulated hour
    Hour,
    /// What far actors get done, beside near ones
    Lives,
    /// Snapshots of a small town, and restoring them
    Rollback,
    /// Compiling 1,000 and 10,000 behaviours
    Compiling,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Contender {
    /// Drama Princess on one thread
    Ours,
    /// Ours in needs, with kinds and Shocks that the scene does not use
    Unused,
    /// Ours in needs, with those kinds spawned a kilometre away
    OutOfRange,
    /// Ours in town, city or strollers, on two threads
    Threads,
    /// Two such Stages at once, on one thread each: the most that this machine's second core can give
    Twins,
    /// Ours in town, with a pure factor and a variable that is set in every tick
    Values,
    /// The same on two threads
    ValuesThreads,
    /// Ours in town, city or strollers, with all but a few actors far
    Far,
    /// A hand-written state machine in a Vec
    Vec,
    /// The same in bevy_ecs
    BevyEcs,
    BonsaiBt,
    BevyBehave,
    BigBrain,
}

impl Options {
    pub fn workloads(&self) -> &[Workload] {
        if self.workloads.is_empty() { Workload::value_variants() } else { &self.workloads }
    }

    /// How many actors this run has where a target names so many.
    pub fn scaled(&self, actors: usize) -> usize {
        if self.quick { actors / 10 } else { actors }
    }

    pub fn sizes(&self, usual: &[usize]) -> Vec<usize> {
        if self.sizes.is_empty() {
            return usual.iter().map(|&size| self.scaled(size)).collect();
        }
        self.sizes.iter().map(|size| size.get()).collect()
    }

    /// Whether this one runs, given whether it would if none were asked for.
    pub fn runs(&self, contender: Contender, usually: bool) -> bool {
        if self.contenders.is_empty() { usually } else { self.contenders.contains(&contender) }
    }

    pub fn warm_up(&self, usual: u32) -> u32 {
        self.warm_up.map_or(usual, NonZeroU32::get)
    }
}

/// A value as it is written on the command line.
pub fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

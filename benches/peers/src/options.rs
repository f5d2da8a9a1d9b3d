//! The command line.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::measure::Clock;
use crate::needs::Contender;

/// Runs the contenders in turn, and prints medians and the ratio for each target that they bear on.
/// It fails if the contenders did not do the same work, but not for a missed target.
#[derive(Parser)]
pub struct Options {
    /// What to measure
    #[arg(default_values = ["needs", "town", "hour", "compiling"])]
    pub workloads: Vec<Workload>,
    /// Who runs `needs` [default: all]
    #[arg(long, value_delimiter = ',')]
    pub contenders: Vec<Contender>,
    /// Actors in `needs` and `town`
    #[arg(long, value_delimiter = ',', default_value = "10000,100000")]
    pub sizes: Vec<NonZeroUsize>,
    /// Turns that each contender takes
    #[arg(long, default_value = "5")]
    pub rounds: NonZeroU32,
    /// Simulated seconds in a round
    #[arg(long, default_value = "2")]
    pub seconds: NonZeroU32,
    /// Simulated seconds before the first round; the longest action in `needs` takes 23
    #[arg(long, default_value = "30")]
    pub warm_up: NonZeroU32,
    /// Actors in `hour`
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(32..))]
    pub hour_actors: u32,
    /// What to time with
    #[arg(long, default_value = "wall")]
    pub clock: Clock,
    /// Also write the figures to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Workload {
    /// Four needs and four places, in every contender
    Needs,
    /// The garden at scale, with everything on
    Town,
    /// The memory of a small town after a simulated hour
    Hour,
    /// Compiling 1,000 and 10,000 behaviours
    Compiling,
}

/// A value as it is written on the command line.
pub fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

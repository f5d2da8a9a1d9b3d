//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::authoring::Authoring;
use crate::world::World;

/// Runs and checks worlds of characters who live by themselves and obey when told.
#[derive(Parser)]
#[command(name = "drama", version)]
pub struct Args {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    #[command(flatten)]
    Authoring(Authoring),
    /// Runs a world as fast as it can, and tells its story
    Run(Run),
    /// Tells what an actor weighs, with the odds, and what it drops and why; or why it feels as it does
    Explain(Explain),
    /// Plays a recording again, and names the first tick that differs
    Replay(Replay),
}

/// All that decides which story is told.
#[derive(clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub world: World,
    /// The same seed tells the same story
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How finely time passes [default: the scene's `rate`, or 60]
    #[arg(long, value_name = "TICKS_PER_SECOND", value_parser = number(0.001..=1e5))]
    pub rate: Option<f64>,
    /// Commands to apply, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub commands: Option<PathBuf>,
    /// Starts from a save, with its seed
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Run {
    #[command(flatten)]
    pub run_options: RunOptions,
    /// How long the story lasts [default: 60, or a day of the scene's clock when it is told; with --watch, until it is stopped]
    #[arg(long = "for", value_name = "SECONDS", value_parser = number(0.0..=1e9))]
    pub seconds: Option<f64>,
    /// Prints every Event as JSON Lines instead of the story
    #[arg(long)]
    pub json: bool,
    /// Leaves no routine out of the story
    #[arg(long)]
    pub all: bool,
    /// Also prints every actor's pose this often
    #[arg(long, value_name = "SECONDS", value_parser = number(1e-6..=1e9))]
    pub poses: Option<f64>,
    /// Shares the work; the story is the same on any number
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub threads: usize,
    /// Saves the story at its end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Records the run, for `drama replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Writes a page on which to look through the run
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Runs in real time, and takes the world's files anew whenever they are edited
    #[arg(long)]
    pub watch: bool,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Explain {
    #[command(flatten)]
    pub run_options: RunOptions,
    /// Whose decision or feeling
    pub actor: String,
    /// How far the story runs first [default: not at all]
    #[arg(long, value_name = "SECONDS", value_parser = number(0.0..=1e9))]
    pub at: Option<f64>,
    /// Explains its last decision by then, and not the one that it would make
    #[arg(long, requires = "at")]
    pub last: bool,
    /// Explains what it feels for this actor or prop, and not a decision
    #[arg(long, value_name = "OTHER", conflicts_with = "last")]
    pub toward: Option<String>,
    /// Lists its Goals that failed or were interrupted by then, each with its cause
    #[arg(long, requires = "at", conflicts_with_all = ["last", "toward"])]
    pub ended: bool,
    /// Prints it as JSON, on one line or with `--ended` on one for each Goal
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Replay {
    /// What `drama run --record` or a game has written
    #[arg(value_name = "RECORDING")]
    pub path: PathBuf,
    /// Prints every Event as JSON Lines instead of the story
    #[arg(long)]
    pub json: bool,
    /// Leaves no routine out of the story
    #[arg(long)]
    pub all: bool,
}

fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

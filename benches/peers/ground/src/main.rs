//! Our ground side by side with Recast and Detour. Every time is the CPU time of the one thread that does the work.

mod changes;
mod crowd;
mod detour_crowd;
mod levels;
mod ours;
mod paths;
mod recast;
mod scenes;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use cpu_time::ThreadTime;

use levels::{Geometry, RADIUS};
use recast::Detour;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Rooms along a side of the level that both contenders bake, and of the crowd's.
const ROOMS: u32 = 12;
const CROWD_ROOMS: u32 = 34;

/// Prints our figures as ratios, and whether each target is met. A missed target is not a failure.
#[derive(Parser)]
struct Options {
    /// OBJ files, Y up and in metres [default: generated levels]
    levels: Vec<PathBuf>,
    /// Run only this part [default: all; with OBJ files, `levels`]
    #[arg(long)]
    only: Option<Part>,
    /// How many times each contender bakes each level
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Baking, paths, a door, a cart and a new part
    Levels,
    /// The ticks of 1,000 walkers
    Crowd,
    /// A circle, opposing streams and a door, beside DetourCrowd
    Scenes,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Fallible<()> {
    for path in &options.levels {
        match options.only {
            Some(Part::Crowd) => crowd::run(&Geometry::from_obj(path)?)?,
            _ => compare(&Geometry::from_obj(path)?, options.rounds)?,
        }
    }
    let is_wanted =
        |part| options.levels.is_empty() && options.only.is_none_or(|only| only == part);
    if is_wanted(Part::Levels) {
        compare(&Geometry::rooms(ROOMS), options.rounds)?;
        compare(&Geometry::terrain(), options.rounds)?;
    }
    if is_wanted(Part::Crowd) {
        crowd::run(&Geometry::rooms(CROWD_ROOMS))?;
    }
    if is_wanted(Part::Scenes) {
        scenes::run()?;
    }
    Ok(())
}

fn compare(level: &Geometry, rounds: NonZeroU32) -> Fallible<()> {
    let stored = ours::library(level, "")?.bake(1, |_, _| {})?;
    let mut times: [Vec<f64>; 4] = Default::default();
    let mut round = || -> Fallible<_> {
        // New Libraries, so that no round gains from the one before.
        let (plain, baked) = (ours::library(level, "")?, ours::library(level, "")?);
        let (bake, _) = timed(|| ours::ready(&plain))?;
        let (open, stage) = timed(|| ours::ready(&baked.with_bake(stored.as_slice())))?;
        let (recast, detour) = timed(|| Detour::bake(level))?;
        let seconds = [bake, open, recast, recast - detour.detail_seconds];
        times.iter_mut().zip(seconds).for_each(|(times, seconds)| times.push(seconds));
        Ok((stage, detour))
    };
    for _ in 1..rounds.get() {
        round()?;
    }
    let (mut stage, mut detour) = round()?;
    let [bake, open, recast, without_detail] = times.map(median);

    println!(
        "{}: {} triangles; {} polygons, and {} in Detour",
        level.name,
        level.triangles.len(),
        stage.ground_polygons(RADIUS).count(),
        detour.polygons
    );
    print_ratio("bake / Recast's", [bake, recast], "s", Some(1.0));
    print_ratio("  without its detail mesh", [bake, without_detail], "s", None);
    print_ratio("stored bake / bake", [open * 1e3, bake * 1e3], "ms", Some(0.05));
    let pairs = paths::pairs(level, &mut stage, &mut detour)?;
    paths::compare(&pairs, &stage, &mut detour)?;
    changes::compare(level, &stored, &pairs, bake)
}

/// The seconds of this thread's CPU time that the work takes, and its result.
fn timed<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<(f64, T)> {
    let start = ThreadTime::try_now()?;
    let result = work()?;
    Ok((start.try_elapsed()?.as_secs_f64(), result))
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// `aim` is the greatest ratio that meets the target.
fn print_ratio(name: &str, [ours, other]: [f64; 2], unit: &str, aim: Option<f64>) {
    let ratio = ours / other;
    let verdict = |aim| format!("aim {aim}: {}", if ratio <= aim { "met" } else { "MISSED" });
    let verdict = aim.map(verdict).unwrap_or_default();
    println!("  {name:<26} {ratio:>9.4} = {ours:>9.3} / {other:>9.3} {unit:<2}  {verdict}");
}

//! What `skip_time` costs beside watching the same time at 60 ticks a second, and whether as much gets done.

use std::error::Error;
use std::time::Instant;

use drama_princess::{Command, EventKind, Library, Outcome, Stage};

/// Eight hours of the village's day.
const SECONDS: u32 = 480;
const RATE: u32 = 60;
const SEEDS: u64 = 5;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let village = Library::from_files(concat!(env!("CARGO_MANIFEST_DIR"), "/behaviours/village"))?;
    let garden = Library::from_files(concat!(env!("CARGO_MANIFEST_DIR"), "/behaviours/garden"))?;
    println!(
        "{:<18} {:>11} {:>11} {:>6} {:>20}",
        "", "watched ms", "skipped ms", "ratio", "Goals done"
    );
    for hour in [6.0, 14.0, 22.0] {
        compare(&format!("village from {hour}"), &village, Some(hour))?;
    }
    compare("garden", &garden, None)
}

/// Prints the means over the seeds.
fn compare(name: &str, library: &Library, hour: Option<f64>) -> Fallible<()> {
    let (mut milliseconds, mut done) = ([0.0; 2], [0; 2]);
    for seed in 0..SEEDS {
        for (is_skipped, (milliseconds, done)) in
            [false, true].into_iter().zip(milliseconds.iter_mut().zip(&mut done))
        {
            let mut stage = Stage::new(library, seed)?;
            hour.into_iter().for_each(|hour| stage.send(Command::set_clock("day", hour)));
            if is_skipped {
                stage.send(Command::skip_time(SECONDS.into()));
            }
            let start = Instant::now();
            for _ in 0..if is_skipped { 1 } else { SECONDS * RATE } {
                stage.tick(1.0 / f64::from(RATE))?;
                let is_done = |kind: &&EventKind| {
                    matches!(kind, EventKind::GoalEnd { outcome: Outcome::Done, .. })
                };
                *done +=
                    stage.events().iter().map(|event| &event.kind).filter(is_done).count() as u64;
            }
            *milliseconds += start.elapsed().as_secs_f64() * 1e3;
        }
    }
    let ([watched, skipped], done) =
        (milliseconds.map(|it| it / SEEDS as f64), done.map(|it| it / SEEDS));
    println!(
        "{name:<18} {watched:>11.1} {skipped:>11.1} {:>6.1} {:>9} and {:>6}",
        watched / skipped,
        done[0],
        done[1]
    );
    Ok(())
}

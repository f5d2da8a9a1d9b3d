//! What `skip_time` costs beside watching the same time at 60 ticks a second, and whether as much gets done.

use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

use drama_princess::{Command, EventKind, Library, Outcome, Stage};

/// Eight hours of the village's day.
const SECONDS: u32 = 1200;
const RATE: u32 = 60;
const SEEDS: u64 = 5;
const HOUSES: u32 = 10;
const PEOPLE_A_HOUSE: u32 = 4;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let village = Library::from_texts([
        ("village.toml", include_str!("village.toml")),
        ("houses.toml", &houses()?),
    ])?;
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

/// A row of houses north of the well, each with a closed door and its beds, and the benches to the south.
fn houses() -> Fallible<String> {
    let mut text = String::new();
    for house in 0..HOUSES {
        let left = f64::from(house) * 8.0 - 40.0;
        let walls = [
            (0.0, -30.0, 0.3, -22.0),
            (5.7, -30.0, 6.0, -22.0),
            (0.0, -30.0, 6.0, -29.7),
            (0.0, -22.3, 2.4, -22.0),
            (3.6, -22.3, 6.0, -22.0),
        ];
        for (x0, z0, x1, z1) in walls {
            writeln!(
                text,
                "[[scene.obstacles]]\nmin = [{}, {z0}]\nmax = [{}, {z1}]",
                left + x0,
                left + x1
            )?;
        }
        writeln!(text, "[[scene.doors]]\nname = 'door_{house}'\nopen = false\ndo = 'open_door'")?;
        writeln!(text, "min = [{}, 0, -22.3]\nmax = [{}, 2, -22]", left + 2.4, left + 3.6)?;
        for place in 0..PEOPLE_A_HOUSE {
            let (x, id) = (left + 1.0 + f64::from(place) * 1.3, format!("{house}_{place}"));
            for (kind, z) in [("bed", -28.5), ("bench", 12.0 + 5.0 * f64::from(place))] {
                writeln!(
                    text,
                    "[[scene.spawn]]\nname = '{kind}_{id}'\nkind = '{kind}'\nat = [{x}, 0, {z}]"
                )?;
            }
            writeln!(text, "[[scene.spawn]]\nkind = 'villager'\nat = [{x}, 0, -27]")?;
            writeln!(text, "traits = {{ bed = 'bed_{id}', bench = 'bench_{id}' }}")?;
        }
    }
    Ok(text)
}

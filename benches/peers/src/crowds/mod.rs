//! The workloads that only Drama Princess runs: town, city and strollers, with everything on.

mod city;
mod crowd;
mod hour;
mod lives;
mod rollback;
mod strollers;
mod town;
mod village;

use clap::ValueEnum;
use drama_princess::{Command, Library};

use crate::Fallible;
use crate::measure::quantile;
use crate::options::{Contender, Options, Workload, name};
use crate::report::Row;
use crate::rounds::{Simulation, take_turns};
use crowd::Crowd;

pub use hour::hour;
pub use lives::lives;
pub use rollback::rollback;

const WARM_UP_SECONDS: u32 = 15;
/// How many actors are near, where the others are far.
const NEAR: usize = 1000;

/// A Shock that all hear, and the reaction to it.
const THUNDER: &str = r#"
    shock.thunder = { radius = 1e6, offers = [{ do = "cower" }] }
    behaviour.cower.stay = [{ face = "object" }, { play = "cower", for = [1, 2] }]
"#;

/// The smaller and the larger, ten times as many.
pub fn sizes(workload: Workload) -> [usize; 2] {
    match workload {
        Workload::City => [1_000, 10_000],
        Workload::Strollers => [5_000, 50_000],
        _ => [10_000, 100_000],
    }
}

fn library(workload: Workload, size: usize) -> Fallible<Library> {
    match workload {
        Workload::City => city::library(size),
        Workload::Strollers => strollers::library(size),
        _ => town::library(size),
    }
}

/// Whether a target needs this contender here. None if it cannot run here at all.
fn is_needed(
    contender: Contender,
    workload: Workload,
    size: usize,
    options: &Options,
) -> Option<bool> {
    let is = |wanted, actors| workload == wanted && size == options.scaled(actors);
    match contender {
        Contender::Ours => Some(true),
        Contender::Threads | Contender::Twins => {
            Some(is(Workload::Town, 10_000) || is(Workload::City, 10_000))
        }
        Contender::Far => Some(is(Workload::Town, 100_000)),
        Contender::Values | Contender::ValuesThreads if workload == Workload::Town => {
            Some(is(Workload::Town, 10_000))
        }
        _ => None,
    }
}

pub fn run(workload: Workload, options: &Options) -> Fallible<Vec<Row>> {
    let mut entrants = Vec::new();
    for size in options.sizes(&sizes(workload)) {
        eprintln!("{}: {size} actors", name(&workload));
        let library = library(workload, size)?;
        for &contender in Contender::value_variants() {
            let needed = is_needed(contender, workload, size, options);
            if needed.is_some_and(|needed| options.runs(contender, needed)) {
                let mut crowd = match contender {
                    Contender::Values | Contender::ValuesThreads => Crowd::with_values(size)?,
                    _ => Crowd::new(&library, 0)?,
                };
                match contender {
                    Contender::Threads | Contender::ValuesThreads => crowd.stage.set_threads(2)?,
                    Contender::Twins => crowd.twin = Some(Crowd::new(&library, 0)?.into()),
                    Contender::Far => crowd.keep_near(options.scaled(NEAR)),
                    _ => {}
                }
                let first = crowd.worst_tick(options.warm_up(WARM_UP_SECONDS))?;
                entrants.push((contender, size, crowd, first));
            }
        }
    }
    let times = take_turns(entrants.iter_mut().map(|it| &mut it.2), options)?;

    let mut rows = Vec::new();
    for ((contender, size, mut crowd, first), times) in entrants.into_iter().zip(times) {
        // A city has whole villages, so it may have a few more than were asked for.
        let actors = (crowd.stage.actors().count() * (1 + crowd.twin.iter().len())) as f64;
        let mut figures = vec![
            ("ns_per_actor_tick", quantile(&times, 0.5) / actors),
            ("actions", crowd.actions() as f64),
        ];
        let hash = Some(crowd.stage.hash());
        if contender == Contender::Ours {
            let steady = crowd.take_ticks();
            figures.extend([
                ("median_ms", quantile(&steady, 0.5)),
                ("steady_ms", quantile(&steady, 1.0)),
                ("first_ms", first),
            ]);
            if !options.no_spikes && workload != Workload::Strollers {
                figures.extend(spikes(&mut crowd, workload)?);
            }
        }
        rows.push(Row { workload, contender: name(&contender), size, figures, hash });
    }
    Ok(rows)
}

/// The worst tick after each thing that could cause a spike, and how many actors it moved.
fn spikes(crowd: &mut Crowd, workload: Workload) -> Fallible<Vec<(&'static str, f64)>> {
    // Long enough for all to react, and to choose again afterwards.
    crowd.stage.send(Command::shock("thunder", [0.0; 3]));
    let mut figures = vec![("shock_ms", crowd.worst_tick(4)?), ("cowered", crowd.begun("cower"))];
    if workload == Workload::City {
        let mut door: f64 = 0.0;
        for open in [false, true] {
            crowd.stage.send(Command::door(city::GATE, open));
            door = door.max(crowd.worst_tick(1)?);
        }
        // Most adults go to bed at 22. Setting the clock is no part of that, so it is done 9 s before.
        crowd.stage.send(Command::set_clock("day", 21.85));
        crowd.worst_tick(8)?;
        let before = crowd.begun("sleep");
        let bedtime = crowd.worst_tick(5)?;
        let sleepers = crowd.begun("sleep") - before;
        figures.extend([("door_ms", door), ("bedtime_ms", bedtime), ("went_to_bed", sleepers)]);
    }
    Ok(figures)
}

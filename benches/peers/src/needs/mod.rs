//! The workloads "needs" and "smart objects", which every library runs. An idle actor serves the highest
//! of its four needs that is over a threshold: it walks straight to a place for that need, stays a while,
//! and the need is gone.

#[cfg(feature = "peers")]
mod behave;
#[cfg(feature = "peers")]
mod bonsai;
#[cfg(feature = "peers")]
mod brain;
#[cfg(feature = "peers")]
mod ecs;
mod fixed_places;
mod machine;
mod ours;
mod props;
mod rules;

use std::fmt::Debug;

use clap::ValueEnum;

use crate::Fallible;
use crate::measure::{TICKS_A_SECOND, heap, quantile};
use crate::options::{Contender, Options, Workload, name};
use crate::report::{Report, Row};
use crate::rounds::{Simulation, take_turns};
use fixed_places::FixedPlaces;
use ours::Ours;
use props::Props;
use rules::{Person, Places, people};

pub const SIZES: [usize; 2] = [10_000, 100_000];
/// The longest action takes 23 s.
const WARM_UP_SECONDS: u32 = 30;
const ACTIONS_TOLERANCE: f64 = 0.02;

/// None if the contender does not run this workload at this size.
fn start(
    workload: Workload,
    contender: Contender,
    size: usize,
) -> Fallible<Option<Box<dyn Simulation>>> {
    let is_needs = workload == Workload::Needs;
    let side = if is_needs { fixed_places::SIDE } else { props::side(size) };
    let people = people(size, side);
    let ours = match contender {
        Contender::Ours if is_needs => Ours::needs(people, &[])?,
        Contender::Ours => Ours::smart_objects(people, props::scattered(size))?,
        Contender::Unused if is_needs => Ours::needs(people, &[ours::OTHER_CONTENT])?,
        Contender::OutOfRange if is_needs => {
            Ours::needs(people, &[ours::OTHER_CONTENT, ours::FAR_AWAY])?
        }
        _ if is_needs => return Ok(start_peer(contender, people, FixedPlaces)),
        _ => return Ok(start_peer(contender, people, Props::new(size))),
    };
    Ok(Some(Box::new(ours)))
}

fn start_peer(
    contender: Contender,
    people: impl ExactSizeIterator<Item = Person>,
    places: impl Places + Debug,
) -> Option<Box<dyn Simulation>> {
    Some(match contender {
        Contender::Vec => Box::new(machine::Machines::new(people, places)),
        #[cfg(feature = "peers")]
        Contender::BevyEcs => Box::new(ecs::Ecs::new(people, places)),
        #[cfg(feature = "peers")]
        Contender::BonsaiBt => Box::new(bonsai::Trees::new(people, places)),
        #[cfg(feature = "peers")]
        Contender::BevyBehave => Box::new(behave::Trees::new(people, places)),
        // It stops choosing after 10 ms of a tick, so in a larger crowd it does less work.
        #[cfg(feature = "peers")]
        Contender::BigBrain if people.len() <= 20_000 => {
            Box::new(brain::Thinkers::new(people, places))
        }
        _ => return None,
    })
}

pub fn run(workload: Workload, options: &Options) -> Fallible<Vec<Row>> {
    let mut rows = Vec::new();
    for size in options.sizes(&SIZES) {
        rows.extend(compare(workload, size, options)?);
    }
    Ok(rows)
}

fn compare(workload: Workload, size: usize, options: &Options) -> Fallible<Vec<Row>> {
    eprintln!("{}: {size} actors", name(&workload));
    let mut entrants = Vec::new();
    for &contender in Contender::value_variants().iter().filter(|it| options.runs(**it, true)) {
        let (simulation, memory) = heap(|| {
            let Some(mut simulation) = start(workload, contender, size)? else { return Ok(None) };
            simulation.live(options.warm_up(WARM_UP_SECONDS))?;
            Ok(Some(simulation))
        })?;
        entrants.extend(simulation.map(|simulation| (contender, simulation, memory)));
    }
    let times = take_turns(entrants.iter_mut().map(|it| it.1.as_mut()), options)?;

    let mut rows = Vec::new();
    for ((contender, mut simulation, memory), times) in entrants.into_iter().zip(times) {
        let ((), steady) = heap(|| simulation.live(1))?;
        let cost = |share| quantile(&times, share) / size as f64;
        let figures = vec![
            ("ns_per_actor_tick", cost(0.5)),
            ("least", cost(0.0)),
            ("most", cost(1.0)),
            ("actions", simulation.actions() as f64),
            ("allocs_per_tick", steady.allocations / f64::from(TICKS_A_SECOND)),
            ("bytes_per_actor", memory.bytes_kept / size as f64),
        ];
        rows.push(Row { workload, contender: name(&contender), size, figures, hash: None });
    }
    Ok(rows)
}

/// Times can be compared only if all contenders got as much done.
pub fn check_same_work(report: &Report) -> Fallible<()> {
    let rows = || report.of(Workload::Needs).chain(report.of(Workload::SmartObjects));
    let counts = || rows().filter_map(|row| Some((row, row.figure("actions")?)));
    for (row, actions) in counts() {
        let (Row { contender, size, .. }, workload) = (row, name(&row.workload));
        if actions == 0.0 {
            return Err(format!("{workload} at {size}: {contender} completed no action").into());
        }
        let mut rivals =
            counts().filter(|(rival, _)| (rival.workload, rival.size) == (row.workload, *size));
        if let Some((rival, more)) = rivals.find(|it| it.1 > actions * (1.0 + ACTIONS_TOLERANCE)) {
            let (rival, percent) = (&rival.contender, ACTIONS_TOLERANCE * 100.0);
            return Err(format!(
                "{workload} at {size}: {contender} completed {actions} actions and {rival} {more}, \
                 which is over {percent}% more"
            )
            .into());
        }
    }
    Ok(())
}

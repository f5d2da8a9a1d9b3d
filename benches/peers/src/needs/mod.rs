//! The workload "needs". An idle actor serves the highest of its four needs that is over a threshold:
//! it walks straight to that need's place, stays a while, and the need is gone.

#[cfg(feature = "peers")]
mod behave;
#[cfg(feature = "peers")]
mod bonsai;
#[cfg(feature = "peers")]
mod brain;
#[cfg(feature = "peers")]
mod ecs;
mod machine;
mod ours;
mod rules;

use clap::ValueEnum;

use crate::Fallible;
use crate::measure::{TICKS_A_SECOND, heap, quantile};
use crate::options::{self, Options};
use crate::report::{Report, Row};

const ACTIONS_TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Contender {
    Ours,
    Vec,
    #[cfg(feature = "peers")]
    BevyEcs,
    #[cfg(feature = "peers")]
    BonsaiBt,
    #[cfg(feature = "peers")]
    BevyBehave,
    #[cfg(feature = "peers")]
    BigBrain,
}

impl Contender {
    fn start(self, size: usize) -> Fallible<Box<dyn Simulation>> {
        let people = rules::people(size);
        Ok(match self {
            Self::Ours => Box::new(ours::Ours::new(people)?),
            Self::Vec => Box::new(machine::Machines::new(people)),
            #[cfg(feature = "peers")]
            Self::BevyEcs => Box::new(ecs::Ecs::new(people)),
            #[cfg(feature = "peers")]
            Self::BonsaiBt => Box::new(bonsai::Trees::new(people)),
            #[cfg(feature = "peers")]
            Self::BevyBehave => Box::new(behave::Trees::new(people)),
            #[cfg(feature = "peers")]
            Self::BigBrain => Box::new(brain::Thinkers::new(people)),
        })
    }

    fn most_actors(self) -> usize {
        match self {
            // It stops choosing after 10 ms of a tick, so in a larger crowd it does less work.
            #[cfg(feature = "peers")]
            Self::BigBrain => 20_000,
            _ => usize::MAX,
        }
    }
}

trait Simulation {
    fn tick(&mut self) -> Fallible<()>;

    /// Completed since the start.
    fn actions(&self) -> u64;

    fn live(&mut self, seconds: u32) -> Fallible<()> {
        (0..seconds).try_for_each(|_| (0..TICKS_A_SECOND).try_for_each(|_| self.tick()))
    }
}

pub fn run(options: &Options) -> Fallible<Vec<Row>> {
    let mut rows = Vec::new();
    for size in &options.sizes {
        rows.extend(compare(size.get(), options)?);
    }
    Ok(rows)
}

fn compare(size: usize, options: &Options) -> Fallible<Vec<Row>> {
    let chosen =
        |contender| options.contenders.is_empty() || options.contenders.contains(contender);
    let mut entrants = Vec::new();
    for &contender in Contender::value_variants().iter().filter(|contender| chosen(*contender)) {
        if size > contender.most_actors() {
            eprintln!("needs: {} is not comparable at {size}", options::name(&contender));
            continue;
        }
        eprintln!("needs: warming up {} at {size}", options::name(&contender));
        let (simulation, memory) = heap(|| {
            let mut simulation = contender.start(size)?;
            simulation.live(options.warm_up.get())?;
            Ok(simulation)
        })?;
        entrants.push((contender, simulation, memory, Vec::new()));
    }

    // They take turns, so that a busy machine slows all alike.
    let seconds = options.seconds.get();
    let ticks = f64::from(seconds) * f64::from(TICKS_A_SECOND);
    for _ in 0..options.rounds.get() {
        for (_, simulation, _, costs) in &mut entrants {
            let time = options.clock.seconds(|| simulation.live(seconds))?;
            costs.push(time * 1e9 / ticks / size as f64);
        }
    }

    let mut rows = Vec::new();
    for (contender, mut simulation, memory, costs) in entrants {
        let ((), steady) = heap(|| simulation.live(seconds))?;
        let mut figures = vec![
            ("ns_per_actor_tick", quantile(&costs, 0.5)),
            ("least", quantile(&costs, 0.0)),
            ("most", quantile(&costs, 1.0)),
            ("actions", simulation.actions() as f64),
            ("allocs_per_tick", steady.allocations / ticks),
            ("bytes_per_actor", memory.bytes_kept / size as f64),
        ];
        if contender == Contender::Ours {
            let (_, library) = heap(|| ours::library(rules::people(size)))?;
            figures.push(("of_them_in_library", library.bytes_kept / size as f64));
        }
        let contender = options::name(&contender);
        rows.push(Row { workload: "needs", contender, size, figures, hash: None });
    }
    Ok(rows)
}

/// Times can be compared only if all contenders got as much done.
pub fn check_same_work(report: &Report) -> Fallible<()> {
    let counts = || report.of("needs").filter_map(|row| Some((row, row.figure("actions")?)));
    for (row, actions) in counts() {
        let Row { contender, size, .. } = row;
        if actions == 0.0 {
            return Err(format!("needs at {size}: {contender} completed no action").into());
        }
        let mut rivals = counts().filter(|(rival, _)| rival.size == *size);
        if let Some((rival, more)) = rivals.find(|it| it.1 > actions * (1.0 + ACTIONS_TOLERANCE)) {
            let (rival, percent) = (&rival.contender, ACTIONS_TOLERANCE * 100.0);
            return Err(format!(
                "needs at {size}: {contender} completed {actions} actions and {rival} {more}, \
                 which is over {percent}% more"
            )
            .into());
        }
    }
    Ok(())
}

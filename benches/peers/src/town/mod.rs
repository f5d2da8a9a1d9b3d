//! The workload "town": the garden at scale, with everything on, timed tick by tick.

mod hour;
mod world;

use drama_princess::{Command, EventKind, Outcome, Stage};

use crate::Fallible;
use crate::measure::{Clock, TICKS_A_SECOND, quantile};
use crate::options::Options;
use crate::report::Row;

pub use hour::hour;

/// Long enough for all to react to the Shock, and to choose again afterwards.
const SECONDS_AFTER_SHOCK: u32 = 5;

/// What is done to a new Stage before its first tick.
type Prepare = fn(&mut Stage) -> Fallible<()>;

/// The size at which two threads are tried, and how many actors are near where there is a focus.
const THREADED: usize = 10_000;
const NEAR: usize = 1000;

/// The ways to run a town of this size. Each gets a row under its name.
fn variants(size: usize) -> Vec<(&'static str, Prepare)> {
    let mut variants: Vec<(_, Prepare)> = vec![("ours", |_| Ok(()))];
    if size == THREADED {
        variants.push(("2 threads", |stage| Ok(stage.set_threads(2)?)));
    }
    if size > THREADED {
        variants.push(("1000 near", focus));
    }
    variants
}

fn focus(stage: &mut Stage) -> Fallible<()> {
    let [_, [x, z]] = stage.bounds().ok_or("the town has no bounds")?;
    let radius = (NEAR as f64 * world::SQUARE_METRES_AN_ACTOR / std::f64::consts::PI).sqrt();
    stage.send(Command::focus([[x / 2.0, 0.0, z / 2.0]], radius as f32));
    Ok(())
}

pub fn run(options: &Options) -> Fallible<Vec<Row>> {
    let mut towns = Vec::new();
    for size in options.sizes.iter().map(|size| size.get()) {
        let library = world::town(size)?;
        for (variant, prepare) in variants(size) {
            eprintln!("town: warming up {variant} at {size}");
            let mut stage = Stage::new(&library, 0)?;
            prepare(&mut stage)?;
            let mut town = Town { stage, clock: options.clock, actions: 0, reactions: 0 };
            let start = town.live(options.warm_up.get())?;
            towns.push((variant, size, town, start, Vec::new()));
        }
    }

    // They take turns, so that a busy machine slows all alike.
    for _ in 0..options.rounds.get() {
        for (_, _, town, _, rounds) in &mut towns {
            rounds.push(town.live(options.seconds.get())?);
        }
    }

    let mut rows = Vec::new();
    for (variant, size, mut town, start, rounds) in towns {
        town.stage.send(Command::shock(world::SHOCK, [0.0; 3]));
        let shock = town.live(SECONDS_AFTER_SHOCK)?;
        let cost = |ticks: &Vec<f64>| ticks.iter().sum::<f64>() * 1e6 / (ticks.len() * size) as f64;
        let costs: Vec<_> = rounds.iter().map(cost).collect();
        let steady = rounds.concat();
        let [start, worst_steady, shock] = [&start, &steady, &shock].map(|it| quantile(it, 1.0));
        let figures = vec![
            ("ns_per_actor_tick", quantile(&costs, 0.5)),
            ("median_ms", quantile(&steady, 0.5)),
            ("p99_ms", quantile(&steady, 0.99)),
            ("worst_ms", start.max(worst_steady).max(shock)),
            ("at_start_ms", start),
            ("at_shock_ms", shock),
            ("reacted", town.reactions as f64),
            ("actions", town.actions as f64),
        ];
        let hash = Some(town.stage.hash());
        rows.push(Row { workload: "town", contender: variant.into(), size, figures, hash });
    }
    Ok(rows)
}

struct Town {
    stage: Stage,
    clock: Clock,
    actions: u64,
    reactions: u64,
}

impl Town {
    /// The milliseconds that each tick took.
    fn live(&mut self, seconds: u32) -> Fallible<Vec<f64>> {
        let (clock, ticks) = (self.clock, u64::from(seconds) * u64::from(TICKS_A_SECOND));
        (0..ticks).map(|_| Ok(clock.seconds(|| self.tick())? * 1e3)).collect()
    }

    fn tick(&mut self) -> Fallible<()> {
        self.stage.tick(1.0 / f64::from(TICKS_A_SECOND))?;
        for event in self.stage.events() {
            match &event.kind {
                EventKind::GoalEnd { outcome: Outcome::Done, .. } => self.actions += 1,
                EventKind::Goal { behaviour, .. } if *behaviour == world::REACTION => {
                    self.reactions += 1;
                }
                EventKind::Rejected { reason, .. } => return Err(reason.clone().into()),
                _ => {}
            }
        }
        Ok(())
    }
}

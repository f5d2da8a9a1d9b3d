//! A Stage that is timed tick by tick, and whose Events are read as a game would read them.

use std::collections::HashMap;
use std::{mem, thread};

use drama_princess::{Command, EventKind, Game, Library, Name, Outcome, Stage};
use glam::Vec3;

use super::town;
use crate::Fallible;
use crate::measure::{Clock, TICKS_A_SECOND, quantile};
use crate::rounds::Simulation;

pub struct Crowd {
    pub stage: Stage,
    /// The Goals that have begun, by behaviour.
    pub goals: HashMap<Name, u64>,
    /// Another crowd that lives on a thread of its own meanwhile.
    pub twin: Option<Box<Crowd>>,
    actions: u64,
    sets_rain: bool,
    /// In the ticking thread's CPU time, so that another program's turn does not count as a spike.
    tick_ms: Vec<f64>,
}

impl Crowd {
    pub fn new(library: &Library, seed: u64) -> Fallible<Self> {
        Self::with_game(library, seed, Game::new())
    }

    /// A town whose game gives it values.
    pub fn with_values(actors: usize) -> Fallible<Self> {
        let (library, game) = town::with_values(actors)?;
        Ok(Self { sets_rain: true, ..Self::with_game(&library, 0, game)? })
    }

    fn with_game(library: &Library, seed: u64, game: Game) -> Fallible<Self> {
        let stage = Stage::with_game(library, seed, game)?;
        Ok(Self {
            stage,
            goals: HashMap::new(),
            twin: None,
            actions: 0,
            sets_rain: false,
            tick_ms: Vec::new(),
        })
    }

    /// Sets a focus in the middle, which holds about so many actors.
    pub fn keep_near(&mut self, count: usize) {
        let positions: Vec<_> = self.stage.actors().map(|it| Vec3::from(it.position())).collect();
        let middle = positions.iter().sum::<Vec3>() / positions.len() as f32;
        let distances: Vec<_> = positions.iter().map(|it| f64::from(it.distance(middle))).collect();
        let radius = quantile(&distances, (count as f64 / distances.len() as f64).min(1.0));
        self.stage.send(Command::focus([middle.to_array()], radius as f32));
    }

    /// The milliseconds of each tick since this was last called.
    pub fn take_ticks(&mut self) -> Vec<f64> {
        mem::take(&mut self.tick_ms)
    }

    /// Lives on, and gives the milliseconds of the longest tick.
    pub fn worst_tick(&mut self, seconds: u32) -> Fallible<f64> {
        self.live(seconds)?;
        Ok(quantile(&self.take_ticks(), 1.0))
    }

    pub fn begun(&self, behaviour: &str) -> f64 {
        self.goals
            .iter()
            .find(|(name, _)| **name == behaviour)
            .map_or(0.0, |(_, count)| *count as f64)
    }

    pub fn tick_by(&mut self, dt: f64) -> Fallible<()> {
        if self.sets_rain {
            self.stage.send(Command::set_world(town::RAIN, self.stage.time().fract()));
        }
        self.tick_ms.push(1e3 * Clock::Cpu.seconds(|| Ok(self.stage.tick(dt)?))?);
        for event in self.stage.events() {
            match &event.kind {
                EventKind::GoalEnd { outcome: Outcome::Done, .. } => self.actions += 1,
                EventKind::Goal { behaviour, .. } => {
                    *self.goals.entry(behaviour.clone()).or_default() += 1;
                }
                EventKind::Rejected { reason, .. } => return Err(reason.clone().into()),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Simulation for Crowd {
    fn tick(&mut self) -> Fallible<()> {
        self.tick_by(1.0 / f64::from(TICKS_A_SECOND))
    }

    fn actions(&self) -> u64 {
        self.actions
    }

    fn live(&mut self, seconds: u32) -> Fallible<()> {
        let mut twin = self.twin.take();
        let result = thread::scope(|scope| {
            let beside = twin.as_mut().map(|twin| {
                scope.spawn(move || twin.live(seconds).map_err(|error| error.to_string()))
            });
            (0..seconds * TICKS_A_SECOND).try_for_each(|_| self.tick())?;
            Ok(beside.map_or(Ok(Ok(())), |it| it.join()).map_err(|_| "the twin panicked")??)
        });
        self.twin = twin;
        result
    }
}

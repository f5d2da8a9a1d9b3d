//! The Stage: one running world, and the only way in to it.

mod hash;
mod opening;
mod reading;
mod remote;
mod think;
mod tick;

use std::any::Any;
use std::fmt;

pub use remote::{Remote, Subscription};

use crate::base::{Name, ObjectId, Time, limits};
use crate::content::{Cutscene, Library, LoadError};
use crate::game::{Bindings, Env, Game};
use crate::message::{Command, Error, Event, Who};
use crate::space::Ground;
use crate::state::State;
use crate::{direct, perform};
use remote::Mailbox;

/// The most that the clock can show, with room to spare for any duration on top.
const LAST_SECOND: f64 = 2e10;

/// One running world. Time passes only in [`Stage::tick`].
///
/// The same Library, seed, Commands and tick lengths give the same Events, byte for byte.
pub struct Stage {
    library: Library,
    game: Game,
    bindings: Bindings,
    ground: Ground,
    state: State,
    events: Vec<Event>,
    mailbox: Mailbox,
}

impl Stage {
    /// Sets the Library's scene. Its spawns are among the first tick's Events.
    ///
    /// # Errors
    /// If the world uses a `game.` name, or its ground cannot be built.
    pub fn new(library: &Library, seed: u64) -> Result<Self, LoadError> {
        Self::with_game(library, seed, Game::new())
    }

    /// As [`Stage::new`], with what the game adds.
    ///
    /// # Errors
    /// If the world uses a `game.` name that is not registered, or its ground cannot be built.
    pub fn with_game(library: &Library, seed: u64, mut game: Game) -> Result<Self, LoadError> {
        let bindings = game.bind(&library.0)?;
        let (state, ground) = opening::open(&library.0, game.level.take().as_ref(), seed)?;
        Ok(Self {
            library: library.clone(),
            game,
            bindings,
            ground,
            state,
            events: Vec::new(),
            mailbox: Mailbox::new(),
        })
    }

    /// Applies the Commands that have been sent, and lets `dt` seconds pass. With a `dt` of 0 only the
    /// Commands take effect.
    ///
    /// # Errors
    /// If `dt` is not from 0 to 3600. Nothing changes, and the Commands stay queued.
    pub fn tick(&mut self, dt: impl Into<f64>) -> Result<(), Error> {
        self.tick_with(dt, &mut ())
    }

    /// As [`Stage::tick`], and lends the game's own state to its callbacks as [`Cue::host`](crate::Cue::host).
    ///
    /// # Errors
    /// As [`Stage::tick`].
    pub fn tick_with(&mut self, dt: impl Into<f64>, host: &mut dyn Any) -> Result<(), Error> {
        let dt = checked_dt(dt.into(), self.time())?;
        self.run_tick(self.state.now + Time::from_tick(dt), host);
        Ok(())
    }

    /// One tick that ends at this [`Stage::time`]. With `n as f64 / rate` no rounding adds up, at any rate.
    ///
    /// # Errors
    /// As [`Stage::tick`].
    pub fn tick_to(&mut self, time: f64) -> Result<(), Error> {
        let end = Time::from_seconds(time);
        checked_dt(
            if end == self.state.now && time >= 0.0 { 0.0 } else { time - self.time() },
            self.time(),
        )?;
        self.run_tick(end.max(self.state.now), &mut ());
        Ok(())
    }

    fn run_tick(&mut self, end: Time, host: &mut dyn Any) {
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, host);
        tick::tick(&mut self.state, &env, end, self.mailbox.commands());
        self.events.clear();
        std::mem::swap(&mut self.events, &mut self.state.events);
        self.state.objects.recycle();
        self.mailbox.publish(&self.events);
    }

    /// What happened in the last tick, and just before it, in order. The next tick replaces them.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Queues a Command for the next tick.
    pub fn send(&self, command: Command) {
        // This Stage holds the receiving end, so the channel is open.
        self.mailbox.remote.send(command).ok();
    }

    /// A handle that sends Commands and receives Events on any thread.
    pub fn remote(&self) -> Remote {
        self.mailbox.remote.clone()
    }

    /// Adds an actor or a prop now, ahead of any Commands that are queued.
    ///
    /// # Errors
    /// If the kind is unknown, the name is in use or unfit, the point is not finite, or the Stage is full.
    pub fn spawn(
        &mut self,
        name: impl Into<Name>,
        kind: &str,
        at: impl Into<[f32; 3]>,
    ) -> Result<ObjectId, Error> {
        let newcomer = direct::newcomer(&self.library.0, name.into(), kind, at.into(), None, 1.0)?;
        perform::spawn(&mut self.state, &self.library.0, newcomer, None)
    }

    /// Removes an actor or a prop now, ahead of any Commands that are queued.
    ///
    /// # Errors
    /// If there is no such object.
    pub fn despawn(&mut self, object: impl Into<Who>) -> Result<(), Error> {
        let (id, mut host) = (self.state.objects.resolve(&object.into())?, ());
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, &mut host);
        perform::despawn(&mut self.state, &env, id, None, None);
        Ok(())
    }

    /// Adds a cut-scene while the story runs. It compiles the world again, so do it once for each.
    ///
    /// # Errors
    /// If the cut-scene has mistakes, or its name is taken. Nothing changes.
    pub fn add_cutscene(&mut self, cutscene: &Cutscene) -> Result<(), LoadError> {
        let library = self.library.with_cutscene(cutscene)?;
        self.bindings = self.game.bind(&library.0)?;
        self.library = library;
        Ok(())
    }
}

fn checked_dt(dt: f64, now: f64) -> Result<f64, Error> {
    if !(0.0..=limits::TICK_SECONDS).contains(&dt) {
        return Err(Error::invalid(format!(
            "a tick must last from 0 to {} s, not {dt}",
            limits::TICK_SECONDS
        )));
    }
    if now + dt > LAST_SECOND {
        return Err(Error::invalid(format!("a Stage's clock ends at {LAST_SECOND} s")));
    }
    Ok(dt)
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("time", &self.time())
            .field("objects", &self.state.objects.len())
            .finish_non_exhaustive()
    }
}

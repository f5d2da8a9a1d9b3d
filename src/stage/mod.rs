//! The Stage: one running world, and the only way in to it.

mod buffer_trimmer;
mod explaining;
mod ground_queries;
mod ground_upkeep;
mod hash;
mod level_edits;
mod patch;
mod queries;
mod recording;
mod remote;
mod replay;
mod replicas;
mod saves;
mod scene_setup;
mod snapshots;
mod tick;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub use level_edits::LevelEdit;
pub use patch::Loss;
pub use remote::{Remote, Subscription};
pub use replay::Replay;
pub use replicas::{Broadcast, Replica, Updates};
pub use snapshots::Snapshot;

use crate::base::{Name, ObjectId, Time, limits};
use crate::compile::{Cutscene, Library};
use crate::content::{Problem, SourceFile, WorldError};
use crate::game::{Bindings, Env, Game, ThreadPool};
use crate::message::{Command, Error, Event, Who};
use crate::navigation::Ground;
use crate::state::{Counters, State};
use crate::storage::recording::{Input, Recorder};
use crate::{handlers, runner, scheduler};
use buffer_trimmer::BufferTrimmer;
use remote::Mailbox;
use tick::Tick;

/// One running world. Time passes only in [`Stage::tick`].
///
/// The same Library, seed, Commands and tick lengths give the same Events, byte for byte. In the examples
/// that do not show one being made, `stage` plays the world that `drama new` writes.
///
/// ```
/// use drama_princess::{Command, Library, Stage};
///
/// let mut stage = Stage::new(&Library::from_text("kind.dog.actor = true")?, 0)?;
/// let rex = stage.spawn("rex", "dog", [0.0; 3])?;
/// stage.send(Command::go_to(rex, [3.0, 0.0, 0.0]));
/// for _ in 0..300 {
///     stage.tick(1.0 / 60.0)?;
/// }
/// assert!(stage.actor(rex)?.position()[0] > 2.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stage {
    library: Library,
    game: Game,
    bindings: Bindings,
    ground: Arc<Ground>,
    pool: ThreadPool,
    state: State,
    events: Vec<Event>,
    trimmer: BufferTrimmer,
    mailbox: Mailbox,
    /// The cut-scenes that the game has added. They are kept across a reload.
    added: Vec<(Name, SourceFile)>,
    /// The fingerprint of the world's files, without the added cut-scenes.
    files: u64,
    /// The fingerprint of the level, or 0 if there is none.
    level: u64,
    recorder: Option<Box<Recorder>>,
    /// The `keep_decisions` setting. It survives a load, although the kept decisions do not.
    keeps_decisions: bool,
    /// How many ticks have run, and how many loads, reloads, restores and added cut-scenes.
    ticks: u64,
    state_resets: u64,
}

impl Stage {
    /// Creates a Stage with the Library's scene. The scene's spawns are among the first tick's
    /// Events.
    ///
    /// # Errors
    /// If the world uses a `game.` name, or its ground cannot be built.
    pub fn new(library: &Library, seed: u64) -> Result<Self, WorldError> {
        Self::with_game(library, seed, Game::new())
    }

    /// As [`Stage::new`], with the game's callbacks and level.
    ///
    /// # Errors
    /// If the world uses a `game.` name that is not registered, or its ground cannot be built.
    pub fn with_game(library: &Library, seed: u64, game: Game) -> Result<Self, WorldError> {
        let bindings = game.bind(&library.0)?;
        let (state, ground) = scene_setup::open(&library.0, &game, seed)?;
        Ok(Self { state, ..Self::empty(library, game, bindings, ground) })
    }

    fn empty(library: &Library, game: Game, bindings: Bindings, ground: Arc<Ground>) -> Self {
        Self {
            library: library.clone(),
            level: ground_upkeep::level_fingerprint(&ground),
            game,
            bindings,
            ground,
            pool: ThreadPool::default(),
            state: State::default(),
            events: Vec::new(),
            trimmer: BufferTrimmer::default(),
            mailbox: Mailbox::new(),
            added: Vec::new(),
            files: library.0.identity.whole,
            recorder: None,
            keeps_decisions: false,
            ticks: 0,
            state_resets: 0,
        }
    }

    /// Call when objects have changed between ticks.
    fn follow_objects(&mut self) {
        ground_upkeep::refresh(&mut self.ground, &mut self.state, &self.library.0);
        scheduler::wake_disturbed(&mut self.state);
    }

    /// An empty Stage with the same world and ground.
    fn empty_copy(&self) -> Self {
        let empty =
            Self::empty(&self.library, Game::new(), self.bindings.clone(), self.ground.clone());
        Self { files: self.files, level: self.level, ..empty }
    }

    /// Applies the Commands that have been sent, and lets `dt` seconds pass. With a `dt` of 0 only the
    /// Commands take effect.
    ///
    /// # Errors
    /// If `dt` is not from 0 to 3600. Nothing changes, and the Commands stay queued.
    pub fn tick(&mut self, dt: impl Into<f64>) -> Result<(), Error> {
        self.tick_with(dt, &mut ())
    }

    /// As [`Stage::tick`], and passes the game's own state to its callbacks as
    /// [`Cue::host`](crate::Cue::host).
    ///
    /// # Errors
    /// As [`Stage::tick`].
    pub fn tick_with(&mut self, dt: impl Into<f64>, host: &mut dyn Any) -> Result<(), Error> {
        let dt = checked_dt(dt.into(), self.state.now.seconds())?;
        self.run_tick(self.state.ticked() + Time::from_tick(dt), host);
        Ok(())
    }

    /// Runs one tick that ends at this [`Stage::time`]. Pass `n as f64 / rate`, and rounding errors
    /// do not add up at any rate.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// for n in 1..=144 {
    ///     stage.tick_to(f64::from(n) / 144.0)?;
    /// }
    /// assert_eq!(stage.time(), 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Stage::tick`].
    pub fn tick_to(&mut self, time: f64) -> Result<(), Error> {
        self.tick_to_with(time, &mut ())
    }

    /// As [`Stage::tick_to`], and passes the game's own state as [`Stage::tick_with`] does.
    ///
    /// # Errors
    /// As [`Stage::tick`].
    pub fn tick_to_with(&mut self, time: f64, host: &mut dyn Any) -> Result<(), Error> {
        let end = Time::from_seconds(time);
        checked_dt(
            if end == self.state.ticked() && time >= 0.0 { 0.0 } else { time - self.time() },
            self.state.now.seconds(),
        )?;
        self.run_tick(end.max(self.state.ticked()), host);
        Ok(())
    }

    fn run_tick(&mut self, end: Time, host: &mut dyn Any) {
        let (is_recorded, mut recorded) = (self.recorder.is_some(), Vec::new());
        let mut queries = Vec::new();
        let commands = self.mailbox.commands().filter_map(|command| {
            if command.is_query() {
                queries.push(command);
                return None;
            }
            recorded.extend((is_recorded && !command.is_outside_story()).then(|| command.clone()));
            Some(command)
        });
        if self.keeps_decisions {
            self.state.scratch.keep_decisions(true);
        }
        let (mut answers, content, dt) = (Vec::new(), &*self.library.0, end - self.state.ticked());
        let (mut tick, mut goes_on) = (Tick::begin(&mut self.state, dt, commands), true);
        while goes_on {
            let _awake = self.pool.keep_awake();
            let env = Env::new(content, &self.ground, &self.bindings, host)
                .recording(is_recorded)
                .with_pool(&self.pool);
            goes_on = tick.run_part(&mut self.state, &env);
            answers.extend(env.into_answers());
            ground_upkeep::refresh(&mut self.ground, &mut self.state, content);
            scheduler::wake_disturbed(&mut self.state);
        }
        drop(tick);
        if !self.state.deferred.is_empty() {
            queries
                .extend(self.state.deferred.extract_if(.., |command| command.is_outside_story()));
        }
        self.events.clear();
        std::mem::swap(&mut self.events, &mut self.state.events);
        self.state.objects.recycle();
        self.ticks += 1;
        self.record_tick(recorded, answers);
        if !queries.is_empty() {
            self.answer(queries, host);
        }
        self.state.scratch.journal.iter_mut().for_each(|journal| journal.end_tick());
        self.keeps_decisions = self.state.scratch.keeps_decisions();
        self.trimmer.trim([&mut self.events, &mut self.state.events]);
        self.mailbox.publish(&self.events);
    }

    /// Sets how many threads share the work of a tick, including the one that calls `tick`. The
    /// story is the same with any number. The game's callbacks still run on the calling thread.
    ///
    /// # Errors
    /// If it is not from 1 to 256, or is above 1 without the feature `threads`.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.pool = ThreadPool::new(threads)?;
        Ok(())
    }

    /// How much work the last tick was.
    pub fn counters(&self) -> Counters {
        self.state.scratch.counters()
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
        self.spawn_as(Some(name.into()), kind, at.into())
    }

    /// As [`Stage::spawn`], named `KIND-N` as the scene and the steps name theirs.
    ///
    /// ```
    /// # use drama_princess::{Library, Stage};
    /// let mut stage = Stage::new(&Library::from_text("kind.stone = {}\nscene.spawn = [{ kind = 'stone' }]")?, 0)?;
    /// let stone = stage.spawn_numbered("stone", [2.0, 0.0, 0.0])?;
    /// assert_eq!(stage.name(stone), Some("stone-2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the kind is unknown, the point is not finite, or the Stage is full.
    pub fn spawn_numbered(
        &mut self,
        kind: &str,
        at: impl Into<[f32; 3]>,
    ) -> Result<ObjectId, Error> {
        self.spawn_as(None, kind, at.into())
    }

    fn spawn_as(
        &mut self,
        name: Option<Name>,
        kind: &str,
        at: [f32; 3],
    ) -> Result<ObjectId, Error> {
        let spawn_request =
            handlers::spawn_request(&self.library.0, name.clone(), kind, at, None, 1.0)?;
        let id = runner::spawn(&mut self.state, &self.library.0, spawn_request, None)?;
        self.follow_objects();
        self.record(Vec::new(), || Input::Spawn { name, kind: kind.into(), at });
        Ok(id)
    }

    /// Removes an actor or a prop now, ahead of any Commands that are queued. An actor's `leave` has its effects first.
    ///
    /// # Errors
    /// If there is no such object.
    pub fn despawn(&mut self, object: impl Into<Who>) -> Result<(), Error> {
        self.despawn_with(object, &mut ())
    }

    /// As [`Stage::despawn`], and lends the game's own state to the callbacks in the actor's `leave`.
    ///
    /// # Errors
    /// As [`Stage::despawn`].
    pub fn despawn_with(
        &mut self,
        object: impl Into<Who>,
        host: &mut dyn Any,
    ) -> Result<(), Error> {
        let id = self.state.objects.resolve(&object.into())?;
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, host)
            .recording(self.recorder.is_some());
        self.state.scratch.is_time_passing = false;
        handlers::despawn(&mut self.state, &env, id, None);
        let answers = env.into_answers();
        self.follow_objects();
        self.record(answers, || Input::Despawn(id.into()));
        Ok(())
    }

    /// Adds a cut-scene while the story runs. It compiles the world again, so do it once for each.
    ///
    /// # Errors
    /// If the cut-scene has mistakes, or its name is taken. Nothing changes.
    pub fn add_cutscene(&mut self, cutscene: &Cutscene) -> Result<(), WorldError> {
        let library = self.library.with_cutscene(cutscene)?;
        let known = &self.library.0.names.cutscenes;
        let name =
            library.0.names.cutscenes.keys().find(|name| !known.contains_key(*name)).cloned();
        self.extend(library)?;
        self.added.extend(name.map(|name| (name, cutscene.source())));
        self.record(Vec::new(), || Input::Cutscene(cutscene.source()));
        Ok(())
    }

    /// Switches to a Library that only adds content. The story is not disturbed.
    fn extend(&mut self, library: Library) -> Result<(), WorldError> {
        let bindings = self.game.bind(&library.0)?;
        // The new definitions change the ids of others.
        let mut state =
            self.resaved(&library.0).map_err(|error| Problem::in_file("the Stage", error))?.state;
        state.hide_streamed_out();
        state.scratch = std::mem::take(&mut self.state.scratch);
        (self.state, self.bindings) = (state, bindings);
        (self.library, self.state_resets) = (library, self.state_resets + 1);
        ground_upkeep::fit(&mut self.ground, &mut self.state, &self.library.0);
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
    if now + dt > limits::STORY_SECONDS {
        return Err(Error::invalid(format!("a Stage's clock ends at {} s", limits::STORY_SECONDS)));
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

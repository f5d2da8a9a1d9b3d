//! The client's side of replication.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use super::updates;
use crate::base::{Name, Time};
use crate::compile::Library;
use crate::encoding::Damage;
use crate::message::{Command, Error, ErrorKind};
use crate::navigation::Level;
use crate::stage::replay::stub_game;
use crate::stage::{Stage, checked_dt};
use crate::storage::wire::{PrivateEvent, TickChanges, Update, Welcome, write_request};

/// How many updates can wait for one that is late.
const MAX_EARLY_UPDATES: usize = 1000;

/// Shows what a [`Broadcast`](crate::Broadcast) sends it. It runs bodies and reflexes, but makes no
/// decisions.
pub struct Replica {
    stage: Stage,
    names: Vec<Name>,
    dt: Time,
    /// The ticks to play. Each entry is a count of ticks with no changes, then optionally one tick
    /// with changes.
    ticks: VecDeque<(u64, Option<TickChanges>)>,
    buffered: u64,
    /// What is only for this player, for the ticks in `ticks`.
    private: VecDeque<PrivateEvent>,
    /// The number of the first tick that it has not received.
    next_expected: u64,
    early: BTreeMap<u64, Update>,
    /// The error that stopped it. A tick may be half applied, so no later tick can be played.
    failure: Option<Error>,
}

impl Replica {
    /// Starts from a [`Broadcast::welcome`](crate::Broadcast::welcome). The Library and the level must be
    /// the authority's. To reconnect, join anew.
    ///
    /// # Errors
    /// If the message is malformed, or the authority has other files or runs another version.
    pub fn join(library: &Library, level: Option<Level>, welcome: &[u8]) -> Result<Self, Error> {
        let (welcome, own) = (Welcome::read(welcome, &library.0)?, env!("CARGO_PKG_VERSION"));
        let incompatible = |message: String| Error::new(ErrorKind::Incompatible, message);
        if welcome.version != own {
            return Err(incompatible(format!(
                "the authority runs version {}, and this is {own}",
                welcome.version
            )));
        }
        let mut stage = Stage::with_game(library, 0, stub_game(library, level.map(Into::into)))
            .map_err(|error| incompatible(error.to_string()))?;
        stage.start_from(&welcome.start)?;
        Ok(Self {
            stage,
            names: welcome.names.into_iter().map(Name::from).collect(),
            dt: welcome.dt,
            ticks: VecDeque::new(),
            buffered: 0,
            private: VecDeque::new(),
            next_expected: welcome.next_tick,
            early: BTreeMap::new(),
            failure: None,
        })
    }

    /// What it shows, with the Events of the tick that it played last. It rejects Commands: see [`Replica::request`].
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Takes a message from [`Updates`](crate::Updates). They may come in any order, and twice.
    ///
    /// # Errors
    /// If it is malformed, or 1,000 are already waiting for one that is late. It is then passed over.
    pub fn receive(&mut self, update: &[u8]) -> Result<(), Error> {
        let update = Update::read(update, &self.stage.library.0)?;
        if update.first > self.next_expected && self.early.len() >= MAX_EARLY_UPDATES {
            return Err(Error::new(ErrorKind::Limit, "an update has been lost: join anew"));
        }
        if update.length > 0 {
            self.early.insert(update.first, update);
        }
        while let Some(due) =
            self.early.first_entry().filter(|entry| *entry.key() <= self.next_expected)
        {
            let update = due.remove();
            self.queue(update).map_err(|damage| Error::damaged("update", damage))?;
        }
        Ok(())
    }

    fn queue(&mut self, update: Update) -> Result<(), Damage> {
        let end = update.first.checked_add(update.length).ok_or(Damage("a count is too high"))?;
        if end <= self.next_expected {
            return Ok(());
        }
        let runs = update.ticks(&mut self.names, &self.stage.library.0)?;
        let is_new = |event: &PrivateEvent| (self.next_expected..end).contains(&event.tick);
        self.private.extend(update.private.into_iter().filter(is_new));
        // The welcome may already include this update's first ticks.
        let mut known = self.next_expected - update.first;
        for (empty_ticks, changes) in runs {
            let is_known = known > empty_ticks;
            self.ticks
                .push_back((empty_ticks.saturating_sub(known), changes.filter(|_| !is_known)));
            known = known.saturating_sub(empty_ticks + 1);
        }
        (self.buffered, self.next_expected) =
            (self.buffered.saturating_add(end - self.next_expected), end);
        Ok(())
    }

    /// How many ticks it has received and not yet played. Keep a few buffered to hide network
    /// jitter.
    pub fn buffered(&self) -> u64 {
        self.buffered
    }

    /// Whether later updates are waiting for one that has not come. If it never will, join anew.
    pub fn has_gap(&self) -> bool {
        !self.early.is_empty()
    }

    /// Plays the authority's next tick. Returns false if that has not been received yet.
    ///
    /// # Errors
    /// If that tick does not fit what it shows, or the authority now has other files. It then plays no
    /// more: join anew.
    pub fn tick(&mut self) -> Result<bool, Error> {
        match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => self.play().inspect_err(|error| self.failure = Some(error.clone())),
        }
    }

    fn play(&mut self) -> Result<bool, Error> {
        let changes = loop {
            match self.ticks.front_mut() {
                None => return Ok(false),
                Some((empty_ticks @ 1.., _)) => {
                    *empty_ticks -= 1;
                    break TickChanges::default();
                }
                Some(_) => {
                    if let Some((_, Some(changes))) = self.ticks.pop_front() {
                        break changes;
                    }
                }
            }
        };
        let tick = self.next_expected - self.buffered;
        let private =
            std::iter::from_fn(|| self.private.pop_front_if(|event| event.tick <= tick)).collect();
        self.buffered = self.buffered.saturating_sub(1);
        self.dt = changes.dt.unwrap_or(self.dt);
        let (stage, dt) = (&mut self.stage, self.dt);
        checked_dt(dt.seconds(), stage.story_time())?;
        stage.begin_replica_tick(dt, &changes.events);
        changes.before.into_iter().try_for_each(|change| stage.show(change))?;
        stage.move_bodies(dt);
        changes.after.into_iter().try_for_each(|change| stage.show(change))?;
        stage.end_replica_tick(dt, updates::merge(&changes.events, private));
        Ok(true)
    }

    /// A Command for this player's avatar, as a message for [`Broadcast::admit`](crate::Broadcast::admit).
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::avatar("ada").player(1));
    /// stage.tick(0.1)?;
    /// let mut broadcast = Broadcast::new(&stage)?;
    /// let replica = Replica::join(stage.library(), None, &broadcast.welcome())?;
    ///
    /// let request = replica.request(&Command::go_to("ada", "bench"));
    /// assert!(broadcast.admit(&stage, 2, &request).is_err());
    /// stage.send(broadcast.admit(&stage, 1, &request)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn request(&self, command: &Command) -> Vec<u8> {
        write_request(command, &self.stage.library.0)
    }
}

impl fmt::Debug for Replica {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replica")
            .field("stage", &self.stage)
            .field("buffered", &self.buffered)
            .finish_non_exhaustive()
    }
}

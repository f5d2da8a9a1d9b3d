//! Copies of the state in memory, for rollback and for trying things out.

use std::fmt;
use std::sync::Arc;

use super::Stage;
use crate::compile::Library;
use crate::message::{Error, ErrorKind, Event};
use crate::navigation::Ground;
use crate::state::State;
use crate::storage::recording::Input;

/// The state of a [`Stage`] between two ticks, from [`Stage::snapshot`].
///
/// It shares the Stage's Library and ground, so its size depends only on the number of objects.
#[derive(Clone)]
pub struct Snapshot {
    library: Library,
    level: u64,
    ground: Arc<Ground>,
    state: State,
    events: Vec<Event>,
}

impl Snapshot {
    /// The [`Stage::time`] at which it was taken.
    pub fn time(&self) -> f64 {
        self.state.ticked().seconds()
    }
}

impl Stage {
    /// Copies the whole state. This is faster than [`Stage::save`], but the copy lives only in memory.
    /// Queued Commands are not part of it.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let before = stage.snapshot();
    /// stage.tick(5.0)?;
    /// let after = stage.hash();
    ///
    /// stage.restore(&before)?;
    /// stage.tick(5.0)?;
    /// assert_eq!(stage.hash(), after);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            library: self.library.clone(),
            level: self.level,
            ground: self.ground.clone(),
            state: self.state.clone(),
            events: self.events.clone(),
        }
    }

    /// Goes back to a snapshot of this Stage, or of another with the same world and level. [`Stage::events`] are
    /// then those of the tick before the snapshot; they are not sent to subscribers again. Queued Commands stay
    /// queued.
    ///
    /// Subscribers have already had the Events of the ticks that this undoes, and a [`Broadcast`](crate::Broadcast)
    /// sends its replicas a whole new start state. To try something out unseen, restore into a second Stage.
    ///
    /// # Errors
    /// If the world or the level is not the snapshot's, as after a reload of changed files. Nothing changes. Use a
    /// save for that.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if snapshot.library.0.identity.whole != self.library.0.identity.whole
            || snapshot.level != self.level
        {
            let why = "the snapshot is of another world or level: only a save carries over to edited files or added cut-scenes";
            return Err(Error::new(ErrorKind::Incompatible, why));
        }
        self.state.clone_from(&snapshot.state);
        self.events.clone_from(&snapshot.events);
        self.ground = snapshot.ground.clone();
        self.state.scratch.keep_decisions(self.keeps_decisions);
        self.state_resets += 1;
        if self.recorder.is_some() {
            let save = self.save_without_files();
            self.record(Vec::new(), || Input::Load(save));
        }
        Ok(())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("time", &self.time()).finish_non_exhaustive()
    }
}

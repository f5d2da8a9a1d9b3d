//! The Stage's handle: creating, locking and ticking it.

use std::ffi::c_char;
use std::mem::{self, MaybeUninit};
use std::sync::{Mutex, MutexGuard, TryLockError};

use bumpalo::Bump;
use drama_princess::{Actor, ErrorKind, Game, Object, ObjectId, Stage};
use strum::EnumCount;

use crate::commands::{self, RawCommand};
use crate::game::DramaGame;
use crate::ids::{DramaId, id_of, stale};
use crate::library::DramaLibrary;
use crate::pointers::{free, handle, point_at, required, text_at};
use crate::poses::Poses;
use crate::status::{DramaStatus, Result, give, guard};
use crate::value::DramaValue;
use crate::writer::Writer;

/// One running world. Any thread may use it, one at a time.
///
/// A `drama_stage_` function returns a copy that the Stage owns. Ticks do not change it. It is valid until the
/// same function is next called on that Stage, or the Stage is freed.
pub struct DramaStage(Mutex<Inside>);

/// A shared reference in Rust, because calls can overlap. The header declares it without `const`.
pub type RawStage<'a> = Option<&'a DramaStage>;

/// Each function that returns a DramaValue has its own storage for the result.
#[derive(Clone, Copy, EnumCount)]
pub(crate) enum Shelf {
    Events,
    Scene,
    Name,
    Object,
    Var,
    WorldVar,
    Toward,
    Menu,
    Explain,
    LastDecision,
    Feeling,
    Recollections,
    Load,
    Reload,
    Path,
    Polygons,
}

pub(crate) struct Inside {
    pub(crate) stage: Stage,
    pub(crate) poses: Poses,
    pub(crate) save: Vec<u8>,
    shelves: [Bump; Shelf::COUNT],
    /// A result is written here first, because the call's arguments may point into the previous result.
    spare: Bump,
}

/// Never blocks on the lock, because a callback that calls its own Stage would deadlock.
pub(crate) fn enter(stage: RawStage<'_>) -> Result<MutexGuard<'_, Inside>> {
    required(stage, "stage")?.0.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => DramaStatus::Busy
            .because("the Stage is inside another call; a callback must use its cue"),
        TryLockError::Poisoned(_) => {
            DramaStatus::Internal.because("a bug has struck this Stage, and it can only be freed")
        }
    })
}

impl Inside {
    pub(crate) fn object(&self, number: DramaId) -> Result<Object<'_>> {
        self.stage.object(id_of(number)?).map_err(|error| {
            if error.kind() == ErrorKind::Stale { stale(number) } else { error.into() }
        })
    }

    pub(crate) fn actor(&self, number: DramaId) -> Result<Actor<'_>> {
        Ok(self.stage.actor(self.object(number)?.id())?)
    }

    fn present_or_streamed_out(&self, number: DramaId) -> Result<ObjectId> {
        let id = id_of(number)?;
        let exists =
            self.stage.object(id).is_ok() || self.stage.streamed_out().any(|(own, _)| own == id);
        if exists { Ok(id) } else { Err(stale(number)) }
    }

    pub(crate) fn shelve(
        &mut self,
        shelf: Shelf,
        write: impl FnOnce(&Self, &Writer) -> Result<DramaValue>,
    ) -> Result<DramaValue> {
        self.spare.reset();
        let value = write(self, &Writer { arena: &self.spare })?;
        mem::swap(&mut self.spare, &mut self.shelves[shelf as usize]);
        Ok(value)
    }
}

/// Creates a Stage with a Library's scene. Its spawns are among the first tick's Events. `game` may be null.
///
/// You own `*out`, until `drama_stage_free`. It keeps what it needs of `library` and `game`, which are still yours.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_new(
    library: Option<&DramaLibrary>,
    seed: u64,
    game: Option<&DramaGame>,
    out: Option<&mut MaybeUninit<*mut DramaStage>>,
) -> DramaStatus {
    give(out, || {
        let game = game.map_or_else(Game::new, |game| game.0.clone());
        let stage = Stage::with_game(&required(library, "library")?.0, seed, game)?;
        Ok(handle(DramaStage(Mutex::new(Inside {
            stage,
            poses: Poses::default(),
            save: Vec::new(),
            shelves: Default::default(),
            spare: Bump::new(),
        }))))
    })
}

/// Frees a Stage, which may be null, and all its results. From one of its callbacks this returns `BUSY`, and
/// the Stage is not freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_free(stage: *mut DramaStage) -> DramaStatus {
    // SAFETY: the header asks for valid pointers, no other call is running, and the handle is not used again.
    guard(|| unsafe {
        match enter(stage.as_ref()).err() {
            Some(failure) if failure.status == DramaStatus::Busy => Err(failure),
            _ => free(stage),
        }
    })
}

/// Applies the Commands that have been sent, and advances time by `dt` seconds, from 0 to 3600.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_tick(stage: RawStage, dt: f64) -> DramaStatus {
    guard(|| Ok(enter(stage)?.stage.tick(dt)?))
}

/// Queues a Command for the next tick. A malformed one, or a stale id, is an error now; one that the Stage then
/// cannot carry out gives the Event `REJECTED`. A field whose type is `NONE` is ignored.
///
/// The fields are copied. With a `count` of 0 they may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_send(
    stage: RawStage,
    command: RawCommand,
    fields: *const DramaValue,
    count: usize,
) -> DramaStatus {
    guard(|| {
        let inside = enter(stage)?;
        let resolve = |number| inside.present_or_streamed_out(number);
        // SAFETY: the header asks for valid pointers.
        inside.stage.send(unsafe { commands::read(command, fields, count, &resolve) }?);
        Ok(())
    })
}

/// Adds an actor or a prop now, ahead of any Commands that are queued, and gives its id. `at` is three floats.
///
/// The texts and the point are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_spawn(
    stage: RawStage,
    name: *const c_char,
    kind: *const c_char,
    at: *const f32,
    out: Option<&mut MaybeUninit<DramaId>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let (name, kind, at) =
            unsafe { (text_at(name, "name")?, text_at(kind, "kind")?, point_at(at, "at")?) };
        Ok(enter(stage)?.stage.spawn(name, kind, at)?.to_bits())
    })
}

/// Shares the work of a tick among 1 to 256 threads, the calling one included. The story is the same on any number.
///
/// The Stage owns the worker threads, until it is freed or this is called again.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_set_threads(stage: RawStage, threads: u32) -> DramaStatus {
    guard(|| Ok(enter(stage)?.stage.set_threads(threads as usize)?))
}

//! The Stage's handle: creating, locking and ticking it.

use std::ffi::c_char;
use std::mem::{self, MaybeUninit};
use std::sync::{Mutex, MutexGuard, TryLockError};

use bumpalo::Bump;
use drama_princess::{Actor, Command, ErrorKind, Game, Object, ObjectId, Stage};
use strum::EnumCount;

use crate::broadcast::Broadcasting;
use crate::commands::{self, RawCommand};
use crate::game::DramaGame;
use crate::ids::{DramaId, id_of, stale};
use crate::library::DramaLibrary;
use crate::pointers::{free, handle, point_at, required, text_at};
use crate::poses::Poses;
use crate::running::Running;
use crate::saves::DramaBytes;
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
    Version,
    Questions,
    WorldVars,
    Endings,
    Calls,
    Tally,
    LayerDecision,
    Counters,
    Layout,
    Within,
}

/// The same, for each function that returns DramaBytes.
#[derive(Clone, Copy, EnumCount)]
pub(crate) enum ByteShelf {
    Save,
    Recording,
    Welcome,
    ForPlayer,
    ForSpectator,
    Request,
}

pub(crate) struct Inside {
    pub(crate) stage: Running,
    pub(crate) broadcasting: Option<Broadcasting>,
    pub(crate) poses: Poses,
    byte_shelves: [Vec<u8>; ByteShelf::COUNT],
    shelves: [Bump; Shelf::COUNT],
    /// A result is written here first, because the call's arguments may point into the previous result.
    spare: Bump,
}

impl DramaStage {
    pub(crate) fn handle(stage: Running) -> *mut Self {
        handle(Self(Mutex::new(Inside {
            stage,
            broadcasting: None,
            poses: Poses::default(),
            byte_shelves: Default::default(),
            shelves: Default::default(),
            spare: Bump::new(),
        })))
    }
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

    /// # Safety
    /// As `commands::read`.
    pub(crate) unsafe fn command(
        &self,
        kind: RawCommand,
        fields: *const DramaValue,
        count: usize,
    ) -> Result<Command> {
        // SAFETY: the caller meets this function's safety requirements.
        unsafe {
            commands::read(kind, fields, count, &|number| self.present_or_streamed_out(number))
        }
    }

    pub(crate) fn shelve_bytes(&mut self, shelf: ByteShelf, bytes: Vec<u8>) -> DramaBytes {
        let kept = &mut self.byte_shelves[shelf as usize];
        *kept = bytes;
        DramaBytes::of(kept)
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
        let game = game.map_or_else(Game::new, |own| own.game.clone());
        let stage = Stage::with_game(&required(library, "library")?.library, seed, game)?;
        Ok(DramaStage::handle(Running::Own(stage.into())))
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
    guard(|| {
        let Inside { stage, broadcasting, .. } = &mut *enter(stage)?;
        stage.own()?.tick(dt)?;
        broadcasting.as_mut().map_or(Ok(()), |broadcasting| broadcasting.follow(stage))
    })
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
        // SAFETY: the header asks for valid pointers.
        inside.stage.send(unsafe { inside.command(command, fields, count) }?);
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
        Ok(enter(stage)?.stage.own()?.spawn(name, kind, at)?.to_bits())
    })
}

/// As `drama_stage_spawn`, and names the object after its kind, with a number that is free.
///
/// The text and the point are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_spawn_numbered(
    stage: RawStage,
    kind: *const c_char,
    at: *const f32,
    out: Option<&mut MaybeUninit<DramaId>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let (kind, at) = unsafe { (text_at(kind, "kind")?, point_at(at, "at")?) };
        Ok(enter(stage)?.stage.own()?.spawn_numbered(kind, at)?.to_bits())
    })
}

/// Shares the work of a tick among 1 to 256 threads, the calling one included. The story is the same on any number.
///
/// The Stage owns the worker threads, until it is freed or this is called again.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_set_threads(stage: RawStage, threads: u32) -> DramaStatus {
    guard(|| Ok(enter(stage)?.stage.own()?.set_threads(threads as usize)?))
}

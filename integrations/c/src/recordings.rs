//! Making a recording, and playing one.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use drama_princess::Replay;

use crate::pointers::items_at;
use crate::running::Running;
use crate::saves::DramaBytes;
use crate::stage::{ByteShelf, DramaStage, RawStage, Shelf, enter};
use crate::status::{DramaStatus, give, guard};
use crate::value::DramaValue;

/// Starts a recording from here, in place of any that is running. It holds the world's files, the level, and all
/// input, with the answers of your callbacks.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_start_recording(stage: RawStage) -> DramaStatus {
    guard(|| {
        enter(stage)?.stage.own()?.start_recording();
        Ok(())
    })
}

/// Drops the recording, if one is running.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_stop_recording(stage: RawStage) -> DramaStatus {
    guard(|| {
        enter(stage)?.stage.own()?.stop_recording();
        Ok(())
    })
}

/// All that has been recorded so far. Returns `NOT_NOW` if no recording is running.
///
/// The Stage owns the bytes, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_recording(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaBytes>>,
) -> DramaStatus {
    give(out, || {
        let inside = &mut *enter(stage)?;
        let none = || DramaStatus::NotNow.because("no recording is running");
        let recording = inside.stage.recording().ok_or_else(none)?;
        Ok(inside.shelve_bytes(ByteShelf::Recording, recording))
    })
}

/// Creates a replay: a Stage that plays a recording, and needs neither the world's files nor the game. Read it as any
/// other Stage. A call that would change it returns `FORBIDDEN`, and it rejects any Command but `KEEP_DECISIONS`.
///
/// You own `*out`, until `drama_stage_free`. The bytes are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_replay_open(
    bytes: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DramaStage>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let recording = unsafe { items_at(bytes.cast::<u8>(), count, "bytes") }?;
        Ok(DramaStage::handle(Running::Replay(Replay::open(recording)?.into())))
    })
}

/// Plays a replay's next tick, and says whether there was one.
#[unsafe(no_mangle)]
pub extern "C" fn drama_replay_tick(
    replay: RawStage,
    out: Option<&mut MaybeUninit<bool>>,
) -> DramaStatus {
    give(out, || Ok(enter(replay)?.stage.replay()?.tick()?))
}

/// The first tick so far, counted from 1, that did not end as it was recorded; or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn drama_replay_first_difference(
    replay: RawStage,
    out: Option<&mut MaybeUninit<u64>>,
) -> DramaStatus {
    give(out, || Ok(enter(replay)?.stage.replay()?.first_difference().unwrap_or(0)))
}

/// The version of this library that made the recording, as a text. Another version may replay it differently.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_replay_version(
    replay: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        let inside = &mut *enter(replay)?;
        let version = inside.stage.replay()?.version().to_owned();
        inside.shelve(Shelf::Version, |_, writer| Ok(writer.write(&version)))
    })
}

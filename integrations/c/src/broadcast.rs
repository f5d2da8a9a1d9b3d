//! The authority's side of a networked game.
//!
//! The Broadcast lives inside its Stage's handle. So it sees every tick, and can never be given another Stage.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use drama_princess::{Broadcast, Stage, Updates};

use crate::pointers::items_at;
use crate::saves::DramaBytes;
use crate::stage::{ByteShelf, Inside, RawStage, enter};
use crate::status::{DramaStatus, Result, give, guard};

pub(crate) struct Broadcasting {
    broadcast: Broadcast,
    taken: Option<Updates>,
}

impl Broadcasting {
    pub(crate) fn follow(&mut self, stage: &Stage) -> Result<()> {
        self.broadcast.follow(stage).map_err(|error| DramaStatus::Internal.because(error))
    }
}

/// Catches up first, because a load or a reload may have come since the last tick.
fn current(inside: &mut Inside) -> Result<(&mut Broadcasting, &Stage)> {
    let none = || DramaStatus::NotNow.because("call `drama_broadcast_start` first");
    let broadcasting = inside.broadcasting.as_mut().ok_or_else(none)?;
    broadcasting.follow(&inside.stage)?;
    Ok((broadcasting, &inside.stage))
}

fn update(
    stage: RawStage,
    shelf: ByteShelf,
    write: impl FnOnce(&Updates) -> Vec<u8>,
) -> Result<DramaBytes> {
    let inside = &mut *enter(stage)?;
    let none = || DramaStatus::NotNow.because("call `drama_broadcast_take_updates` first");
    let message = write(current(inside)?.0.taken.as_ref().ok_or_else(none)?);
    Ok(inside.shelve_bytes(shelf, message))
}

/// Makes a Stage the authority for replicas. From now on, each tick is added to the next update. Returns `NOT_NOW` if
/// it is already broadcasting.
#[unsafe(no_mangle)]
pub extern "C" fn drama_broadcast_start(stage: RawStage) -> DramaStatus {
    guard(|| {
        let inside = &mut *enter(stage)?;
        if inside.broadcasting.is_some() {
            return Err(DramaStatus::NotNow.because("this Stage is already broadcasting"));
        }
        let broadcast = Broadcast::new(inside.stage.own()?)?;
        inside.broadcasting = Some(Broadcasting { broadcast, taken: None });
        Ok(())
    })
}

/// Ends a Stage's broadcast, if it has one. After a new start, every replica must join again.
#[unsafe(no_mangle)]
pub extern "C" fn drama_broadcast_stop(stage: RawStage) -> DramaStatus {
    guard(|| {
        enter(stage)?.broadcasting = None;
        Ok(())
    })
}

/// The message for `drama_replica_join`. All later updates continue from it.
///
/// The Stage owns the bytes, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_broadcast_welcome(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaBytes>>,
) -> DramaStatus {
    give(out, || {
        let inside = &mut *enter(stage)?;
        let welcome = current(inside)?.0.broadcast.welcome();
        Ok(inside.shelve_bytes(ByteShelf::Welcome, welcome))
    })
}

/// Takes all ticks since the last call. Then send each client its message, from `drama_broadcast_for_player` or
/// `drama_broadcast_for_spectator`, before you call this again. Ten or twenty calls a second are usual.
#[unsafe(no_mangle)]
pub extern "C" fn drama_broadcast_take_updates(stage: RawStage) -> DramaStatus {
    guard(|| {
        let inside = &mut *enter(stage)?;
        let (Broadcasting { broadcast, taken }, _) = current(inside)?;
        *taken = Some(broadcast.updates());
        Ok(())
    })
}

/// The ticks that were last taken, as a message for this player's replica. Only it has the player's menus, narration,
/// rejections and Command ids, and what its avatar learns.
///
/// The Stage owns the bytes, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_broadcast_for_player(
    stage: RawStage,
    player: u32,
    out: Option<&mut MaybeUninit<DramaBytes>>,
) -> DramaStatus {
    give(out, || update(stage, ByteShelf::ForPlayer, |updates| updates.for_player(player)))
}

/// The ticks that were last taken, as a message for a client that only watches.
///
/// The Stage owns the bytes, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_broadcast_for_spectator(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaBytes>>,
) -> DramaStatus {
    give(out, || update(stage, ByteShelf::ForSpectator, Updates::for_spectator))
}

/// Reads a message of `drama_replica_request` from this player, and queues its Command for the next tick. Returns
/// `FORBIDDEN` if the player may not ask for that, `DAMAGED` if it is malformed, and `LIMIT` if it is over 1 KiB or
/// the player sends too many.
///
/// The bytes are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_broadcast_admit(
    stage: RawStage,
    player: u32,
    bytes: *const c_void,
    count: usize,
) -> DramaStatus {
    guard(|| {
        // SAFETY: the header asks for valid pointers.
        let request = unsafe { items_at(bytes.cast::<u8>(), count, "bytes") }?;
        let inside = &mut *enter(stage)?;
        let (Broadcasting { broadcast, .. }, stage) = current(inside)?;
        stage.send(broadcast.admit(stage, player, request)?);
        Ok(())
    })
}

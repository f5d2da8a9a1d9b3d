//! The client's side of a networked game.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use drama_princess::Replica;

use crate::commands::RawCommand;
use crate::game::DramaGame;
use crate::library::DramaLibrary;
use crate::pointers::{items_at, required};
use crate::running::Running;
use crate::saves::DramaBytes;
use crate::stage::{ByteShelf, DramaStage, RawStage, enter};
use crate::status::{DramaStatus, give, guard};
use crate::value::DramaValue;

/// Creates a replica from the message of `drama_broadcast_welcome`. A replica is a Stage that shows what its authority
/// sends. Read it as any other Stage. A call that would change it returns `FORBIDDEN`, and it rejects every Command.
///
/// The world and the level must be the authority's. Only the level of `game` is used, and `game` may be null.
///
/// You own `*out`, until `drama_stage_free`. `library` and `game` are still yours. The bytes are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_replica_join(
    library: Option<&DramaLibrary>,
    game: Option<&DramaGame>,
    bytes: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DramaStage>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let welcome = unsafe { items_at(bytes.cast::<u8>(), count, "bytes") }?;
        let level = game.and_then(|game| game.level.clone());
        let replica = Replica::join(&required(library, "library")?.library, level, welcome)?;
        Ok(DramaStage::handle(Running::Replica(replica.into())))
    })
}

/// Gives a replica an update from its authority. Updates may come in any order, and twice. After `LIMIT`, one has been
/// lost: join again.
///
/// The bytes are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_replica_receive(
    replica: RawStage,
    bytes: *const c_void,
    count: usize,
) -> DramaStatus {
    guard(|| {
        // SAFETY: the header asks for valid pointers.
        let update = unsafe { items_at(bytes.cast::<u8>(), count, "bytes") }?;
        Ok(enter(replica)?.stage.replica()?.receive(update)?)
    })
}

/// Plays the authority's next tick, and says whether that had been received. After `DAMAGED` or `INCOMPATIBLE`, the
/// replica plays no more: join again.
#[unsafe(no_mangle)]
pub extern "C" fn drama_replica_tick(
    replica: RawStage,
    out: Option<&mut MaybeUninit<bool>>,
) -> DramaStatus {
    give(out, || Ok(enter(replica)?.stage.replica()?.tick()?))
}

/// How many ticks a replica has received and not yet played. Keep a few, to hide network jitter.
#[unsafe(no_mangle)]
pub extern "C" fn drama_replica_buffered(
    replica: RawStage,
    out: Option<&mut MaybeUninit<u64>>,
) -> DramaStatus {
    give(out, || Ok(enter(replica)?.stage.replica()?.buffered()))
}

/// Whether later updates are waiting for one that has not come. If it never will, join again.
#[unsafe(no_mangle)]
pub extern "C" fn drama_replica_has_gap(
    replica: RawStage,
    out: Option<&mut MaybeUninit<bool>>,
) -> DramaStatus {
    give(out, || Ok(enter(replica)?.stage.replica()?.has_gap()))
}

/// A Command for this player's avatar, as a message for `drama_broadcast_admit`. The Command is given as for
/// `drama_stage_send`.
///
/// The fields are copied. The Stage owns the bytes, until the next call of this function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_replica_request(
    replica: RawStage,
    command: RawCommand,
    fields: *const DramaValue,
    count: usize,
    out: Option<&mut MaybeUninit<DramaBytes>>,
) -> DramaStatus {
    give(out, || {
        let inside = &mut *enter(replica)?;
        // SAFETY: the header asks for valid pointers.
        let command = unsafe { inside.command(command, fields, count) }?;
        let request = inside.stage.replica()?.request(&command);
        Ok(inside.shelve_bytes(ByteShelf::Request, request))
    })
}

//! Copies of the state in memory, for rollback.

use std::mem::MaybeUninit;

use drama_princess::Snapshot;

use crate::pointers::{free, handle, required};
use crate::stage::{RawStage, enter};
use crate::status::{DramaStatus, give, guard};

/// The state of a Stage between two ticks. It never changes, so any threads may share it.
pub struct DramaSnapshot(Snapshot);

/// Copies the whole state. This is faster than a save, but the copy lives only in memory. Commands that have been sent
/// since the last tick are not part of it.
///
/// You own `*out`, until `drama_snapshot_free`.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_snapshot(
    stage: RawStage,
    out: Option<&mut MaybeUninit<*mut DramaSnapshot>>,
) -> DramaStatus {
    give(out, || Ok(handle(DramaSnapshot(enter(stage)?.stage.snapshot()))))
}

/// Goes back to a snapshot of this Stage, or of another with the same world and level. The Events are then those of
/// the tick before the snapshot.
///
/// `snapshot` is still yours, and can be used again.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_restore(
    stage: RawStage,
    snapshot: Option<&DramaSnapshot>,
) -> DramaStatus {
    guard(|| Ok(enter(stage)?.stage.own()?.restore(&required(snapshot, "snapshot")?.0)?))
}

/// Frees a snapshot, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_snapshot_free(snapshot: *mut DramaSnapshot) {
    // SAFETY: the caller never uses the handle again.
    guard(|| unsafe { free(snapshot) });
}

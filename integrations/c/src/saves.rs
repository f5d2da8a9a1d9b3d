//! Saving, loading and hot reload.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use drama_princess::Loss;

use crate::library::DramaLibrary;
use crate::pointers::{items_at, required};
use crate::stage::{ByteShelf, Inside, RawStage, Shelf, enter};
use crate::status::{DramaStatus, Result, give};
use crate::value::DramaValue;

/// An array of bytes.
#[repr(C)]
pub struct DramaBytes {
    pub bytes: *const u8,
    pub count: usize,
}

impl DramaBytes {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { bytes: bytes.as_ptr(), count: bytes.len() }
    }
}

/// Saves the whole state. Commands that have been sent since the last tick are not part of it.
///
/// The Stage owns the bytes, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_save(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaBytes>>,
) -> DramaStatus {
    give(out, || {
        let inside = &mut *enter(stage)?;
        Ok(inside.shelve_bytes(ByteShelf::Save, inside.stage.save()))
    })
}

/// Loads a save, with its seed, its time and its ids. This sends no Events. The result is
/// what was dropped because the files have changed since: a list of records with MESSAGE and NAME?.
///
/// The bytes are not kept. The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_load(
    stage: RawStage,
    bytes: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let save = unsafe { items_at(bytes.cast::<u8>(), count, "bytes") }?;
        let inside = &mut *enter(stage)?;
        let losses = inside.stage.own()?.load(save)?;
        shelve(inside, Shelf::Load, &losses)
    })
}

/// Reloads edited files. The next tick's Events report the changes. The result is as for `drama_stage_load`.
///
/// `library` is still yours. The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_reload(
    stage: RawStage,
    library: Option<&DramaLibrary>,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        let (inside, library) = (&mut *enter(stage)?, required(library, "library")?);
        let losses = inside.stage.own()?.reload(&library.library)?;
        shelve(inside, Shelf::Reload, &losses)
    })
}

fn shelve(inside: &mut Inside, shelf: Shelf, losses: &[Loss]) -> Result<DramaValue> {
    inside.shelve(shelf, |_, writer| {
        let record = |loss: &Loss| record!(writer, Message: loss.to_string(), Name: loss.object());
        Ok(writer.list(losses.iter().map(record)))
    })
}

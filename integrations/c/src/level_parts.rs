//! Adding parts to the level and removing them while the story runs.

use std::ffi::c_char;

use drama_princess::LevelEdit;

use crate::pointers::{level_at, text_at};
use crate::stage::{RawStage, enter};
use crate::status::{DramaStatus, guard};

/// Adds triangles to the Stage's level now, in place of any part of that name. They are given as for
/// `drama_game_level`, and baked with the level's settings. Only the tiles that they touch are baked.
///
/// The name and both arrays are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_add_level_part(
    stage: RawStage,
    name: *const c_char,
    vertices: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> DramaStatus {
    guard(|| {
        // SAFETY: the header asks for valid pointers.
        let (name, part) = unsafe {
            (text_at(name, "name")?, level_at(vertices, vertex_count, indices, triangle_count)?)
        };
        Ok(enter(stage)?.stage.own()?.edit_level(LevelEdit::new().add(name, part))?)
    })
}

/// Removes a part that `drama_stage_add_level_part` has added.
///
/// The name is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_remove_level_part(
    stage: RawStage,
    name: *const c_char,
) -> DramaStatus {
    guard(|| {
        // SAFETY: the header asks for valid pointers.
        let name = unsafe { text_at(name, "name") }?;
        Ok(enter(stage)?.stage.own()?.edit_level(LevelEdit::new().remove(name))?)
    })
}

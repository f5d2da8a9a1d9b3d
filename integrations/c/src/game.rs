//! What a game adds to a world: its callbacks and its level.

use std::ffi::{c_char, c_void};
use std::mem::{self, MaybeUninit};

use drama_princess::{Game, Level};

use crate::cue::{DramaCallback, Registered};
use crate::fields::{Fields, Label};
use crate::ids::stale;
use crate::keys::DramaKey;
use crate::pointers::{free, handle, level_at, required, text_at};
use crate::status::{DramaStatus, give, guard};
use crate::value::DramaValue;

/// What a game adds to a world, for `drama_stage_new`. Only one thread at a time may add to it.
pub struct DramaGame {
    pub(crate) game: Game,
    /// For a replica, since a Game does not give its level back.
    pub(crate) level: Option<Level>,
}

/// Creates an empty Game.
///
/// You own `*out`, until `drama_game_free`.
#[unsafe(no_mangle)]
pub extern "C" fn drama_game_new(out: Option<&mut MaybeUninit<*mut DramaGame>>) -> DramaStatus {
    give(out, || Ok(handle(DramaGame { game: Game::new(), level: None })))
}

/// Frees a Game, which may be null. Stages that were made with it stay valid, and still call its callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_game_free(game: *mut DramaGame) {
    // SAFETY: the caller never uses the handle again.
    guard(|| unsafe { free(game) });
}

/// # Safety
/// As `text_at`.
unsafe fn register(
    game: Option<&mut DramaGame>,
    name: *const c_char,
    callback: DramaCallback,
    user: *mut c_void,
    add: fn(Game, &str, Registered) -> Game,
) -> DramaStatus {
    guard(|| {
        // SAFETY: the caller meets this function's safety requirements.
        let (game, name) = (required(game, "game")?, unsafe { text_at(name, "name") }?);
        let registered = Registered { function: required(callback, "callback")?, user };
        game.game = add(mem::take(&mut game.game), name, registered);
        Ok(())
    })
}

/// Registers `game.NAME` for expressions. The callback must call `drama_cue_return`, or the value is missing.
///
/// `name` is copied. You still own `user`, which may be null, and must outlive the Stages made with this Game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_game_value(
    game: Option<&mut DramaGame>,
    name: *const c_char,
    callback: DramaCallback,
    user: *mut c_void,
) -> DramaStatus {
    let add = |game: Game, name: &str, own: Registered| game.value(name, move |cue| own.value(cue));
    // SAFETY: the header asks for valid pointers.
    unsafe { register(game, name, callback, user, add) }
}

/// Registers a score factor. The callback gives a number with `drama_cue_return`, or the Opportunity is dropped.
///
/// Ownership and lifetimes are as for `drama_game_value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_game_factor(
    game: Option<&mut DramaGame>,
    name: *const c_char,
    callback: DramaCallback,
    user: *mut c_void,
) -> DramaStatus {
    let add =
        |game: Game, name: &str, own: Registered| game.factor(name, move |cue| own.factor(cue));
    // SAFETY: the header asks for valid pointers.
    unsafe { register(game, name, callback, user, add) }
}

/// Registers a step. The callback must call `drama_cue_progress` each time, or the step fails.
///
/// Ownership and lifetimes are as for `drama_game_value`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_game_step(
    game: Option<&mut DramaGame>,
    name: *const c_char,
    callback: DramaCallback,
    user: *mut c_void,
) -> DramaStatus {
    let add = |game: Game, name: &str, own: Registered| game.step(name, move |cue| own.step(cue));
    // SAFETY: the header asks for valid pointers.
    unsafe { register(game, name, callback, user, add) }
}

/// Sets how many threads bake the level whenever a Stage has to, including the one that waits for it. The default is 1.
#[unsafe(no_mangle)]
pub extern "C" fn drama_game_bake_threads(
    game: Option<&mut DramaGame>,
    threads: u32,
) -> DramaStatus {
    guard(|| {
        let game = required(game, "game")?;
        game.game = mem::take(&mut game.game).bake_threads(threads as usize);
        Ok(())
    })
}

/// Sets the triangles that actors walk on: three floats for each vertex, and three indices for each triangle,
/// counter-clockwise seen from above. The fields are ACTOR_HEIGHT?, STEP_HEIGHT?, SLOPE_DEGREES? and
/// CELL_SIZE?. `drama_stage_new` checks and bakes the level.
///
/// All three arrays are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_game_level(
    game: Option<&mut DramaGame>,
    vertices: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    fields: *const DramaValue,
    count: usize,
) -> DramaStatus {
    guard(|| {
        let (game, no_objects) = (required(game, "game")?, |number| Err(stale(number)));
        // SAFETY: the header asks for valid pointers.
        let (mut level, mut fields) = unsafe {
            (
                level_at(vertices, vertex_count, indices, triangle_count)?,
                Fields::new(fields, count, Label::Plain("a level"), &no_objects)?,
            )
        };
        level = fields.apply(level, DramaKey::ActorHeight.into(), Level::actor_height)?;
        level = fields.apply(level, DramaKey::StepHeight.into(), Level::step_height)?;
        level = fields.apply(level, DramaKey::SlopeDegrees.into(), Level::slope_degrees)?;
        level = fields.apply(level, DramaKey::CellSize.into(), Level::cell_size)?;
        fields.finish()?;
        game.game = mem::take(&mut game.game).level(level.clone());
        game.level = Some(level);
        Ok(())
    })
}

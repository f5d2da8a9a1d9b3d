//! Queries on a Stage. They do not change its state.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::ids::{DramaId, id_of, stale};
use crate::pointers::text_at;
use crate::stage::{Inside, RawStage, Shelf, enter};
use crate::status::{DramaStatus, Result, give};
use crate::value::{DramaValue, drama_number};
use crate::writer::Writer;
use crate::{events, objects};

pub(crate) fn read(
    stage: RawStage,
    shelf: Shelf,
    out: Option<&mut MaybeUninit<DramaValue>>,
    write: impl FnOnce(&Inside, &Writer) -> Result<DramaValue>,
) -> DramaStatus {
    give(out, || enter(stage)?.shelve(shelf, write))
}

/// What happened in the last tick, in order: a list of records, which DramaEvent describes.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_events(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Events, out, |inside, writer| {
        let events = inside.stage.events().iter();
        Ok(writer.list(events.map(|event| events::write(writer, event))))
    })
}

/// The questions that wait for an answer: a list of records like the Event `AWAIT`, whose TIME is now. A load sends no
/// Events, so read them here after one. Your game's values are missing in their texts and data.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_questions(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Questions, out, |Inside { stage, .. }, writer| {
        let write = |question| events::write_parts(writer, question, stage.time(), None);
        Ok(writer.list(stage.questions().iter().map(write)))
    })
}

/// The Stage's time: the seconds that have passed in ticks. The Command `SKIP_TIME` does not count.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_time(
    stage: RawStage,
    out: Option<&mut MaybeUninit<f64>>,
) -> DramaStatus {
    give(out, || Ok(enter(stage)?.stage.time()))
}

/// Seconds since the story began, with those that were skipped. It is the `time` of expressions.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_story_time(
    stage: RawStage,
    out: Option<&mut MaybeUninit<f64>>,
) -> DramaStatus {
    give(out, || Ok(enter(stage)?.stage.story_time()))
}

/// What one of the scene's `clocks` shows, as a number; its type is `NONE` if there is none of that name.
///
/// You do not need to free it. `name` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_clock(
    stage: RawStage,
    name: *const c_char,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let (inside, name) = (enter(stage)?, unsafe { text_at(name, "name") }?);
        Ok(inside.stage.clock(name).map_or(DramaValue::NONE, |shown| drama_number(0, shown)))
    })
}

/// A hash of the whole state, to compare two runs of one version. It is slow, so do not call it in
/// every frame.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_hash(
    stage: RawStage,
    out: Option<&mut MaybeUninit<u64>>,
) -> DramaStatus {
    give(out, || Ok(enter(stage)?.stage.hash()))
}

/// The id of the object with this name, or 0 if there is none. `name` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_find(
    stage: RawStage,
    name: *const c_char,
    out: Option<&mut MaybeUninit<DramaId>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let (inside, name) = (enter(stage)?, unsafe { text_at(name, "name") }?);
        Ok(inside.stage.find(name).map_or(0, |id| id.to_bits()))
    })
}

/// The id of a player's avatar, or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_avatar(
    stage: RawStage,
    player: u32,
    out: Option<&mut MaybeUninit<DramaId>>,
) -> DramaStatus {
    give(out, || {
        let inside = enter(stage)?;
        Ok(inside.stage.avatar(player).map_or(0, |actor| actor.id().to_bits()))
    })
}

/// An object's name, as a text. It works for every id in the Events, even if the object has just despawned.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_name(
    stage: RawStage,
    object: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Name, out, |inside, writer| {
        Ok(writer.write(inside.stage.name(id_of(object)?).ok_or_else(|| stale(object))?))
    })
}

/// An object as a record: OBJECT, NAME, KIND, AT, FACING, RADIUS, SCALE, CARRIER?, PART_OF?, DRIVES, TRAITS, SLOTS
/// and CLAIMS. An actor also has ACTOR, GOAL?, CLIP?, GAZE?, CARRIED?, PARTNER?, HAND_IN_HAND?, ACCOMPANIES?, PLAYER?,
/// INVITATION?, PATH, AFFECTIONS, LAYERS and SUSPENDED_GOALS.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_object(
    stage: RawStage,
    object: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Object, out, |inside, writer| {
        Ok(objects::write(writer, inside.object(object)?))
    })
}

/// An object's drive or trait; its type is `NONE` if the object has none of that name.
///
/// The Stage owns what `*out` points to, until the next call of this function. `name` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_var(
    stage: RawStage,
    object: DramaId,
    name: *const c_char,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Var, out, |inside, writer| {
        // SAFETY: the header asks for valid pointers.
        Ok(writer.write(&inside.object(object)?.var(unsafe { text_at(name, "name") }?)))
    })
}

/// One of the scene's `vars`, named without `world.`; its type is `NONE` if there is none of that name.
///
/// The Stage owns what `*out` points to, until the next call of this function. `name` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_world_var(
    stage: RawStage,
    name: *const c_char,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::WorldVar, out, |inside, writer| {
        // SAFETY: the header asks for valid pointers.
        Ok(writer.write(&inside.stage.world_var(unsafe { text_at(name, "name") }?)))
    })
}

/// All the scene's `vars`, as a list of named values, sorted by name.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_world_vars(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::WorldVars, out, |inside, writer| Ok(writer.list(inside.stage.world_vars())))
}

/// Whether an object is of this kind, or of one that is `like` it. `kind` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_is(
    stage: RawStage,
    object: DramaId,
    kind: *const c_char,
    out: Option<&mut MaybeUninit<bool>>,
) -> DramaStatus {
    // SAFETY: the header asks for valid pointers.
    give(out, || Ok(enter(stage)?.object(object)?.is(unsafe { text_at(kind, "kind") }?)))
}

/// An actor's Affection for an object, from -1 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_affection(
    stage: RawStage,
    actor: DramaId,
    toward: DramaId,
    out: Option<&mut MaybeUninit<f32>>,
) -> DramaStatus {
    give(out, || {
        let inside = enter(stage)?;
        inside.actor(actor)?.affection(inside.object(toward)?.id()).ok_or_else(|| stale(toward))
    })
}

/// A value that an actor keeps for an object; its type is `NONE` if the `toward` of its kind has none of that name.
///
/// The Stage owns what `*out` points to, until the next call of this function. `name` is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_toward(
    stage: RawStage,
    actor: DramaId,
    toward: DramaId,
    name: *const c_char,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Toward, out, |inside, writer| {
        // SAFETY: the header asks for valid pointers.
        let name = unsafe { text_at(name, "name") }?;
        Ok(writer.write(&inside.actor(actor)?.toward(inside.object(toward)?.id(), name)))
    })
}

/// The state of the scene apart from its objects, as a record: DOORS, PERFORMANCES and STREAMED_OUT.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_scene(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Scene, out, |Inside { stage, .. }, writer| {
        let doors = stage.doors().map(|door| {
            record!(writer, Name: door.name, Min: door.min, Max: door.max, Open: door.is_open)
        });
        let performances = stage.performances().map(
            |it| record!(writer, Performance: it.id, Cutscene: it.cutscene, Paused: it.is_paused),
        );
        Ok(record!(
            writer,
            Doors: writer.list(doors),
            Performances: writer.list(performances),
            StreamedOut: writer.list(stage.streamed_out().map(|(id, name)| (name, id))),
        ))
    })
}

/// What an actor could do now, nearest first and then its Tasks: a list of records with BEHAVIOUR, OBJECT?, LABEL
/// and ICON?. It may call the game's values and factors.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_menu(
    stage: RawStage,
    actor: DramaId,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Menu, out, |inside, writer| {
        let actor = inside.actor(actor)?.id();
        Ok(writer.list(inside.stage.menu(actor)?))
    })
}

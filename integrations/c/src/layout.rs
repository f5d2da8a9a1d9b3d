//! Queries about places.

use std::mem::MaybeUninit;

use drama_princess::Object;

use crate::pointers::point_at;
use crate::reading::read;
use crate::stage::{Inside, RawStage, Shelf};
use crate::status::DramaStatus;
use crate::value::DramaValue;

/// What shapes the ground, as a record: BOUNDS?, OBSTACLES, LINKS and LEVEL_PARTS.
///
/// The Stage owns what `*out` points to, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_layout(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Layout, out, |Inside { stage, .. }, writer| {
        let rectangle = |corners: [[f32; 2]; 2]| {
            let [min, max] = corners.map(|[x, z]| [x, 0.0, z]);
            record!(writer, Min: min, Max: max)
        };
        Ok(record!(
            writer,
            Bounds: stage.bounds().map(rectangle),
            Obstacles: writer.list(stage.obstacles().map(rectangle)),
            Links: writer.list(stage.links().map(|ends| writer.list(ends))),
            LevelParts: writer.list(stage.level_parts()),
        ))
    })
}

/// The objects that overlap a box, such as the bounds of a camera's view, as a list. `min` and `max` are three floats.
///
/// The Stage owns what `*out` points to, until the next call of this function. The points are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_objects_within(
    stage: RawStage,
    min: *const f32,
    max: *const f32,
    out: Option<&mut MaybeUninit<DramaValue>>,
) -> DramaStatus {
    read(stage, Shelf::Within, out, |inside, writer| {
        // SAFETY: the header asks for valid pointers.
        let (min, max) = unsafe { (point_at(min, "min")?, point_at(max, "max")?) };
        Ok(writer.list(inside.stage.objects_within(min, max).iter().map(Object::id)))
    })
}

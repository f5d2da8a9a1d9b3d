//! Doors that close by themselves.

use glam::Vec3;

use crate::base::Time;
use crate::base::geometry::level;
use crate::content::Content;
use crate::navigation::DoorBox;
use crate::state::{Category, Sampling, State};

/// A door that someone keeps open tries again after this long.
const RETRY: Time = Time::millis(500);
/// It stays open for a body whose edge is this many metres from it: one that stands, and one that moves.
const STANDING_GAP: f32 = 0.1;
const MOVING_GAP: f32 = 1.5;
/// Feet may be this far below the box, since a door need not reach the floor.
const BELOW: f32 = 1.0;

pub(crate) fn close_due_doors(state: &mut State, content: &Content) {
    let due = state.closing_doors.iter().filter(|(_, due)| **due <= state.now);
    for door in due.map(|(door, _)| *door).collect::<Vec<_>>() {
        state.closing_doors.remove(&door);
        if is_anyone_near(state, content, content.scene.layout.doors[door]) {
            state.closing_doors.insert(door, state.now + RETRY);
        } else {
            state.set_door(content, door, false, None);
        }
    }
}

fn is_anyone_near(state: &State, content: &Content, DoorBox { min, max }: DoorBox) -> bool {
    let widest = state.objects.widest_actor();
    let range = min.distance(max) / 2.0 + widest + MOVING_GAP + BELOW;
    let mut is_near = false;
    let visit = |id, _, _| {
        let Some(row) = state.row(id) else { return };
        let at = state.pose(row).at;
        // In skipped time, a walker has no velocity between its hops.
        let is_moving = state.actors.movements[row].velocity != Vec3::ZERO
            || state.actors.bodies[row].walk().is_some();
        let gap = if is_moving && !state.is_paused(row) { MOVING_GAP } else { STANDING_GAP };
        is_near |= (min.y - BELOW..=max.y).contains(&at.y)
            && level(at - at.clamp(min, max)).length() < state.radius(content, row) + gap;
    };
    state.objects.near(
        Category::Actors,
        min.midpoint(max),
        range,
        Sampling::Whole,
        |_| true,
        visit,
    );
    is_near
}

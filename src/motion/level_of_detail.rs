//! Level of detail. An actor far from every point of interest does not avoid others, turns
//! instantly, is steered only at path corners, and has no reflexes. Its mind decides by the same rules,
//! but wakes less often.

use glam::Vec3;
use smallvec::SmallVec;

use crate::base::{Row, Time};
use crate::state::State;

/// Each actor's level of detail is updated once in this period. The work is spread over the ticks.
const UPDATE_PERIOD: Time = Time::millis(250);
/// A near actor becomes far only at this multiple of the radius, so that none flickers at the edge.
const HYSTERESIS: f32 = 1.1;

/// Updates every actor's level of detail. Call when the points of interest have changed.
pub(crate) fn refocus(state: &mut State) {
    update_rows(state, 0..state.actors.movements.len() as u64);
}

pub(super) fn update_some(state: &mut State) {
    if state.focus.is_none() {
        return;
    }
    let rows = state.actors.movements.len() as u128;
    let reached =
        |time: Time| (u128::from(time.bits()) * rows / u128::from(UPDATE_PERIOD.bits())) as u64;
    let from = reached(state.now - state.dt);
    update_rows(state, from..reached(state.now).min(from.saturating_add(rows as u64)));
}

/// Row numbers past the last actor wrap around.
fn update_rows(state: &mut State, rows: std::ops::Range<u64>) {
    let spots = state.focus.iter().flat_map(|focus| &focus.points);
    let points: SmallVec<[Vec3; 8]> = spots.filter_map(|spot| state.locate(*spot)).collect();
    let radius = state.focus.as_ref().map(|focus| focus.radius);
    let count = state.actors.movements.len() as u64;
    for row in rows.map(|row| Row((row % count) as u32)) {
        let (at, was_far) = (state.pose(row).at, state.actors.movements[row].is_far);
        let radius = radius.map(|radius| if was_far { radius } else { radius * HYSTERESIS });
        let is_far = radius.is_some_and(|radius| {
            points.iter().all(|point| point.distance_squared(at) > radius * radius)
        });
        if is_far != was_far && state.objects.get(state.id(row)).is_some() {
            let mind = state.mind(row);
            if !is_far || (mind.role.is_none() && mind.avatar.is_none()) {
                state.set_far(row, is_far);
            }
        }
    }
}

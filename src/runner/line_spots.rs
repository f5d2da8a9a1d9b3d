//! Where the members of a line stand. The line runs straight until something is in its way, and then bends as little as
//! it can, toward the side with more room. It keeps out of doorways, unless it begins in a narrow place or has no other room.

use std::f32::consts::FRAC_PI_6;

use glam::Vec3;

use crate::base::geometry::{Pose, level, rotated};
use crate::base::{ObjectId, Row};
use crate::content::Queue;
use crate::game::Env;
use crate::motion;
use crate::state::State;

/// The distance from one centre to the next, as a multiple of that at which two bodies touch.
const SPACING: f32 = 1.6;
/// The same, for the least distance to any other part of the line, and to a slot.
const CLEARANCE: f32 = 1.3;
/// At a bend, it looks this many places ahead.
const LOOK_AHEAD: f32 = 6.0;

/// To leave a doorway free, the line may go on after a gap of this many spacings.
const GAPS: [f32; 8] = [1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0];

/// Gives each member its spot. Those on their way get the spots behind the last, the nearest first, so that they do not
/// all crowd round one.
pub(super) fn lay_out(state: &mut State, env: &Env, object: ObjectId, queue: Queue) {
    let Some(mut line) = state.lines.get(&object).cloned() else { return };
    let mut laid = Vec::new();
    let mut lay = |state: &mut State, row| {
        let spot = next_spot(state, env, row, (object, queue), &laid);
        state.set_line_spot(row, object, spot);
        laid.push((spot, state.radius(env.content, row)));
    };
    line.waiting.iter().for_each(|row| lay(state, *row));
    let tail = tail(state, object, queue);
    let order = |row: &Row| (state.is_paused(*row), state.pose(*row).at.distance(tail).to_bits());
    line.on_their_way.sort_by_key(order);
    line.on_their_way.iter().for_each(|row| lay(state, *row));
}

/// The spot of the last who has joined, or else the start of the line.
pub(super) fn tail(state: &State, object: ObjectId, queue: Queue) -> Vec3 {
    let last = || state.line_place(*state.lines.get(&object)?.waiting.last()?, object)?.spot;
    last().unwrap_or(state.objects.pose_on(object, Pose { at: queue.at, facing: -queue.toward })).at
}

/// Whether no other who is on its way has a spot nearer to the tail. That spot may be far from it, beyond a doorway.
pub(super) fn is_next_to_join(state: &State, row: Row, object: ObjectId, queue: Queue) -> bool {
    let tail = tail(state, object, queue);
    let distance = |row: &Row| {
        let spot = state.line_place(*row, object).and_then(|place| place.spot);
        spot.map_or(f32::MAX, |spot| spot.at.distance(tail))
    };
    let mut coming = state.lines.get(&object).into_iter().flat_map(|line| &line.on_their_way);
    coming.all(|other| distance(other) >= distance(&row))
}

/// `laid` has the spots of those ahead, each with its radius. If there is no room left, this gives the last of them.
fn next_spot(
    state: &State,
    env: &Env,
    row: Row,
    (object, queue): (ObjectId, Queue),
    laid: &[(Pose, f32)],
) -> Pose {
    let (ground, radius) = (env.ground, state.radius(env.content, row));
    let access = state.access().with_costs(env.content.area_costs(state.kind(env.content, row)));
    let Some(&(last, their_radius)) = laid.last() else {
        let head = state.objects.pose_on(object, Pose { at: queue.at, facing: -queue.toward });
        return Pose { at: ground.nearest_ground(head.at, radius, access), ..head };
    };
    let (from, spacing) =
        (ground.nearest_ground(last.at, radius, access), SPACING * (radius + their_radius));
    let reach = |way: Vec3, metres: f32| {
        ground.raycast(from, from + way * metres, radius, access).unwrap_or(from)
    };
    let room = |way: Vec3| level(reach(way, LOOK_AHEAD * spacing) - from).length();
    let slots = 0..state.kind_of(env.content, object).slots.len() as u32;
    // In `skip_time` nobody is in the way, and the line is laid out again afterwards.
    let is_narrow =
        |at| !state.scratch.is_skipping_time && motion::blocks_narrow_place(state, env, row, at);
    let spot = |way: Vec3, spacing: f32| {
        let at = reach(way, spacing);
        let slots =
            slots.clone().map(|slot| (state.slot_pose(env.content, object, slot).0, radius));
        let mut taken = laid.iter().map(|(spot, radius)| (spot.at, *radius)).chain(slots);
        let is_free =
            taken.all(|(other, theirs)| other.distance(at) >= CLEARANCE * (radius + theirs));
        (is_free && level(at - from).length() > 0.98 * spacing).then_some(Pose { at, facing: -way })
    };
    let best = |suits: &dyn Fn(&Pose) -> bool| {
        let bend = |sixths: u8| {
            let sides = [1.0, -1.0].map(|side| {
                spot(rotated(-last.facing, side * FRAC_PI_6 * f32::from(sixths)), spacing)
            });
            sides
                .into_iter()
                .flatten()
                .filter(suits)
                .max_by(|a, b| room(-a.facing).total_cmp(&room(-b.facing)))
        };
        spot(-last.facing, spacing).filter(suits).or_else(|| (1..6).find_map(bend))
    };
    let Some(next) = best(&|_| true) else { return last };
    if !is_narrow(next.at) || is_narrow(last.at) {
        return next;
    }
    // Through the door comes first, since a line that turns back into a small room soon fills it.
    let is_wide = |spot: &Pose| !is_narrow(spot.at);
    let mut beyond = GAPS.into_iter().filter_map(|count| spot(-next.facing, count * spacing));
    beyond.find(is_wide).or_else(|| best(&is_wide)).unwrap_or(next)
}

//! Reserving an object's slots.

use smallvec::SmallVec;

use super::interrupt;
use crate::base::{ObjectId, Row};
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::motion::can_reach_slot;
use crate::state::{Ending, Line, State};

/// Claims a slot, or else heads for the object's line. Returns whether there was room in either.
pub(super) fn claim_or_queue(state: &mut State, env: &Env, row: Row, object: ObjectId) -> bool {
    let (kind, claims) = (state.kind_of(env.content, object), &state.objects[object].claims);
    let is_exempt = state.performance(row).is_some() || claims.iter().any(|(_, it)| *it == row);
    let Some(queue) = kind.queue.filter(|_| !is_exempt) else {
        return claim(state, env, row, object);
    };
    let line = state.lines.get(&object);
    let ahead =
        line.map_or(0, |line| line.members().filter(|it| can_take_turn(state, *it)).count());
    if claims.len() + ahead < kind.room() {
        return claim(state, env, row, object);
    }
    let has_room = claims.len() + line.map_or(0, Line::len) < kind.room() + queue.most;
    has_room && state.line_place(row, object).is_none() && state.head_for_line(row).is_some()
}

/// Whether a member of a line could take a slot now. One that cannot keeps its place, and is passed.
pub(super) fn can_take_turn(state: &State, row: Row) -> bool {
    !state.is_paused(row) && !state.is_leaving_line(row)
}

/// Claims the nearest free, reachable slot for the actor's innermost behaviour. Returns whether it
/// got one.
///
/// An order can evict an actor who is still walking to the slot, but a player's request cannot
/// end the authority's order, and nobody jumps a `queue`. A cut-scene can evict any actor who is not in a cut-scene.
pub(super) fn claim(state: &mut State, env: &Env, row: Row, object: ObjectId) -> bool {
    let Some(plan) = state.goal(row).map(|goal| goal.plan) else { return false };
    let claims = &state.objects[object].claims;
    if claims.iter().any(|(_, holder)| *holder == row) {
        return true;
    }
    let here = state.pose(row).at;
    let distance =
        |slot: &u32| state.slot_pose(env.content, object, *slot).0.distance_squared(here);
    let mut slots: SmallVec<[u32; 8]> =
        (0..state.kind_of(env.content, object).room() as u32).collect();
    slots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let holder = |slot| claims.iter().find(|(taken, _)| *taken == slot).map(|(_, holder)| *holder);
    let may_evict = plan.ordered && state.kind_of(env.content, object).queue.is_none();
    let best = |is_usable: &dyn Fn(u32) -> bool| {
        let first = |may_take: &dyn Fn(Row) -> bool| {
            slots
                .iter()
                .copied()
                .find(|slot| holder(*slot).is_none_or(may_take) && is_usable(*slot))
        };
        first(&|_| false)
            .or_else(|| {
                first(&|holder| may_evict && state.can_be_evicted(holder, object, plan.player))
            })
            .or_else(|| first(&|holder| plan.role.is_some() && state.mind(holder).role.is_none()))
    };
    // If no slot is reachable, claim one anyway. The behaviour may not need to walk, and if it
    // does, the walk reports why it failed.
    let slot = best(&|slot| slots.len() == 1 || can_reach_slot(state, env, row, object, slot))
        .or_else(|| best(&|_| true));
    let Some(slot) = slot else { return false };

    if let Some(&(_, holder)) = claims.iter().find(|(taken, _)| *taken == slot)
        && let Some(depth) = depth_of_claim(state, holder, object)
    {
        release(state, holder, depth);
        interrupt::halt(state, holder, depth, Ending::interrupted(Reason::Evicted));
    }
    state.objects[object].claims.push((slot, row));
    state.keep_wants(row, |want| want.object != object);
    state.frame_mut(row).into_iter().for_each(|frame| frame.slot = Some(slot));
    state.emit(EventKind::Claim { actor: state.id(row), object, slot: slot as usize });
    true
}

pub(super) fn depth_of_claim(state: &State, row: Row, object: ObjectId) -> Option<usize> {
    state
        .goal(row)?
        .frames
        .iter()
        .position(|frame| frame.slot.is_some() && frame.object_id() == Some(object))
}

/// The step `release`.
pub(super) fn give_up(state: &mut State, row: Row, object: ObjectId) {
    depth_of_claim(state, row, object).into_iter().for_each(|depth| release(state, row, depth));
}

/// Gives up this behaviour's slot, or its place in a line.
pub(super) fn release(state: &mut State, row: Row, depth: usize) {
    state.leave_line(row, depth);
    let Some(frame) = state.goal_mut(row).and_then(|goal| goal.frames.get_mut(depth)) else {
        return;
    };
    if let (Some(slot), Some(object)) = (frame.slot.take(), frame.object_id()) {
        state.objects[object].claims.retain(|(taken, _)| *taken != slot);
        state.emit(EventKind::Release { actor: state.id(row), object, slot: slot as usize });
        state.update_line(object);
    }
}

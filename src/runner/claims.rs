//! Reserving an object's slots.

use smallvec::SmallVec;

use super::interrupt;
use super::{end_causes, end_wording};
use crate::base::{ObjectId, Row};
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::motion::can_reach_slot;
use crate::state::{Ending, Line, State, ThreadId};

/// Claims a slot, or else heads for the object's line. Returns whether there was room in either.
pub(super) fn claim_or_queue(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    object: ObjectId,
) -> bool {
    let (kind, claims) = (state.kind_of(env.content, object), &state.objects[object].claims);
    let is_exempt =
        state.performance(thread).is_some() || claims.iter().any(|(_, it)| *it == thread.row);
    let Some(queue) = kind.queue.filter(|_| !is_exempt) else {
        return claim(state, env, thread, object);
    };
    let line = state.lines.get(&object);
    let ahead = line
        .map_or(0, |line| line.members().filter(|it| can_take_turn(state, *it, object)).count());
    if claims.len() + ahead < kind.room() {
        return claim(state, env, thread, object);
    }
    let has_room = claims.len() + line.map_or(0, Line::len) < kind.room() + queue.most;
    has_room
        && state.line_place(thread.row, object).is_none()
        && state.head_for_line(thread).is_some()
}

/// Whether a member of a line could take a slot now. One that cannot keeps its place, and is passed.
pub(super) fn can_take_turn(state: &State, row: Row, object: ObjectId) -> bool {
    !state.is_paused(row) && state.is_attending_line(row, object)
}

/// Claims the nearest free, reachable slot for the actor's innermost behaviour. Returns whether it
/// got one.
///
/// An order can evict an actor who is still walking to the slot, but a player's request cannot
/// end the authority's order, and nobody jumps a `queue`. A cut-scene can evict any actor who is not in a cut-scene.
pub(super) fn claim(state: &mut State, env: &Env, thread: ThreadId, object: ObjectId) -> bool {
    let Some(plan) = state.goal(thread).map(|goal| goal.plan) else { return false };
    let claims = &state.objects[object].claims;
    if claims.iter().any(|(_, holder)| *holder == thread.row) {
        return true;
    }
    let here = state.pose(thread.row).at;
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
    let slot =
        best(&|slot| slots.len() == 1 || can_reach_slot(state, env, thread.row, object, slot))
            .or_else(|| best(&|_| true));
    let Some(slot) = slot else { return false };

    if let Some(&(_, holder)) = claims.iter().find(|(taken, _)| *taken == slot)
        && let Some((holder, depth)) = claimer(state, holder, object)
    {
        release(state, holder, depth);
        end_causes::note(state, holder, Reason::Evicted, |state| {
            end_wording::by_actor(state, thread.row, "had an order, and took its slot")
        });
        interrupt::halt(state, holder, depth, Ending::interrupted(Reason::Evicted));
    }
    state.objects[object].claims.push((slot, thread.row));
    state.keep_wants(thread.row, |want| want.object != object);
    state.frame_mut(thread).into_iter().for_each(|frame| frame.slot = Some(slot));
    state.emit(EventKind::Claim { actor: state.id(thread.row), object, slot: slot as usize });
    true
}

/// The thread and the depth of the actor's behaviour that has a slot of this object.
pub(super) fn claimer(state: &State, row: Row, object: ObjectId) -> Option<(ThreadId, usize)> {
    state.find_frame(row, |frame| frame.slot.is_some() && frame.object_id() == Some(object))
}

/// The step `release`.
pub(super) fn give_up(state: &mut State, row: Row, object: ObjectId) {
    claimer(state, row, object)
        .into_iter()
        .for_each(|(thread, depth)| release(state, thread, depth));
}

/// Gives up this behaviour's slot, or its place in a line.
pub(super) fn release(state: &mut State, thread: ThreadId, depth: usize) {
    state.leave_line(thread, depth);
    let Some(frame) = state.goal_mut(thread).and_then(|goal| goal.frames.get_mut(depth)) else {
        return;
    };
    if let (Some(slot), Some(object)) = (frame.slot.take(), frame.object_id()) {
        state.objects[object].claims.retain(|(taken, _)| *taken != slot);
        state.emit(EventKind::Release { actor: state.id(thread.row), object, slot: slot as usize });
        state.update_line(object);
    }
}

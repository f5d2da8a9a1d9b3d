//! An actor that is paused on its way to a slot changes places with the first in the line, who would otherwise wait
//! for a slot that nobody uses.

use super::{claims, interrupt};
use crate::base::{ObjectId, Row};
use crate::game::Env;
use crate::message::Reason;
use crate::state::{CurrentStep, Ending, State};

/// Frees such a slot for `row`, if that is the first in the object's line who could take it.
pub(super) fn pass(state: &mut State, env: &Env, row: Row, object: ObjectId) -> Option<()> {
    let queue = state.kind_of(env.content, object).queue?;
    let mut waiting = state.lines.get(&object)?.waiting.iter().copied();
    let claims = &state.objects[object].claims;
    let is_full = claims.len() >= state.kind_of(env.content, object).room();
    (is_full && waiting.find(|it| claims::can_take_turn(state, *it, object)) == Some(row))
        .then_some(())?;
    let &(_, holder) = claims.iter().find(|&&(slot, holder)| {
        let touching = state.radius(env.content, row) + state.radius(env.content, holder);
        state.is_paused(holder)
            && state.can_be_evicted(holder, object, None)
            && state.pose(holder).at.distance(state.slot_pose(env.content, object, slot).0)
                > touching
    })?;
    let (thread, depth) = claims::claimer(state, holder, object)?;
    let goal = state.goal(thread)?;
    // Only a walk or a turn can be broken off and begun again. Any other step would go on without the slot.
    let can_wait = thread.is_main()
        && depth + 1 == goal.frames.len()
        && goal.suspension.is_none()
        && state.mind(holder).pairing.is_none()
        && goal.frames[depth].next > 0
        && goal.frames[depth].ending.is_none()
        && matches!(goal.doing, CurrentStep::Moving { .. });
    claims::release(state, thread, depth);
    if !can_wait {
        interrupt::halt(state, thread, depth, Ending::interrupted(Reason::Evicted));
        return Some(());
    }
    state.frame_mut(holder)?.next -= 1;
    state.stop_body(holder);
    state.end_step(holder);
    state.join_line_behind(holder, row, object, state.clock(holder) + queue.patience)
}

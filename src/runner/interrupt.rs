//! Ending behaviours early, and what that does to a partner and to the users of an object.

use super::step_support::warn;
use super::{end_causes, end_wording};
use crate::base::{ObjectId, Row};
use crate::content::{Behaviour, Phase};
use crate::game::Env;
use crate::message::Reason;
use crate::state::{CurrentStep, Ending, Intent, Pairing, State, ThreadId};

/// Tells the behaviour at `depth`, and those that it has called, to end. A behaviour that was called
/// from an `enter` or a `leave` plays to its end.
pub(crate) fn halt(state: &mut State, thread: impl Into<ThreadId>, depth: usize, ending: Ending) {
    let thread = thread.into();
    let ended = state.end_frames(thread, depth, ending);
    let paired_depth = state.mind(thread.row).pairing.and_then(|pairing| pairing.depth);
    if thread.is_main() && paired_depth.is_some_and(|depth| ended.contains(&depth)) {
        drop_out(state, thread.row);
    }
}

/// A step went wrong. That ends its behaviour, unless the phase or the track must play to its end.
pub(super) fn fail(state: &mut State, env: &Env, thread: ThreadId, ending: Ending) {
    let Some(goal) = state.goal(thread) else { return };
    let depth = goal.frames.len() - 1;
    let frame = &goal.frames[depth];
    let must_go_on = depth == 0 && goal.plan.role.is_some() && frame.ending.is_none();
    if frame.phase.can_be_cut() && !must_go_on {
        halt(state, thread, depth, ending);
    } else if let Some(reason) = ending.reason {
        warn(state, env, thread, format_args!("a step was passed over: {reason}"));
    }
}

/// Ends the pairing early, which interrupts the partner.
pub(super) fn drop_out(state: &mut State, row: Row) {
    match part(state, row) {
        Some((other, Pairing { depth: Some(depth), .. })) => {
            end_causes::note(state, other.into(), Reason::PartnerLeft, |state| {
                let ending = state.frame(row).and_then(|frame| frame.ending);
                let noted = ending.and_then(|it| end_causes::noted(state, row.into(), it.reason));
                let why = noted
                    .map(|it| it.text.as_str())
                    .or(ending.and_then(|it| Some(it.reason?.as_str())));
                let why = why.map(|why| format!(": {why}")).unwrap_or_default();
                end_wording::by_actor(state, row, &format!("dropped out{why}"))
            });
            halt(state, other, depth, Ending::interrupted(Reason::PartnerLeft))
        }
        // An ordered plan stays queued, so that `pending_goal::cancel_if_partner_left` reports its
        // cancellation.
        Some((other, _)) => drop(state.mind_mut(other).main.take_next_if(|plan| !plan.ordered)),
        None => {}
    }
}

/// Ends the pairing. Returns the partner, and the partner's side of it.
pub(super) fn part(state: &mut State, row: Row) -> Option<(Row, Pairing)> {
    let other = state.mind(row).pairing.as_ref()?.other;
    let_go(state, row);
    let_go(state, other);
    state.unpair(row)
}

pub(super) fn let_go(state: &mut State, row: Row) {
    let Some(pairing) = state.mind_mut(row).pairing_mut().filter(|pairing| pairing.holds_hand)
    else {
        return;
    };
    pairing.holds_hand = false;
    let other = pairing.other;
    let is_by_own_step = state
        .goal(other)
        .is_some_and(|goal| matches!(goal.doing, CurrentStep::Accompanying { .. }));
    if !is_by_own_step && matches!(*state.actors.bodies[other].intent, Intent::Accompany(_)) {
        state.stop_body(other);
    }
}

/// Ends the behaviours whose object is `id`, for the actors that `should_interrupt` accepts.
pub(crate) fn interrupt_users(
    state: &mut State,
    id: ObjectId,
    reason: Reason,
    should_interrupt: impl Fn(Row) -> bool,
) {
    let mut left = *state.objects[id].users as usize;
    for user in state.actors.minds.ids() {
        if left == 0 {
            break;
        }
        let count = state.mind(user).frames().filter(|it| it.object_id() == Some(id)).count();
        left -= count;
        if count == 0 || !should_interrupt(user) {
            continue;
        }
        for thread in state.threads_of(user) {
            // An actor with a `go_to` order keeps following the object.
            let goal = state.goal(thread).filter(|goal| goal.plan.behaviour != Behaviour::GO_TO);
            let mut frames = goal.into_iter().flat_map(|goal| goal.frames.iter().enumerate());
            if let Some((depth, frame)) = frames.find(|(_, frame)| frame.object_id() == Some(id)) {
                halt(state, thread, depth, lost(frame.phase, reason));
            }
        }
    }
}

pub(super) fn lost(phase: Phase, reason: Reason) -> Ending {
    if phase == Phase::Approach { Ending::failed(reason) } else { Ending::interrupted(reason) }
}

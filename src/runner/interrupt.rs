//! Ending behaviours early, and what that does to a partner and to the users of an object.

use super::step_support::warn;
use crate::base::{ObjectId, Row};
use crate::content::{Behaviour, Phase};
use crate::game::Env;
use crate::message::Reason;
use crate::state::{CurrentStep, Ending, Intent, Pairing, State};

/// Tells the behaviour at `depth`, and those that it has called, to end. A behaviour that was called
/// from an `enter` or a `leave` plays to its end.
pub(crate) fn halt(state: &mut State, row: Row, depth: usize, ending: Ending) {
    let ended = state.end_frames(row, depth, ending);
    let paired_depth = state.mind(row).pairing.and_then(|pairing| pairing.depth);
    if paired_depth.is_some_and(|depth| ended.contains(&depth)) {
        drop_out(state, row);
    }
}

/// A step went wrong. That ends its behaviour, unless the phase or the track must play to its end.
pub(super) fn fail(state: &mut State, env: &Env, row: Row, ending: Ending) {
    let Some(goal) = state.goal(row) else { return };
    let depth = goal.frames.len() - 1;
    let frame = &goal.frames[depth];
    let must_go_on = depth == 0 && goal.plan.role.is_some() && frame.ending.is_none();
    if frame.phase.can_be_cut() && !must_go_on {
        halt(state, row, depth, ending);
    } else if let Some(reason) = ending.reason {
        warn(state, env, row, format_args!("a step was passed over: {reason}"));
    }
}

/// Ends the pairing early, which interrupts the partner.
pub(super) fn drop_out(state: &mut State, row: Row) {
    match part(state, row) {
        Some((other, Pairing { depth: Some(depth), .. })) => {
            halt(state, other, depth, Ending::interrupted(Reason::PartnerLeft))
        }
        // An ordered plan stays queued, so that `pending_goal::cancel_if_partner_left` reports its
        // cancellation.
        Some((other, _)) => drop(state.mind_mut(other).take_next_if(|plan| !plan.ordered)),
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
    if !is_by_own_step && matches!(state.actors.bodies[other].intent, Intent::Accompany(_)) {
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
        let frames = state.goal(user).into_iter().flat_map(|goal| goal.frames.iter().enumerate());
        let mut using = frames.filter(|(_, frame)| frame.object_id() == Some(id));
        let Some((depth, phase)) = using.next().map(|(depth, frame)| (depth, frame.phase)) else {
            continue;
        };
        left -= 1 + using.count();
        // An actor with a `go_to` order keeps following the object.
        let is_going_to_it =
            state.goal(user).is_some_and(|goal| goal.plan.behaviour == Behaviour::GO_TO);
        if should_interrupt(user) && !is_going_to_it {
            halt(state, user, depth, lost(phase, reason));
        }
    }
}

pub(super) fn lost(phase: Phase, reason: Reason) -> Ending {
    if phase == Phase::Approach { Ending::failed(reason) } else { Ending::interrupted(reason) }
}

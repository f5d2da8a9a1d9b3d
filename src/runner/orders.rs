//! Ending orders, and an avatar's autopilot.

use glam::Vec3;

use super::{interrupt, pending_goal};
use crate::base::Row;
use crate::content::{Behaviour, Content};
use crate::message::Reason;
use crate::state::{Ending, Plan, State};

/// Restarts the avatar's autopilot timer.
pub(crate) fn note_input(state: &mut State, row: Row) {
    let clock = state.clock(row);
    if let Some(avatar) = state.mind_mut(row).avatar_mut() {
        (avatar.last_input, avatar.on_autopilot) = (clock, false);
    }
}

/// Ends those of the actor's orders that pass the test, on all its threads. `follow_input` ends as done, since this is
/// its normal end. Any other order ends as interrupted.
pub(crate) fn end_orders(
    state: &mut State,
    content: &Content,
    row: Row,
    test: impl Fn(&Plan) -> bool,
) {
    let is_it = |plan: &Plan| plan.ordered && test(plan);
    for thread in state.threads_of(row) {
        if state.thread(thread).next.as_deref().is_some_and(is_it) {
            pending_goal::cancel_next(state, content, thread, Reason::Released);
        }
        if let Some(plan) = state.goal(thread).map(|goal| goal.plan).filter(is_it) {
            let is_stick = plan.behaviour == Behaviour::FOLLOW_INPUT;
            let ending =
                if is_stick { Ending::DONE } else { Ending::interrupted(Reason::Released) };
            interrupt::halt(state, thread, 0, ending);
        }
    }
}

/// Turns the autopilot on once the player has given no input for long enough. Skipped time does not count.
pub(crate) fn update_autopilot(state: &mut State, content: &Content, row: Row) {
    let (mind, clock) = (state.mind(row), state.clock(row));
    let Some(avatar) = mind.avatar.as_ref().filter(|avatar| !avatar.on_autopilot) else { return };
    let Some(delay) = avatar.autopilot else { return };
    let is_active = |plan: &Plan| {
        plan.ordered && (plan.behaviour != Behaviour::FOLLOW_INPUT || plan.direction != Vec3::ZERO)
    };
    if state.is_unseen() || mind.threads().filter_map(|(_, it)| it.plan()).any(is_active) {
        note_input(state, row);
    } else if clock >= avatar.last_input + delay {
        end_orders(state, content, row, |_| true);
        state.mind_mut(row).avatar_mut().into_iter().for_each(|avatar| avatar.on_autopilot = true);
    }
}

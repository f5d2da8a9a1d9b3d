//! Going from one phase of a behaviour to the next: `approach`, `enter`, `stay` and `leave`.

use super::{frames, goal_conditions};
use crate::base::Time;
use crate::content::{Content, Phase, Side};
use crate::feelings::Act;
use crate::game::Env;
use crate::message::Source;
use crate::sense;
use crate::state::{Ending, Goal, State, ThreadId};

pub(super) fn next_phase(state: &mut State, env: &Env, thread: ThreadId) {
    // Check the Conditions on arrival too. One may have turned false since the last poll.
    let has_just_arrived = |goal: &Goal| {
        goal.began < state.clock(thread.row)
            && matches!(&goal.frames[..], [only] if only.phase == Phase::Approach)
    };
    if state.goal(thread).is_some_and(has_just_arrived) {
        goal_conditions::check_conditions(state, env, thread);
    }
    let Some(frame) = state.frame_mut(thread) else { return };
    frame.phase = match (frame.phase, frame.ending) {
        (Phase::Approach, Some(_)) | (Phase::Leave, _) => return frames::pop(state, env, thread),
        (Phase::Approach, None) => Phase::Enter,
        (Phase::Enter, None) => Phase::Stay,
        (Phase::Enter | Phase::Stay, ending) => {
            frame.ending = ending.or(Some(Ending::DONE));
            Phase::Leave
        }
    };
    (frame.next, frame.time_limit) = (0, Time::NEVER);
    frame.loops.clear();
    if frame.phase == Phase::Stay && frame.side == Side::Lead {
        act(state, env.content, thread);
    }
}

/// An act changes feelings when its `stay` begins, so that faces can show them during the act.
fn act(state: &mut State, content: &Content, thread: ThreadId) -> Option<()> {
    let (plan, frame) = (state.goal(thread)?.plan, state.frame(thread)?);
    let intimacy = content.offers[frame.offer?].intimacy?;
    let act = Act {
        behaviour: frame.behaviour,
        intimacy,
        ordered: plan.ordered,
        is_reaction: plan.source == Source::Shock,
    };
    if frame.circle.is_some() {
        for other in state.others_in_circle(thread.row) {
            act.happen(state, content, thread.row, state.id(other));
        }
        return Some(());
    }
    let object = frame.object_id().filter(|object| *object != state.id(thread.row))?;
    // Acts in a cut-scene have no witnesses: the author controls the outcome, and it may be
    // skipped.
    if let Some(other) = state.row(object).filter(|_| !act.is_reaction && plan.role.is_none()) {
        sense::witness_act(state, content, thread.row, other, intimacy);
    }
    act.happen(state, content, thread.row, object);
    Some(())
}

//! The end of a door's or a passage's behaviour, after which the walk goes on.

use crate::base::geometry::Pose;
use crate::game::Env;
use crate::message::{EventKind, Outcome};
use crate::state::{Crossing, CurrentStep, Ending, State, ThreadId};

/// Call after the gate's behaviour has been popped. If it did not get the actor through, the walk avoids this gate.
pub(super) fn end(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    Crossing { gate, exit, resumes }: Crossing,
    ending: Ending,
) {
    let exit = exit.filter(|_| ending.outcome != Outcome::Failed);
    if let Some(at) = exit {
        let pose = state.pose(thread.row);
        state.warp_body(thread.row, Pose { at, ..pose });
        if pose.at.distance(at) > 0.01 {
            state.emit(EventKind::Warp {
                actor: state.id(thread.row),
                to: at.into(),
                reason: None,
            });
        }
    }
    let Some((mut intent, doing @ (CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. }))) =
        resumes
    else {
        return;
    };
    if thread != state.body_thread(thread.row) {
        return;
    }
    let is_open = state.door_of(env.content, gate).is_some_and(|door| !state.closed_doors[door]);
    if let Some(walk) = intent.walk_mut() {
        walk.restart(state.clock(thread.row));
        walk.refused.extend(
            (exit.is_none() && !is_open && ending.outcome != Outcome::Interrupted).then_some(gate),
        );
    }
    state.set_intent(thread.row, intent);
    state.goal_mut(thread).into_iter().for_each(|goal| goal.doing = doing.clone());
}

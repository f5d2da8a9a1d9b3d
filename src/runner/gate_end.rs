//! The end of a door's or a passage's behaviour, after which the walk goes on.

use glam::Vec3;

use super::clips;
use super::steering::steer_intent;
use crate::base::geometry::Pose;
use crate::game::Env;
use crate::message::{EventKind, Outcome};
use crate::state::{Crossing, CurrentStep, Ending, State, ThreadId};

/// Call after the gate's behaviour has been popped. If it did not get the actor through, the walk avoids this gate.
pub(super) fn end(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    Crossing { gate, exit, resumes, held_clip }: Crossing,
    ending: Ending,
) {
    clips::go_back_to(state, env, thread, held_clip);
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
    let Some((mut intent, doing)) = resumes.filter(|_| thread == state.body_thread(thread.row))
    else {
        return;
    };
    let is_open = state.door_of(env.content, gate).is_some_and(|door| !state.closed_doors[door]);
    let is_refused = exit.is_none() && !is_open && ending.outcome != Outcome::Interrupted;
    match doing {
        CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. } => {
            if let Some(walk) = intent.walk_mut() {
                walk.restart(state.clock(thread.row));
                walk.refused.extend(is_refused.then_some(gate));
            }
        }
        CurrentStep::Steering => {
            // Or a stick that is held would try the gate again at once, and for ever.
            if let Some(goal) = state.goal_mut(thread).filter(|_| is_refused) {
                goal.plan.direction = Vec3::ZERO;
            }
            // The player may have turned the stick meanwhile.
            intent = steer_intent(state, env, thread.row);
        }
        _ => return,
    }
    state.set_intent(thread.row, intent);
    state.goal_mut(thread).into_iter().for_each(|goal| goal.doing = doing.clone());
}

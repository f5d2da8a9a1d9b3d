//! A cut-scene's step whose target is streamed out. A finder or a variable can give one at any time.
//!
//! The cut-scene is then skipped, and the object is on the Stage for as long as the skip takes.

use super::despawning;
use super::step_support::StepResult;
use crate::base::{ObjectId, Time};
use crate::content::Op;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::Command;
use crate::state::{CurrentStep, State, ThreadId};

/// Returns the wait, if the op cannot begin yet. Without `can_wait`, it begins anyway, and fails.
pub(super) fn fetch(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    op: &Op,
    can_wait: bool,
) -> Option<StepResult> {
    if state.objects.away.is_empty() {
        return None;
    }
    while let Some(id) = streamed_out_need(state, env, thread, op) {
        if !state.scratch.is_skipping {
            // A skip cannot begin in the middle of a step.
            let skip = Command::skip_cutscene(
                state.mind(thread.row).role.filter(|_| can_wait)?.performance,
            );
            if !state.deferred.contains(&skip) {
                state.deferred.push(skip);
            }
            state.frame_mut(thread)?.next -= 1;
            return Some(StepResult::Wait(CurrentStep::Until(
                state.clock(thread.row) + Time::INSTANT,
            )));
        }
        let whole = state.objects.whole(id);
        despawning::stream_in(state, env.content, whole, None);
        state.scratch.fetched.push(whole);
    }
    None
}

fn streamed_out_need(state: &State, env: &Env, thread: ThreadId, op: &Op) -> Option<ObjectId> {
    state.performance(thread)?;
    let scope = Scope::of_step(state, env, thread);
    let mut needed = op.needs().filter_map(|target| scope.target_anywhere(target)?.object());
    needed.find(|id| state.objects.away.contains(id))
}

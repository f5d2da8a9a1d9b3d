//! Ending Goals whose behaviours are gone. Only a save without a copy of its files has those.

use super::{cutscene_end, frames, interrupt, step_support, suspension};
use crate::base::Row;
use crate::game::Env;
use crate::message::{CutsceneOutcome, Reason};
use crate::state::{Ending, PauseReason, State, ThreadId};

/// Ends the Goal without running any more steps, and releases what it held.
pub(crate) fn abandon(state: &mut State, env: &Env, thread: ThreadId) {
    if thread.is_main() {
        leave_cutscene(state, env, thread.row);
        interrupt::drop_out(state, thread.row);
    }
    suspension::abandon(state, env, thread);
    let current = state.abort_frames(thread, Ending::interrupted(Reason::Changed));
    step_support::cancel(state, env, thread, current);
    while state.goal(thread).is_some() {
        frames::pop(state, env, thread);
    }
    state.drop_ended_threads(thread.row);
}

/// Aborts the actor's cut-scene, if that is still running.
fn leave_cutscene(state: &mut State, env: &Env, row: Row) {
    let Some(role) = *state.mind(row).role else { return };
    // Halt first, so that this actor's reason is `Changed`, not `CutsceneEnded`.
    interrupt::halt(state, row, 0, Ending::interrupted(Reason::Changed));
    cutscene_end::end_performance(state, env.content, role.performance, CutsceneOutcome::Aborted);
    state.remove_role(row);
    state.mind_mut(row).main.take_next();
    state.set_paused(row, PauseReason::Cutscene, false);
}

//! Taking one thread from Goal to Goal. Any step may despawn the actor, so each function checks that it is still there.

use crate::base::ObjectId;
use crate::decide::Weighed;
use crate::game::Env;
use crate::message::Reason;
use crate::state::{Controller, Plan, State, ThreadId};
use crate::{decide, runner};

pub(super) fn exists(state: &State, actor: ObjectId) -> bool {
    state.objects.get(actor).is_some()
}

/// Whether the thread has nothing to do or to go back to, and the actor decides for it.
pub(super) fn is_idle_and_free(state: &State, thread: ThreadId) -> bool {
    state.thread(thread).plan().is_none()
        && state.controller(thread) == Controller::Itself
        && (!thread.is_main() || state.mind(thread.row).suspended.is_empty())
}

/// Lets something urgent take the place of what the thread is doing.
pub(super) fn interrupt_if_urgent(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    is_polling: bool,
    known: Option<Weighed>,
) {
    if let Some(plan) = decide::reconsider(state, env, thread, is_polling, known) {
        runner::set_next(state, env.content, thread.row, plan, Reason::Urgency);
        runner::run(state, env, thread);
    }
}

pub(super) fn start_and_run(state: &mut State, env: &Env, thread: ThreadId, plan: Plan) {
    let actor = state.id(thread.row);
    runner::start(state, env, thread, plan);
    runner::run(state, env, thread);
    start_queued_plans(state, env, thread, actor);
}

/// Starts the plans that were queued behind the last Goal, and goes back to Goals that were put aside.
pub(super) fn start_queued_plans(state: &mut State, env: &Env, thread: ThreadId, actor: ObjectId) {
    while exists(state, actor) {
        if !(thread.is_main() && runner::switch_goals(state, env, thread.row)) {
            let (may_choose, current) = (state.may_choose(thread), state.thread(thread));
            if current.goal.is_some() || current.next.is_none() {
                return;
            }
            let waiting =
                state.thread_mut(thread).take_next_if(|it| may_choose || !it.source.is_decided());
            let Some(plan) = waiting else { return };
            if decide::confirm(state, env, thread, &plan) {
                runner::start(state, env, thread, plan);
            }
        }
        runner::run(state, env, thread);
    }
}

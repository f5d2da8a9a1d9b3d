//! What an actor does in its layers when it wakes. They go after the main thread, which may block them.

use super::goals::{
    exists, interrupt_if_urgent, is_idle_and_free, start_and_run, start_queued_plans,
};
use super::polls::Poll;
use super::used_layers::is_in_use;
use crate::base::Row;
use crate::content::Content;
use crate::game::Env;
use crate::message::Reason;
use crate::state::{Ending, Lane, State, ThreadId};
use crate::{decide, runner};

pub(super) fn is_blocked(state: &State, content: &Content, thread: ThreadId) -> bool {
    thread.lane.layer().is_some_and(|layer| state.blocker(content, thread.row, layer).is_some())
}

pub(super) fn think(
    state: &mut State,
    env: &Env,
    row: Row,
    is_polling: bool,
    mut poll: Option<&mut Poll>,
) {
    let actor = state.id(row);
    for layer in env.content.layers.ids() {
        if exists(state, actor) && is_in_use(state, env.content, row, layer) {
            let thread = ThreadId { row, lane: Lane::Layer(layer) };
            think_in(state, env, thread, is_polling, poll.as_deref_mut());
        }
    }
    // A later layer may have blocked an earlier one.
    for layer in env.content.layers.ids() {
        let thread = ThreadId { row, lane: Lane::Layer(layer) };
        if exists(state, actor) && end_if_blocked(state, env, thread) {
            runner::run(state, env, thread);
        }
    }
}

/// Returns whether it has ended anything.
fn end_if_blocked(state: &mut State, env: &Env, thread: ThreadId) -> bool {
    let goes_on = state.thread(thread).next.is_some()
        || state.goal(thread).is_some_and(|goal| goal.frames[0].ending.is_none());
    let must_end = goes_on && is_blocked(state, env.content, thread);
    if must_end {
        runner::cancel_next(state, env.content, thread, Reason::Blocked);
        runner::halt(state, thread, 0, Ending::interrupted(Reason::Blocked));
    }
    must_end
}

fn think_in(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    is_polling: bool,
    poll: Option<&mut Poll>,
) {
    let actor = state.id(thread.row);
    let may_choose = |state: &State| exists(state, actor) && state.may_choose(thread);
    end_if_blocked(state, env, thread);
    runner::watch(state, env, thread, is_polling);
    runner::run(state, env, thread);
    if may_choose(state) && !is_idle_and_free(state, thread) {
        interrupt_if_urgent(state, env, thread, is_polling, None);
    }
    start_queued_plans(state, env, thread, actor);
    if !may_choose(state) || !is_idle_and_free(state, thread) {
        return;
    }
    let plan = match poll.and_then(|poll| poll.of_layer(state, thread)) {
        Some(weighed) => decide::draw_if_weighed(state, env, thread, weighed.take()),
        None => decide::decide(state, env, thread, None),
    };
    if let Some(plan) = plan {
        start_and_run(state, env, thread, plan);
    }
}

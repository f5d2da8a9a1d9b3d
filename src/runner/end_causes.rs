//! Notes why Goals end, and which behaviours they call. Unless decisions are kept, each hook is one untaken branch.
//!
//! Nothing here evaluates an expression, because that could call the game.

use super::end_wording::{self, Account};
use crate::content::Content;
use crate::message::{Call, GoalEnding, Outcome, Reason};
use crate::state::{EndCause, Ending, State, ThreadId};

/// Call just before the thread's Goal, or a behaviour in it, is told to end for this reason.
#[inline]
pub(super) fn note(
    state: &mut State,
    thread: ThreadId,
    reason: impl Into<Option<Reason>>,
    account: impl FnOnce(&State) -> Account,
) {
    if state.scratch.keeps_decisions() {
        std::hint::cold_path();
        let account = account(state);
        store(state, thread, reason.into(), account);
    }
}

fn store(
    state: &mut State,
    thread: ThreadId,
    reason: Option<Reason>,
    (text, by): Account,
) -> Option<()> {
    let (goal, time) = (state.goal(thread)?, state.now);
    let is_ending = goal.frames.iter().filter_map(|it| it.ending).any(|it| it.reason == reason);
    let key = (state.id(thread.row), goal.seed);
    let causes = state.scratch.journal.as_mut()?.causes.entry(key).or_default();
    // The first cause counts, unless the Goal has gone on in spite of it.
    causes.retain(|it| it.reason != reason || is_ending || it.time == time);
    if causes.iter().all(|it| it.reason != reason) {
        causes.push(EndCause { reason, time, text, by });
    }
    Some(())
}

/// What was noted for the thread's Goal.
pub(super) fn noted(state: &State, thread: ThreadId, reason: Option<Reason>) -> Option<&EndCause> {
    let key = (state.id(thread.row), state.goal(thread)?.seed);
    state.scratch.journal.as_ref()?.causes.get(&key)?.iter().find(|it| it.reason == reason)
}

/// Call just before the Goal is removed.
#[inline]
pub(super) fn goal_ends(state: &mut State, content: &Content, thread: ThreadId, ending: Ending) {
    if state.scratch.keeps_decisions() {
        add_ending(state, content, thread, ending);
    }
}

#[cold]
fn add_ending(
    state: &mut State,
    content: &Content,
    thread: ThreadId,
    Ending { outcome, reason }: Ending,
) -> Option<()> {
    let (goal, actor) = (state.goal(thread)?, state.id(thread.row));
    let account = noted(state, thread, reason).map(|it| (it.text.clone(), it.by));
    let account = account.or_else(|| Some(end_wording::general(state, content, thread, reason?)));
    let (cause, by) = account.unzip();
    let ending = GoalEnding {
        actor,
        behaviour: content.behaviours[goal.plan.behaviour].name.clone(),
        object_name: goal.plan.object_id().and_then(|id| state.objects.name(id)).cloned(),
        layer: thread.lane.layer().map(|layer| content.layers[layer].name.clone()),
        time: state.now.seconds(),
        outcome,
        reason,
        cause,
        by: by.flatten(),
    };
    let key = (actor, goal.seed);
    let journal = state.scratch.journal.as_mut()?;
    journal.causes.remove(&key);
    journal.this_tick.endings.push(ending);
    Some(())
}

/// Call just after a frame is pushed, and with `is_over` just before one is popped.
#[inline]
pub(super) fn note_call(state: &mut State, content: &Content, thread: ThreadId, is_over: bool) {
    if state.scratch.keeps_decisions() {
        add_call(state, content, thread, is_over);
    }
}

#[cold]
fn add_call(state: &mut State, content: &Content, thread: ThreadId, is_over: bool) -> Option<()> {
    let goal = state.goal(thread).filter(|goal| goal.frames.len() > 1)?;
    let frame = goal.frames.last()?;
    let call = Call {
        actor: state.id(thread.row),
        goal: content.behaviours[goal.plan.behaviour].name.clone(),
        layer: thread.lane.layer().map(|layer| content.layers[layer].name.clone()),
        behaviour: content.behaviours[frame.behaviour].name.clone(),
        object: frame.object_id(),
        depth: goal.frames.len() - 1,
        outcome: is_over.then(|| frame.ending.map_or(Outcome::Done, |it| it.outcome)),
    };
    state.scratch.journal.as_mut()?.this_tick.calls.push(call);
    Some(())
}

//! The ops that jump: loops and branches.

use super::endless_loops;
use super::step_support::{Attempt, SHORTEST_LAP, StepResult, Tempo};
use crate::content::Number;
use crate::evaluate::Scope;
use crate::expr::Expr;
use crate::game::Env;
use crate::state::{CurrentStep, LoopState, State, ThreadId};

/// Skips the next `count` ops.
pub(super) fn jump(state: &mut State, thread: ThreadId, count: u32) -> StepResult {
    state.frame_mut(thread).into_iter().for_each(|frame| frame.next += count);
    StepResult::Done
}

pub(super) fn open(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    times: &Option<Number>,
    covers: u32,
) -> Attempt {
    let computed = times.as_ref().filter(|times| times.fixed().is_none());
    let times = computed.map(|times| times.get(&Scope::of_step(state, env, thread))).transpose();
    let times = times.map(|times| times.map(|times| times.round() as u32));
    if matches!(times, Ok(Some(0)) | Err(_)) {
        jump(state, thread, covers);
        return Ok(times.map(|_| StepResult::Done)?);
    }
    let lap = LoopState { done: 0, began: state.step_time(thread), times: times? };
    state.frame_mut(thread).into_iter().for_each(|frame| frame.loops.push(lap));
    Ok(StepResult::Done)
}

pub(super) fn close(state: &mut State, thread: ThreadId) -> StepResult {
    state.frame_mut(thread).and_then(|frame| frame.loops.pop());
    StepResult::Done
}

/// Ends a pass of a loop of `back` ops.
pub(super) fn lap(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    back: u32,
    times: &Option<Number>,
    until: Option<&Expr>,
    tempo: Tempo,
) -> StepResult {
    let Some(&lap) = state.frame(thread).and_then(|frame| frame.loops.last()) else {
        return StepResult::Done;
    };
    let count = times.as_ref().map(|it| it.fixed().map(|it| it as u32).or(lap.times).unwrap_or(0));
    let is_over = until.is_some_and(|until| until.holds(&Scope::of_step(state, env, thread)))
        || match count {
            Some(count) => lap.done.saturating_add(1) >= count,
            None => endless_loops::must_end(state, env, thread, back, until, tempo),
        };
    if is_over {
        return close(state, thread);
    }
    let now = state.step_time(thread);
    let Some(frame) = state.frame_mut(thread) else { return StepResult::Done };
    // If a lap of an open-ended loop took no time, wait, and then run this op again.
    if count.is_none() && lap.began >= now && !tempo.is_instant() {
        frame.next -= 1;
        return StepResult::Wait(CurrentStep::Until(lap.began + SHORTEST_LAP));
    }
    frame.loops.pop();
    frame.loops.push(LoopState {
        done: lap.done.saturating_add(1).min(u32::MAX - 1),
        began: now,
        ..lap
    });
    frame.next -= back;
    StepResult::Done
}

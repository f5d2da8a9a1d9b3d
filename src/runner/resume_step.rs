//! Resumes the step that an actor is waiting on.

use super::step_support::{self, StepResult};
use super::{circles, clips, cutscene_end, gates, invitations, moves, pairs};
use crate::base::{Row, Time, Value};
use crate::game::{Env, Moment};
use crate::state::{CurrentStep, Goal, State};

pub(super) fn resume(state: &mut State, env: &Env, row: Row, doing: CurrentStep) -> StepResult {
    let clock = state.clock(row);
    match doing {
        CurrentStep::Nothing => StepResult::Done,
        CurrentStep::Until(until) | CurrentStep::Marker { until, .. } if until <= clock => {
            state.set_step_time(row, until);
            StepResult::Done
        }
        CurrentStep::Answer { until, default, .. } if until <= clock => {
            state.set_step_time(row, until);
            answer(state, row, default);
            StepResult::Done
        }
        CurrentStep::Game(call) if call.ran < clock => {
            step_support::call_game(state, env, row, call, Moment::Tick)
        }
        CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. }
            if gates::begin(state, env, row, &doing).is_some() =>
        {
            StepResult::Done
        }
        CurrentStep::Moving { failing_since, due } => {
            moves::resume(state, env, row, failing_since, due)
        }
        CurrentStep::Accompanying { until } => moves::resume_following(state, env, row, until),
        CurrentStep::Meeting(meeting) => {
            let step = cutscene_end::meet(state, env, row, meeting);
            if matches!(step, StepResult::Wait(_)) {
                clips::end_timed(state, env, row);
            }
            step
        }
        CurrentStep::Inviting { until } => invitations::await_reply(state, env, row, until),
        CurrentStep::Together => pairs::await_other(state, row),
        CurrentStep::Quorum { until } => circles::await_quorum(state, env, row, until),
        CurrentStep::Until(_)
        | CurrentStep::Marker { .. }
        | CurrentStep::Answer { .. }
        | CurrentStep::Game(_)
        | CurrentStep::Steering => StepResult::Wait(doing),
    }
}

/// Stores what `answer()` reads: for this Goal, and for the tracks of its cut-scene that have none.
pub(crate) fn answer(state: &mut State, row: Row, value: Option<Value>) {
    let Some(goal) = state.goal_mut(row) else { return };
    goal.answer.clone_from(&value);
    let role = goal.plan.role;
    if let Some(performance) = role.and_then(|role| state.performances.get_mut(&role.performance)) {
        performance.answer = value;
    }
}

/// The time, on the actor's clock, at which its step must be resumed if nothing wakes it sooner.
pub(crate) fn next_alarm(goal: &Goal) -> Time {
    let step = match &goal.doing {
        CurrentStep::Until(until)
        | CurrentStep::Marker { until, .. }
        | CurrentStep::Answer { until, .. }
        | CurrentStep::Inviting { until }
        | CurrentStep::Quorum { until }
        | CurrentStep::Accompanying { until: Some(until) } => *until,
        CurrentStep::Game(call) => call.ran + Time::INSTANT,
        _ => Time::NEVER,
    };
    let patience = goal.frames.last().and_then(|frame| Some(frame.line_place.as_ref()?.gives_up));
    goal.frames.iter().map(|frame| frame.time_limit).chain(patience).fold(step, Time::min)
}

//! Resumes the step that an actor is waiting on.

use super::step_support::{self, StepResult};
use super::{circles, clips, cutscene_end, gates, invitations, moves, pairs, talk};
use crate::base::{Row, Time, Value};
use crate::game::{Env, Moment};
use crate::state::{CurrentStep, Frame, Goal, State, ThreadId};

pub(super) fn resume(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    doing: CurrentStep,
) -> StepResult {
    let clock = state.clock(thread.row);
    match doing {
        CurrentStep::Nothing => StepResult::Done,
        CurrentStep::Until(until) | CurrentStep::Marker { until, .. } if until <= clock => {
            state.set_step_time(thread, until);
            StepResult::Done
        }
        CurrentStep::Answer { until, default, .. } if until <= clock => {
            state.set_step_time(thread, until);
            answer(state, thread, default);
            StepResult::Done
        }
        CurrentStep::Speaking { until, reply } if until <= clock => {
            state.set_step_time(thread, until);
            talk::reply(state, env, thread, *reply)
        }
        CurrentStep::Game(call) if call.ran < clock => {
            step_support::call_game(state, env, thread, call, Moment::Tick)
        }
        CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. }
            if gates::begin(state, env, thread, &doing).is_some() =>
        {
            StepResult::Done
        }
        CurrentStep::Steering if gates::begin_pushed(state, env, thread).is_some() => {
            StepResult::Done
        }
        CurrentStep::Moving { failing_since, due } => {
            moves::resume(state, env, thread, failing_since, due)
        }
        CurrentStep::Accompanying { until } => moves::resume_following(state, env, thread, until),
        CurrentStep::Meeting(meeting) => {
            let step = cutscene_end::meet(state, env, thread.row, meeting);
            if matches!(step, StepResult::Wait(_)) {
                clips::end_timed(state, env, thread);
            }
            step
        }
        CurrentStep::Inviting { until } => invitations::await_reply(state, env, thread.row, until),
        CurrentStep::Together => pairs::await_other(state, thread.row),
        CurrentStep::Quorum { until } => circles::await_quorum(state, env, thread.row, until),
        CurrentStep::Until(_)
        | CurrentStep::Marker { .. }
        | CurrentStep::Speaking { .. }
        | CurrentStep::Answer { .. }
        | CurrentStep::Game(_)
        | CurrentStep::Steering => StepResult::Wait(doing),
    }
}

/// Stores what `answer()` reads: for this Goal, and for the tracks of its cut-scene that have none.
pub(crate) fn answer(state: &mut State, thread: ThreadId, value: Option<Value>) {
    let Some(goal) = state.goal_mut(thread) else { return };
    goal.answer.clone_from(&value);
    let role = goal.plan.role;
    if let Some(performance) = role.and_then(|role| state.performances.get_mut(&role.performance)) {
        performance.answer = value;
    }
}

/// The time, on the actor's clock, at which one of its steps must be resumed if nothing wakes it sooner.
pub(crate) fn next_alarm(state: &State, row: Row) -> Time {
    let layers = state.mind(row).layers.iter().filter_map(|(_, thread)| thread.goal.as_deref());
    let running = state.goal(state.body_thread(row)).into_iter().chain(layers);
    running.map(alarm_of).fold(Time::NEVER, Time::min)
}

fn alarm_of(goal: &Goal) -> Time {
    let step = match &goal.doing {
        CurrentStep::Inviting { until } | CurrentStep::Quorum { until } => *until,
        CurrentStep::Game(call) => call.ran + Time::INSTANT,
        doing => doing.done_at().unwrap_or(Time::NEVER),
    };
    let of_frame = |(_, frame): (usize, &Frame)| {
        frame.time_limit.min(frame.line_place.as_ref().map_or(Time::NEVER, |it| it.gives_up))
    };
    // Nothing ends the wait in a line while a door's behaviour runs on top of it.
    let depth = goal.frames.len() - 1;
    let limits =
        goal.timed_frames().map(|it| if it.0 == depth { of_frame(it) } else { it.1.time_limit });
    limits.fold(step, Time::min)
}

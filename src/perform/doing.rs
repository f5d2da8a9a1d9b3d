//! Carries on, or cuts short, the step that is taking time.

use super::runner::Step;
use super::{circles, moves, pairs, performances, waits};
use crate::base::{Row, Time, Value};
use crate::game::{Env, Moment, Progress};
use crate::message::Reason;
use crate::motion;
use crate::state::{Doing, GameCall, Goal, State};

pub(super) fn resume(state: &mut State, env: &Env, row: Row, doing: Doing) -> Step {
    let clock = state.clock(row);
    match doing {
        Doing::Nothing => Step::Done,
        Doing::Until(until) | Doing::Marker { until, .. } if until <= clock => Step::Done,
        Doing::Answer { until, default, .. } if until <= clock => {
            answer(state, row, default);
            Step::Done
        }
        Doing::Game(call) if call.ran < clock => call_game(state, env, row, call, Moment::Tick),
        Doing::Moving { failing_since } => moves::resume(state, env, row, failing_since),
        Doing::Accompanying { until } => moves::keep_company(state, env, row, until),
        Doing::Meeting(meeting) => {
            let step = performances::meet(state, env, row, meeting);
            if matches!(step, Step::Wait(_)) {
                waits::drop_timed_clip(state, row);
            }
            step
        }
        Doing::Inviting { until } => pairs::await_reply(state, env, row, until),
        Doing::Together => pairs::await_other(state, row),
        Doing::Quorum { until } => circles::await_quorum(state, env, row, until),
        Doing::Until(_)
        | Doing::Marker { .. }
        | Doing::Answer { .. }
        | Doing::Game(_)
        | Doing::Steering => Step::Wait(doing),
    }
}

pub(super) fn cancel(state: &mut State, env: &Env, row: Row, doing: Doing) {
    match doing {
        Doing::Moving { .. } | Doing::Accompanying { .. } | Doing::Steering => {
            motion::stop(state, row)
        }
        Doing::Game(call) => drop(call_game(state, env, row, call, Moment::Interrupted)),
        _ => {}
    }
}

pub(super) fn call_game(
    state: &mut State,
    env: &Env,
    row: Row,
    mut call: Box<GameCall>,
    moment: Moment,
) -> Step {
    match env.run_step(state, state.id(row), &mut call, moment) {
        Progress::Running => Step::Wait(Doing::Game(call)),
        Progress::Done => Step::Done,
        Progress::Failed => Step::Failed(Reason::Game),
    }
}

/// Stores what `answer()` reads: for this Goal, and for the tracks of its cut-scene that have none.
pub(crate) fn answer(state: &mut State, row: Row, value: Option<Value>) {
    let Some(goal) = state.actors.minds[row].goal.as_mut() else { return };
    if let Some(performance) =
        goal.plan.role.and_then(|role| state.performances.get_mut(&role.performance))
    {
        performance.answer.clone_from(&value);
    }
    goal.answer = value;
}

/// When, by the actor's clock, its step needs to be looked at if nothing wakes it.
pub(crate) fn next_alarm(goal: &Goal) -> Time {
    let step = match &goal.doing {
        Doing::Until(until)
        | Doing::Marker { until, .. }
        | Doing::Answer { until, .. }
        | Doing::Inviting { until }
        | Doing::Quorum { until }
        | Doing::Accompanying { until: Some(until) } => *until,
        Doing::Game(call) => call.ran + Time::INSTANT,
        _ => Time::NEVER,
    };
    goal.frames.iter().map(|frame| frame.time_limit).fold(step, Time::min)
}

//! What the code of every step shares: its result, warnings, calling the game, and being cut short.

use std::fmt::Display;

use crate::base::{ObjectId, Row, Time};
use crate::game::{Env, Moment, Progress};
use crate::message::{EventKind, Reason};
use crate::motion;
use crate::state::{CurrentStep, GameCall, State};

/// How long a lap of a loop, or a Goal, lasts if its steps take no time. It is fixed, and not one tick, so that
/// such steps run equally often at any tick rate.
pub(crate) const SHORTEST_LAP: Time = Time::millis(50);

/// When an actor who has already chosen in this tick may choose again. These times are on a fixed grid, so that
/// rounding to ticks does not add up.
pub(crate) fn next_turn(clock: Time) -> Time {
    (clock + Time::INSTANT).rounded_up_to(SHORTEST_LAP)
}

/// The result of running a step.
pub(super) enum StepResult {
    Done,
    Wait(CurrentStep),
    Failed(Reason),
    /// It is done once this object is despawned.
    Despawn(ObjectId),
}

pub(super) fn warn(state: &mut State, env: &Env, row: Row, what: impl Display) {
    let Some(frame) = state.frame(row) else { return };
    let message = format!("in `{}`, {what}", env.content.behaviours[frame.behaviour].name);
    state.emit(EventKind::Warning { actor: Some(state.id(row)), message });
}

pub(super) fn call_game(
    state: &mut State,
    env: &Env,
    row: Row,
    mut call: Box<GameCall>,
    moment: Moment,
) -> StepResult {
    match env.run_step(state, state.id(row), &mut call, moment) {
        Progress::Running => StepResult::Wait(CurrentStep::Game(call)),
        Progress::Done => StepResult::Done,
        Progress::Failed => StepResult::Failed(Reason::Game),
    }
}

pub(super) fn cancel(state: &mut State, env: &Env, row: Row, doing: CurrentStep) {
    match doing {
        CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. } | CurrentStep::Steering => {
            state.stop_body(row)
        }
        CurrentStep::Game(call) => drop(call_game(state, env, row, call, Moment::Interrupted)),
        _ => {}
    }
}

/// Ends a move at once, by putting the body where the move would have taken it.
pub(super) fn warp(state: &mut State, env: &Env, row: Row, reason: Option<Reason>) -> StepResult {
    if let Some(to) = motion::finish(state, env, row) {
        state.emit(EventKind::Warp { actor: state.id(row), to: to.into(), reason });
    }
    StepResult::Done
}

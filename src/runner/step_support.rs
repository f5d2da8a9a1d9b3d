//! What the code of every step shares: its result, warnings, calling the game, and being cut short.

use std::fmt::Display;

use crate::base::{Name, ObjectId, Row, Time, TimeRange};
use crate::content::{Duration, Filled, Missing};
use crate::evaluate::Scope;
use crate::game::{Env, Moment, Progress};
use crate::message::{EventKind, Reason};
use crate::motion;
use crate::state::{CurrentStep, GameCall, Skipping, State, ThreadId};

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
    /// It cannot begin until a Goal that was put aside has ended.
    Yield,
    /// The expression under this key has no value, so the step is passed over.
    Missing(Name),
}

impl From<Missing> for StepResult {
    fn from(Missing(key): Missing) -> Self {
        Self::Missing(key)
    }
}

impl From<Reason> for StepResult {
    fn from(reason: Reason) -> Self {
        Self::Failed(reason)
    }
}

/// The result of a step that can stop early with `?`.
pub(super) type Attempt<T = StepResult> = Result<T, StepResult>;

/// How time passes for a thread's steps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tempo {
    Watched,
    /// Time passes, but within one tick of the game.
    Unseen,
    /// Each step ends as soon as it begins.
    Instant,
    /// As `Instant`, and nothing can come after: no other Goal, and no wait for another actor.
    Final,
}

impl Tempo {
    pub(super) fn of(state: &State, thread: ThreadId) -> Self {
        let is_hurried =
            || state.cast_in(thread.row).is_some_and(|it| it.skipping == Some(Skipping::Instantly));
        let is_at_once = state.thread(thread).at_once
            || (thread.lane.layer().is_none() && state.thread(thread.row).at_once);
        match state.is_unseen() {
            _ if is_at_once => Self::Instant,
            true if is_hurried() => Self::Instant,
            true => Self::Unseen,
            false => Self::Watched,
        }
    }

    pub(super) fn is_instant(self) -> bool {
        matches!(self, Self::Instant | Self::Final)
    }
}

/// The clip under which `State::usual_times` has the game's steps.
pub(super) const GAME: &str = "game";

fn draw(state: &mut State, thread: ThreadId, span: TimeRange) -> Time {
    match state.goal_mut(thread) {
        Some(goal) if span.least < span.most => span.draw(&mut goal.next_random()),
        _ => span.least,
    }
}

/// Evaluates a duration, and draws from it.
pub(super) fn duration(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    lasts: &Duration,
) -> Attempt<Time> {
    let span = match lasts.fixed() {
        Some(span) => span,
        None => lasts.get(&Scope::of_step(state, env, thread))?,
    };
    Ok(draw(state, thread, span))
}

/// Makes the op that has just begun begin again when the thread next runs.
pub(super) fn rewind(state: &mut State, thread: ThreadId) {
    state.frame_mut(thread).into_iter().for_each(|frame| frame.next -= 1);
}

pub(super) fn warn(state: &mut State, env: &Env, thread: ThreadId, what: impl Display) {
    let Some(frame) = state.frame(thread) else { return };
    let message = format!("in `{}`, {what}", env.content.behaviours[frame.behaviour].name);
    state.emit(EventKind::Warning { actor: Some(state.id(thread.row)), message });
}

pub(super) fn warn_of_gap(state: &mut State, env: &Env, thread: ThreadId, line: &Filled) {
    if let Some(source) = &line.missing {
        warn(state, env, thread, format_args!("`{{{source}}}` in a line has no value"));
    }
}

pub(super) fn call_game(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    mut call: Box<GameCall>,
    moment: Moment,
) -> StepResult {
    match env.run_step(state, (state.id(thread.row), thread.lane), &mut call, moment) {
        Progress::Running => StepResult::Wait(CurrentStep::Game(call)),
        Progress::Done => {
            if moment == Moment::Tick {
                let key = (GAME.into(), env.content.game_names[call.step].name.clone());
                state.usual_times.insert(key, call.ran - call.began);
            }
            StepResult::Done
        }
        Progress::Failed => StepResult::Failed(Reason::Game),
    }
}

pub(super) fn cancel(state: &mut State, env: &Env, thread: ThreadId, doing: CurrentStep) {
    match doing {
        CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. } | CurrentStep::Steering => {
            state.stop_body(thread.row)
        }
        CurrentStep::Game(call) => drop(call_game(state, env, thread, call, Moment::Interrupted)),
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

//! How steps run when nobody watches. It is the same for `skip_time`, a skipped cut-scene and `at_once`: nothing
//! waits for the game's animations or steps. With `at_once`, nothing waits for time either.

use super::resume_step;
use super::step_support::{self, StepResult, Tempo};
use crate::base::{Name, Time};
use crate::game::{Env, Moment};
use crate::message::Reason;
use crate::state::{CurrentStep, Skipping, State, ThreadId};

/// In `skip_time`, how long a game's step takes if it has never been seen to end.
const UNKNOWN_GAME_STEP: Time = Time::millis(1000);

pub(super) fn resume(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    doing: CurrentStep,
    tempo: Tempo,
) -> StepResult {
    let skipping = state.cast_in(thread.row).and_then(|performance| performance.skipping);
    let is_estimated = tempo == Tempo::Unseen;
    // A clip or a step that was made for one cut-scene has never been timed, and is usually short.
    let unknown = state.scratch.is_skipping.then_some(Time::ZERO);
    match doing {
        CurrentStep::Marker { marker, until, began } if is_estimated => {
            let clip = state.thread(thread).clip.as_ref().map(|clip| clip.name.clone());
            let usual = clip.and_then(|clip| usual_time(state, clip, marker));
            let until = usual.or(unknown).map_or(until, |usual| until.min(began + usual));
            resume_step::resume(state, env, thread, CurrentStep::Until(until))
        }
        CurrentStep::Marker { .. } => StepResult::Done,
        CurrentStep::Game(call) => {
            let (began, name) = (call.began, env.content.game_names[call.step].name.clone());
            step_support::call_game(state, env, thread, call, Moment::Skipped);
            if !is_estimated {
                return StepResult::Done;
            }
            let usual = usual_time(state, step_support::GAME.into(), name);
            let until = CurrentStep::Until(began + usual.or(unknown).unwrap_or(UNKNOWN_GAME_STEP));
            resume_step::resume(state, env, thread, until)
        }
        CurrentStep::Answer { default, .. }
            if tempo.is_instant() || skipping == Some(Skipping::Itself) =>
        {
            resume_step::answer(state, thread, default);
            StepResult::Done
        }
        _ if !tempo.is_instant() => resume_step::resume(state, env, thread, doing),
        // The tracks of a cut-scene still wait for each other.
        CurrentStep::Meeting(_) | CurrentStep::Inviting { .. } | CurrentStep::Together
            if tempo == Tempo::Instant
                && skipping.is_some()
                && state.performance(thread).is_some() =>
        {
            resume_step::resume(state, env, thread, doing)
        }
        CurrentStep::Inviting { .. } => StepResult::Failed(Reason::Refused),
        CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. } => {
            step_support::warp(state, env, thread.row, None)
        }
        _ => StepResult::Done,
    }
}

fn usual_time(state: &State, clip: Name, marker: Name) -> Option<Time> {
    state.usual_times.get(&(clip, marker)).copied()
}

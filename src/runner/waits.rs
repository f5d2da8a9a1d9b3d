//! Begins the steps in which an actor waits without moving.

use super::clips;
use super::op_analysis::ops_of;
use super::step_support::StepResult;
use crate::base::{Row, Time, TimeRange};
use crate::content::{Line, Op, Wait};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::motion;
use crate::state::{CurrentStep, ResolvedTarget, State};

/// While time is skipped, no Events are sent for clips, lines and questions: nobody would see them.
pub(super) fn begin(
    state: &mut State,
    env: &Env,
    row: Row,
    wait: &Wait,
    is_skipped: bool,
) -> StepResult {
    let start = state.step_time(row);
    if let Wait::Play { clip, .. } | Wait::PlayUntil { clip, .. } = wait
        && let Some(transition) = motion::lead_in(state, env.content, row, clip)
    {
        // The step begins again once this has played.
        state.frame_mut(row).into_iter().for_each(|frame| frame.next -= 1);
        clips::play(state, env, row, &transition.play, false, is_skipped);
        return StepResult::Wait(CurrentStep::Until(start + transition.lasts));
    }
    let doing = match wait {
        Wait::Play { clip, lasts } => {
            clips::play(state, env, row, clip, lasts.is_none(), is_skipped);
            CurrentStep::Until(start + lasts.map_or(Time::ZERO, |lasts| draw(state, row, lasts)))
        }
        Wait::PlayUntil { clip, marker, limit } => {
            clips::play(state, env, row, clip, false, is_skipped);
            CurrentStep::Marker { marker: marker.clone(), until: start + *limit }
        }
        Wait::StopClip => {
            clips::stop(state, row);
            return StepResult::Done;
        }
        Wait::For(lasts) | Wait::Say(_, lasts) => {
            CurrentStep::Until(start + pause(state, env, row, *lasts))
        }
        Wait::Look(target, lasts) => {
            let look = match target
                .as_ref()
                .map(|target| Scope::of_step(state, env, row).target(target))
            {
                Some(None) => return StepResult::Failed(Reason::Vanished),
                look => look.flatten(),
            };
            state.set_look(row, look);
            CurrentStep::Until(start + pause(state, env, row, *lasts))
        }
        Wait::Answer { name, limit, default, .. } => {
            clips::end_timed(state, env, row);
            let scope = Scope::of_step(state, env, row);
            let default = default.as_ref().and_then(|default| default.value(&scope));
            CurrentStep::Answer { name: name.clone(), until: start + *limit, default }
        }
    };
    if !is_skipped && let Some(event) = speech_event(state, env, row, wait, &doing) {
        state.emit(event);
    }
    StepResult::Wait(doing)
}

/// The Event for a line or a question that is under way.
fn speech_event(
    state: &State,
    env: &Env,
    row: Row,
    wait: &Wait,
    doing: &CurrentStep,
) -> Option<EventKind> {
    let (actor, scope) = (state.id(row), Scope::of_step(state, env, row));
    match (wait, doing) {
        (Wait::Say(Line { text, id, to }, _), CurrentStep::Until(until)) => Some(EventKind::Say {
            actor,
            text: text.clone(),
            line: id.clone(),
            to: to.as_ref().and_then(|to| scope.target(to)).and_then(ResolvedTarget::object),
            seconds: (*until - state.step_time(row)).seconds(),
        }),
        (Wait::Answer { name, data, .. }, CurrentStep::Answer { .. }) => {
            Some(EventKind::Await { actor, name: name.clone(), data: scope.data(data) })
        }
        _ => None,
    }
}

/// Sends the Events for a clip, line or question that began during a skip and is still running.
pub(super) fn announce_again(state: &mut State, env: &Env, row: Row) {
    let walking = || state.actors.bodies[row].clips.as_ref()?.walking.as_ref();
    let clip = state.mind(row).clip.as_ref().map(|clip| &clip.name).or_else(walking);
    let clip = clip.map(|clip| motion::played(state, env.content, row, clip));
    let speech_event = state.goal(row).zip(state.frame(row)).and_then(|(goal, frame)| {
        let ops = ops_of(env.content, frame);
        match ops.get((frame.next as usize).checked_sub(1)?)? {
            Op::Wait(wait) => speech_event(state, env, row, wait, &goal.doing),
            _ => None,
        }
    });
    clip.into_iter().chain(speech_event).for_each(|event| state.emit(event));
}

pub(super) fn draw(state: &mut State, row: Row, span: TimeRange) -> Time {
    match state.goal_mut(row) {
        Some(goal) if span.least < span.most => span.draw(&mut goal.next_random()),
        _ => span.least,
    }
}

fn pause(state: &mut State, env: &Env, row: Row, span: TimeRange) -> Time {
    let lasts = draw(state, row, span);
    if lasts > Time::ZERO {
        clips::end_timed(state, env, row);
    }
    lasts
}

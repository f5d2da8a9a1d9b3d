//! Begins the steps that let time pass on the spot.

use super::runner::Step;
use crate::base::{Name, Row, Span, Time};
use crate::content::{Line, Wait};
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::motion;
use crate::observe::Scope;
use crate::state::{Clip, Doing, Spot, State};

/// Clips, lines and questions are for the moment, so none is announced when time is skipped.
pub(super) fn begin(state: &mut State, env: &Env, row: Row, wait: &Wait, is_skipped: bool) -> Step {
    let (actor, clock) = (state.id(row), state.clock(row));
    let play = |state: &mut State, name: &Name, held: bool| {
        state.mind_mut(row).clip = Some(Clip { name: name.clone(), held });
        (!is_skipped).then(|| motion::played(state, env.content, row, name))
    };
    if let Wait::Play { clip, .. } | Wait::PlayUntil { clip, .. } = wait
        && let Some(transition) = motion::lead_in(state, env.content, row, clip)
    {
        // The step begins again once this has played.
        state.frame_mut(row).into_iter().for_each(|frame| frame.next -= 1);
        play(state, &transition.play, false).into_iter().for_each(|event| state.emit(event));
        return Step::Wait(Doing::Until(clock + transition.lasts));
    }
    let (doing, event) = match wait {
        Wait::Play { clip, lasts } => {
            let lasts_for = lasts.map_or(Time::ZERO, |lasts| draw(state, row, lasts));
            (Doing::Until(clock + lasts_for), play(state, clip, lasts.is_none()))
        }
        Wait::PlayUntil { clip, marker, limit } => (
            Doing::Marker { marker: marker.clone(), until: clock + *limit },
            play(state, clip, false),
        ),
        Wait::For(lasts) => (Doing::Until(clock + pause(state, row, *lasts)), None),
        Wait::Say(Line { text, id, to }, lasts) => {
            let to = to
                .as_ref()
                .and_then(|to| Scope::of_step(state, env, row).target(to))
                .and_then(Spot::object);
            let lasts = pause(state, row, *lasts);
            let event = EventKind::Say {
                actor,
                text: text.clone(),
                line: id.clone(),
                to,
                seconds: lasts.seconds(),
            };
            (Doing::Until(clock + lasts), Some(event))
        }
        Wait::Look(target, lasts) => {
            let look = match target
                .as_ref()
                .map(|target| Scope::of_step(state, env, row).target(target))
            {
                Some(None) => return Step::Failed(Reason::Vanished),
                look => look.flatten(),
            };
            state.frame_mut(row).into_iter().for_each(|frame| frame.look = look);
            state.actors.reflex_alarms[row] = Time::ZERO;
            (Doing::Until(clock + pause(state, row, *lasts)), None)
        }
        Wait::Answer { name, data, limit, default } => {
            drop_timed_clip(state, row);
            let scope = Scope::of_step(state, env, row);
            let default = default.as_ref().and_then(|default| default.value(&scope));
            let event = EventKind::Await { actor, name: name.clone(), data: scope.data(data) };
            (Doing::Answer { name: name.clone(), until: clock + *limit, default }, Some(event))
        }
    };
    if let Some(event) = event.filter(|_| !is_skipped) {
        state.emit(event);
    }
    Step::Wait(doing)
}

pub(super) fn draw(state: &mut State, row: Row, span: Span) -> Time {
    match state.goal_mut(row) {
        Some(goal) if span.least < span.most => span.draw(&mut goal.next_random()),
        _ => span.least,
    }
}

fn pause(state: &mut State, row: Row, span: Span) -> Time {
    let lasts = draw(state, row, span);
    if lasts > Time::ZERO {
        drop_timed_clip(state, row);
    }
    lasts
}

/// A clip that has had its time stays until the next step that takes any, so no idle pose flashes between.
pub(super) fn drop_timed_clip(state: &mut State, row: Row) {
    state.mind_mut(row).clip.take_if(|clip| !clip.held);
}

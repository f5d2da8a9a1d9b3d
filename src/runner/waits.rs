//! Begins the steps in which an actor waits without moving.

use super::op_analysis::ops_of;
use super::step_support::{self, Attempt, StepResult, Tempo, duration};
use super::{clips, resume_step, talk};
use crate::base::{Name, Row, Time};
use crate::content::{Content, Duration, Filled, Line, Op, Wait};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{AnswerOption, EventKind, Reason};
use crate::motion;
use crate::state::{CurrentStep, ResolvedTarget, State, ThreadId};

/// If its steps take no time, no Events are sent for clips, lines and questions: nobody would see them.
pub(super) fn begin(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    wait: &Wait,
    tempo: Tempo,
) -> Attempt {
    let (start, is_instant) = (state.step_time(thread), tempo.is_instant());
    if let Wait::Play { clip, .. } | Wait::PlayUntil { clip, .. } = wait
        && let Some(transition) = clips::lead_in(state, env, thread, clip)
    {
        // The step begins again once this has played.
        step_support::rewind(state, thread);
        clips::play(state, env, thread, &transition.play, false, is_instant);
        return Ok(StepResult::Wait(CurrentStep::Until(start + transition.lasts)));
    }
    let doing = match wait {
        Wait::Play { clip, lasts } => {
            let time = lasts.as_ref().map(|it| duration(state, env, thread, it)).transpose()?;
            clips::play(state, env, thread, clip, lasts.is_none(), is_instant);
            CurrentStep::Until(start + time.unwrap_or(Time::ZERO))
        }
        Wait::PlayUntil { clip, marker, limit } => {
            let until = start + limit.get(&Scope::of_step(state, env, thread))?;
            clips::play(state, env, thread, clip, false, is_instant);
            CurrentStep::Marker { marker: marker.clone(), until, began: start }
        }
        Wait::StopClip => {
            clips::stop(state, thread);
            return Ok(StepResult::Done);
        }
        Wait::For(lasts) => CurrentStep::Until(start + pause(state, env, thread, lasts)?),
        Wait::Say(line, lasts) => {
            let filled = line.text.fill(&Scope::of_step(state, env, thread));
            let lasts = match lasts {
                Some(lasts) => duration(state, env, thread, lasts)?,
                None => filled.reading_time(),
            };
            if lasts > Time::ZERO {
                clips::end_timed(state, env, thread);
            }
            step_support::warn_of_gap(state, env, thread, &filled);
            if !is_instant {
                state.emit(said(
                    Scope::of_step(state, env, thread),
                    thread.row,
                    line,
                    filled,
                    lasts,
                ));
            }
            CurrentStep::Until(start + lasts)
        }
        Wait::Speak(speech, to) => {
            talk::speak(state, env, thread, (*speech, to), tempo).ok_or(StepResult::Done)?
        }
        Wait::Gossip(to, about) => talk::gossip(state, env, thread, (to, *about), tempo)?,
        Wait::Look(target, lasts) => {
            let scope = Scope::of_step(state, env, thread);
            let look =
                target.as_ref().map(|it| scope.target(it).ok_or(Reason::Vanished)).transpose()?;
            let lasts = pause(state, env, thread, lasts)?;
            state.set_look(thread, look);
            CurrentStep::Until(start + lasts)
        }
        Wait::Answer { name, limit, default, options, .. } => {
            let scope = Scope::of_step(state, env, thread);
            let until = start + limit.get(&scope)?;
            let default = default.as_ref().and_then(|default| default.value(&scope));
            let allowed = options.iter().zip(0..).filter(|(option, _)| scope.allows(&option.when));
            let offered = allowed.filter_map(|(it, index)| Some((index, it.value.value(&scope)?)));
            let offered: thin_vec::ThinVec<_> = offered.collect();
            if offered.is_empty() && !options.is_empty() {
                resume_step::answer(state, thread, default);
                return Ok(StepResult::Done);
            }
            let doing = CurrentStep::Answer { name: name.clone(), until, default, offered };
            let question = question(scope, thread.row, wait, &doing).filter(|_| !is_instant);
            clips::end_timed(state, env, thread);
            question.into_iter().for_each(|event| state.emit(event));
            doing
        }
    };
    Ok(StepResult::Wait(doing))
}

fn said(scope: Scope, row: Row, line: &Line, filled: Filled, lasts: Time) -> EventKind {
    EventKind::Say {
        actor: scope.state.id(row),
        text: filled.text,
        line: line.id.clone(),
        to: line.to.as_ref().and_then(|to| scope.target(to)).and_then(ResolvedTarget::object),
        seconds: lasts.seconds(),
        values: filled.values,
    }
}

/// The Event for a question that is under way.
fn question(scope: Scope, row: Row, wait: &Wait, doing: &CurrentStep) -> Option<EventKind> {
    let (Wait::Answer { name, data, options, .. }, CurrentStep::Answer { offered, .. }) =
        (wait, doing)
    else {
        return None;
    };
    let options = offered.iter().filter_map(|(index, value)| {
        let option = options.get(*index as usize)?;
        let filled = option.text.as_ref().map(|text| text.fill(&scope));
        let (text, values) = filled.map(|it| (it.text, it.values)).unzip();
        Some(AnswerOption {
            value: value.clone(),
            text,
            line: option.line.clone(),
            values: values.unwrap_or_default(),
        })
    });
    let (actor, data) = (scope.state.id(row), scope.data(data));
    Some(EventKind::Await { actor, name: name.clone(), data, options: options.collect() })
}

/// The waiting step that the thread has begun last, and its progress.
fn under_way<'a>(
    state: &'a State,
    content: &'a Content,
    thread: ThreadId,
) -> Option<(&'a Wait, &'a CurrentStep)> {
    let (goal, frame) = state.goal(thread).zip(state.frame(thread))?;
    // A step that is evaluated again must not depend on which step ran last.
    state.scratch.random_calls.store(0, std::sync::atomic::Ordering::Relaxed);
    match ops_of(content, frame).get((frame.next as usize).checked_sub(1)?)? {
        Op::Wait(wait) if goal.suspension.is_none() => Some((wait, &goal.doing)),
        _ => None,
    }
}

/// The Event of the thread's pending `await`.
pub(crate) fn pending_question(state: &State, env: &Env, thread: ThreadId) -> Option<EventKind> {
    let (wait, doing) = under_way(state, env.content, thread)?;
    question(Scope::of_step(state, env, thread), thread.row, wait, doing)
}

/// Sends that Event again.
pub(super) fn ask_again(state: &mut State, env: &Env, thread: ThreadId) -> Option<()> {
    state.emit(pending_question(state, env, thread)?);
    Some(())
}

/// After a skip, sends the Events for the clips and questions that are under way, and `with_lines` for the lines.
pub(crate) fn announce_again(state: &mut State, env: &Env, row: Row, with_lines: bool) {
    let (body, walking) = (state.body_thread(row), state.actors.bodies[row].clips.as_ref());
    let walking: Option<Name> = walking.and_then(|clips| clips.walking.clone());
    for thread in
        state.threads_of(row).into_iter().filter(|it| *it == body || it.lane.layer().is_some())
    {
        let clip = state.thread(thread).clip.as_ref().map(|clip| clip.name.clone());
        if let Some(clip) = clip.or(walking.clone().filter(|_| thread == body)) {
            state.emit(motion::played(state, env.content, thread, &clip));
        }
        if let Some((Wait::Say(line, _), CurrentStep::Until(until))) =
            under_way(state, env.content, thread)
            && with_lines
        {
            let scope = Scope::of_step(state, env, thread);
            state.emit(said(
                scope,
                row,
                line,
                line.text.fill(&scope),
                *until - state.step_time(thread),
            ));
        }
        ask_again(state, env, thread);
    }
}

fn pause(state: &mut State, env: &Env, thread: ThreadId, lasts: &Duration) -> Attempt<Time> {
    let lasts = duration(state, env, thread, lasts)?;
    if lasts > Time::ZERO {
        clips::end_timed(state, env, thread);
    }
    Ok(lasts)
}

//! Controlling cut-scenes as they run: by Command, by their Conditions and by their time limits.

use super::arguments::look_up;
use super::cutscenes::{cast, play};
use crate::base::Time;
use crate::content::Content;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{Command, CommandKind, CutsceneOutcome, Error, PerformanceId, Which};
use crate::runner::{self, Skip};
use crate::state::{PauseReason, State};

const POLL_INTERVAL: Time = Time::millis(250);

/// Carries out a Command. Steps can send Commands while a cut-scene is being skipped.
pub(super) type Apply = fn(&mut State, &Env, Command);

#[derive(Clone, Copy)]
pub(super) enum Control {
    Skip(Apply),
    Abort,
    Pause(bool),
}

pub(super) fn control(
    state: &mut State,
    env: &Env,
    which: &Which,
    control: Control,
) -> Result<(), Error> {
    for id in running(state, env, which)? {
        match control {
            Control::Skip(apply) => skip(state, env, id, apply),
            Control::Abort => {
                runner::end_performance(state, env.content, id, CutsceneOutcome::Aborted)
            }
            Control::Pause(held) => {
                let now = state.now;
                let Some(performance) = state.performances.get_mut(&id) else { continue };
                performance.clock.hold(PauseReason::Cutscene, held, now);
                for member in performance.members.clone().into_iter().flatten() {
                    state.set_paused(member, PauseReason::Cutscene, held);
                }
            }
        }
    }
    Ok(())
}

fn running(state: &State, env: &Env, which: &Which) -> Result<Vec<PerformanceId>, Error> {
    let (ids, what): (Vec<_>, _) = match which {
        Which::Performance(id) => (
            state.performances.get(id).map(|_| *id).into_iter().collect(),
            format!("performance {id}"),
        ),
        Which::Name(name) => {
            let script = look_up("cut-scene", name, &env.content.names.cutscenes)?;
            (state.performances_of(script).collect(), format!("the cut-scene `{name}`"))
        }
    };
    if ids.is_empty() { Err(Error::not_now(format!("{what} is not running"))) } else { Ok(ids) }
}

/// Each simulated tick polls the cut-scenes as a real tick does, so other cut-scenes start at the
/// same time as without the skip.
pub(super) fn skip(state: &mut State, env: &Env, id: PerformanceId, apply: Apply) {
    let Some(mut skip) = Skip::begin(state, env, id) else { return };
    state.scratch.is_skipping = true;
    let mut for_later = std::mem::take(&mut state.deferred);
    let mut since_poll = state.now - state.cutscenes_polled;
    since_poll += skip.catch_up(state);
    loop {
        if since_poll >= POLL_INTERVAL {
            since_poll = start_by_condition(state, env);
            skip.hurry_overdue(state, env.content);
        }
        let Some(idle_time) = skip.tick(state, env) else { break };
        let to_next_poll =
            if state.deferred.is_empty() { POLL_INTERVAL - since_poll } else { Time::INSTANT };
        let time = idle_time.min(to_next_poll.rounded_up_to(state.dt));
        skip.pass(state, time);
        since_poll += time;
        for command in std::mem::take(&mut state.deferred) {
            // Commands that stop or skip time must wait until this skip is over.
            match command.kind {
                CommandKind::SkipCutscene { .. }
                | CommandKind::AbortCutscene { .. }
                | CommandKind::PauseCutscene { .. }
                | CommandKind::ResumeCutscene { .. }
                | CommandKind::StreamOut { .. }
                | CommandKind::StreamOutWithin { .. }
                | CommandKind::Pause { .. }
                | CommandKind::Resume { .. } => for_later.push(command),
                _ => apply(state, env, command),
            }
        }
    }
    skip.end(state, env);
    state.scratch.is_skipping = false;
    state.cutscenes_polled = state.now - since_poll;
    for_later.append(&mut state.deferred);
    state.deferred = for_later;
}

pub(super) fn poll(state: &mut State, env: &Env, apply: Apply) {
    if state.now >= state.cutscenes_polled + POLL_INTERVAL {
        state.cutscenes_polled = state.now - start_by_condition(state, env);
        overdue(state, env.content).into_iter().for_each(|id| skip(state, env, id, apply));
    }
}

fn overdue(state: &State, content: &Content) -> Vec<PerformanceId> {
    let overdue = state.performances.iter().filter(|(_, it)| it.is_overdue(content, state.now));
    overdue.map(|(id, _)| *id).collect()
}

/// Returns how much earlier than usual the next poll has to be, so that nobody crosses a trigger unseen.
fn start_by_condition(state: &mut State, env: &Env) -> Time {
    let regular = POLL_INTERVAL.seconds_f32();
    let mut seconds = regular;
    for id in env.content.cutscenes.ids() {
        let script = &env.content.cutscenes[id];
        let has_triggered = state.spent_cutscenes.contains(&id);
        if script.when.is_none() || (has_triggered && script.once) {
            continue;
        }
        let Ok(cast) = cast(state, env, script, &[]) else { continue };
        let scope = Scope::of_world(state, env, &cast);
        if !scope.allows(&script.when) {
            seconds = scope.seconds_to_look(&script.triggers, seconds);
            state.spent_cutscenes.retain(|spent| *spent != id);
        } else if !has_triggered && play(state, env, &script.name, &[], false, None, None).is_ok() {
            // Only on success: if its cast is in another cut-scene, a later poll tries again.
            state.spent_cutscenes.push(id);
        }
    }
    let is_sooner = seconds < regular;
    if is_sooner {
        POLL_INTERVAL - (Time::from_seconds(seconds) - state.dt).max(Time::INSTANT)
    } else {
        Time::ZERO
    }
}

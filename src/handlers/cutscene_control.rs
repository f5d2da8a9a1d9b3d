//! Controlling cut-scenes as they run: by Command, by their Conditions and by their time limits. Skips are run from
//! here too, since they poll those Conditions and can skip a cut-scene in turn.

use super::arguments::look_up;
use super::cutscenes::{cast, play};
use crate::base::Time;
use crate::content::Content;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{Command, CommandKind, CutsceneOutcome, Error, PerformanceId, Which};
use crate::runner;
use crate::scheduler::Skip;
use crate::state::{PauseReason, State};

const POLL_INTERVAL: Time = Time::millis(250);
const SKIPPED_POLL_INTERVAL: Time = Time::millis(2000);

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

pub(super) fn skip(state: &mut State, env: &Env, id: PerformanceId, apply: Apply) {
    let Some((skip, passed)) = Skip::of_cutscene(state, env, id) else { return };
    let mut run = SkipRun::new(state, skip);
    run.since_poll += passed;
    while run.step(state, env, apply) {}
    run.end(state, env);
}

/// A skip that is under way. As a tick does, each of its steps carries out the Commands that steps have sent, and
/// polls the cut-scenes.
pub(crate) struct SkipRun {
    skip: Skip,
    since_poll: Time,
    /// The Commands that have to wait until it is over.
    for_later: Vec<Command>,
}

impl SkipRun {
    pub(super) fn new(state: &mut State, skip: Skip) -> Self {
        // Those of the last tick are for the world, which stands still in a cut-scene's skip.
        let for_later = if state.scratch.is_skipping {
            std::mem::take(&mut state.deferred)
        } else {
            Vec::new()
        };
        Self { skip, since_poll: state.now - state.cutscenes_polled, for_later }
    }

    /// Returns whether there is more to do.
    pub(super) fn step(&mut self, state: &mut State, env: &Env, apply: Apply) -> bool {
        let is_of_cutscene = state.scratch.is_skipping;
        let has_conditions = env.content.cutscenes.iter().any(|script| script.when.is_some());
        let interval = match is_of_cutscene {
            true => POLL_INTERVAL,
            false if has_conditions || !state.performances.is_empty() => SKIPPED_POLL_INTERVAL,
            false => Time::NEVER,
        };
        if self.since_poll >= interval {
            self.since_poll = start_by_condition(state, env);
            self.skip.hurry_overdue(state, env);
            if !is_of_cutscene {
                overdue(state, env.content).into_iter().for_each(|id| skip(state, env, id, apply));
            }
        }
        let Some(idle_time) = self.skip.step(state, env) else { return false };
        let to_next_poll =
            if state.deferred.is_empty() { interval - self.since_poll } else { Time::INSTANT };
        self.since_poll += self.skip.pass(state, env, idle_time.min(to_next_poll));
        for command in std::mem::take(&mut state.deferred) {
            if must_wait(&command, is_of_cutscene) {
                self.for_later.push(command);
            } else {
                apply(state, env, command);
            }
        }
        if !is_of_cutscene {
            runner::end_parted_acts(state, env.content);
        }
        true
    }

    pub(super) fn end(mut self, state: &mut State, env: &Env) {
        self.skip.end(state, env);
        state.cutscenes_polled = state.now - self.since_poll;
        self.for_later.append(&mut state.deferred);
        state.deferred = self.for_later;
    }
}

/// A skip cannot begin inside one of its own sort, and a cut-scene's cannot lose its cast or its clock.
fn must_wait(command: &Command, is_of_cutscene: bool) -> bool {
    use CommandKind as K;
    match command.kind {
        K::SkipTime { .. } => true,
        K::SkipCutscene { .. }
        | K::AbortCutscene { .. }
        | K::PauseCutscene { .. }
        | K::ResumeCutscene { .. }
        | K::StreamOut { .. }
        | K::StreamOutWithin { .. }
        | K::Pause { .. }
        | K::Resume { .. } => is_of_cutscene,
        _ => command.is_outside_story(),
    }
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

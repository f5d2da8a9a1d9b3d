//! Who takes part in a skipped cut-scene: its cast, and the casts of the cut-scenes that it triggers. Their own
//! clocks move on while the Stage's stands still.

use crate::base::{ObjectId, Row, Time};
use crate::game::Env;
use crate::message::{CutsceneOutcome, PerformanceId};
use crate::runner;
use crate::state::{CurrentStep, Intent, PauseReason, Skipping, State};

pub(super) struct Cast {
    pub(super) skipped: PerformanceId,
    /// The skipped performance, and those that it triggered.
    scenes: Vec<PerformanceId>,
    /// The members of all `scenes`, in row order, as in a normal tick.
    members: Vec<(Row, ObjectId, PerformanceId)>,
    /// The newest performance seen so far. Newer ones have yet to be added to `scenes`.
    latest: u64,
    paused_by_game: Vec<ObjectId>,
}

impl Cast {
    pub(super) fn new(state: &State, skipped: PerformanceId) -> Self {
        let (scenes, members, paused_by_game) = Default::default();
        Self { skipped, scenes, members, latest: state.performances_begun, paused_by_game }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        self.members.iter().map(|(row, ..)| *row)
    }

    pub(super) fn add(&mut self, state: &mut State, scene: PerformanceId) {
        let Some(performance) = state.performances.get_mut(&scene) else { return };
        performance.skipping =
            Some(if scene == self.skipped { Skipping::Itself } else { Skipping::Alongside });
        self.scenes.push(scene);
        for row in performance.members.clone().into_iter().flatten() {
            self.paused_by_game.extend(unpause(state, row).then_some(state.id(row)));
            self.members.retain(|(known, ..)| *known != row);
            self.members.push((row, state.id(row), scene));
            state.gain_time(row, Time::ZERO);
            // It must stop waiting for the game.
            if state.mind(row).goals().any(|it| matches!(it.doing, CurrentStep::Marker { .. })) {
                state.prompt(row);
            }
        }
        self.members.sort_by_key(|(row, ..)| *row);
    }

    /// Adds the cut-scenes that have begun since the last call.
    pub(super) fn add_new_scenes(&mut self, state: &mut State) {
        while self.latest < state.performances_begun {
            self.latest += 1;
            self.add(state, PerformanceId(self.latest));
        }
    }

    /// Drops the members whose track is over, and gives the first of the rest that is awake.
    pub(super) fn next_awake(&mut self, state: &mut State) -> Option<Row> {
        self.members.retain(|(row, actor, scene)| {
            let role = || state.mind(*row).role.or_else(|| state.goal(*row)?.plan.role);
            state.row(*actor).is_some() && role().is_some_and(|role| role.performance == *scene)
        });
        state.actors.next_awake_among(self.rows())
    }

    /// Ends one triggered cut-scene that has finished. Returns whether there was one.
    pub(super) fn close_finished(&mut self, state: &mut State, env: &Env) -> bool {
        self.scenes.retain(|scene| state.performances.contains_key(scene));
        let mut others = self.scenes.iter().filter(|scene| **scene != self.skipped);
        let finished =
            others.find(|it| runner::is_at_final_meeting(state, env.content, **it)).copied();
        finished
            .inspect(|scene| self.end_scene(state, env, *scene, CutsceneOutcome::Skipped))
            .is_some()
    }

    /// The tracks end now, so that an order that comes next in this tick finds its actor free.
    pub(super) fn end_scene(
        &mut self,
        state: &mut State,
        env: &Env,
        scene: PerformanceId,
        outcome: CutsceneOutcome,
    ) {
        runner::end_performance(state, env.content, scene, outcome);
        for (row, actor, _) in self.members.extract_if(.., |it| it.2 == scene) {
            if outcome == CutsceneOutcome::Skipped && state.row(actor).is_some() {
                runner::run(state, env, row.into());
            }
        }
    }

    /// Makes the remaining steps of the chosen cut-scenes take no time.
    pub(super) fn hurry(
        &self,
        state: &mut State,
        is_chosen: impl Fn(&State, PerformanceId) -> bool,
    ) {
        for (row, _, scene) in &self.members {
            if state.performances.contains_key(scene) && is_chosen(state, *scene) {
                state
                    .performances
                    .get_mut(scene)
                    .into_iter()
                    .for_each(|it| it.skipping = Some(Skipping::Instantly));
                state.prompt(*row);
            }
        }
    }

    /// Whether a track of the skipped cut-scene is waiting for time to pass.
    pub(super) fn needs_time(&self, state: &State) -> bool {
        let waits = |row| is_moving(state, row) || runner::next_alarm(state, row) != Time::NEVER;
        state.performances.contains_key(&self.skipped)
            && self.members.iter().any(|(row, _, scene)| *scene == self.skipped && waits(*row))
    }

    /// How long it is until a member thinks, or is steered.
    pub(super) fn idle_time(&self, state: &State) -> Time {
        let of_member =
            |row: Row| match is_moving(state, row) && !state.actors.bodies[row].moved_by_game {
                true => Time::INSTANT,
                false => state.actors.alarms[row] - state.now,
            };
        self.rows().map(of_member).fold(Time::NEVER, Time::min)
    }

    pub(super) fn pass(&self, state: &mut State, time: Time) {
        self.rows().for_each(|row| state.gain_time(row, time));
        for scene in &self.scenes {
            state.performances.get_mut(scene).into_iter().for_each(|it| it.clock.gain(time));
        }
    }

    /// Returns the members, and the cut-scenes that are still running, to normal ticks.
    pub(super) fn release(self, state: &mut State) {
        for scene in &self.scenes {
            state.performances.get_mut(scene).into_iter().for_each(|it| it.skipping = None);
        }
        for actor in self.paused_by_game {
            state
                .row(actor)
                .into_iter()
                .for_each(|row| state.set_paused(row, PauseReason::Game, true));
        }
    }
}

fn is_moving(state: &State, row: Row) -> bool {
    !matches!(*state.actors.bodies[row].intent, Intent::Stand)
}

/// Unpauses the actor, and returns whether the game had paused it. An actor who is not paused is
/// left alone, so that its movement is not disturbed.
fn unpause(state: &mut State, row: Row) -> bool {
    if !state.is_paused(row) {
        return false;
    }
    state.set_paused(row, PauseReason::Cutscene, false);
    let is_paused_by_game = state.is_paused(row);
    state.set_paused(row, PauseReason::Game, false);
    is_paused_by_game
}

//! Skipping a cut-scene.
//!
//! The rest of the cut-scene is simulated within one tick. The cast's own clocks advance while the
//! Stage's clock stands still, so tracks interleave and actors catch up with each other exactly as
//! if it were watched. Cut-scenes that it triggers are simulated too until it ends, and then
//! continue normally. Ticks in which nothing happens are jumped over.

use super::fast_forward::FastForward;
use super::run_goal::{advance, run};
use super::triggered_cutscenes::TriggeredCutscenes;
use super::{cutscene_end, goal_conditions, meetings, resume_step, start_goal, waits};
use crate::base::geometry::Pose;
use crate::base::{ObjectId, Row, Time};
use crate::content::Content;
use crate::game::Env;
use crate::message::{CutsceneOutcome, EventKind, PerformanceId};
use crate::state::{Intent, PauseReason, State};
use crate::{motion, sense};

/// The budget, in simulated ticks times cast members. After it, the remaining steps run instantly.
const MAX_ACTOR_TICKS: usize = 200_000;
/// Shorter ticks than this would only use up the budget.
const SHORTEST_TICK: Time = Time::millis(4);

pub(crate) struct Skip {
    id: PerformanceId,
    /// The skipped performance, and those that it triggered.
    scenes: Vec<PerformanceId>,
    /// The members of all `scenes`, in row order, as in a normal tick.
    cast: Vec<Member>,
    /// For each actor who has been in `cast`: its pose before the skip, and whether the game had
    /// paused it.
    before: Vec<(ObjectId, Pose, bool)>,
    /// The newest performance seen so far. Newer ones have yet to be added to `scenes`.
    latest: u64,
    ticks_left: usize,
    hearings_left: usize,
    /// Whether the bodies have already moved in the current simulated tick.
    has_moved: bool,
    first_event: usize,
    stage_dt: Time,
}

struct Member {
    row: Row,
    actor: ObjectId,
    scene: PerformanceId,
    fast_forward: FastForward,
    /// Whether its current step began during the skip.
    has_progressed: bool,
}

impl Skip {
    pub(crate) fn begin(state: &mut State, env: &Env, id: PerformanceId) -> Option<Self> {
        let triggered = TriggeredCutscenes::of(state, env, state.performances.get(&id)?);
        let mut running_triggered: Vec<_> = (triggered.cutscenes.iter())
            .flat_map(|script| state.performances_of(*script))
            .filter(|other| *other > id && !state.performances[other].clock.is_paused())
            .collect();
        running_triggered.sort_unstable();
        let mut skip = Self {
            id,
            scenes: Vec::new(),
            cast: Vec::new(),
            before: Vec::new(),
            latest: state.performances_begun,
            ticks_left: MAX_ACTOR_TICKS,
            hearings_left: sense::tick_budget(state),
            has_moved: false,
            first_event: state.events.len(),
            stage_dt: state.dt,
        };
        let dt = state.dt;
        state.dt =
            if dt == Time::ZERO { Time::from_tick(1.0 / 60.0) } else { dt.max(SHORTEST_TICK) };
        skip.take(state, id, &FastForward::of_skipped(triggered.changes));
        running_triggered
            .into_iter()
            .for_each(|id| skip.take(state, id, &FastForward::of_triggered()));
        Some(skip)
    }

    fn take(&mut self, state: &mut State, scene: PerformanceId, fast_forward: &FastForward) {
        let Some(performance) = state.performances.get_mut(&scene) else { return };
        performance.skipping = true;
        self.scenes.push(scene);
        for row in performance.members.clone().into_iter().flatten() {
            let actor = state.id(row);
            if self.before.iter().all(|(known, ..)| *known != actor) {
                self.before.push((actor, state.pose(row), unpause(state, row)));
            }
            self.cast.retain(|member| member.row != row);
            let fast_forward = fast_forward.clone();
            self.cast.push(Member { row, actor, scene, fast_forward, has_progressed: false });
        }
        self.cast.sort_by_key(|member| member.row);
    }

    /// Simulates one tick, including cut-scenes that have begun since the last. Returns the time
    /// until a cast member next does something, or `None` if the simulation is over.
    pub(crate) fn tick(&mut self, state: &mut State, env: &Env) -> Option<Time> {
        while self.latest < state.performances_begun {
            self.latest += 1;
            self.take(state, PerformanceId(self.latest), &FastForward::of_triggered());
        }
        self.settle(state, env);
        self.time_to_next_change(state, |member| member.scene == self.id)?;
        let rows = self.cast.iter().map(|member| member.row);
        let simulated: Vec<_> =
            rows.filter(|row| !state.actors.bodies[*row].moved_by_game).collect();
        motion::move_unseen(state, env, &simulated);
        self.has_moved = true;
        self.settle(state, env);
        self.time_to_next_change(state, |member| member.scene == self.id)?;
        self.ticks_left = self.ticks_left.checked_sub(self.cast.len())?;
        let sensing = self
            .cast
            .iter()
            .filter(|it| sense::unpushed_for(state, env.content, it.row).is_finite());
        let polls = sensing.map(|it| state.mind(it.row).poll_at - state.clock(it.row));
        let idle_time = polls.fold(self.time_to_next_change(state, |_| true)?, Time::min);
        Some(idle_time.rounded_up_to(state.dt))
    }

    /// If the Stage's tick has a `dt` of 0, the clocks are still at the previous tick, in which the
    /// bodies have already moved. Advances them by one tick in that case. Returns the time added.
    pub(crate) fn catch_up(&mut self, state: &mut State) -> Time {
        if state.scratch.is_time_passing {
            return Time::ZERO;
        }
        self.pass(state, state.dt);
        self.cast.iter().for_each(|member| state.skip_body_tick(member.row));
        state.dt
    }

    pub(crate) fn pass(&mut self, state: &mut State, time: Time) {
        self.cast.iter().for_each(|member| state.skip_time(member.actor, time));
        for scene in &self.scenes {
            state.performances.get_mut(scene).into_iter().for_each(|it| it.clock.gain(time));
        }
        self.has_moved = false;
    }

    /// Makes the remaining steps instant in each triggered cut-scene that has reached its `limit`.
    pub(crate) fn hurry_overdue(&mut self, state: &State, content: &Content) {
        for member in self.cast.iter_mut().filter(|member| member.scene != self.id) {
            if state
                .performances
                .get(&member.scene)
                .is_some_and(|it| it.is_overdue(content, state.now))
            {
                member.fast_forward.make_instant();
            }
        }
    }

    pub(crate) fn end(mut self, state: &mut State, env: &Env) {
        let id = self.id;
        self.cast
            .iter_mut()
            .filter(|it| it.scene == id)
            .for_each(|it| it.fast_forward.make_instant());
        self.settle(state, env);
        self.report_warps(state);
        let is_complete = meetings::is_at_final_meeting(state, env.content, id);
        let outcome = if is_complete { CutsceneOutcome::Skipped } else { CutsceneOutcome::Failed };
        cutscene_end::end_performance(state, env.content, id, outcome);
        // The tracks end now, so that an order that comes next in this tick finds its actor free.
        for member in self.cast.extract_if(.., |it| it.scene == id).filter(|_| is_complete) {
            run(state, env, member.row);
        }
        // The Stage's tick will move the bodies once more, so advance the clocks to match.
        if self.has_moved && state.scratch.is_time_passing {
            self.pass(state, state.dt);
        }
        state.dt = self.stage_dt;
        self.return_to_stage(state, env);
    }

    /// Takes every track as far as it can go without time passing.
    fn settle(&mut self, state: &mut State, env: &Env) {
        loop {
            self.cast.retain(|member| member.is_playing(state));
            let has_changed = self.cast.iter_mut().any(|member| member.take_turn(state, env))
                || self.close_finished(state, env)
                || sense::deliver(state, env, &mut self.hearings_left);
            if !has_changed {
                break;
            }
        }
    }

    /// Ends one triggered cut-scene that has finished. Returns whether there was one.
    fn close_finished(&mut self, state: &mut State, env: &Env) -> bool {
        self.scenes.retain(|scene| state.performances.contains_key(scene));
        let mut others = self.scenes.iter().filter(|scene| **scene != self.id);
        let finished = others.find(|it| meetings::is_at_final_meeting(state, env.content, **it));
        let Some(&scene) = finished else { return false };
        cutscene_end::end_performance(state, env.content, scene, CutsceneOutcome::Skipped);
        true
    }

    /// `None` if none of the members that `counts` accepts is waiting for time to pass.
    fn time_to_next_change(&self, state: &State, counts: impl Fn(&Member) -> bool) -> Option<Time> {
        state.performances.get(&self.id)?;
        let times =
            self.cast.iter().filter(|it| counts(it)).filter_map(|it| it.time_to_next_change(state));
        Some(times.min()?.rounded_up_to(state.dt))
    }

    /// Replaces the skip's `Warp` Events with one for each actor that moved, to its final position.
    fn report_warps(&self, state: &mut State) {
        let mut events = state.events.split_off(self.first_event);
        events.retain(|event| !matches!(event.kind, EventKind::Warp { reason: None, .. }));
        state.events.append(&mut events);
        for &(actor, was, _) in &self.before {
            let pose = state.row(actor).map_or(was, |row| state.pose(row));
            if (pose.at, pose.facing) != (was.at, was.facing) {
                state.emit(EventKind::Warp { actor, to: pose.at.into(), reason: None });
            }
        }
    }

    /// Returns the actors, and the cut-scenes that are still running, to normal ticks.
    fn return_to_stage(self, state: &mut State, env: &Env) {
        for scene in &self.scenes {
            state.performances.get_mut(scene).into_iter().for_each(|it| it.skipping = false);
        }
        for member in self.cast.iter().filter(|member| member.has_progressed) {
            waits::announce_again(state, env, member.row);
        }
        for (actor, _, is_paused_by_game) in self.before {
            let Some(row) = state.row(actor) else { continue };
            state.return_from_skip(row, is_paused_by_game);
        }
    }
}

impl Member {
    /// Whether its track is still queued or running.
    fn is_playing(&self, state: &State) -> bool {
        let role = || state.mind(self.row).role.or_else(|| state.goal(self.row)?.plan.role);
        state.row(self.actor).is_some() && role().is_some_and(|role| role.performance == self.scene)
    }

    /// Returns whether the actor made progress.
    fn take_turn(&mut self, state: &mut State, env: &Env) -> bool {
        let row = self.row;
        // Cast members cannot react, so mark the Shocks that it has heard as handled.
        state.mind_mut(row).age_shocks(|_| true);
        if state.clock(row) >= state.mind(row).poll_at {
            sense::look_around(state, env, row);
        }
        goal_conditions::watch(state, env, row, false);
        let progressed = if state.goal(row).is_none() {
            let plan = state.mind_mut(row).take_next();
            plan.map(|plan| start_goal::start(state, env, row, plan)).is_some()
        } else if state.mind(row).at_once {
            advance(state, env, row, Some(&mut FastForward::default()))
        } else {
            advance(state, env, row, Some(&mut self.fast_forward))
        };
        self.has_progressed |= progressed;
        progressed
    }

    fn time_to_next_change(&self, state: &State) -> Option<Time> {
        let body = &state.actors.bodies[self.row];
        if !body.moved_by_game && !matches!(body.intent, Intent::Stand) {
            return Some(Time::INSTANT);
        }
        let alarm =
            resume_step::next_alarm(state.goal(self.row)?).min(self.fast_forward.arrives_at());
        (alarm != Time::NEVER).then(|| (alarm - state.clock(self.row)).max(Time::INSTANT))
    }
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

//! Letting time pass unseen, within one tick: for everyone, or for the cast of a cut-scene.
//!
//! A skip is a run of steps. Each is an ordinary tick without reflexes, and the clock jumps from one alarm to the next.
//! In a cut-scene the bodies are steered as usual, so that they end exactly where they would have. For everyone, they
//! travel along their paths in long hops.

use std::collections::BTreeMap;

use super::alarms::wake_disturbed;
use super::budget::Budget;
use super::cast::Cast;
use super::moods::{MOOD_PERIOD, is_anyone_near_mood, update_moods};
use super::think::{settle, settle_among};
use crate::base::geometry::Pose;
use crate::base::{ObjectId, Row, Time};
use crate::game::Env;
use crate::message::{CutsceneOutcome, EventKind, PerformanceId};
use crate::state::State;
use crate::{motion, runner};

/// A cut-scene's budget, in steps times cast members. After it, what remains takes no time.
const MAX_ACTOR_TICKS: usize = 200_000;
/// Shorter ticks than this would only use up that budget.
const SHORTEST_TICK: Time = Time::millis(4);
/// For everyone, alarms are rounded up to this, so that a crowd shares its steps. Durations still add up exactly.
const GRAIN: Time = Time::millis(250);

pub(crate) struct Skip {
    who: Who,
    /// Where the game last saw each actor who takes part.
    before: BTreeMap<ObjectId, Pose>,
    stage_dt: Time,
}

enum Who {
    Everyone {
        from: Time,
        until: Time,
        command: Option<u64>,
        /// When the walkers are next brought up to date.
        catch_up_at: Time,
        moods_at: Time,
    },
    Cast {
        cast: Cast,
        ticks_left: usize,
        /// Whether the bodies have already moved in the current step.
        has_moved: bool,
    },
}

impl Skip {
    pub(crate) fn of_everyone(state: &mut State, time: Time, command: Option<u64>) -> Self {
        let who = Who::Everyone {
            from: state.now,
            until: state.now + time,
            command,
            catch_up_at: state.now,
            moods_at: state.now,
        };
        let before = actors(state).map(|row| (state.id(row), state.pose(row))).collect();
        let stage_dt = std::mem::replace(&mut state.dt, GRAIN);
        state.scratch.is_skipping_time = true;
        restart_everyone(state);
        Self { who, before, stage_dt }
    }

    /// Also returns the time that has already passed in it.
    pub(crate) fn of_cutscene(
        state: &mut State,
        env: &Env,
        id: PerformanceId,
    ) -> Option<(Self, Time)> {
        state.performances.get(&id)?;
        let (stage_dt, mut cast) = (state.dt, Cast::new(state, id));
        state.dt = if stage_dt == Time::ZERO {
            Time::from_tick(1.0 / 60.0)
        } else {
            stage_dt.max(SHORTEST_TICK)
        };
        state.scratch.is_skipping = true;
        for scene in [id].into_iter().chain(runner::possibly_triggered(state, env, id)) {
            cast.add(state, scene);
        }
        // In a tick of no length, the clocks are still at the previous tick, in which the bodies have already moved.
        let passed = if state.scratch.is_time_passing { Time::ZERO } else { state.dt };
        if passed > Time::ZERO {
            cast.pass(state, passed);
            cast.rows().for_each(|row| state.skip_body_tick(row));
        }
        let who = Who::Cast { cast, ticks_left: MAX_ACTOR_TICKS, has_moved: false };
        Some((Self { who, before: BTreeMap::new(), stage_dt }, passed))
    }

    /// Does all that is due now. Returns how long it is until more is due, or `None` if the skip is over.
    pub(crate) fn step(&mut self, state: &mut State, env: &Env) -> Option<Time> {
        let idle_time = match &mut self.who {
            Who::Everyone { until, catch_up_at, moods_at, .. } => {
                motion::close_due_doors(state, env.content);
                wake_disturbed(state);
                state.actors.wake_due(state.now);
                if state.now >= *moods_at {
                    update_moods(state, env, MOOD_PERIOD);
                    *moods_at = state.now + MOOD_PERIOD;
                }
                if state.now >= *catch_up_at {
                    motion::catch_up(state, env);
                    *catch_up_at = state.now + motion::LONGEST_HOP;
                }
                settle(state, env, &mut Budget::of_tick(state));
                (state.now < *until).then_some(())?;
                wake_disturbed(state);
                let mut next = state.actors.next_alarm();
                if next > *moods_at && is_anyone_near_mood(state, env.content) {
                    next = *moods_at;
                }
                // A walker may sleep until it arrives, but must not jump past what would wake it.
                if next > *catch_up_at && state.actors.bodies.iter().any(|it| it.walk().is_some()) {
                    next = *catch_up_at;
                }
                if state.falling.is_empty() { next - state.now } else { GRAIN }
            }
            Who::Cast { cast, ticks_left, has_moved } => {
                cast.add_new_scenes(state);
                for row in cast.rows() {
                    self.before.entry(state.id(row)).or_insert(state.pose(row));
                }
                settle_cast(state, env, cast);
                cast.needs_time(state).then_some(())?;
                let steered: Vec<_> =
                    cast.rows().filter(|row| !motion::travels(state, *row)).collect();
                motion::move_unseen(state, env, &steered);
                *has_moved = true;
                settle_cast(state, env, cast);
                cast.needs_time(state).then_some(())?;
                *ticks_left = ticks_left.checked_sub(cast.rows().count())?;
                cast.idle_time(state)
            }
        };
        Some(idle_time.max(Time::INSTANT))
    }

    /// Moves the clocks on by whole steps, at least this far. Returns how far.
    pub(crate) fn pass(&mut self, state: &mut State, env: &Env, time: Time) -> Time {
        let mut time = time.rounded_up_to(state.dt);
        match &mut self.who {
            Who::Everyone { until, .. } => {
                time = time.min(*until - state.now);
                (state.now, state.skipped) = (state.now + time, state.skipped + time);
                motion::fall_all(state, env);
            }
            Who::Cast { cast, has_moved, .. } => {
                cast.pass(state, time);
                *has_moved = false;
            }
        }
        time
    }

    /// Makes the remaining steps take no time, in each triggered cut-scene that has reached its `limit`.
    pub(crate) fn hurry_overdue(&self, state: &mut State, env: &Env) {
        if let Who::Cast { cast, .. } = &self.who {
            cast.hurry(state, |state, id| {
                id != cast.skipped && state.performances[&id].is_overdue(env.content, state.now)
            });
        }
    }

    pub(crate) fn end(self, state: &mut State, env: &Env) {
        match self.who {
            Who::Everyone { from, until, command, .. } => {
                let rows: Vec<_> = actors(state).filter(|row| !state.is_paused(*row)).collect();
                // Those who arrive now are woken, and go on in sight.
                let travellers = rows.iter().filter(|row| motion::travels(state, **row));
                travellers
                    .copied()
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|row| _ = motion::travel(state, env, row));
                let has_moved = |row: &&Row| {
                    self.before.get(&state.id(**row)).is_none_or(|it| it.at != state.pose(**row).at)
                };
                let moved: Vec<_> = rows.iter().filter(has_moved).copied().collect();
                motion::spread_out(state, env, moved.into_iter());
                let scratch = &mut state.scratch;
                (scratch.is_skipping_time, scratch.unseen) = Default::default();
                let mut lined: Vec<_> = state.lines.keys().copied().collect();
                lined.sort_unstable();
                lined.into_iter().for_each(|object| state.update_line(object));
                state.newcomers.clear();
                restart_everyone(state);
                report_warps(state, actors(state).map(|row| state.id(row)).collect(), &self.before);
                state.answer(command, EventKind::TimeSkipped { seconds: (until - from).seconds() });
                rows.into_iter().for_each(|row| runner::announce_again(state, env, row, false));
            }
            Who::Cast { mut cast, has_moved, .. } => {
                let id = cast.skipped;
                cast.hurry(state, |_, scene| scene == id);
                settle_cast(state, env, &mut cast);
                state.scratch.is_skipping = false;
                report_warps(state, self.before.keys().copied().collect(), &self.before);
                let is_complete = runner::is_at_final_meeting(state, env.content, id);
                let outcome =
                    if is_complete { CutsceneOutcome::Skipped } else { CutsceneOutcome::Failed };
                cast.end_scene(state, env, id, outcome);
                // The Stage's tick will move the bodies once more, so advance the clocks to match.
                if has_moved && state.scratch.is_time_passing {
                    cast.pass(state, state.dt);
                }
                let untold = std::mem::take(&mut state.scratch.untold);
                for row in
                    cast.rows().filter(|row| untold.contains(&state.id(*row))).collect::<Vec<_>>()
                {
                    runner::announce_again(state, env, row, true);
                }
                cast.release(state);
            }
        }
        state.dt = self.stage_dt;
    }
}

fn actors(state: &State) -> impl Iterator<Item = Row> {
    state.objects.ids().filter_map(|id| state.objects[id].row)
}

fn restart_everyone(state: &mut State) {
    for row in actors(state).filter(|row| !state.is_paused(*row)).collect::<Vec<_>>() {
        state.restart_body(row);
        state.prompt(row);
    }
}

/// Takes every track as far as it can go without time passing.
fn settle_cast(state: &mut State, env: &Env, cast: &mut Cast) {
    let mut budget = Budget::of_tick(state);
    loop {
        settle_among(state, env, &mut budget, &mut |state| cast.next_awake(state));
        if !cast.close_finished(state, env) {
            break;
        }
    }
}

/// Sends one `Warp` for each of these actors who is not where the game last saw it.
fn report_warps(state: &mut State, actors: Vec<ObjectId>, before: &BTreeMap<ObjectId, Pose>) {
    for actor in actors {
        let Some(row) = state.row(actor) else { continue };
        let (pose, is_games) = (state.pose(row), state.actors.bodies[row].moved_by_game);
        if before
            .get(&actor)
            .is_none_or(|was| was.at != pose.at || (is_games && was.facing != pose.facing))
        {
            state.emit(EventKind::Warp { actor, to: pose.at.into(), reason: None });
        }
    }
}

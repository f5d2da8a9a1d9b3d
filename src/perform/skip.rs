//! Skipping a cut-scene.
//!
//! The rest of it is played through within one tick, by running the cast's own clocks on while the
//! Stage's stands still. So tracks interleave, and one actor catches up with another, just as they
//! would have if watched. Ticks in which none of the cast moves are jumped over.

use super::haste::{self, Haste};
use super::runner::advance;
use super::{doing, goals, performances, watch};
use crate::base::{Row, Time};
use crate::game::Env;
use crate::message::{CutsceneOutcome, EventKind, PerformanceId};
use crate::motion;
use crate::state::{Hold, Intent, State};

/// The budget, in ticks of one actor. Whatever is left after it is done with no regard for time.
const ACTOR_TICKS: usize = 200_000;
/// Shorter ticks than this would only use up the budget.
const SHORTEST_TICK: Time = Time::millis(4);

struct Skip {
    id: PerformanceId,
    /// In the order in which a tick takes them, each with its track.
    cast: Vec<(Row, usize, Haste)>,
}

pub(crate) fn skip(state: &mut State, env: &Env, id: PerformanceId) {
    let Some(performance) = state.performances.get_mut(&id) else { return };
    performance.skipping = true;
    let members = performance.members.iter().enumerate();
    let mut cast: Vec<_> =
        members.filter_map(|(track, row)| Some(((*row)?, track, Haste::of_track()))).collect();
    cast.sort_by_key(|(row, ..)| *row);
    let mut skip = Skip { id, cast };

    let mut before = Vec::new();
    for row in skip.rows() {
        let (pose, is_paused_by_game) = (state.pose(row), unpause(state, row));
        before.push((state.id(row), pose, is_paused_by_game));
    }
    let (first_event, dt) = (state.events.len(), state.dt);
    state.dt = if dt == Time::ZERO { Time::from_tick(1.0 / 60.0) } else { dt.max(SHORTEST_TICK) };
    skip.play_through(state, env);
    state.dt = dt;

    // The game hears of one Warp for each actor, to its last mark.
    let mut events = state.events.split_off(first_event);
    events.retain(|event| !matches!(event.kind, EventKind::Warp { reason: None, .. }));
    state.events.append(&mut events);
    for (actor, was, is_paused_by_game) in before {
        let Some(row) = state.row(actor) else { continue };
        state.hold(row, Hold::Game, is_paused_by_game);
        let pose = state.pose(row);
        if (pose.at, pose.facing) != (was.at, was.facing) {
            state.emit(EventKind::Warp { actor, to: pose.at.into(), reason: None });
        }
    }
    let is_complete = performances::is_at_curtain(state, env.content, id);
    let outcome = if is_complete { CutsceneOutcome::Skipped } else { CutsceneOutcome::Failed };
    performances::end_performance(state, env.content, id, outcome);
    // The tracks end now, so that an order that comes next in this tick finds its actor free.
    for row in skip.rows().filter(|_| is_complete) {
        haste::run(state, env, row);
    }
}

impl Skip {
    fn rows(&self) -> impl Iterator<Item = Row> {
        self.cast.iter().map(|(row, ..)| *row)
    }

    fn play_through(&mut self, state: &mut State, env: &Env) {
        for _ in 0..ACTOR_TICKS / self.cast.len().max(1) {
            self.settle(state, env);
            let ours = self.rows().filter(|row| !state.actors.bodies[*row].moved_by_game);
            let ours: Vec<_> = ours.collect();
            motion::move_unseen(state, env, &ours);
            self.settle(state, env);
            let Some(time) = self.time_to_next_change(state) else { break };
            for row in self.rows() {
                let actor = state.id(row);
                state.objects[actor].clock.gain(time);
            }
            if let Some(performance) = state.performances.get_mut(&self.id) {
                performance.clock.gain(time);
            }
        }
        self.cast.iter_mut().for_each(|(.., haste)| haste.keeps_time = false);
        self.settle(state, env);
    }

    /// Takes every track as far as it can go without time passing.
    fn settle(&mut self, state: &mut State, env: &Env) {
        while self.cast.iter_mut().any(|(row, _, haste)| take_turn(state, env, *row, haste)) {
            // A step may have despawned some of them.
            let members = state.performances.get(&self.id).map(|performance| &performance.members);
            self.cast.retain(|(_, track, _)| members.is_some_and(|rows| rows[*track].is_some()));
        }
    }

    /// None if nothing is left that time would change.
    fn time_to_next_change(&self, state: &State) -> Option<Time> {
        let time_to_go = |(row, _, haste): &(Row, usize, Haste)| {
            let body = &state.actors.bodies[*row];
            if !body.moved_by_game && !matches!(body.intent, Intent::Stand) {
                return Some(Time::INSTANT);
            }
            let alarm = doing::next_alarm(state.goal(*row)?).min(haste.arrives_at());
            (alarm != Time::NEVER).then(|| (alarm - state.clock(*row)).max(Time::INSTANT))
        };
        Some(self.cast.iter().filter_map(time_to_go).min()?.rounded_up_to(state.dt))
    }
}

/// Says whether the game had paused the actor itself. One who is not paused keeps its stride.
fn unpause(state: &mut State, row: Row) -> bool {
    if !state.is_paused(row) {
        return false;
    }
    state.hold(row, Hold::Cutscene, false);
    let is_paused_by_game = state.is_paused(row);
    state.hold(row, Hold::Game, false);
    is_paused_by_game
}

/// Says whether the actor got any further.
fn take_turn(state: &mut State, env: &Env, row: Row, haste: &mut Haste) -> bool {
    watch::watch(state, env, row, false);
    if state.goal(row).is_none() {
        let Some(plan) = state.mind_mut(row).next.take() else { return false };
        goals::start(state, env, row, *plan);
        return true;
    }
    if state.mind(row).at_once {
        return advance(state, env, row, Some(&mut Haste::default()));
    }
    advance(state, env, row, Some(haste))
}

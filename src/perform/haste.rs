//! Running steps without their time, for `at_once` and for skipping a cut-scene.
//!
//! A skip keeps a clock of its own and lets the tracks take turns by it, so that effects on different
//! tracks happen in the order in which they would have been watched.

use super::runner::{Step, advance};
use super::{doing, goals, moves, performances};
use crate::base::{Row, Time};
use crate::game::{Env, Moment};
use crate::message::{CutsceneOutcome, PerformanceId, Reason};
use crate::motion;
use crate::state::{Doing, Hold, State};

/// After this many ops in haste, loops end and calls are passed over.
const OPS: u32 = 200_000;
/// Laps of open-ended loops in haste, while another track may yet end them.
const LAPS: u32 = 2000;

#[derive(Default)]
pub(super) struct Haste {
    /// How far the skip's clock is ahead of the Stage's.
    pub(super) ahead: Time,
    /// Whether other tracks are being skipped too, and can be waited for.
    with_cast: bool,
    /// Whether no other track can get anywhere before this one does.
    others_wait: bool,
    /// The time that the current step would take, once it has been asked for its turn.
    owed: Option<Time>,
    ops: u32,
    laps: u32,
    writes_at_last_lap: Option<u64>,
}

impl Haste {
    /// Says whether the budget is used up.
    pub(super) fn spend_op(&mut self) -> bool {
        self.ops = self.ops.saturating_add(1);
        self.ops > OPS
    }

    /// A loop that waits for the game or the clock would never end in haste.
    pub(super) fn is_futile_lap(&mut self, state: &State) -> bool {
        self.laps += 1;
        let is_unchanged = self.writes_at_last_lap.replace(state.writes) == Some(state.writes);
        (is_unchanged && self.others_wait) || self.laps > LAPS
    }

    pub(super) fn resume(
        &mut self,
        state: &mut State,
        env: &Env,
        row: Row,
        current: Doing,
    ) -> Step {
        let lasts = match current {
            Doing::Until(until) | Doing::Accompanying { until: Some(until) } => {
                until - state.clock(row)
            }
            Doing::Moving { .. } => motion::time_left(state, env, row),
            _ => Time::ZERO,
        };
        if self.owed.take().is_none() && self.with_cast && lasts > Time::ZERO {
            self.owed = Some(lasts);
            return Step::Wait(current);
        }
        let is_with_cast = self.with_cast && state.performance(row).is_some();
        match current {
            Doing::Meeting(_) | Doing::Inviting { .. } | Doing::Together if is_with_cast => {
                doing::resume(state, env, row, current)
            }
            Doing::Accompanying { until: None }
                if is_with_cast
                    && !self.others_wait
                    && !moves::is_company_over(state, env, row) =>
            {
                Step::Wait(current)
            }
            Doing::Inviting { .. } => Step::Failed(Reason::Refused),
            Doing::Moving { .. } | Doing::Accompanying { .. } => moves::warp(state, env, row, None),
            Doing::Answer { default, .. } => {
                doing::answer(state, row, default);
                Step::Done
            }
            Doing::Game(call) => {
                doing::call_game(state, env, row, call, Moment::Skipped);
                Step::Done
            }
            _ => Step::Done,
        }
    }
}

/// Runs the actor's Goal as far as it can go in this tick.
pub(crate) fn run(state: &mut State, env: &Env, row: Row) {
    let mut haste =
        state.mind(row).at_once.then(|| Haste { others_wait: true, ..Haste::default() });
    if advance(state, env, row, haste.as_mut())
        && let Some(role) = state.mind(row).role
    {
        performances::wake_waiting(state, role.performance);
    }
}

struct Turn {
    row: Row,
    /// When, by the skip's clock, it can go on; none while it waits for another track.
    ready: Option<Time>,
    haste: Haste,
}

pub(crate) fn skip(state: &mut State, env: &Env, id: PerformanceId) {
    let Some(performance) = state.performances.get_mut(&id) else { return };
    performance.skipping = true;
    let turn = |row: &Row| Turn {
        row: *row,
        ready: Some(Time::ZERO),
        haste: Haste { with_cast: true, ..Haste::default() },
    };
    let mut turns: Vec<Turn> = performance.members.iter().flatten().map(turn).collect();
    turns.iter().for_each(|turn| state.hold(turn.row, Hold::Cutscene, false));

    let is_cast =
        |state: &State, row| state.mind(row).role.is_some_and(|role| role.performance == id);
    while let Some((ahead, _, index)) = turns
        .iter()
        .enumerate()
        .filter_map(|(index, turn)| Some((turn.ready?, turn.row, index)))
        .min()
    {
        let others_wait = turns.iter().filter(|turn| turn.ready.is_some()).count() == 1;
        let Turn { row, ready, haste } = &mut turns[index];
        (haste.ahead, haste.others_wait) = (ahead, others_wait);
        let mut got_further = false;
        if is_cast(state, *row) {
            got_further = advance(state, env, *row, Some(haste));
            if state.goal(*row).is_none()
                && let Some(plan) = state.mind_mut(*row).next.take()
            {
                goals::start(state, env, *row, *plan);
                advance(state, env, *row, Some(haste));
                got_further = true;
            }
        }
        *ready = haste
            .owed
            .filter(|_| is_cast(state, *row))
            .map(|owed| ahead + owed.rounded_up_to(state.dt));
        if got_further {
            turns.iter_mut().for_each(|turn| turn.ready = turn.ready.or(Some(ahead)));
        }
    }
    // Only tracks that wait for each other's company can leave it unfinished.
    performances::end_performance(state, env.content, id, CutsceneOutcome::Failed);
}

//! Spreads a large crowd's decisions over ticks.

use crate::base::{Random, Row};
use crate::sense;
use crate::state::{OfferList, State};

const LEAST_DECISIONS: usize = 100;
const POLLS_PER_TURN: u32 = 4;
/// A decision counts once more for each so many offers nearby.
const OFFERS_PER_DECISION: usize = 12;
const MOST_COST: usize = 3;

/// How many more decisions this tick allows. Every few polls an actor has its own turn, in which it may decide even if
/// the budget is used up. So no actor starves, and a crowd's decisions are spread over those polls.
pub(crate) struct Budget {
    decisions: usize,
    /// If more are waiting than it allows, lots are drawn with these odds. Otherwise the lowest rows would always win.
    odds: f32,
    pub(super) hearings: sense::Hearings,
}

impl Budget {
    /// Call once the actors that are due have been woken.
    pub(crate) fn of_tick(state: &State) -> Self {
        let actors = state.actors.len();
        let is_limited = state.actors.is_large_crowd() && !state.is_unseen();
        let decisions = if is_limited { (actors / 100).max(LEAST_DECISIONS) } else { usize::MAX };
        let will_decide = |row: &Row| {
            let main = state.thread(*row);
            let is_idle = main.goal.is_none() && state.mind(*row).rests_until <= state.clock(*row);
            is_idle || main.has_new_shock()
        };
        let awake = is_limited.then(|| state.actors.queue.iter()).into_iter().flatten();
        let awake = awake.map(|row| row.0);
        let (mut own_turns, mut others) = (0, 0);
        for row in awake.filter(will_decide) {
            let cost = cost(state, row);
            *if is_own_turn(state, row, cost) { &mut own_turns } else { &mut others } += cost;
        }
        let (spare, hearings) =
            (decisions.saturating_sub(own_turns), sense::Hearings::of_tick(state, decisions));
        Self { decisions: spare, odds: spare as f32 / others.max(1) as f32, hearings }
    }

    pub(super) fn grant(&mut self, state: &mut State, row: Row, is_polling: bool) -> bool {
        if !state.actors.is_large_crowd() {
            return true;
        }
        let cost = cost(state, row);
        let lot = (Random::key(state.now.bits(), row.0.into()) >> 48) as f32 / 65536.0;
        let mut spend = || self.decisions.checked_sub(cost).map(|left| self.decisions = left);
        let is_granted =
            (is_polling && is_own_turn(state, row, cost)) || (lot < self.odds && spend().is_some());
        state.scratch.counters.put_off += u32::from(!is_granted);
        is_granted
    }
}

/// How many decisions the actor's next one counts as. A reaction should not have to wait longer than others.
fn cost(state: &State, row: Row) -> usize {
    if state.thread(row).has_new_shock() {
        return 1;
    }
    let offers = state.vicinity(row).offers(OfferList::Main).len();
    (1 + offers / OFFERS_PER_DECISION).min(MOST_COST)
}

/// Turns for dearer decisions are rarer, so that all the turns of a tick cost as much as its budget.
fn is_own_turn(state: &State, row: Row, cost: usize) -> bool {
    let clock = state.clock(row);
    sense::next_look(row, clock - state.dt, POLLS_PER_TURN * cost as u32) <= clock
}

/// Spreads a large crowd's first wake-ups over one poll interval, so that they are not all in the
/// first tick.
pub(crate) fn stagger(state: &mut State) {
    if state.actors.is_large_crowd() {
        let now = state.now;
        state.actors.schedule_first_thoughts(|row| sense::next_look(row, now, 1));
    }
}

//! Spreads a large crowd's decisions over ticks.

use crate::base::Row;
use crate::sense;
use crate::state::State;

const LEAST_DECISIONS: usize = 100;
const POLLS_PER_TURN: u32 = 4;

/// How many more decisions this tick allows. Every fourth poll is an actor's own turn, in which it may decide even if
/// the budget is used up. So no actor starves, and a crowd's decisions are spread over those polls.
pub(crate) struct Budget {
    decisions: usize,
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
        let awake = state.actors.queue.iter().map(|row| row.0).filter(|_| is_limited);
        let own_turns = awake.filter(|row| is_own_turn(state, *row)).filter(will_decide).count();
        let hearings = sense::Hearings::of_tick(state, decisions);
        Self { decisions: decisions.saturating_sub(own_turns), hearings }
    }

    pub(super) fn grant(&mut self, state: &mut State, row: Row, is_polling: bool) -> bool {
        let is_granted = (is_polling && is_own_turn(state, row))
            || self.decisions.checked_sub(1).map(|left| self.decisions = left).is_some();
        state.scratch.counters.put_off += u32::from(!is_granted);
        is_granted
    }
}

fn is_own_turn(state: &State, row: Row) -> bool {
    let clock = state.clock(row);
    sense::next_look(row, clock - state.dt, POLLS_PER_TURN) <= clock
}

/// Spreads a large crowd's first wake-ups over one poll interval, so that they are not all in the
/// first tick.
pub(crate) fn stagger(state: &mut State) {
    if state.actors.is_large_crowd() {
        let now = state.now;
        state.actors.schedule_first_thoughts(|row| sense::next_look(row, now, 1));
    }
}

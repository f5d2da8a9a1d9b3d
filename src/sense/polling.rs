//! When an actor polls its surroundings. Each actor has its own time offset, which spreads the work over ticks.

use super::drives::{Pushes, polls_for_drives, push_drives, pushes};
use super::watching::watch;
use crate::base::{Row, Time};
use crate::content::Content;
use crate::game::Env;
use crate::state::State;

const POLL_INTERVAL: Time = Time::millis(400);
const PHASES: u32 = 256;

/// The time of the first poll after `after`, using only one poll in `every`.
pub(crate) fn next_look(row: Row, after: Time, every: u32) -> Time {
    let phase = Time::from_bits(
        POLL_INTERVAL.bits() / u64::from(PHASES) * u64::from(row.0 % (PHASES * every)),
    );
    (after + Time::INSTANT + phase).rounded_up_to(POLL_INTERVAL.scaled(every as f32)) - phase
}

/// Whether the actor has senses that need every poll.
pub(crate) fn is_sensing(state: &State, content: &Content, row: Row) -> bool {
    !state.kind(content, row).watches.is_empty() || polls_for_drives(state, content, row)
}

/// Updates the actor's awareness and the rates of its drives. Setting its alarm then schedules the next poll.
pub(crate) fn look_around(state: &mut State, env: &Env, row: Row, known: Option<Pushes>) {
    state.mind_mut(row).poll_at = Time::NEVER;
    watch(state, env, row);
    if let Some(pushes) = known.or_else(|| pushes(state, env, row)) {
        push_drives(state, env.content, row, &pushes);
    }
}

//! Keeping the rates of drives up to date with the moods around. An actor sleeps through that, unless its rates change.

use crate::base::{Row, Time};
use crate::content::Content;
use crate::game::{BATCH, Env};
use crate::sense::Pushes;
use crate::state::State;
use crate::{motion, sense};

/// Each actor has its turn once in this period. Moods act slowly, so the delay does not matter.
pub(super) const MOOD_PERIOD: Time = Time::millis(1000);
/// The period has this many turns, each for a share of the actors.
const TURNS: u64 = 64;
/// How many actors a thread takes at a time.
const CHUNK_SIZE: usize = 32;

/// For the actors whose turn has come in the time that has just `passed`.
pub(crate) fn update_moods(state: &mut State, env: &Env, passed: Time) {
    let turn_at = |time: Time| time.bits().div_ceil(MOOD_PERIOD.bits() / TURNS);
    let (mut rows, all) = (state.scratch.borrow::<Row>(), &state.actors.near_moods);
    if passed < MOOD_PERIOD {
        for turn in turn_at(state.now - passed)..turn_at(state.now) {
            rows.extend(all.share((turn % TURNS) as usize, TURNS as usize));
        }
    } else {
        rows.extend(all.rows());
    }
    // Before anyone moves, so that it makes no difference who else is in the set. After a load, all are.
    rows.retain(|row| {
        let is_near = sense::is_near_mood(state, env.content, *row);
        state.actors.set_near_mood(*row, is_near);
        is_near
    });
    if state.scratch.is_skipping_time {
        rows.iter().for_each(|row| motion::catch_up_with(state, env, *row));
    }
    rows.chunks(BATCH).for_each(|batch| update_rates(state, env, batch));
    state.scratch.give_back(rows);
}

fn update_rates(state: &mut State, env: &Env, rows: &[Row]) {
    let mut jobs = state.scratch.borrow::<(Row, Option<Pushes>)>();
    jobs.extend(rows.iter().map(|row| (*row, None)));
    let before = &*state;
    env.share(&mut jobs, CHUNK_SIZE, |env, (row, pushes)| {
        *pushes = sense::changed_pushes(before, env.content, *row);
    });
    for (row, pushes) in jobs.drain(..).filter_map(|(row, pushes)| Some((row, pushes?))) {
        sense::push_drives(state, env.content, row, &pushes);
        state.wake_for_new_rates(row);
    }
    state.scratch.give_back(jobs);
}

/// A paused actor does not count.
pub(super) fn is_anyone_near_mood(state: &State, content: &Content) -> bool {
    let mut rows = state.actors.near_moods.rows();
    rows.any(|row| sense::is_near_mood(state, content, row) && !state.is_paused(row))
}

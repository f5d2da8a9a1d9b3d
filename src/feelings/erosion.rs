//! Affection for an object that stays out of range decays toward its starting value.

use super::relationships::{starting_affection, store, temperament};
use super::upkeep::{neglect, settle};
use crate::base::{Row, Time};
use crate::content::Content;
use crate::state::{Mind, State};

pub(crate) const TENDING: Time = Time::millis(30_000);
/// Decay starts only after this long apart.
const DECAY_DELAY: Time = Time::millis(300_000);
/// The half-life at a Faithfulness of 0.5.
const HALF_LIFE_SECONDS: f32 = 3600.0;

pub(crate) fn next_tending(mind: &Mind) -> Time {
    if mind.relationships.is_empty() { Time::NEVER } else { mind.relationships_updated + TENDING }
}

pub(crate) fn tend(state: &mut State, content: &Content, row: Row) {
    let clock = state.clock(row);
    if clock < next_tending(state.mind(row)) {
        return;
    }
    let mind = &mut state.actors.minds[row];
    let last_update = std::mem::replace(&mut mind.relationships_updated, clock);
    mind.relationships.retain(|bond| state.objects.exists(bond.object));
    mind.shrink_to_fit();
    let half_life = HALF_LIFE_SECONDS * (0.5 + temperament(state, content, row).faithfulness);
    let (here, sight) = (state.pose(row).at, state.kind(content, row).sight);
    for index in 0..state.mind(row).relationships.len() {
        let bond = state.mind(row).relationships[index];
        let apart = clock - last_update.max(bond.last_seen + DECAY_DELAY);
        // Affection for a streamed-out object does not decay, because time is stopped for that object.
        let is_away = state.objects.get(bond.object).is_none();
        if is_away || state.objects.pose(bond.object).at.distance(here) <= sight {
            state.mind_mut(row).relationships[index].last_seen = clock;
            neglect(state, content, row, index);
            settle(state, content, row, index);
        } else if apart > Time::ZERO {
            let start = starting_affection(state, content, row, bond.object);
            let kept = libm::exp2f(-apart.seconds_f32() / half_life);
            state.mind_mut(row).relationships[index].built *= kept;
            store(state, content, row, bond.object, start + (bond.affection - start) * kept);
        }
    }
}

//! What keeps feelings off the ends of the scale. Acts and Affection feed each other, so without these two
//! limits every relationship would end as perfect love or hate.

use super::influences::Influencing;
use super::relationships::{change_affection, temperament};
use crate::base::{ObjectId, Row, Time};
use crate::content::Content;
use crate::message::InfluenceKind;
use crate::state::State;

/// An Affection beyond this takes up room.
const CLOSE: f32 = 0.4;
const ROOM_TAKEN: f32 = 0.6;
/// Above the threshold for a friendship or a feud, so that one more can always form.
const LEAST_ROOM: f32 = 0.65;
/// How long a relationship lasts without an act before it fades by one step, at a Faithfulness of 0.5.
const NEGLECT_SECONDS: f32 = 1200.0;
const NEGLECT_SHARE: f32 = 0.1;
/// Less than this is left alone, so that the Events come to an end.
const LEAST_BUILT: f32 = 0.1;

/// How far from 0 acts can take this Affection, on the side of `sign`. Other close relationships on that side lower it.
pub(super) fn room(state: &State, row: Row, toward: ObjectId, sign: f32) -> f32 {
    let others = state.mind(row).relationships.iter().filter(|bond| bond.object != toward);
    let taken: f32 = others
        .map(|bond| ((sign * bond.affection - CLOSE).min(sign * bond.built), bond.object))
        .filter(|(closeness, other)| *closeness > 0.0 && state.row(*other).is_some())
        .map(|(closeness, _)| closeness)
        .sum();
    (1.0 - ROOM_TAKEN * taken).max(LEAST_ROOM)
}

/// Takes a step off what has been built with an actor who is near, if they have had no act for a while.
pub(super) fn neglect(state: &mut State, content: &Content, row: Row, index: usize) {
    let (bond, clock) = (state.mind(row).relationships[index], state.clock(row));
    if bond.built.abs() < LEAST_BUILT || state.row(bond.object).is_none() {
        state.mind_mut(row).relationships[index].kept_up = clock;
        return;
    }
    let seconds = NEGLECT_SECONDS * (0.5 + temperament(state, content, row).faithfulness);
    if clock >= bond.kept_up + Time::from_seconds(seconds) {
        state.mind_mut(row).relationships[index].kept_up = clock;
        let value = bond.affection - NEGLECT_SHARE * bond.built.clamp(-1.0, 1.0);
        let influencing = Influencing::begin(state, content, row, bond.object);
        change_affection(state, content, row, bond.object, value, None);
        influencing.end(state, content, InfluenceKind::Neglect, None);
    }
}

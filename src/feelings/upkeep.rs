//! What keeps feelings off the ends of the scale. Acts and Affection feed each other, so without these two
//! limits every relationship would end as perfect love or hate.

use super::influences::Influencing;
use super::relationships::{adjust_affection, change_affection, keep_for_good, temperament};
use crate::base::{ObjectId, Row, Time};
use crate::content::Content;
use crate::message::InfluenceKind;
use crate::state::{Relationship, State};

/// An Affection beyond this takes up room.
const CLOSE: f32 = 0.4;
const ROOM_TAKEN: f32 = 0.6;
/// Above the threshold for a friendship or a feud, so that one more can always form.
const LEAST_ROOM: f32 = 0.65;
/// The same two, for one whom the actor's Attitude is set against. So a feeling may go unreturned.
const ROOM_TAKEN_IF_AVERSE: f32 = 3.0;
const LEAST_ROOM_IF_AVERSE: f32 = 0.1;
const AVERSE: f32 = -0.6;
/// Each tending takes this share off what is beyond the room, unless that is less than `LEAST_EXCESS`.
const SETTLING_SHARE: f32 = 0.25;
const LEAST_EXCESS: f32 = 0.08;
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
    if state.mind(row).bond(toward).is_some_and(|bond| sign * bond.attitude < AVERSE) {
        (1.0 - ROOM_TAKEN_IF_AVERSE * taken).max(LEAST_ROOM_IF_AVERSE)
    } else {
        (1.0 - ROOM_TAKEN * taken).max(LEAST_ROOM)
    }
}

/// Whether it is between two actors, and neither a player nor the game has a hand in it.
fn needs_room(state: &State, row: Row, bond: &Relationship) -> bool {
    let is_no_players = |row| state.mind(row).avatar.is_none();
    !bond.is_directed && is_no_players(row) && state.row(bond.object).is_some_and(is_no_players)
}

/// For an `add` step. It may take an Affection beyond its room, but no further once it is there. A step of an order or
/// a cut-scene `is_directed`, and has no such limit, nor is it forgotten to make room.
pub(crate) fn add_affection(
    state: &mut State,
    content: &Content,
    (row, toward): (Row, ObjectId),
    value: f32,
    is_directed: bool,
) {
    let is_full = state.mind(row).bond(toward).is_some_and(|bond| {
        let sign = (value - bond.affection).signum();
        needs_room(state, row, bond)
            && sign * bond.built > 0.0
            && sign * bond.affection >= room(state, row, toward, sign)
    });
    if is_directed && toward != state.id(row) {
        keep_for_good(state, content, row, toward).is_directed = true;
    }
    if is_directed || !is_full {
        adjust_affection(state, content, row, toward, value, None);
    }
}

/// Brings an Affection that is beyond its room a step back.
pub(super) fn settle(state: &mut State, content: &Content, row: Row, index: usize) {
    let bond = state.mind(row).relationships[index];
    let (sign, size) = (bond.affection.signum(), bond.affection.abs());
    if sign * bond.built < LEAST_EXCESS || !needs_room(state, row, &bond) {
        return;
    }
    let excess = (size - room(state, row, bond.object, sign)).min(sign * bond.built);
    if excess >= LEAST_EXCESS {
        let value = bond.affection - sign * (SETTLING_SHARE * excess).min(NEGLECT_SHARE);
        let influencing = Influencing::begin(state, content, row, bond.object);
        change_affection(state, content, row, bond.object, value, None);
        influencing.end(state, content, InfluenceKind::CrowdedOut, None);
    }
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

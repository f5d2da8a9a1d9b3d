//! Which acts suit a relationship, and how each moves it.

use super::influences::Influencing;
use super::relationships::{
    Temperament, change_affection, relationship_mut, starting_affection, starting_attitude,
    temperament, trait_of,
};
use super::upkeep::room;
use crate::base::{BehaviourId, ObjectId, Row};
use crate::content::{Content, Kind};
use crate::message::{EventKind, Feeling, InfluenceKind};
use crate::state::{Relationship, State};

/// An act with a lower fit than this is dropped.
pub(crate) const LEAST_FIT: f32 = 0.2;
/// The most that one act can change Affection.
const MAX_CHANGE: f32 = 0.1;
/// Extra effect of the first act between strangers, as a multiple of a normal act's. Without it, ten minutes of play
/// show no change.
const FIRST_IMPRESSION: f32 = 2.0;
const NEWNESS_KEPT: f32 = 0.85;

/// The Intimacy that the actor wants with this object: its Affection, shifted by its Attitude.
pub(crate) fn want(state: &State, content: &Content, row: Row, toward: ObjectId) -> f32 {
    let (affection, attitude) = state.mind(row).bond(toward).map_or_else(
        || (starting_affection(state, content, row, toward), starting_attitude(state, row, toward)),
        |bond| (bond.affection, bond.attitude),
    );
    (affection + 0.5 * trait_of(state, content, row, Kind::ENTHUSIASM) * attitude).clamp(-1.0, 1.0)
}

/// From 0 to 1. Extreme acts need a closer match than mild ones.
pub(crate) fn fit(intimacy: f32, want: f32) -> f32 {
    let off = misfit(intimacy, want);
    libm::expf(-0.5 * off * off)
}

/// A cheap test for `fit >= LEAST_FIT`. It may also pass values just below that.
pub(crate) fn may_fit(intimacy: f32, want: f32) -> bool {
    misfit(intimacy, want).abs() < 1.795
}

fn misfit(intimacy: f32, want: f32) -> f32 {
    (intimacy - want) / (0.35 - 0.2 * intimacy.abs())
}

/// Whether an actor with this Affection would accept an act with this Intimacy.
pub(crate) fn welcomes(affection: f32, intimacy: f32) -> bool {
    fit(intimacy, affection) >= LEAST_FIT || (0.0..=affection).contains(&intimacy)
}

#[derive(Clone, Copy)]
pub(crate) struct Act {
    pub(crate) behaviour: BehaviourId,
    pub(crate) intimacy: f32,
    /// A player or the game ordered it.
    pub(crate) ordered: bool,
    /// A reaction changes only the doer's feelings, unless it is an act for two.
    pub(crate) is_reaction: bool,
}

impl Act {
    pub(crate) fn happen(self, state: &mut State, content: &Content, doer: Row, object: ObjectId) {
        let other = state.row(object).filter(|other| *other != doer && !state.is_paused(*other));
        let partner = other.filter(|_| content.behaviours[self.behaviour].partner.is_some());
        // A player who accepts an invitation has chosen the act too.
        let is_accepted =
            partner.and_then(|partner| state.goal(partner)).is_some_and(|goal| goal.plan.ordered);
        let act = Self { ordered: self.ordered || is_accepted, ..self };
        act.move_feelings(state, content, doer, object, true);
        if let Some(other) = if self.is_reaction { partner } else { other } {
            act.move_feelings(state, content, other, state.id(doer), false);
        }
    }

    fn move_feelings(
        self,
        state: &mut State,
        content: &Content,
        row: Row,
        other: ObjectId,
        initiated: bool,
    ) {
        let temperament = temperament(state, content, row);
        let mut bond = *relationship_mut(state, content, row, other);
        let is_kindness = self.ordered && self.intimacy > 0.0;
        let change = change(&bond, self.intimacy, temperament);
        // An actor takes to heart what suits its Attitude, which lets a feeling go unreturned. A player's acts stay
        // predictable.
        let bias = if self.ordered { 0.0 } else { bond.attitude * change.signum() };
        let change = if initiated { change } else { change * 0.5 * (1.0 + bias) };
        let change = if is_kindness { change.max(0.0) } else { change };
        // Momentum applies only if the act changes Affection in the same direction.
        let momentum = if bond.lagged * change > 0.0 { bond.lagged } else { 0.0 };
        bond.lagged = (0.7 * momentum + 0.3 * change).clamp(-MAX_CHANGE, MAX_CHANGE);
        bond.newness *= NEWNESS_KEPT;
        bond.kept_up = state.clock(row);
        bond.is_directed |= self.ordered;
        // A player can win anyone's heart, however many friends that actor has.
        let room = if self.ordered { 1.0 } else { room(state, row, other, self.intimacy.signum()) };
        let goal = self.intimacy.clamp(bond.affection.min(-room), bond.affection.max(room));
        let (least, most) = (bond.affection.min(goal), bond.affection.max(goal));
        let value = (bond.affection + bond.lagged).clamp(least, most);

        // Attitude is most likely to change once Affection has moved far in its direction.
        let turn = 0.03
            * (1.2 - temperament.faithfulness)
            * (1.0 + 2.0 * (value * bond.attitude).max(0.0));
        let random = &mut state.mind_mut(row).random;
        if random.chance(turn) {
            bond.attitude = random.between(-1.0, 1.0);
        }
        *relationship_mut(state, content, row, other) = bond;

        let feeling = match self.intimacy {
            _ if self.intimacy < 0.0 || change < 0.0 => Feeling::Saddened,
            0.0 => Feeling::Unmoved,
            _ => Feeling::Pleased,
        };
        let behaviour = content.behaviours[self.behaviour].name.clone();
        state.emit(EventKind::Act { actor: state.id(row), behaviour, other, initiated, feeling });
        let influencing = Influencing::begin(state, content, row, other);
        change_affection(state, content, row, other, value, None);
        let kind = if initiated { InfluenceKind::Did } else { InfluenceKind::Received };
        influencing.end(state, content, kind, Some(&content.behaviours[self.behaviour].name));
    }
}

fn change(bond: &Relationship, intimacy: f32, temperament: Temperament) -> f32 {
    let is_milder = intimacy * bond.affection >= 0.0 && intimacy.abs() < bond.affection.abs();
    let heads_for_neutral = bond.attitude * bond.affection < 0.0;
    if is_milder && !heads_for_neutral {
        return 0.0;
    }
    let rate = 0.25 * (1.0 + FIRST_IMPRESSION * bond.newness);
    let change = rate * (intimacy - bond.affection) * (0.3 + 0.7 * intimacy.abs());
    if change < 0.0 && bond.affection > 0.0 {
        change * (1.0 - 0.7 * temperament.faithfulness)
    } else {
        change
    }
}

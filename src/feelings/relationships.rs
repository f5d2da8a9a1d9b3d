//! What an actor feels about an object. Until something happens between them, nothing is stored.

use crate::base::{ObjectId, Random, Row, Stream, VarId};
use crate::content::{Content, Kind};
use crate::message::EventKind;
use crate::state::{Decaying, Relationship, Standing, State};

/// Affection at which an actor becomes a friend or a foe.
const ENTER_THRESHOLD: f32 = 0.6;
/// Affection at which it stops being one. The gap keeps small changes from sending Events again and again.
const EXIT_THRESHOLD: f32 = 0.2;
/// A relationship that has changed less than this may be forgotten just to store Attention for another object.
const FORGETTABLE_CHANGE: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Temperament {
    pub(super) enthusiasm: f32,
    pub(super) faithfulness: f32,
}

pub(super) fn trait_of(state: &State, content: &Content, row: Row, var: VarId) -> f32 {
    state.objects[state.id(row)].temperament(content, var, state.now)
}

pub(super) fn temperament(state: &State, content: &Content, row: Row) -> Temperament {
    let read = |var| trait_of(state, content, row, var);
    Temperament { enthusiasm: read(Kind::ENTHUSIASM), faithfulness: read(Kind::FAITHFULNESS) }
}

pub(crate) fn affection(state: &State, content: &Content, row: Row, toward: ObjectId) -> f32 {
    state
        .mind(row)
        .bond(toward)
        .map_or_else(|| starting_affection(state, content, row, toward), |bond| bond.affection)
}

/// The starting Affection. An entry for the name overrides one for a kind, a kind overrides those that it is `like`,
/// and the actor's own entries override its kind's.
pub(super) fn starting_affection(
    state: &State,
    content: &Content,
    row: Row,
    toward: ObjectId,
) -> f32 {
    let attribute_layers = state.objects[state.id(row)].attribute_layers(content);
    let object = &state.objects[toward];
    // The nearest ancestor wins, and for each of those the first layer.
    let (lineage, mut by_kind) = (&content.kinds[object.kind].lineage, (usize::MAX, 0.0));
    for attributes in attribute_layers {
        if let Some((_, value)) =
            attributes.likes_names.iter().find(|(name, _)| *name == object.name)
        {
            return *value;
        }
        for (liked, value) in &attributes.likes_kinds {
            if let Some(depth) = lineage.iter().take(by_kind.0).position(|kind| kind == liked) {
                by_kind = (depth, *value);
            }
        }
    }
    by_kind.1
}

/// The starting Attitude: random, but fixed for each seed and pair.
pub(super) fn starting_attitude(state: &State, row: Row, toward: ObjectId) -> f32 {
    let pair = Random::key(state.objects[state.id(row)].serial, state.objects[toward].serial);
    Random::new(state.seed, Stream::Attitude, pair).between(-1.0, 1.0)
}

/// The stored relationship, created if needed. If memory is full, it replaces the one that has changed least.
pub(super) fn relationship_mut<'s>(
    state: &'s mut State,
    content: &Content,
    row: Row,
    toward: ObjectId,
) -> &'s mut Relationship {
    if state.mind(row).bond(toward).is_none()
        && let Some((forgotten, _)) = next_to_forget(state, content, row)
    {
        state.mind_mut(row).relationships.remove(forgotten);
    }
    find_or_add(state, content, row, toward)
}

fn find_or_add<'s>(
    state: &'s mut State,
    content: &Content,
    row: Row,
    toward: ObjectId,
) -> &'s mut Relationship {
    let index = match state.mind(row).relationship_index(toward) {
        Ok(index) => return &mut state.mind_mut(row).relationships[index],
        Err(index) => index,
    };
    let affection = starting_affection(state, content, row, toward);
    let bond = Relationship {
        object: toward,
        affection,
        lagged: 0.0,
        attitude: starting_attitude(state, row, toward),
        newness: 1.0 - affection.abs(),
        fatigue: Decaying::default(),
        last_seen: state.clock(row),
        standing: standing(Standing::Acquaintance, affection),
        is_set: false,
        built: 0.0,
        kept_up: state.clock(row),
        is_directed: false,
    };
    let relationships = &mut state.mind_mut(row).relationships;
    relationships.insert(index, bond);
    &mut relationships[index]
}

/// If memory is full: the index of the relationship to forget, and how far its Affection is from the starting value.
fn next_to_forget(state: &State, content: &Content, row: Row) -> Option<(usize, f32)> {
    let relationships = &state.mind(row).relationships;
    let learned = || relationships.iter().enumerate().filter(|(_, bond)| !bond.is_set);
    let memory = state.kind(content, row).memory;
    if relationships.len() < memory || learned().count() < memory {
        return None;
    }
    let loss = |bond: &Relationship| {
        if state.objects.exists(bond.object) {
            (bond.affection - starting_affection(state, content, row, bond.object)).abs()
        } else {
            -1.0
        }
    };
    learned().map(|(index, bond)| (index, loss(bond))).min_by(|a, b| {
        a.1.total_cmp(&b.1).then(relationships[a.0].last_seen.cmp(&relationships[b.0].last_seen))
    })
}

/// Whether the object is remembered, or can be without forgetting anything that matters.
pub(super) fn has_room_for(state: &State, content: &Content, row: Row, toward: ObjectId) -> bool {
    state.mind(row).bond(toward).is_some()
        || next_to_forget(state, content, row).is_none_or(|(_, loss)| loss < FORGETTABLE_CHANGE)
}

fn standing(before: Standing, affection: f32) -> Standing {
    match before {
        _ if affection >= ENTER_THRESHOLD => Standing::Friend,
        _ if affection <= -ENTER_THRESHOLD => Standing::Foe,
        Standing::Friend if affection >= EXIT_THRESHOLD => before,
        Standing::Foe if affection <= -EXIT_THRESHOLD => before,
        _ => Standing::Acquaintance,
    }
}

/// As `adjust_affection`, but the value needs no upkeep, and is never forgotten to make room.
pub(crate) fn set_affection(
    state: &mut State,
    content: &Content,
    row: Row,
    toward: ObjectId,
    value: f32,
    command: Option<u64>,
) {
    if toward != state.id(row) {
        keep_for_good(state, content, row, toward);
        adjust_affection(state, content, row, toward, value, command);
        find_or_add(state, content, row, toward).built = 0.0;
    }
}

/// From now on the relationship uses no `memory`.
pub(super) fn keep_for_good<'s>(
    state: &'s mut State,
    content: &Content,
    row: Row,
    toward: ObjectId,
) -> &'s mut Relationship {
    let bond = find_or_add(state, content, row, toward);
    bond.is_set = true;
    bond
}

/// The next act starts from this value, with no momentum from earlier ones. `command` is the id of the Command that
/// asked for it.
pub(crate) fn adjust_affection(
    state: &mut State,
    content: &Content,
    row: Row,
    toward: ObjectId,
    value: f32,
    command: Option<u64>,
) {
    if toward != state.id(row) {
        relationship_mut(state, content, row, toward).lagged = 0.0;
        change_affection(state, content, row, toward, value, command);
    }
}

/// Changes Affection, and emits an Event if it differs.
pub(super) fn change_affection(
    state: &mut State,
    content: &Content,
    row: Row,
    toward: ObjectId,
    value: f32,
    command: Option<u64>,
) {
    let (value, clock) = (value.clamp(-1.0, 1.0), state.clock(row));
    let bond = relationship_mut(state, content, row, toward);
    bond.last_seen = clock;
    if bond.affection != value {
        bond.built += value - bond.affection;
        state.answer(command, EventKind::Affection { actor: state.id(row), toward, value });
        store(state, content, row, toward, value);
    }
}

/// Stores the value, and emits an Event if it causes a friendship, a break-up or a feud.
pub(super) fn store(state: &mut State, content: &Content, row: Row, toward: ObjectId, value: f32) {
    let bond = relationship_mut(state, content, row, toward);
    let (before, after) = (bond.standing, standing(bond.standing, value));
    (bond.affection, bond.standing) = (value, after);
    if before == after || state.row(toward).is_none() {
        return;
    }
    let actor = state.id(row);
    if before == Standing::Friend {
        state.emit(EventKind::BreakUp { actor, toward });
    }
    match after {
        Standing::Friend => state.emit(EventKind::Friendship { actor, toward }),
        Standing::Foe => state.emit(EventKind::Feud { actor, toward }),
        Standing::Acquaintance => {}
    }
}

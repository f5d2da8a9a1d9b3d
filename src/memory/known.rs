//! Reading what an actor knows.

use crate::base::{Name, Row, Time, Value};
use crate::content::{Content, DeedPart, Filled};
use crate::state::{KnownDeed, Occurrence, Party, State};

/// The share of its `lasts` that is left, from 1 down to 0.
pub(super) fn freshness(content: &Content, what: &Occurrence, now: Time) -> f32 {
    let lasts = content.deeds[what.deed].lasts;
    ((what.at + lasts - now).seconds() / lasts.seconds()) as f32
}

/// The deeds that the actor has not forgotten, in the order in which it learnt them.
pub(crate) fn known<'a>(
    state: &'a State,
    content: &'a Content,
    row: Row,
) -> impl Iterator<Item = &'a KnownDeed> {
    let deeds = state.mind(row).memory.iter().flat_map(|memory| &memory.deeds);
    deeds.filter(|it| freshness(content, &it.what, state.now) > 0.0)
}

/// A patch may have renamed it.
pub(crate) fn name_of<'a>(state: &'a State, party: &'a Party) -> &'a Name {
    if state.objects.exists(party.id) { &state.objects[party.id].name } else { &party.name }
}

/// The deed's `tell`, filled in.
pub(crate) fn told(state: &State, content: &Content, what: &Occurrence) -> Filled {
    content.deeds[what.deed].tell.fill_with(|part| {
        let party = match part {
            DeedPart::Doer => &what.doer,
            DeedPart::Target => what.target.as_ref()?,
        };
        Some(Value::Text(name_of(state, party).clone()))
    })
}

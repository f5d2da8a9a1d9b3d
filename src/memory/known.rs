//! Reading what an actor knows.

use crate::base::{Name, ObjectId, Row, Time, Value};
use crate::content::{Content, DeedPart, Filled, Template};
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
    filled(state, content, &content.deeds[what.deed].tell, what)
}

/// The deed in this teller's own words, and their id for translation.
pub(crate) fn told_by(
    state: &State,
    content: &Content,
    what: &Occurrence,
    teller: ObjectId,
) -> (Filled, Option<Name>) {
    let deed = &content.deeds[what.deed];
    let (text, suffix) = match (&deed.doer_tells, &deed.target_tells) {
        (Some(text), _) if what.doer.id == teller => (text, ".doer"),
        (_, Some(text)) if what.target.as_ref().is_some_and(|it| it.id == teller) => {
            (text, ".target")
        }
        _ => (&deed.tell, ""),
    };
    (
        filled(state, content, text, what),
        deed.line.as_ref().map(|id| format!("{id}{suffix}").into()),
    )
}

fn filled(
    state: &State,
    content: &Content,
    text: &Template<DeedPart>,
    what: &Occurrence,
) -> Filled {
    text.fill_with(|part| {
        let party = match part {
            DeedPart::Doer => &what.doer,
            DeedPart::Target => what.target.as_ref()?,
        };
        let called = content.names.called().filter(|_| state.objects.exists(party.id));
        let called = called.and_then(|var| state.objects[party.id].var(content, var, state.now));
        called.or_else(|| Some(Value::Text(name_of(state, party).clone())))
    })
}

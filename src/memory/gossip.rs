//! Choosing a piece of news, and passing it on.

use super::known::{freshness, known};
use super::learning::{learn, party};
use crate::base::{DeedId, ObjectId, Row};
use crate::content::Content;
use crate::state::{KnownDeed, Occurrence, State};

/// Once an actor takes this many to know of a deed, it is no longer news to anyone.
const MAX_SHARED: usize = 1024;
/// News that everyone has heard loses its interest, but never all of it.
const MAX_HALVINGS: u8 = 8;

/// Who would hear the actor gossip: the one addressed, and the circle that either of them is in.
pub(crate) fn listeners(state: &State, row: Row, addressed: Option<ObjectId>) -> Vec<Row> {
    let mut rows = state.others_in_circle(row);
    let addressed = addressed.and_then(|id| state.row(id));
    rows.extend(
        addressed.into_iter().flat_map(|other| state.others_in_circle(other)).chain(addressed),
    );
    rows.retain(|other| *other != row && !state.is_paused(*other));
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// The most interesting deed that the actor would tell these listeners, and its interest. It must be news to the one
/// `addressed`, or without one to any of them.
pub(crate) fn best_news<'a>(
    state: &'a State,
    content: &'a Content,
    row: Row,
    (addressed, listeners): (Option<ObjectId>, &[Row]),
    about: Option<DeedId>,
) -> Option<(&'a Occurrence, f32)> {
    let (me, ids) = (state.id(row), listeners.iter().map(|other| state.id(*other)));
    let addressed = addressed.filter(|id| ids.clone().any(|it| it == *id));
    let would_tell = |KnownDeed { what, shared_with, .. }: &&KnownDeed| {
        let is_new_to =
            |id| addressed.is_none_or(|it| it == id) && shared_with.binary_search(&id).is_err();
        shared_with.len() < MAX_SHARED
            && about.is_none_or(|deed| deed == what.deed)
            && (what.doer.id != me || content.deeds[what.deed].opinion >= 0.0)
            && ids.clone().all(|id| id != what.doer.id)
            && ids.clone().any(is_new_to)
    };
    let interest = |KnownDeed { what, told_in_vain, .. }: &KnownDeed| {
        let fresh = content.deeds[what.deed].interest * freshness(content, what, state.now);
        libm::ldexpf(fresh, -i32::from(*told_in_vain))
    };
    let news = known(state, content, row).filter(would_tell).map(|it| (&it.what, interest(it)));
    news.filter(|(_, interest)| *interest > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Afterwards all who were there take each other to know of it.
pub(crate) fn tell(
    state: &mut State,
    content: &Content,
    teller: Row,
    listeners: &[Row],
    what: &Occurrence,
) {
    let knows = |row: &Row| known(state, content, *row).any(|it| it.what.number == what.number);
    if listeners.iter().all(knows)
        && let Some(own) = known_mut(state, teller, what.number)
    {
        own.told_in_vain = (own.told_in_vain.saturating_add(1)).min(MAX_HALVINGS);
    }
    for &row in listeners {
        learn(state, content, row, what, Some(party(state, state.id(teller))));
    }
    let present: Vec<_> = listeners.iter().chain([&teller]).copied().collect();
    let mut knowing: Vec<_> = present.iter().map(|row| state.id(*row)).collect();
    // Part of the news is that its target knows.
    let own = known(state, content, teller).find(|it| it.what.number == what.number);
    let target = what.target.as_ref().map(|it| it.id);
    knowing.extend(target.filter(|id| own.is_some_and(|it| it.shared_with.contains(id))));
    for row in present {
        take_to_know(state, row, what.number, &knowing);
    }
}

/// From now on the actor does not tell that deed to these.
pub(crate) fn take_to_know(state: &mut State, row: Row, number: u64, others: &[ObjectId]) {
    let me = state.id(row);
    let Some(KnownDeed { shared_with, .. }) = known_mut(state, row, number) else { return };
    for &other in others.iter().filter(|other| **other != me) {
        if let (Err(index), true) =
            (shared_with.binary_search(&other), shared_with.len() < MAX_SHARED)
        {
            shared_with.insert(index, other);
        }
    }
}

fn known_mut(state: &mut State, row: Row, number: u64) -> Option<&mut KnownDeed> {
    state.mind_mut(row).memory.as_mut()?.deeds.iter_mut().find(|it| it.what.number == number)
}

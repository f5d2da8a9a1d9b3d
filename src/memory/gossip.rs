//! Choosing a piece of news, and passing it on.

use super::known::{freshness, known};
use super::learning::{learn, party};
use crate::base::{DeedId, ObjectId, Row};
use crate::content::Content;
use crate::state::{KnownDeed, Occurrence, State};

/// Once an actor takes this many to know of a deed, it is no longer news to anyone.
const MAX_SHARED: usize = 1024;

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
    let interest =
        |what: &Occurrence| content.deeds[what.deed].interest * freshness(content, what, state.now);
    let news =
        known(state, content, row).filter(would_tell).map(|it| (&it.what, interest(&it.what)));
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
    for &row in listeners {
        learn(state, content, row, what, Some(party(state, state.id(teller))));
    }
    let present: Vec<_> =
        listeners.iter().chain([&teller]).map(|row| (*row, state.id(*row))).collect();
    for &(row, me) in &present {
        let deeds = &mut state.mind_mut(row).memory_mut().deeds;
        let Some(KnownDeed { shared_with, .. }) =
            deeds.iter_mut().find(|it| it.what.number == what.number)
        else {
            continue;
        };
        for &(_, other) in present.iter().filter(|(_, other)| *other != me) {
            if let (Err(index), true) =
                (shared_with.binary_search(&other), shared_with.len() < MAX_SHARED)
            {
                shared_with.insert(index, other);
            }
        }
    }
}

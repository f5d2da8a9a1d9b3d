//! The layers that an actor has to think about.

use crate::base::{LayerId, Row};
use crate::content::Content;
use crate::state::{Lane, OfferList, State, ThreadId};

/// The actor's threads for those layers in which it has, or could have, something to do.
pub(super) fn in_use<'a>(
    state: &'a State,
    content: &'a Content,
    row: Row,
) -> impl Iterator<Item = ThreadId> + 'a {
    let used = content.layers.ids().filter(move |layer| is_in_use(state, content, row, *layer));
    used.map(move |layer| ThreadId { row, lane: Lane::Layer(layer) })
}

pub(super) fn is_in_use(state: &State, content: &Content, row: Row, layer: LayerId) -> bool {
    let thread = state.thread(ThreadId { row, lane: Lane::Layer(layer) });
    thread.plan().is_some()
        || !thread.heard.is_empty()
        || !state.vicinity(row).offers(OfferList::Layer(layer)).is_empty()
        || state.kind(content, row).task_layers.contains(&layer)
}

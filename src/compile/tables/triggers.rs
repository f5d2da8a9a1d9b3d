//! Notes where a world has triggers, so that a world without any pays nothing for them.

use std::cmp::Reverse;

use crate::base::{KindId, OfferId, Table};
use crate::content::{Content, Kind};

pub(super) fn index(content: &mut Content) {
    let Content { kinds, offers, .. } = content;
    let has_triggers = |list: &[OfferId]| list.iter().any(|id| !offers[*id].triggers.is_empty());
    kinds.iter_mut().for_each(|kind| kind.offers_triggers = has_triggers(&kind.offers));
    kinds.iter_mut().for_each(|kind| kind.family_speed = kind.actor.then(|| kind.top_speed()));
    // A whole is made of more objects than any of its parts, and so comes before them.
    let mut order: Vec<_> = kinds.ids().collect();
    order.sort_by_key(|id| Reverse(kinds[*id].pieces));
    for &whole in &order {
        let parts: Vec<_> = kinds[whole].parts.iter().map(|part| part.kind).collect();
        pass_speed_on(kinds, whole, &parts);
    }
    for kind in order {
        pass_speed_on(kinds, kind, &kinds[kind].lineage.clone());
    }
}

fn pass_speed_on(kinds: &mut Table<KindId, Kind>, from: KindId, to: &[KindId]) {
    let Some(speed) = kinds[from].family_speed else { return };
    for &id in to {
        kinds[id].family_speed = Some(kinds[id].family_speed.unwrap_or(0.0).max(speed));
    }
}

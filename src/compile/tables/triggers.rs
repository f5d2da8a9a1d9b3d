//! Notes where a world has triggers, so that a world without any pays nothing for them.

use std::cmp::Reverse;

use crate::base::{KindId, OfferId, Table};
use crate::content::{Content, GoTo, Kind, Motion, Op, Pace};

pub(super) fn index(content: &mut Content) {
    let Content { kinds, offers, behaviours, .. } = content;
    let has_triggers = |list: &[OfferId]| list.iter().any(|id| !offers[*id].triggers.is_empty());
    kinds.iter_mut().for_each(|kind| kind.offers_triggers = has_triggers(&kind.offers));
    let of_steps = behaviours.iter().flat_map(|it| it.ops()).filter_map(|op| match op {
        Op::Move(
            Motion::Go(GoTo { pace, .. }) | Motion::Wander { pace, .. } | Motion::Flee { pace, .. },
        ) => {
            if let Pace::Speed(speed) = pace {
                speed.fixed()
            } else {
                None
            }
        }
        _ => None,
    });
    let of_steps = of_steps.fold(0.0, f32::max);
    for kind in kinds.iter_mut().filter(|kind| kind.actor) {
        kind.top_speed_of_any = kind.top_speed().max(of_steps);
    }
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
    let speed = kinds[from].top_speed_of_any;
    to.iter().for_each(|id| kinds[*id].top_speed_of_any = kinds[*id].top_speed_of_any.max(speed));
}

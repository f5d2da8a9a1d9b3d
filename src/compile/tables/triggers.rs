//! Notes where a world has triggers, so that a world without any pays nothing for them.

use crate::base::OfferId;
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
    content.top_speed = kinds.iter().map(Kind::top_speed).chain(of_steps).fold(0.0, f32::max);
}

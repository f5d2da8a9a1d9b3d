//! The places where nobody should choose to stay, because others need them: narrow places, and objects' slots.

use glam::Vec3;

use super::mover::Mover;
use crate::base::{ObjectId, Row};
use crate::game::Env;
use crate::state::{Category, Sampling, State};

/// Slots are looked for on the props within this many metres.
const PROP_RANGE: f32 = 4.0;
/// A slot's user needs this many radii from its centre to another's, to get there and to leave.
const ROOM_AT_SLOT: f32 = 3.0;
/// Two who stand together block a door that is less than this many radii wide, from within `AT_DOOR` radii of it.
const WIDE_DOOR: f32 = 10.0;
const AT_DOOR: f32 = 4.0;

/// Whether the actor would block a doorway or a corridor by staying at the point.
pub(crate) fn blocks_narrow_place(state: &State, env: &Env, row: Row, point: Vec3) -> bool {
    Mover::new(state, env, row).blocks_narrow_place(point)
}

/// The same, or whether it would be at a door or on a slot.
pub(crate) fn is_in_the_way(state: &State, env: &Env, row: Row, point: Vec3) -> bool {
    let mover = Mover::new(state, env, row);
    mover.covers_slot(point, &|_, _| true)
        || mover.is_at_door(point)
        || mover.blocks_narrow_place(point)
}

/// Whether the actor stands in a narrow place, at a door, or on a slot that another has claimed.
pub(crate) fn stands_in_the_way(state: &State, env: &Env, row: Row) -> bool {
    let mover = Mover::new(state, env, row);
    let is_claimed = |id: ObjectId, slot| {
        state.objects[id].claims.iter().any(|&(taken, user)| taken == slot && user != row)
    };
    mover.covers_slot(mover.pose.at, &is_claimed)
        || mover.is_at_door(mover.pose.at)
        || mover.blocks_narrow_place(mover.pose.at)
}

impl Mover<'_, '_> {
    fn is_at_door(self, point: Vec3) -> bool {
        let mut near = self.env.ground.doors_near(point, AT_DOOR * self.radius);
        self.avoids()
            && near.any(|door| {
                let filled = self.env.content.scene.layout.doors[door];
                let size = filled.max - filled.min;
                size.x.max(size.z) < WIDE_DOOR * self.radius
            })
    }

    fn covers_slot(self, point: Vec3, counts: &dyn Fn(ObjectId, u32) -> bool) -> bool {
        let (state, content, mut covers) = (self.state, self.env.content, false);
        let has_slots = |kind| !content.kinds[kind].slots.is_empty();
        let sample = Sampling::Sampled(0);
        state.objects.near(Category::Props, point, PROP_RANGE, sample, has_slots, |id, kind, _| {
            covers |= (0..content.kinds[kind].slots.len() as u32).any(|slot| {
                state.slot_pose(content, id, slot).0.distance(point) < ROOM_AT_SLOT * self.radius
                    && counts(id, slot)
            });
        });
        covers && self.avoids()
    }
}

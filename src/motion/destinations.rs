//! Choosing where to go.

use glam::{Vec3, Vec3Swizzles};

use super::mover::Mover;
use super::search_budget;
use crate::base::geometry::{checked_point, in_disc, level};
use crate::base::{ObjectId, Random, Row};
use crate::game::Env;
use crate::navigation::Rect;
use crate::state::State;

/// Whether the actor can reach the object, or a slot of it that it could claim. If others hold all
/// the slots, any slot counts: this tests only for a path.
pub(crate) fn can_reach(state: &State, env: &Env, row: Row, object: ObjectId) -> bool {
    let slots = 0..state.kind_of(env.content, object).slots.len() as u32;
    if slots.is_empty() {
        let mover = Mover::new(state, env, row);
        return mover.can_walk_to(mover.resting_position(object), mover.reach_to(object));
    }
    let claims = &state.objects[object].claims;
    let is_free = |slot: &u32| claims.iter().all(|(taken, user)| taken != slot || *user == row);
    let is_full = !slots.clone().any(|slot| is_free(&slot));
    slots
        .filter(|slot| is_full || is_free(slot))
        .any(|slot| can_reach_slot(state, env, row, object, slot))
}

pub(crate) fn can_reach_slot(
    state: &State,
    env: &Env,
    row: Row,
    object: ObjectId,
    slot: u32,
) -> bool {
    let at = state.slot_pose(env.content, object, slot).0;
    Mover::new(state, env, row).way_to_slot(object, at, &[], None)
}

impl Mover<'_, '_> {
    /// Around something that is shut away, such as a cage, only the straight distance can count.
    fn is_near_on_foot(self, around: Vec3, point: Vec3, metres: f32, nodes: u32) -> bool {
        let (ground, radius) = (self.env.ground, self.radius);
        ground.is_open()
            || self.is_valid_destination(point)
                && self.planning(&[], |access| {
                    ground.is_within_walk([around, point], metres, radius, access, nodes)
                        == Some(true)
                        || ground.is_inside_blocker(around, access)
                        || !ground.reachable(around, point, radius, radius, access)
                })
    }

    fn is_good_to_stand_at(self, point: Vec3) -> bool {
        let stands = |row| self.other(row).traveller().is_none();
        (!self.avoids() || self.has_room_at(point, 0.0, &stands))
            && !self.blocks_narrow_place(point)
    }

    pub(super) fn is_valid_destination(self, point: Vec3) -> bool {
        checked_point(point.into()).is_some() && self.can_walk_to(point, 0.0)
    }
}

/// A random reachable point within `radius`. The radius shrinks after 9 misses, so that an actor in
/// a small enclosure still finds one.
pub(crate) fn wander_point(
    state: &State,
    env: &Env,
    row: Row,
    around: Vec3,
    radius: f32,
    area: Option<&[Rect]>,
    random: &mut Random,
) -> Option<Vec3> {
    /// After this many, a narrow or an occupied place will do: there may be no other.
    const CHOOSY_ATTEMPTS: usize = 16;
    let mover = Mover::new(state, env, row);
    let around =
        if mover.is_on_another_storey(around) { around.with_y(mover.pose.at.y) } else { around };
    // From outside its area, it wanders around the nearest point of that.
    let held = area.into_iter().flatten().map(|rect| around.xz().max(rect.min).min(rect.max));
    let nearest = held.min_by(|a, b| a.distance(around.xz()).total_cmp(&b.distance(around.xz())));
    let around = nearest.map_or(around, |at| Vec3::new(at.x, around.y, at.y));
    let is_in_area =
        |point: Vec3| area.is_none_or(|rects| rects.iter().any(|rect| rect.contains(point)));
    let radii = std::iter::successors(Some(radius), |radius| Some(radius * 0.6)).take(12);
    std::iter::repeat_n(radius, 8)
        .chain(radii)
        .map(|radius| in_disc(around, radius, random))
        .enumerate()
        .filter(|(attempt, point)| {
            is_in_area(*point)
                && mover.is_near_on_foot(
                    around,
                    *point,
                    radius,
                    search_budget::for_measuring(state, *attempt),
                )
                && (*attempt >= CHOOSY_ATTEMPTS || mover.is_good_to_stand_at(*point))
        })
        .map(|(_, point)| point)
        // As a last resort, an actor that is far off the ground walks back to it.
        .chain(
            std::iter::once_with(|| {
                env.ground.nearest_ground(mover.pose.at, mover.radius, mover.access)
            })
            .filter(|ground| level(*ground - mover.pose.at).length() > mover.tolerance()),
        )
        .chain(nearest.map(|_| around))
        .find(|point| is_in_area(*point) && mover.is_valid_destination(*point))
}

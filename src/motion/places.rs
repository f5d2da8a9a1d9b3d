//! Choosing where to go.

use glam::Vec3;

use super::mover::Mover;
use crate::base::geometry::{FORWARD, checked_point, heading, in_disc, level, rotated};
use crate::base::{ObjectId, Random, Row};
use crate::game::Env;
use crate::state::State;

pub(crate) fn can_reach(state: &State, env: &Env, row: Row, object: ObjectId) -> bool {
    let (mover, theirs) = (Mover::new(state, env, row), state.radius_of(env.content, object));
    let within = mover.radius + mover.kind.reach() + theirs;
    mover.can_walk_to(state.slot_pose(env.content, object, 0).0, within)
}

impl Mover<'_, '_> {
    pub(super) fn is_a_place_to_go(self, point: Vec3) -> bool {
        checked_point(point.into()).is_some() && self.can_walk_to(point, 0.0)
    }
}

/// The disc shrinks after some misses, so that a pen smaller than the radius still has somewhere to go.
pub(crate) fn wander_point(
    state: &State,
    env: &Env,
    row: Row,
    around: Vec3,
    radius: f32,
    random: &mut Random,
) -> Option<Vec3> {
    let mover = Mover::new(state, env, row);
    let around =
        if mover.is_on_another_storey(around) { around.with_y(mover.pose.at.y) } else { around };
    let radii = std::iter::successors(Some(radius), |radius| Some(radius * 0.6)).take(12);
    std::iter::repeat_n(radius, 8)
        .chain(radii)
        .map(|radius| in_disc(around, radius, random))
        .find(|point| mover.is_a_place_to_go(*point))
}

/// The nearest open place at that distance from the threat; if it is cornered, one less far.
pub(crate) fn flee_point(
    state: &State,
    env: &Env,
    row: Row,
    threat: Vec3,
    distance: f32,
    random: &mut Random,
) -> Option<Vec3> {
    const TURNS: [f32; 10] =
        [0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3, std::f32::consts::PI];
    let mover = Mover::new(state, env, row);
    let here = mover.pose.at;
    if here.distance(threat) >= distance {
        return Some(here);
    }
    let away = heading(here - threat)
        .unwrap_or_else(|| rotated(FORWARD, random.unit() * std::f32::consts::TAU));
    let radii = [distance + 0.01, 0.7 * distance, 0.45 * distance, 0.25 * distance];
    let radii = radii.into_iter().filter(|radius| *radius > level(here - threat).length());
    let mut points = radii
        .flat_map(|radius| TURNS.map(|turn| threat.with_y(here.y) + rotated(away, turn) * radius));
    points.find(|point| mover.is_a_place_to_go(*point))
}

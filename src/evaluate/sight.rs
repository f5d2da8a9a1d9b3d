//! What an actor can see, given its sight range, its view cone and walls.

use glam::Vec3;

use crate::base::geometry::Pose;
use crate::base::{ObjectId, Row, geometry};
use crate::content::Content;
use crate::game::Env;
use crate::state::{ResolvedTarget, State};

/// How many metres speech carries.
pub(crate) const EARSHOT: f32 = 50.0;

pub(crate) fn eyes(state: &State, content: &Content, id: ObjectId) -> Vec3 {
    state.objects.pose(id).at
        + Vec3::Y * state.kind_of(content, id).eye_height() * state.objects[id].scale
}

pub(crate) fn spot_to_look_at(
    state: &State,
    content: &Content,
    spot: ResolvedTarget,
) -> Option<Vec3> {
    match spot {
        ResolvedTarget::Point(point) => Some(point),
        ResolvedTarget::Object(id) => state.objects.get(id).map(|_| eyes(state, content, id)),
    }
}

pub(crate) fn sees(state: &State, env: &Env, row: Row, object: ObjectId) -> bool {
    let (kind, pose) = (state.kind(env.content, row), state.pose(row));
    let offset = state.objects.pose(object).at - pose.at;
    let in_cone = || {
        geometry::heading(offset).is_none_or(|direction| direction.dot(pose.facing) >= kind.view)
    };
    let is_clear = || {
        let ends = [state.id(row), object];
        let (from, to) = (eyes(state, env.content, ends[0]), eyes(state, env.content, ends[1]));
        // A closed door does not hide itself.
        let door =
            state.door_of(env.content, object).map(|door| env.content.scene.layout.doors[door]);
        let to = door.map_or(to, |door| from.clamp(door.min - 0.01, door.max + 0.01));
        env.ground.sees(from, to, state.access()) && !env.ground.is_behind_prop(from, to, ends)
    };
    offset.length_squared() <= kind.sight * kind.sight
        && (kind.view <= -1.0 || in_cone())
        && (env.ground.is_open() || is_clear())
}

/// Whether speech carries from one actor to the other. Walls and closed doors stop it, but nearby it goes round a post
/// or a corner.
pub(crate) fn is_in_earshot(state: &State, env: &Env, a: Row, b: Row) -> bool {
    const NEARBY: f32 = 10.0;
    let [from, to] = [a, b].map(|row| eyes(state, env.content, state.id(row)));
    let (ends, access) = ([a, b].map(|row| state.pose(row).at), state.access());
    let (metres, radius) = (ends[0].distance(ends[1]), state.radius(env.content, a));
    let goes_round =
        || env.ground.is_within_walk(ends, 1.5 * metres + 1.0, radius, access, 0) == Some(true);
    (metres <= EARSHOT && env.ground.sees(from, to, access)) || (metres <= NEARBY && goes_round())
}

/// False only if the box with these corners is wholly outside the view cone. `view` is the cosine of half its angle.
pub(super) fn may_be_in_view(pose: Pose, view: f32, min: Vec3, max: Vec3) -> bool {
    /// More than any rounding error, as a length and as a cosine.
    const MARGIN: f32 = 2e-3;
    if view <= -1.0 {
        return true;
    }
    let (min, max) = (geometry::level(min - pose.at), geometry::level(max - pose.at));
    let (centre, radius) = ((min + max) / 2.0, min.distance(max) / 2.0);
    let distance = centre.length();
    if distance <= radius * (1.0 + MARGIN) + MARGIN {
        return true;
    }
    // Compare the angle to the centre, less the angle that the radius covers, with the cone's.
    let other = |it: f32| (1.0 - it * it).max(0.0).sqrt();
    let (cos_centre, sin_radius) = (centre.dot(pose.facing) / distance, radius / distance);
    cos_centre >= other(sin_radius)
        || cos_centre * other(sin_radius) + other(cos_centre) * sin_radius >= view - MARGIN
}

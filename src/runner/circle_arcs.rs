//! Keeping a circle on one side of the walls. If they, a doorway or a slot cut its ring, the members stand on the longest
//! arc that is left.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::base::Row;
use crate::base::geometry::{FORWARD, level, rotated};
use crate::content::Group;
use crate::game::Env;
use crate::motion;
use crate::navigation::Access;
use crate::state::State;

const DIRECTIONS: usize = 24;
/// The room that a member needs along the arc, in radii.
const ROOM: f32 = 2.8;
/// How often a ring may grow by a fifth to make that room.
const GROWTHS: usize = 5;

/// `point`, or else where a wall stops a walk to it from the centre. Props do not count.
pub(super) fn clipped(env: &Env, access: Access, centre: Vec3, point: Vec3, own: f32) -> Vec3 {
    let (ground, access) = (env.ground, access.through_props());
    if ground.is_graph() || ground.is_inside_blocker(centre, access) {
        return point;
    }
    let from = ground.nearest_ground(centre, own, access);
    let is_by_centre = level(from - centre).length() <= 2.0 * own;
    let stop = ground.raycast(from, point, own, access).filter(|_| is_by_centre);
    stop.filter(|stop| level(*stop - point).length() > 0.1 * own).unwrap_or(point)
}

/// The offset of the first place and the angle to the next, for members of this actor's size. `None` if the ring is whole.
pub(super) fn fit(
    state: &State,
    env: &Env,
    row: Row,
    centre: Vec3,
    radius: f32,
    group: Group,
) -> Option<(Vec3, f32)> {
    let own = state.radius(env.content, row);
    let is_inside = |point| clipped(env, state.access(), centre, point, own) == point;
    let is_clear = |point| is_inside(point) && !motion::is_in_the_way(state, env, row, point);
    fit_where(&is_clear, centre, own, radius, group)
        .or_else(|| fit_where(&is_inside, centre, own, radius, group))
}

fn fit_where(
    is_free: &dyn Fn(Vec3) -> bool,
    centre: Vec3,
    own: f32,
    radius: f32,
    group: Group,
) -> Option<(Vec3, f32)> {
    let step = TAU / DIRECTIONS as f32;
    let spoke = |index: usize, radius: f32| rotated(FORWARD, step * index as f32) * radius;
    let longest_arc = |radius: f32| {
        let is_free: [bool; DIRECTIONS] =
            std::array::from_fn(|index| is_free(centre + spoke(index, radius)));
        let run = |first: usize| {
            (first..first + DIRECTIONS).take_while(|it| is_free[it % DIRECTIONS]).count()
        };
        (0..DIRECTIONS).map(|first| (run(first), first, radius)).max_by_key(|(count, ..)| *count)
    };
    let gaps = group.most.saturating_sub(1).max(1) as f32;
    let room = |(count, _, radius): (usize, usize, f32)| {
        count.saturating_sub(1) as f32 * step * radius / gaps
    };
    let mut best = longest_arc(radius).filter(|(count, ..)| *count < DIRECTIONS)?;
    let radii = std::iter::successors(Some(1.2 * radius), |radius| Some(1.2 * radius));
    for radius in radii.take(if group.radius.is_some() { 0 } else { GROWTHS }) {
        if room(best) >= ROOM * own {
            break;
        }
        best = longest_arc(radius).filter(|arc| room(*arc) > room(best)).unwrap_or(best);
    }
    // In a corridor, a ring that is squeezed from both sides has more room than either arc.
    let (count, first, radius) = Some(best).filter(|best| room(*best) >= 2.0 * own)?;
    let angle = ((count - 1) as f32 * step / gaps).min(TAU / group.most as f32);
    Some((spoke(first, radius), angle))
}

//! Where a circle forms: near its first member or its host, and clear of walls, doorways, slots and other circles.

use std::f32::consts::TAU;

use glam::Vec3;
use smallvec::SmallVec;

use crate::base::Row;
use crate::base::geometry::{FORWARD, heading, rotated};
use crate::game::Env;
use crate::motion;
use crate::navigation::Hint;
use crate::state::{Category, Sampling, State};

/// Metres outside a ring within which an actor is still beside it.
pub(super) const MAX_HOST_DISTANCE: f32 = 2.0;
/// The metres by which a ring may move away from its host, or else from its first member.
const SHIFTS_FROM_HOST: &[f32] = &[0.0, 0.8 * MAX_HOST_DISTANCE];
const SHIFTS: &[f32] = &[0.0, 1.5, 3.0, 5.0];
/// In eighths of a turn.
const TURNS: [f32; 8] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];
/// In radii of a member.
const BETWEEN_RINGS: f32 = 2.5;
const POINTS_ON_RING: u8 = 12;

/// The ring goes beside `host` on the member's side, or else in front of the member. If it would be in others' way
/// there, it turns about that actor, and then moves away. With no clear place, it takes the least bad.
pub(super) fn choose(state: &State, env: &Env, row: Row, host: Option<Vec3>, radius: f32) -> Vec3 {
    let (pose, own) = (state.pose(row), state.radius(env.content, row));
    let (from, way, shifts) = match host {
        Some(host) => (host, heading(pose.at - host).unwrap_or(-pose.facing), SHIFTS_FROM_HOST),
        None => (pose.at, pose.facing, SHIFTS),
    };
    let slide =
        |from, step| env.ground.slide(from, step, own, state.access(), &mut Hint::default());
    let centre_at = |offset| clear_of_walls(slide(from, offset), radius, &slide);
    let others = rings_near(state, from, 3.0 * radius + shifts[shifts.len() - 1]);
    // Each point in the way counts 1, and so does each half radius of overlap with another ring.
    let trouble = |centre: Vec3| {
        let overlaps = (others.iter())
            .filter(|(other, _)| env.ground.is_in_view(centre, *other, state.access()))
            .map(|(other, theirs)| radius + theirs + BETWEEN_RINGS * own - other.distance(centre));
        let points = (0..POINTS_ON_RING).filter(|n| {
            let spoke = rotated(FORWARD, TAU * f32::from(*n) / f32::from(POINTS_ON_RING)) * radius;
            motion::is_in_the_way(state, env, row, slide(centre, spoke))
        });
        points.count() as f32 + overlaps.map(|metres| 2.0 * metres.max(0.0) / own).sum::<f32>()
    };
    let offsets = (shifts.iter())
        .flat_map(|shift| TURNS.map(|turn| rotated(way, turn * TAU / 8.0) * (radius + shift)));
    let mut best = (f32::INFINITY, from);
    for centre in offsets.map(centre_at) {
        match trouble(centre) {
            0.0 => return centre,
            trouble if trouble < best.0 => best = (trouble, centre),
            _ => {}
        }
    }
    best.1
}

/// The centre and the radius of each circle that has a member within `range`.
fn rings_near(state: &State, at: Vec3, range: f32) -> SmallVec<[(Vec3, f32); 8]> {
    let mut rings = SmallVec::<[_; 8]>::new();
    state.objects.near(
        Category::Actors,
        at,
        range,
        Sampling::Sampled(0),
        |_| true,
        |id, _, _| {
            let circle =
                state.row(id).and_then(|row| state.circles.get(&state.mind(row).circle()?));
            let ring = circle.filter(|it| it.is_laid_out).map(|it| (it.centre, it.spoke.length()));
            rings.extend(ring.filter(|ring| !rings.contains(ring)));
        },
    );
    rings
}

/// Moves the centre away from walls that would cut the ring. It never crosses a wall.
fn clear_of_walls(mut centre: Vec3, radius: f32, slide: &dyn Fn(Vec3, Vec3) -> Vec3) -> Vec3 {
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let short = radius - (slide(centre, way * radius) - centre).dot(way);
        if short > 0.01 {
            centre = slide(centre, -way * short);
        }
    }
    centre
}

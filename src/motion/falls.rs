//! Props that fall, bounce and come to rest. Over a level floor each arc is exact at any tick rate.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::base::geometry::{FORWARD, level, rotated};
use crate::base::{ObjectId, Random, Stream};
use crate::game::Env;
use crate::navigation::Hint;
use crate::state::{Fall, State};

/// Metres per second squared.
pub(super) const GRAVITY: f32 = 9.81;
/// A prop stops when it would bounce more slowly than this, in metres per second.
const MIN_BOUNCE_SPEED: f32 = 0.3;
/// The share of a bounce's speed that goes sideways.
const SCATTER: f32 = 0.25;
/// Floor heights that differ by less than this many metres count as equal.
const ROUNDING: f32 = 1e-3;

pub(crate) fn fall_all(state: &mut State, env: &Env) {
    let mut falling = std::mem::take(&mut state.falling);
    falling.retain(|id, fall| advance_fall(state, env, *id, fall));
    state.falling = falling;
}

/// Advances one fall by a tick. Returns whether the prop is still in the air.
fn advance_fall(state: &mut State, env: &Env, id: ObjectId, fall: &mut Fall) -> bool {
    let bounce = state.kind_of(env.content, id).bounce.unwrap_or(0.0);
    let (mut at, mut left) = (state.objects.pose(id).at, state.dt.seconds_f32());
    let is_falling = loop {
        let floor = env.ground.floor_beneath(at);
        let rising = fall.velocity.y;
        let impact = (rising * rising + 2.0 * GRAVITY * (at.y - floor).max(0.0)).sqrt();
        let landing = (rising + impact) / GRAVITY;
        let flown = landing.min(left);
        let height = at.y + flown * (rising - 0.5 * GRAVITY * flown);
        let mut floor_ahead = floor;
        if level(fall.velocity) != Vec3::ZERO && !env.ground.is_graph() {
            let (radius, doors) = (state.radius_of(env.content, id), state.access());
            let step = fall.velocity * flown;
            at = env.ground.slide(at.with_y(floor), step, radius, doors, &mut Hint::default());
            floor_ahead = env.ground.floor_beneath(at.with_y(at.y.max(floor)));
        }
        if landing > left {
            (at.y, fall.velocity.y) = (height.max(floor_ahead), rising - GRAVITY * flown);
            break true;
        }
        left -= flown;
        // The floor is lower here, so keep falling.
        if floor_ahead < floor - ROUNDING {
            (at.y, fall.velocity.y) = (floor, -impact);
            continue;
        }
        at.y = floor_ahead;
        if impact * bounce < MIN_BOUNCE_SPEED {
            break false;
        }
        fall.bounces = fall.bounces.wrapping_add(1);
        let key = Random::key(state.objects[id].serial, fall.bounces.into());
        let way = rotated(FORWARD, TAU * Random::new(state.seed, Stream::Bounces, key).unit());
        fall.velocity = (Vec3::Y + way * SCATTER) * impact * bounce;
    };
    state.move_prop(id, at);
    is_falling
}

//! A leap in an arc.

use glam::Vec3;

use super::mover::{Move, Mover};
use super::route::STOREY;
use crate::base::{ObjectId, Row, Time};
use crate::game::Env;
use crate::state::{Leap, State};

/// How far a landing point may be moved to find ground, if it is in a wall or out of bounds.
const LANDING_SEARCH_RADIUS: f32 = 3.0;

/// Where to leap to reach an object: the actor's own floor, unless the object is on another storey.
pub(crate) fn floor_by(state: &State, env: &Env, row: Row, id: ObjectId) -> Vec3 {
    let mover = Mover::new(state, env, row);
    let at = mover.resting_position(id);
    let is_same_floor = !env.ground.has_heights() && (at.y - mover.pose.at.y).abs() <= STOREY;
    if is_same_floor { at.with_y(mover.pose.at.y) } else { at }
}

/// Plans a leap to `point`, which is up to `scatter` metres from its target. `None` if there is no ground there.
/// Without `lasts`, gravity decides the duration.
pub(crate) fn plan_leap(
    state: &State,
    env: &Env,
    row: Row,
    point: Vec3,
    scatter: f32,
    height: f32,
    lasts: Option<Time>,
) -> Option<Leap> {
    let Mover { pose, radius, .. } = Mover::new(state, env, row);
    let land = |point| env.ground.place(point, LANDING_SEARCH_RADIUS, radius, state.access());
    let to = if env.ground.has_heights() {
        land(point).filter(|to| (to.y - point.y).abs() <= STOREY + scatter)?
    } else {
        // Flat ground knows nothing of ledges, so trust the author's height.
        land(point.with_y(0.0))?.with_y(point.y)
    };
    let flight = Time::from_seconds((8.0 * height / super::falls::GRAVITY).sqrt());
    let began = state.step_time(state.body_thread(row));
    Some(Leap { from: pose.at, to, height, began, lands: began + lasts.unwrap_or(flight) })
}

impl Mover<'_, '_> {
    pub(super) fn leap(self, leap: &Leap) -> Move {
        let has_landed = self.clock >= leap.lands;
        let to = if has_landed {
            leap.to
        } else {
            let share = (self.clock - leap.began).seconds_f32()
                / (leap.lands - leap.began).max(Time::INSTANT).seconds_f32();
            leap.from.lerp(leap.to, share) + Vec3::Y * 4.0 * leap.height * share * (1.0 - share)
        };
        Move {
            to,
            velocity: (to - self.pose.at) / self.dt,
            heading: leap.heading(),
            report: has_landed.then_some(Ok(())),
            ..self.still(Time::ZERO)
        }
    }
}

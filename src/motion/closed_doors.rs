//! Stepping out of a door that has closed on a body. A walker's path leads out anyway, so this is for one at rest.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::mover::{Move, Mover};
use crate::base::Time;
use crate::base::geometry::{FORWARD, heading, level, rotated};
use crate::navigation::Hint;

/// A body is in a door if its centre is nearer to it than this share of its radius.
const INSIDE: f32 = 0.9;
/// It looks this many radii farther for a place where nobody stands.
const DETOURS: [f32; 6] = [0.0, 0.5, 1.0, 1.5, 2.5, 4.0];

impl Mover<'_, '_> {
    /// `step`, unless that would leave the body standing in a closed door.
    pub(super) fn out_of_closed_door(self, step: Move) -> Move {
        let is_on_ladder = || {
            self.state
                .frame(self.row)
                .is_some_and(|it| it.crossing.as_ref().is_some_and(|it| it.exit.is_some()))
        };
        if step.velocity != Vec3::ZERO
            || !self.kind.is_mobile()
            || !self.is_in_closed_door()
            || is_on_ladder()
        {
            return step;
        }
        let to = self.pose.at.move_towards(self.way_out(), self.kind.speed * self.dt);
        let velocity = (to - self.pose.at) / self.dt;
        if velocity == Vec3::ZERO { step } else { Move { to, velocity, coast: Time::ZERO, ..step } }
    }

    fn is_in_closed_door(self) -> bool {
        let (at, doors) = (self.pose.at, &self.env.content.scene.layout.doors);
        let mut near = self.env.ground.closed_doors_near(at, self.radius, self.access);
        near.any(|door| {
            level(at - at.clamp(doors[door].min, doors[door].max)).length() < INSIDE * self.radius
        })
    }

    /// A free point on the nearer side, or else the nearest point there.
    fn way_out(self) -> Vec3 {
        let (ground, access) = (self.env.ground, self.access);
        let exit = ground.nearest_ground(self.pose.at, self.radius, access);
        let outward = heading(exit - self.pose.at).unwrap_or(FORWARD);
        let neighbours = self.neighbours(None);
        let is_free = |at: &Vec3| {
            neighbours
                .iter()
                .all(|it| level(*at - self.pose.at - it.offset).length() >= it.clearance)
        };
        let around = |radii: f32| {
            [2.0, -2.0, 1.0, -1.0, 0.0]
                .map(|eighths| rotated(outward, eighths * FRAC_PI_4) * radii * self.radius)
        };
        let slide = |step| ground.slide(exit, step, self.radius, access, &mut Hint::default());
        DETOURS.into_iter().flat_map(around).map(slide).find(is_free).unwrap_or(exit)
    }
}

//! Keeping to the right of an oncoming crowd. Dodging sees only a few neighbours, which is too late for two crowds:
//! they must form lanes, or a roundabout, before they meet.

use glam::Vec3;

use super::avoid::Neighbour;
use super::mover::Mover;
use crate::base::Time;
use crate::base::geometry::{heading, level, right_of, rotated};
use crate::navigation::Hint;
use crate::state::{Admission, Walk};

/// Only a walker with this many neighbours looks out for crowds. Those who move count twice.
const IN_A_CROWD: usize = 6;
const LOOK_EVERY: Time = Time::millis(400);
/// It looks this many radii ahead, and this many to its right.
const RANGE: f32 = 44.0;
const ASIDE: f32 = 12.0;
/// Anyone less than this many radii to either side is in its lane.
const BESIDE: f32 = 3.5;
/// Someone is oncoming, or crossing, if the cosine between their directions is below this.
const ONCOMING: f32 = 0.3;
/// It bears right by this many radians for each oncoming walker after the first. It straightens by this many at each look.
const VEER_FOR_EACH: f32 = 0.2;
const STRAIGHTENING: f32 = 0.2;
const MAX_VEER: f32 = 0.7;

impl Mover<'_, '_> {
    /// Updates how far the walker bears right. `left` is the length of its path.
    pub(super) fn watch_for_crowds(self, walk: &mut Walk, left: f32, neighbours: &[Neighbour]) {
        let weight = |it: &Neighbour| if it.velocity == Vec3::ZERO { 1 } else { 2 };
        if self.clock < walk.veer.1
            || (neighbours.iter().map(weight).sum::<usize>() < IN_A_CROWD && walk.veer.0 == 0.0)
        {
            return;
        }
        let has_turn =
            walk.bottleneck.as_ref().is_some_and(|it| it.admission != Admission::Distant);
        let wanted = self.veer(walk, left).filter(|_| !has_turn).unwrap_or(0.0);
        let eased = wanted.max(walk.veer.0 - STRAIGHTENING);
        walk.veer = (if has_turn { 0.0 } else { eased }, self.clock + LOOK_EVERY);
    }

    fn veer(self, walk: &Walk, left: f32) -> Option<f32> {
        let (here, r) = (self.pose.at, self.radius);
        let corner = *walk.path.iter().rev().find(|corner| corner.distance(here) > 4.0 * r)?;
        let ahead = heading(corner - here)?;
        let range = (RANGE * r).min(left).min(corner.distance(here) + ASIDE * r);
        let (mut oncoming, mut is_in_lane) = (0.0, false);
        self.actors_near(here + ahead * range / 2.0, range / 2.0, |row| {
            let at = self.state.pose(row).at;
            let (offset, body) = (level(at - here), &self.state.actors.bodies[row]);
            let aside = offset.dot(right_of(ahead)) / r;
            if (-BESIDE..ASIDE).contains(&aside)
                && let Some(theirs) = body.walk().and_then(|walk| heading(*walk.path.last()? - at))
                && theirs.dot(ahead) < ONCOMING
            {
                (oncoming, is_in_lane) = (oncoming + 1.0, is_in_lane || aside < BESIDE);
            }
        });
        let angle = ((oncoming - 1.0) * VEER_FOR_EACH).min(MAX_VEER);
        (is_in_lane && angle > 0.0).then_some(())?;
        // It must not lose sight of its way, as it would by missing a door.
        let keeps_way = |angle: &f32| {
            let at = self.slide(here, rotated(ahead, -angle) * 4.0 * r, &mut Hint::default());
            (at - here).dot(ahead) > 1.5 * r
                && self.is_straight(at, *walk.path.last().unwrap_or(&corner))
        };
        [angle, angle / 2.0].into_iter().find(keeps_way)
    }
}

/// The direction turned right by the walk's veer.
pub(super) fn veered(direction: Vec3, walk: &Walk) -> Vec3 {
    if walk.veer.0 == 0.0 { direction } else { rotated(direction, -walk.veer.0) }
}

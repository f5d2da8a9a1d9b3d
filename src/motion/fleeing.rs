//! Choosing where to flee: away from the threat, by a way that does not lead past it.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::mover::Mover;
use crate::base::geometry::{FORWARD, heading, level, rotated};
use crate::base::{Random, Row};
use crate::game::Env;
use crate::navigation::{Hint, Way};
use crate::state::State;

/// The angles to try, from straight away.
const TURNS: [f32; 10] = [0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3, PI];
/// A way may bring the actor this much nearer to the threat, as a share of the distance between them.
const NEARER: f32 = 0.15;
/// A way may be this many times as long as the distance to flee.
const LONGEST: f32 = 3.0;
/// How many corners it feels its way round.
const CORNERS: usize = 4;

/// A point at `distance` from the threat. A cornered actor gets the farthest that it can find.
pub(crate) fn flee_point(
    state: &State,
    env: &Env,
    row: Row,
    threat: Vec3,
    distance: f32,
    random: &mut Random,
) -> Option<Vec3> {
    let mover = Mover::new(state, env, row);
    let here = mover.pose.at;
    if here.distance(threat) >= distance {
        return Some(here);
    }
    let away = heading(here - threat).unwrap_or_else(|| rotated(FORWARD, random.between(0.0, TAU)));
    let flight = Flight { mover, threat, distance };
    let ring = |radius: f32| {
        let mut points =
            TURNS.into_iter().map(|turn| threat.with_y(here.y) + rotated(away, turn) * radius);
        points.find(|point| flight.is_safe(*point))
    };
    ring(distance + 0.01).or_else(|| {
        let along_walls = flight.along_walls(away).filter(|point| flight.is_safe(*point));
        let least = flight.gap(along_walls.unwrap_or(here));
        let radii = [0.7, 0.45, 0.25].into_iter().map(|share| share * distance);
        radii.filter(|radius| *radius > least).find_map(ring).or(along_walls)
    })
}

struct Flight<'a, 'e> {
    mover: Mover<'a, 'e>,
    threat: Vec3,
    distance: f32,
}

impl Flight<'_, '_> {
    fn gap(&self, point: Vec3) -> f32 {
        level(point - self.threat).length()
    }

    fn keeps_away(&self, from: Vec3, to: Vec3) -> bool {
        let leg = level(to - from);
        let share =
            (level(self.threat - from).dot(leg) / leg.length_squared().max(1e-9)).clamp(0.0, 1.0);
        self.gap(from + leg * share) >= (1.0 - NEARER) * self.gap(self.mover.pose.at)
    }

    fn is_safe(&self, point: Vec3) -> bool {
        let Mover { env, pose, radius, .. } = self.mover;
        let way = || {
            self.mover
                .planning(&[], |access| env.ground.short_way([pose.at, point], 0.0, radius, access))
        };
        self.mover.is_valid_destination(point)
            && match way() {
                ref way @ Way::Found(ref points) => {
                    points.windows(2).all(|leg| self.keeps_away(leg[0], leg[1]))
                        && (env.ground.is_graph() || way.length() <= Some(LONGEST * self.distance))
                }
                // So far a flight is not worth a full search. It is enough that it sets off the right way.
                Way::Long => self.distance > 20.0 && self.keeps_away(pose.at, point),
                Way::None => false,
            }
    }

    /// Slides along walls for as long as that leads farther away. It finds corridors that the ring misses.
    fn along_walls(&self, away: Vec3) -> Option<Vec3> {
        let Mover { env, pose, radius, access, .. } = self.mover;
        let mut at = pose.at;
        for _ in 0..CORNERS {
            let length = self.distance - self.gap(at) + radius;
            let away = heading(at - self.threat).unwrap_or(away);
            let slide = |turn| {
                env.ground.slide(
                    at,
                    rotated(away, turn) * length,
                    radius,
                    access,
                    &mut Hint::default(),
                )
            };
            let ends = TURNS.into_iter().map(slide).filter(|end| self.keeps_away(at, *end));
            let best = ends.max_by(|a, b| self.gap(*a).total_cmp(&self.gap(*b)));
            let Some(best) = best.filter(|best| self.gap(*best) > self.gap(at) + 0.1 * radius)
            else {
                break;
            };
            at = best;
            if self.gap(at) >= self.distance {
                break;
            }
        }
        (self.gap(at) > self.gap(pose.at) + radius).then_some(at)
    }
}

//! Finding a way round actors who stand on the path.

use glam::Vec3;

use super::local_search::{CLEAR, LocalSearch};
use super::mover::Mover;
use crate::base::geometry::level;
use crate::navigation::Hint;
use crate::state::{Aim, Precision, ResolvedTarget, Walk};

/// A detour rejoins the path this many radii ahead, or at its end.
const DETOUR_RANGE: f32 = 40.0;
pub(super) const MAX_DETOURS: u8 = 6;
const MAX_DETOUR_NODES: usize = 3000;

/// A cut-scene's walk and a timed one keep to their paths.
pub(super) fn may_detour(walk: &Walk) -> bool {
    walk.precision != Precision::Mark && walk.arrive_at.is_none()
}

impl Mover<'_, '_> {
    /// The waypoints of a way round those who cannot move, or round all who stand.
    pub(super) fn find_detour(
        self,
        walk: &Walk,
        avoids_all: bool,
        nodes_left: &mut usize,
    ) -> Option<Vec<Vec3>> {
        (walk.detours.0 < MAX_DETOURS).then_some(())?;
        let (goal, is_end) = self.point_ahead(walk, DETOUR_RANGE * self.radius)?;
        let object = match walk.to {
            Aim::Target(ResolvedTarget::Object(id)) if is_end && walk.via.is_empty() => Some(id),
            _ => None,
        };
        let target = object.and_then(|_| self.locate(walk.to));
        let (goal, within) = target.map_or((goal, 2.0 * self.radius), |at| (at, walk.gap));
        let is_obstacle = |row| {
            let other = self.other(row);
            other.is_fixed() || ((avoids_all || other.is_busy()) && other.traveller().is_none())
        };
        let berth = |row| CLEAR * f32::from(is_obstacle(row));
        let accept = |at: Vec3| {
            let is_there = level(at - goal).length() <= within
                && match target {
                    Some(target) => {
                        (at.y - self.pose.at.y).abs() < 1.0
                            && self.env.ground.is_in_view(at, target, self.access)
                    }
                    None => self.is_straight(at, goal) && self.is_free_between(at, goal, &berth),
                };
            is_there.then_some(0.0)
        };
        if target.is_none() && !self.has_room_at(goal, 0.0, &is_obstacle) {
            return None;
        }
        let search = LocalSearch {
            berth: &berth,
            estimate: &|at| 1.3 * (at.distance(goal) - within).max(0.0),
            accept: &accept,
            max_nodes: if avoids_all { MAX_DETOUR_NODES / 10 } else { MAX_DETOUR_NODES },
        };
        // The way may lead through a closed door, which the walk opens when it gets there.
        self.planning(&walk.refused, |access| {
            Mover { access, ..self }.search_locally(&search, nodes_left)
        })
    }

    /// The point of the path that is this many metres ahead, or its end, and whether it is that.
    fn point_ahead(self, walk: &Walk, mut metres: f32) -> Option<(Vec3, bool)> {
        let mut from = self.pose.at;
        for &corner in walk.path.iter().rev() {
            if from.distance(corner) > metres {
                let step = (corner - from).clamp_length_max(metres);
                return Some((self.slide(from, step, &mut Hint::default()), false));
            }
            (metres, from) = (metres - from.distance(corner), corner);
        }
        walk.path.first().map(|end| (*end, walk.gate.is_none()))
    }
}

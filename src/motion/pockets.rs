//! Being shut in by actors who cannot move, as when two take their places on either side of a walker by a wall.
//!
//! The searches for detours and other ways try only some points, and may miss a gap that the walker just fits through.
//! So it tries the middle of each gap. If none is wide enough, it waits, since any other walk would fail too.

use glam::Vec3;
use smallvec::SmallVec;

use super::avoid::Neighbour;
use super::detours::MAX_DETOURS;
use super::local_search::{CLEAR, LocalSearch};
use super::mover::Mover;
use crate::base::Row;
use crate::base::geometry::{Pose, heading, level, right_of};
use crate::navigation::Hint;
use crate::state::Walk;

/// A body is shut in if it cannot get this many radii away.
const POCKET: f32 = 6.0;
/// A way out ends this many radii beyond its gap.
const BEYOND_GAP: f32 = 3.0;
/// More than fit in a pocket.
const MAX_NODES: usize = 300;

/// A body's position, and the sum of its radius and the walker's.
type Post = (Vec3, f32);

impl Mover<'_, '_> {
    /// Whether it stands by one who cannot move, and can get away in no direction.
    pub(super) fn is_shut_in(self, neighbours: &[Neighbour]) -> bool {
        let mut close = neighbours.iter().filter(|it| it.is_close()).filter_map(|it| it.row);
        close.any(|row| self.other(row).is_fixed()) && !self.gets_away_from(self.pose.at, &mut 0)
    }

    /// If it is shut in, a detour that leads out between two bodies.
    pub(super) fn find_way_out(self, walk: &Walk, nodes_left: &mut usize) -> Option<Vec<Vec3>> {
        if walk.detours.0 >= MAX_DETOURS || self.gets_away_from(self.pose.at, nodes_left) {
            return None;
        }
        let mut posts = SmallVec::<[Post; 8]>::new();
        self.bodies_near(self.pose.at, POCKET * self.radius, |row, at, touching| {
            if row.is_none_or(|row| self.other(row).is_fixed()) {
                posts.push((at, touching));
            }
        });
        let pairs = (0..posts.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut ends = pairs.filter_map(|(a, b)| self.point_beyond(posts[a], posts[b]));
        ends.find(|end| self.gets_away_from(*end, nodes_left)).map(|end| vec![end])
    }

    /// A point beyond the middle of the gap, if it fits through. Making for that, it slides in between the two.
    fn point_beyond(self, a: Post, b: Post) -> Option<Vec3> {
        let (here, across, hint) = (self.pose.at, heading(b.0 - a.0)?, &mut Hint::default());
        let to_gap = level(a.0.midpoint(b.0) + across * (a.1 - b.1) / 2.0 - here);
        let ahead = to_gap.dot(right_of(across));
        let through = right_of(across) * (ahead + (BEYOND_GAP * self.radius).copysign(ahead));
        let start = self.slide(here, across * to_gap.dot(across), hint);
        let end = self.slide(start, through, hint);
        let berth = |row| self.berth_if_fixed(row);
        (self.is_free_between(here, start, &berth) && self.is_free_between(start, end, &berth))
            .then_some(end)
    }

    /// Whether a search from this point finds a way to get well away from where the body is.
    fn gets_away_from(self, start: Vec3, nodes_left: &mut usize) -> bool {
        let left = |at: Vec3| (POCKET * self.radius - at.distance(self.pose.at)).max(0.0);
        let search = LocalSearch {
            berth: &|row| self.berth_if_fixed(row),
            estimate: &|at| 2.0 * left(at),
            accept: &|at| (left(at) == 0.0).then_some(0.0),
            max_nodes: MAX_NODES,
        };
        let moved = Self { pose: Pose { at: start, ..self.pose }, ..self };
        moved.search_locally(&search, nodes_left).is_some()
    }

    fn berth_if_fixed(self, row: Row) -> f32 {
        CLEAR * f32::from(self.other(row).is_fixed())
    }
}

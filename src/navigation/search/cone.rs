//! View cones: what is visible from a point through an opening.

use std::hint::select_unpredictable;

use glam::DVec2;

use crate::navigation::mesh::EPSILON;

/// The directions between two unit vectors. A zero vector sets no limit.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub(crate) right: DVec2,
    pub(crate) left: DVec2,
}

/// A point relative to a cone's apex, and how far it lies inside each of the two limits.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) at: DVec2,
    pub(super) distance: f64,
    right: f64,
    left: f64,
}

impl Sighting {
    pub(super) fn is_too_far_right(self) -> bool {
        self.right < -EPSILON
    }

    pub(super) fn is_too_far_left(self) -> bool {
        self.left < -EPSILON
    }
}

/// The part of an edge that lies in a cone. Each pair has its right end first.
pub(super) struct Window {
    /// The cone that spans it.
    pub(super) cone: Cone,
    /// From the apex.
    pub(super) distances: [f64; 2],
    /// How far along the edge, from 0 to 1.
    pub(super) shares: [f64; 2],
}

impl Cone {
    pub const ALL_ROUND: Self = Self { right: DVec2::ZERO, left: DVec2::ZERO };

    pub(super) fn sight(self, at: DVec2) -> Sighting {
        Sighting {
            at,
            distance: at.length(),
            right: self.right.perp_dot(at),
            left: at.perp_dot(self.left),
        }
    }

    pub(super) fn contains(self, point: DVec2) -> bool {
        (self.right.perp_dot(point) >= -EPSILON) & (point.perp_dot(self.left) >= -EPSILON)
    }

    /// Whether the edge from `a` to `b` leads away from the apex, and may be in the cone.
    pub(super) fn may_pass(a: Sighting, b: Sighting) -> bool {
        // The edge then runs from right to left, and neither it nor the cone exceeds half a turn.
        let is_outside = ((a.right < 0.0) & (b.right < 0.0))
            | ((a.left < 0.0) & (b.left < 0.0))
            | ((b.right < 0.0) & (a.left < 0.0));
        let edge = b.at - a.at;
        !is_outside & (a.at.perp_dot(edge) > 1e-10 * (edge.x.abs() + edge.y.abs()))
    }

    /// Only for an edge that the cone `may_pass`.
    #[inline]
    pub(super) fn clip(self, a: Sighting, b: Sighting) -> Option<Window> {
        let end = |it: Sighting, share: f64| (it.at * it.distance.recip(), it.distance, share);
        // Reuse a limit that cuts the edge. Computing it again would add rounding error.
        let cut = |limit: DVec2, share: f64| (limit, limit.dot(a.at.lerp(b.at, share)), share);
        let right = if a.right < 0.0 {
            cut(self.right, a.right / (a.right - b.right))
        } else {
            end(a, 0.0)
        };
        let left =
            if b.left < 0.0 { cut(self.left, a.left / (a.left - b.left)) } else { end(b, 1.0) };
        (right.2 < left.2 && right.0.perp_dot(left.0) > 1e-15).then_some(Window {
            cone: Self { right: right.0, left: left.0 },
            distances: [right.1, left.1],
            shares: [right.2, left.2],
        })
    }
}

impl Window {
    pub(super) fn ends(&self) -> [DVec2; 2] {
        [self.cone.right * self.distances[0], self.cone.left * self.distances[1]]
    }

    /// The length of the shortest way from the apex to `goal` that touches the window. `edge` is its direction.
    #[inline]
    pub(super) fn shortest_through(&self, edge: DVec2, goal: DVec2) -> f64 {
        let ([right, left], inward) = (self.ends(), edge.perp());
        let goal = goal - inward * (2.0 * inward.dot(goal - right).max(0.0));
        // All three are worked out, because a processor cannot predict which it will be.
        let by_right = self.distances[0] + right.distance(goal);
        let by_left = self.distances[1] + left.distance(goal);
        let unless_right = select_unpredictable(goal.perp_dot(left) < 0.0, by_left, goal.length());
        select_unpredictable(right.perp_dot(goal) < 0.0, by_right, unless_right)
    }
}

//! Testing one straight leg of a path against the walker's obstructions.

use glam::{DVec2, Vec3Swizzles};

use super::access::Access;
use super::mesh::{Bend, Mesh, MeshPoint, nearest_on_segment};
use super::obstructions::Obstruction;

/// A body that is this many metres above or below a path is on another storey.
const STOREY: f64 = 1.5;

impl Obstruction {
    /// The point of the line that is nearest to it, seen from above, if that is too near.
    pub(crate) fn touched_by(&self, from: DVec2, to: DVec2) -> Option<DVec2> {
        let centre = self.at.xz().as_dvec2();
        let nearest = nearest_on_segment(from, to, centre);
        (nearest.distance(centre) < self.clearance.into()).then_some(nearest)
    }
}

/// Whether a leg ends the path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leg {
    #[cfg(feature = "navmesh")]
    Onward,
    Last,
}

impl Mesh {
    /// Whether a straight leg passes through an obstruction. It may lead out of one, and the last may end in one.
    #[inline]
    pub(super) fn is_obstructed(&self, from: &Bend, to: DVec2, leg: Leg, access: &Access) -> bool {
        access.obstructions.iter().any(|it| {
            it.touched_by(from.at, to).is_some_and(|nearest| {
                let is_leaving = nearest == from.at && to != from.at;
                !(is_leaving || (leg == Leg::Last && nearest == to))
                    && self.is_on_storey_of(it, from, nearest)
            })
        })
    }

    #[cold]
    fn is_on_storey_of(&self, obstruction: &Obstruction, from: &Bend, point: DVec2) -> bool {
        let height = f64::from(obstruction.at.y);
        let start = MeshPoint { cell: from.cell, at: self.with_height(from.cell, from.at, height) };
        (self.slide(start, point - from.at, Access::FREE).at.y - height).abs() < STOREY
    }
}

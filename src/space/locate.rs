//! Finds the place on a mesh that a point stands for.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::mesh::{Mesh, nearest_in_outline, rounding};
use super::plan::HORIZON;

/// The headroom assumed on a flat mesh.
const FLAT_HEADROOM: f64 = 1.8;
/// A point less than this far off the mesh counts as on it.
pub(super) const NEAR_ENOUGH: f64 = 0.01;

/// Remembers where an actor last was, to find it sooner. Results never depend on it, so it need
/// not be saved, and may come from anywhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint(pub(super) u32);

/// A point on the floor of a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(crate) cell: u32,
    pub(crate) at: DVec3,
}

impl Spot {
    /// How far it is from a point, seen from above.
    pub(crate) fn aside(self, point: DVec3) -> f64 {
        self.at.xz().distance(point.xz())
    }
}

/// How far from a point to look for floor.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(crate) sideways: f64,
    /// Up and down. Floor less than an actor's height below the point, or half that above, is
    /// always in scope: it cannot be another storey.
    pub(crate) vertically: f64,
    /// Where a flat mesh lies.
    pub(crate) flat_height: f64,
}

impl Scope {
    pub(crate) fn anywhere(flat_height: f64) -> Self {
        Self { sideways: HORIZON, vertically: HORIZON, flat_height }
    }
}

impl Mesh {
    /// Where a walker stands, if the hint is enough to tell.
    pub(crate) fn hinted(&self, at: DVec3, closed: &[bool], Hint(cell): Hint) -> Option<Spot> {
        (self.is_only_cell_at(cell, at.xz()) && self.is_open(cell, closed))
            .then_some(Spot { cell, at })
    }

    fn is_only_cell_at(&self, cell: u32, point: DVec2) -> bool {
        self.headroom().is_none()
            && (cell as usize) < self.cells.len()
            && self.edges_of(cell).all(|edge| {
                let (a, b) = self.ends(edge);
                (b - a).perp_dot(point - a) > 1e-6 * (b - a).abs().element_sum()
            })
    }

    /// The nearest spot in scope, among those that are allowed. Each cell offers only its nearest.
    pub(crate) fn nearest(
        &self,
        point: DVec3,
        scope: Scope,
        allowed: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        let slack = 1e-3 + rounding(point.xz());
        let sideways = scope.sideways.min(4.0 * HORIZON) + slack;
        let headroom = self.headroom().unwrap_or(FLAT_HEADROOM);
        let heights = -scope.vertically.max(headroom / 2.0)..=scope.vertically.max(headroom);
        let free_height = self.headroom().map_or(f64::INFINITY, |headroom| headroom / 3.0);
        let mut best: Option<(f64, Spot)> = None;
        let mut reach = slack;
        loop {
            for cell in self.cells_near(point.xz(), reach) {
                let outline = self.edges_of(cell).map(|edge| self.edge(edge).start);
                let near = nearest_in_outline(outline, point.xz());
                let aside = near.distance(point.xz());
                let beats_best = |cost: f64| best.is_none_or(|(least, _)| cost < least);
                if aside > sideways || !beats_best(aside) {
                    continue;
                }
                let at = self.lift(cell, near, scope.flat_height);
                let above = point.y - at.y;
                // Small heights are free, or a point over stairs would drift to a higher step.
                let cost = DVec2::new(aside, (above.abs() - free_height).max(0.0)).length();
                if heights.contains(&above) && beats_best(cost) && allowed(Spot { cell, at }) {
                    best = Some((cost, Spot { cell, at }));
                }
            }
            if reach >= sideways || best.is_some_and(|(cost, _)| cost <= reach) {
                return best.map(|(_, spot)| spot);
            }
            reach = best.map_or(reach.max(0.1) * 4.0, |(cost, _)| cost).min(sideways);
        }
    }
}

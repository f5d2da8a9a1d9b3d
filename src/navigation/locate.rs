//! Finds the nearest point on a mesh.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::aabb_tree::Aabb;
use super::access::Access;
use super::hint::Hint;
use super::layout::MAX_EXTENT;
use super::mesh::{EPSILON, Mesh, MeshPoint, REPLACED, nearest_in_outline, rounding};

/// The headroom assumed on a flat mesh.
const FLAT_HEADROOM: f64 = 1.8;
/// A point that is within this share of the headroom above or below a floor is on it.
const FREE_SHARE: f64 = 1.0 / 3.0;
/// A point less than this far off the mesh counts as on it.
pub(super) const ON_MESH_TOLERANCE: f64 = 0.01;

/// How far from a point to look for floor.
#[derive(Clone, Copy)]
pub(super) struct SearchArea {
    pub(crate) sideways: f64,
    /// Up and down. Floor less than an actor's height below the point, or half that above, is
    /// always included: it cannot be another storey.
    pub(crate) vertically: f64,
    /// The height to use for a flat mesh.
    pub(crate) flat_height: f64,
}

impl SearchArea {
    /// Searches `within` metres sideways, with a flat mesh at the height of `start`.
    pub(crate) fn beside(start: MeshPoint, within: f32) -> Self {
        Self { sideways: within.max(0.0).into(), vertically: 0.0, flat_height: start.at.y }
    }

    pub(crate) fn anywhere(flat_height: f64) -> Self {
        Self { sideways: MAX_EXTENT, vertically: MAX_EXTENT, flat_height }
    }
}

impl Mesh {
    /// Locates a walker from the hint alone, if that is sure to give the same as `nearest`. Hints are not saved.
    pub(crate) fn hinted(&self, at: DVec3, access: Access, Hint(cell): Hint) -> Option<MeshPoint> {
        let is_in_cell = self.cells.get(cell as usize).is_some_and(|cell| cell.patch != REPLACED)
            && self.contains(cell, at.xz(), 1e-6);
        (is_in_cell && self.is_open(cell, access)).then_some(())?;
        let Some(headroom) = self.headroom() else { return Some(MeshPoint { cell, at }) };
        let floor = self.is_alone(cell).then(|| self.with_height(cell, at.xz(), at.y))?;
        ((at.y - floor.y).abs() <= FREE_SHARE * headroom).then_some(MeshPoint { cell, at: floor })
    }

    fn is_alone(&self, cell: u32) -> bool {
        *self.cells[cell as usize].is_alone.get_or_init(|| {
            let outline = self.outline(cell);
            let mut near = self.cells_in(Aabb::flat(outline.iter().copied()));
            near.all(|other| {
                let theirs = self.outline(other);
                other == cell
                    || is_beyond_a_side(outline, theirs)
                    || is_beyond_a_side(theirs, outline)
            })
        })
    }

    /// The nearest allowed point in the search area. Only the nearest point of each cell is tested.
    pub(crate) fn nearest(
        &self,
        point: DVec3,
        search_area: SearchArea,
        allowed: impl Fn(MeshPoint) -> bool,
    ) -> Option<MeshPoint> {
        let scorer = Scorer::new(self, point, search_area);
        // Most points are on the floor, and then no distance need be worked out.
        let beneath =
            self.cells_near(point.xz(), 0.0).filter(|cell| self.contains(*cell, point.xz(), 0.0));
        let mut beneath = beneath.filter_map(|cell| scorer.at(cell, point.xz()));
        if let Some((_, spot)) = beneath.find(|(cost, spot)| *cost == 0.0 && allowed(*spot)) {
            return Some(spot);
        }
        let mut best: Option<(f64, MeshPoint)> = None;
        let mut reach = scorer.slack;
        loop {
            for cell in self.cells_near(point.xz(), reach) {
                let least = best.map_or(f64::INFINITY, |(least, _)| least);
                let candidate = scorer.nearest_in_cell(cell, least);
                best = candidate.filter(|(cost, spot)| *cost < least && allowed(*spot)).or(best);
            }
            if reach >= scorer.sideways || best.is_some_and(|(cost, _)| cost <= reach) {
                return best.map(|(_, spot)| spot);
            }
            reach = best.map_or(reach.max(0.1) * 4.0, |(cost, _)| cost).min(scorer.sideways);
        }
    }

    /// Like [`nearest`](Self::nearest), but returns any allowed point in an open cell.
    pub(crate) fn any(
        &self,
        point: DVec3,
        search_area: SearchArea,
        access: Access,
        allowed: impl Fn(MeshPoint) -> bool,
    ) -> Option<MeshPoint> {
        let scorer = Scorer::new(self, point, search_area);
        (self.cells_near(point.xz(), scorer.sideways).filter(|cell| self.is_open(*cell, access)))
            .filter_map(|cell| Some(scorer.nearest_in_cell(cell, f64::INFINITY)?.1))
            .find(|spot| allowed(*spot))
    }
}

/// Whether all the points are on or beyond one side of a convex outline.
fn is_beyond_a_side(outline: &[DVec2], points: &[DVec2]) -> bool {
    outline.iter().zip(outline.iter().cycle().skip(1)).any(|(a, b)| {
        points.iter().all(|it| (b - a).perp_dot(it - a) <= EPSILON * (b - a).abs().element_sum())
    })
}

/// Scores mesh points by their distance from one point.
struct Scorer<'m> {
    mesh: &'m Mesh,
    point: DVec3,
    slack: f64,
    sideways: f64,
    /// The allowed heights of the point above the floor.
    heights: RangeInclusive<f64>,
    /// Height differences up to this cost nothing, or a point over stairs would snap to a higher
    /// step.
    free_height: f64,
    flat_height: f64,
}

impl<'m> Scorer<'m> {
    fn new(mesh: &'m Mesh, point: DVec3, search_area: SearchArea) -> Self {
        let slack = 1e-3 + rounding(point.xz());
        let headroom = mesh.headroom().unwrap_or(FLAT_HEADROOM);
        Self {
            mesh,
            point,
            slack,
            sideways: search_area.sideways.min(4.0 * MAX_EXTENT) + slack,
            heights: -search_area.vertically.max(headroom / 2.0)
                ..=search_area.vertically.max(headroom),
            free_height: mesh.headroom().map_or(f64::INFINITY, |headroom| FREE_SHARE * headroom),
            flat_height: search_area.flat_height,
        }
    }

    /// The cell's nearest point and its cost, if that is in the search area and less than `within`
    /// away horizontally.
    fn nearest_in_cell(&self, cell: u32, within: f64) -> Option<(f64, MeshPoint)> {
        let near = nearest_in_outline(self.mesh.outline(cell).iter().copied(), self.point.xz());
        let aside = near.distance(self.point.xz());
        (aside <= self.sideways && aside < within).then(|| self.at(cell, near))?
    }

    #[inline]
    fn at(&self, cell: u32, near: DVec2) -> Option<(f64, MeshPoint)> {
        let at = self.mesh.with_height(cell, near, self.flat_height);
        let above = self.point.y - at.y;
        let cost =
            (near - self.point.xz()).extend((above.abs() - self.free_height).max(0.0)).length();
        self.heights.contains(&above).then_some((cost, MeshPoint { cell, at }))
    }
}

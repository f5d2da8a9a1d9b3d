//! The points at which a path can bend round an obstruction.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::navigation::access::Access;
use crate::navigation::locate::SearchArea;
use crate::navigation::mesh::{Mesh, MeshPoint};

/// The sides of an octagon clear a circle if its corners are this many radii from the centre.
const OCTAGON: f64 = 1.09;

/// A point that lies on an edge has one of these for each of its cells.
pub(super) struct Bypass {
    pub(super) number: u32,
    pub(super) cell: u32,
    pub(super) at: DVec2,
}

impl Mesh {
    pub(super) fn bypasses(&self, start: MeshPoint, access: Access) -> Vec<Bypass> {
        let ways = [DVec2::X, DVec2::splat(FRAC_1_SQRT_2)].into_iter();
        let ways = ways.flat_map(|way| [way, way.perp(), -way, -way.perp()]);
        let points = access.obstructions.iter().flat_map(|it| {
            let (centre, radius) = (it.at.as_dvec3(), OCTAGON * f64::from(it.clearance));
            ways.clone().map(move |way| centre + DVec3::new(way.x, 0.0, way.y) * radius)
        });
        let (access, mut found) = (access.without_gates(), Vec::new());
        let around = points.filter_map(|point| {
            let area = SearchArea { sideways: 0.0, vertically: 0.0, flat_height: point.y };
            self.nearest(point, area, |spot| self.is_open(spot.cell, access))
        });
        for (spot, number) in around.chain(self.step_back(start, access)).zip(0..) {
            let cells = self.cells_at(spot, access).into_iter();
            found.extend(cells.map(|cell| Bypass { number, cell, at: spot.at.xz() }));
        }
        found
    }

    /// A walker that is wedged between an obstruction and a wall may see no corner of the octagon.
    fn step_back(&self, start: MeshPoint, access: Access) -> Option<MeshPoint> {
        let steps = access.obstructions.iter().filter_map(|it| {
            let (away, clearance) = (start.at - it.at.as_dvec3(), f64::from(it.clearance));
            (away.length() < OCTAGON * clearance).then(|| away.xz().normalize_or_zero() * clearance)
        });
        steps.reduce(|a, b| a + b).map(|step| self.slide(start, step, access))
    }
}

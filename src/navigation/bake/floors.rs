//! The floors of a level for one clearance: convex polygons, by tile.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::heights::RoughHeights;
use crate::navigation::aabb_tree::Aabb;
use crate::navigation::carve::ConvexPieces;
use crate::navigation::level::Settings;
use crate::navigation::level_floor::LevelFloor;
use crate::navigation::tile::Extent;
use crate::navigation::triangles::Triangles;

/// The cells along a tile's side.
pub(super) const TILE_CELLS: u16 = 256;
/// The one region of a tile of open land. rerecast numbers its own from 1.
pub(super) const OPEN_LAND: u16 = 0;
/// Feet follow a dip of up to this many metres, however narrow it is.
const CRACK_DEPTH: f64 = 0.15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::navigation) struct FloorTile {
    pub(super) index: [i32; 2],
    /// In cells from the tile's corner.
    pub(super) points: Vec<[u16; 2]>,
    /// Each has its points, with the inside on the left, and its region.
    pub(super) polygons: Vec<(Vec<u32>, u16)>,
    /// A region is a part of a floor that does not lie above itself.
    pub(super) regions: Vec<RoughHeights>,
}

#[derive(Debug)]
pub(in crate::navigation) struct Floors {
    pub(in crate::navigation) settings: Settings,
    pub(super) triangles: Arc<Triangles>,
    pub(super) tiles: Vec<Arc<FloorTile>>,
}

/// The position of a cell's corner. Tiles that share the corner get exactly the same numbers.
fn position(tile: [i32; 2], cell: [u16; 2], settings: Settings) -> DVec2 {
    let cells =
        [0, 1].map(|axis| f64::from(tile[axis]) * f64::from(TILE_CELLS) + f64::from(cell[axis]));
    DVec2::from(cells) * f64::from(settings.cell_size)
}

pub(super) fn extent_of(tile: [i32; 2], settings: Settings) -> Extent {
    [0, TILE_CELLS].map(|cells| position(tile, [cells; 2], settings))
}

impl Floors {
    pub(super) fn tile(&self, index: [i32; 2]) -> Option<&Arc<FloorTile>> {
        self.tiles.get(self.tiles.binary_search_by_key(&index, |tile| tile.index).ok()?)
    }

    /// Whether one of its tiles was taken unchanged from that of `earlier`.
    pub(in crate::navigation) fn has_kept(
        &self,
        tile: u32,
        earlier: &Self,
        earlier_tile: u32,
    ) -> bool {
        Arc::ptr_eq(&self.tiles[tile as usize], &earlier.tiles[earlier_tile as usize])
    }

    pub(in crate::navigation) fn extents(&self) -> impl Iterator<Item = Extent> {
        self.tiles.iter().map(|tile| extent_of(tile.index, self.settings))
    }

    pub(in crate::navigation) fn pieces(&self, tile: u32) -> ConvexPieces {
        let FloorTile { index, points, polygons, .. } = &*self.tiles[tile as usize];
        ConvexPieces::new(
            points.iter().map(|cell| position(*index, *cell, self.settings)).collect(),
            polygons.iter().filter(|(ring, _)| is_convex(ring, points)).cloned().collect(),
        )
    }

    fn rough_height(&self, tile: &FloorTile, region: u16, point: DVec2) -> (f64, f64) {
        let cell = (point - position(tile.index, [0; 2], self.settings))
            / f64::from(self.settings.cell_size);
        tile.regions
            .get(usize::from(region))
            .map_or((0.0, 0.0), |it| it.at(cell.as_u16vec2(), self.settings))
    }

    /// A polygon can reach this far beyond the height of its voxels, onto the next step.
    fn leeway(&self) -> f64 {
        f64::from(self.settings.step_height + self.settings.cell_height())
    }

    /// The floor within a convex outline in a region, if it is level.
    pub(in crate::navigation) fn level_floor(
        &self,
        floor @ (tile, region): (u32, u16),
        outline: &[DVec2],
    ) -> Option<LevelFloor> {
        let centre = outline.iter().sum::<DVec2>() / outline.len() as f64;
        let ends = outline.iter().chain([&centre]).flat_map(|at| {
            let (top, depth) = self.rough_height(&self.tiles[tile as usize], region, *at);
            [top + self.leeway(), top - depth - self.leeway()].map(|y| DVec3::new(at.x, y, at.y))
        });
        let height = self.height(floor, centre) as f32;
        LevelFloor::new(outline, height, self.triangles.touching(Aabb::around(ends)))
    }

    /// The height of the level's triangles at a point of a region.
    pub(in crate::navigation) fn height(&self, (tile, region): (u32, u16), point: DVec2) -> f64 {
        let (top, depth) = self.rough_height(&self.tiles[tile as usize], region, point);
        let leeway = self.leeway();
        let surface = |point: DVec2| {
            let [from, to] =
                [top + leeway, top - depth - leeway].map(|y| DVec3::new(point.x, y, point.y));
            self.triangles.first_hit_beneath(from, to).map(|share| from.y + (to.y - from.y) * share)
        };
        let mut height = surface(point).unwrap_or(top);
        if region != OPEN_LAND && height < top - CRACK_DEPTH {
            // The ray may have gone through a crack that is too narrow for the voxels to show.
            let aside = DVec2::new(0.6, 0.25) * f64::from(self.settings.cell_size);
            let least =
                height + CRACK_DEPTH + aside.length() * f64::from(self.settings.steepness());
            let beside = [aside, aside.perp()].into_iter().filter_map(|way| surface(point + way));
            height = beside.filter(|other| *other > least).reduce(f64::min).unwrap_or(height);
        }
        // Rounded, so that a floor at 0 is at 0: not at 1e-17, nor at -0.
        (height * 1e6).round() / 1e6 + 0.0
    }
}

/// A self-intersecting contour can produce polygons that are degenerate or inverted.
fn is_convex(ring: &[u32], points: &[[u16; 2]]) -> bool {
    let corners = || ring.iter().map(|point| DVec2::from(points[*point as usize].map(f64::from)));
    let mut edges = corners().zip(corners().cycle().skip(1));
    ring.len() >= 3
        && edges.all(|(a, b)| {
            let depths = || corners().map(|corner| (b - a).perp_dot(corner - a));
            depths().all(|depth| depth >= 0.0) && depths().any(|depth| depth > 0.0)
        })
}

//! The navmesh for one actor radius: convex cells in (x, z) that an actor's centre may be in.
//!
//! It uses `f64`, so that the same tolerances work for a room and for a town.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::aabb_tree::{Aabb, Tree};
use super::access::{Access, Marks, Terrain};
use super::bake::Floors;
use super::error::GroundError;
use super::layout::MAX_EXTENT;
use super::level_floor::LevelFloor;
use super::partition::Partition;
#[cfg(feature = "navmesh")]
use super::spares::Spares;
use super::tile::{Cell, Edge, Side, Tile};
#[cfg(feature = "navmesh")]
use super::turns::Turns;
use super::zones::Zones;
use crate::base::ObjectId;

/// Distances below this are rounding errors.
pub(super) const EPSILON: f64 = 1e-7;
/// The patch of a cell that is no longer part of the mesh.
pub(super) const REPLACED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub(crate) radius: f64,
    pub(crate) edges: Vec<Edge>,
    pub(crate) cells: Vec<Cell>,
    /// Without those that have been replaced.
    pub(crate) cells_in_use: u32,
    pub(crate) corners: Vec<DVec2>,
    pub(crate) patches: Vec<Marks>,
    pub(crate) zones: Zones,
    pub(crate) tiles: Vec<PlacedTile>,
    /// How a flat mesh is divided into its tiles.
    pub(crate) partition: Option<Partition>,
    /// Of the tiles.
    pub(crate) tree: Tree,
    /// `None` for a flat mesh, which is at the walker's height.
    pub(crate) floors: Option<Arc<Floors>>,
    /// Sorted by the cell that they begin in.
    pub(crate) passages: Vec<MeshPassage>,
    /// The least cost of a metre in one of those, or else 1.
    pub(crate) least_passage_cost: f32,
    #[cfg(feature = "navmesh")]
    pub(crate) turns: Turns,
    #[cfg(feature = "navmesh")]
    pub(crate) spares: Spares,
    /// It goes up with each change.
    pub(crate) version: u64,
    /// Why a tile could not be carved.
    pub(crate) failure: Option<GroundError>,
}

/// A tile, and where its copy is in the mesh.
#[derive(Clone, Debug)]
pub(super) struct PlacedTile {
    pub(crate) tile: Arc<Tile>,
    pub(crate) cells: Range<u32>,
    pub(crate) first_patch: u32,
    /// The edges on its border, sorted by side and then along that.
    pub(crate) border: Vec<(Side, u32)>,
    /// Its patches with those that they touch in other tiles. `None` until that is worked out again.
    pub(crate) outer_contacts: Option<Vec<[u32; 2]>>,
}

/// A point on the floor of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MeshPoint {
    pub(crate) cell: u32,
    pub(crate) at: DVec3,
}

impl MeshPoint {
    /// The horizontal distance to a point.
    pub(crate) fn horizontal_distance(self, point: DVec3) -> f64 {
        self.at.xz().distance(point.xz())
    }
}

/// One direction of a prop's passage.
#[derive(Clone, Copy, Debug)]
pub(super) struct MeshPassage {
    pub(crate) prop: ObjectId,
    pub(crate) from: MeshPoint,
    pub(crate) to: MeshPoint,
    pub(crate) cost: f32,
}

/// A point of a path.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub(crate) at: DVec2,
    pub(crate) cell: u32,
    /// Of the path up to here.
    pub(crate) cost: f64,
    pub(crate) via: Via,
    /// Its number among the mesh's corners. If it is not one of those, no corner has this number.
    #[cfg_attr(not(feature = "navmesh"), expect(dead_code))]
    pub(crate) corner: u32,
}

impl Bend {
    pub(crate) fn new(at: DVec2, cell: u32, cost: f64, via: Via) -> Self {
        Self { at, cell, cost, via, corner: u32::MAX }
    }
}

/// Why a path has a bend.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "navmesh"), expect(dead_code))]
pub(super) enum Via {
    Corner,
    /// Here the cost of a metre changes.
    Border,
    /// Here it enters a closed door.
    Door(u32),
    /// It has come here through the mesh's passage with this index.
    Passage(u32),
}

impl Mesh {
    pub(crate) fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    pub(crate) fn ends(&self, edge: u32) -> (DVec2, DVec2) {
        let edge = self.edge(edge);
        (edge.start, self.edge(edge.next).start)
    }

    pub(crate) fn edges_of(&self, cell: u32) -> Range<u32> {
        self.cells[cell as usize].edges.clone()
    }

    /// The cell's outline, without collinear points.
    pub(crate) fn outline(&self, cell: u32) -> &[DVec2] {
        let Range { start, end } = self.cells[cell as usize].corners;
        &self.corners[start as usize..end as usize]
    }

    /// Whether the point is at least `depth` inside the cell.
    pub(crate) fn contains(&self, cell: u32, point: DVec2, depth: f64) -> bool {
        let outline = self.outline(cell);
        let mut before = outline[outline.len() - 1];
        outline.iter().fold(true, |contains, &corner| {
            let side = corner - std::mem::replace(&mut before, corner);
            contains & (side.perp_dot(point - corner) >= depth * side.abs().element_sum())
        })
    }

    pub(crate) fn marks(&self, cell: u32) -> &Marks {
        &self.patches[self.cells[cell as usize].patch as usize]
    }

    #[inline]
    pub(crate) fn terrain(&self, cell: u32, access: Access) -> Option<Terrain> {
        access.terrain(self.marks(cell))
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: u32, access: Access) -> bool {
        self.terrain(cell, access).is_some()
    }

    pub(crate) fn connects(&self, from: u32, to: u32, access: Access) -> bool {
        self.zones.connects(
            [from, to].map(|cell| self.cells[cell as usize].patch),
            &self.patches,
            access,
        )
    }

    /// The twin of an edge that can be crossed.
    pub(crate) fn cross(&self, edge: u32, access: Access) -> Option<u32> {
        self.edge(edge).twin.filter(|&twin| self.is_open(self.edge(twin).cell, access))
    }

    pub(crate) fn previous(&self, edge: u32) -> u32 {
        let edges = self.edges_of(self.edge(edge).cell);
        if edge == edges.start { edges.end - 1 } else { edge - 1 }
    }

    /// The edges that start at this edge's corner, in clockwise order, up to a wall or for one full
    /// turn.
    pub(crate) fn clockwise(&self, start: u32, access: Access) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(start), move |&edge| {
            Some(self.edge(self.cross(edge, access)?).next).filter(|&next| next != start)
        })
    }

    pub(crate) fn counter_clockwise(
        &self,
        start: u32,
        access: Access,
    ) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(start), move |&edge| {
            self.cross(self.previous(edge), access).filter(|&next| next != start)
        })
    }

    /// The cells whose boxes come within `reach` of the point, along both axes.
    pub(crate) fn cells_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = u32> {
        self.cells_in(Aabb { min: (point - reach).extend(0.0), max: (point + reach).extend(0.0) })
    }

    /// The cells whose boxes touch this flat one.
    pub(super) fn cells_in(&self, area: Aabb) -> impl Iterator<Item = u32> {
        self.tree.touching(area).flat_map(move |tile| {
            let PlacedTile { tile, cells, .. } = &self.tiles[tile as usize];
            tile.tree.touching(area).map(|cell| cells.start + cell)
        })
    }

    /// Adds the floor height to a point in a cell. A flat mesh uses `flat_height`.
    pub(crate) fn with_height(&self, cell: u32, point: DVec2, flat_height: f64) -> DVec3 {
        let floor = self.floors.as_ref().map(|floors| {
            let uneven = || floors.height(self.cells[cell as usize].floor, point);
            self.level_floor(cell).map_or_else(uneven, |it| it.height(point).into())
        });
        DVec3::new(point.x, floor.unwrap_or(flat_height), point.y)
    }

    #[inline]
    pub(super) fn level_floor(&self, cell: u32) -> Option<&LevelFloor> {
        let Cell { level_floor, floor, .. } = &self.cells[cell as usize];
        level_floor
            .get_or_init(|| self.floors.as_ref()?.level_floor(*floor, self.outline(cell)))
            .as_ref()
    }

    /// The actor height that the level was baked for. `None` for a flat mesh.
    pub(crate) fn headroom(&self) -> Option<f64> {
        self.floors.as_ref().map(|floors| floors.settings.actor_height.into())
    }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub(super) fn nearest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    let along = (point - a).dot(b - a) / a.distance_squared(b);
    match along {
        1.0.. => b,
        0.0.. => a + (b - a) * along,
        _ => a,
    }
}

/// The point of a convex outline, or of its inside, that is nearest to `point`.
pub(super) fn nearest_in_outline(
    outline: impl Iterator<Item = DVec2> + Clone,
    point: DVec2,
) -> DVec2 {
    let edges = outline.clone().zip(outline.cycle().skip(1));
    if edges.clone().all(|(a, b)| (b - a).perp_dot(point - a) >= 0.0) {
        return point;
    }
    // Try every edge: among collinear edges, rounding may put the point outside only a distant one.
    edges
        .map(|(a, b)| nearest_on_segment(a, b, point))
        .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        .unwrap_or(point)
}

/// How far a point may have moved by being stored as `f32`.
pub(super) fn rounding(point: DVec2) -> f64 {
    point.abs().max_element().clamp(8.0, MAX_EXTENT) * f64::from(f32::EPSILON)
}

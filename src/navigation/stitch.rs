//! Builds a mesh from tiles, and replaces those that have changed.
//!
//! Cells that meet must share whole edges. So an edge on a tile's border is divided wherever an edge of either
//! tile ends, on any storey, and a tile is placed again when its neighbour's border changes. A tile is placed at the end of the
//! mesh's arrays. Indices therefore depend on the mesh's history, and no result may depend on their order.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::aabb_tree::{Aabb, Tree};
use super::bake::Floors;
use super::carve::ConvexPieces;
use super::error::GroundError;
use super::footprint::{Footprint, footprints};
use super::layout::{Layout, MAX_EXTENT, Rect};
use super::line_of_sight::Sight;
use super::mesh::{Mesh, PlacedTile, REPLACED, nearest_in_outline};
use super::partition::{Partition, touches};
use super::props::{Prop, Props};
use super::tile::{BORDER_TOLERANCE, Cell, Edge, Extent, Side, Tile, TilePlan};

impl Mesh {
    /// With no `floors` it is flat.
    pub(super) fn new(
        layout: &Layout,
        props: &Props,
        sight: &Sight,
        radius: f64,
        floors: Option<Arc<Floors>>,
    ) -> Self {
        let mut mesh = Self { radius, ..Self::default() };
        mesh.update(layout, props, sight, floors, None);
        mesh
    }

    /// Makes the mesh the same as a new one for these props and floors. If only props have changed, `changed` has each
    /// as it was and as it is.
    pub(super) fn update(
        &mut self,
        layout: &Layout,
        props: &Props,
        sight: &Sight,
        floors: Option<Arc<Floors>>,
        changed: Option<&[Prop]>,
    ) {
        self.version += 1;
        let old_floors = std::mem::replace(&mut self.floors, floors.clone());
        if let Some(new) = floors
            .as_ref()
            .filter(|new| !old_floors.as_ref().is_some_and(|old| Arc::ptr_eq(old, new)))
        {
            self.tree = Tree::new(new.extents().map(Aabb::flat));
        }
        let plans = self.plan_tiles(layout, props, changed);
        let key = |extent: Extent| extent.map(|corner| corner.to_array().map(f64::to_bits));
        let has_same_tiles =
            self.tiles.iter().map(|it| it.tile.plan.extent).eq(plans.iter().map(|it| it.extent));
        if !has_same_tiles && self.floors.is_none() {
            self.tree = Tree::new(plans.iter().map(|plan| Aabb::flat(plan.extent)));
        }
        let mut old: FxHashMap<_, _> =
            self.tiles.drain(..).zip(0..).map(|old| (key(old.0.tile.plan.extent), old)).collect();
        let (mut stale, mut gone) = (Vec::new(), Vec::new());
        for (index, plan) in (0..).zip(plans) {
            let has_same_floor = |old_index: u32| {
                floors
                    .as_ref()
                    .zip(old_floors.as_ref())
                    .is_none_or(|(new, old)| new.has_kept(index, old, old_index))
            };
            match old.remove(&key(plan.extent)) {
                Some((placed, old_index))
                    if (Arc::ptr_eq(&placed.tile.plan, &plan) || placed.tile.plan == plan)
                        && has_same_floor(old_index) =>
                {
                    if old_index != index {
                        placed
                            .cells
                            .clone()
                            .for_each(|cell| self.cells[cell as usize].floor.0 = index);
                    }
                    self.tiles.push(placed);
                }
                other => {
                    let placed = other.map(|(placed, _)| placed);
                    let tile = Arc::new(self.carve_tile(index, plan));
                    let has_changed = |side: &usize| {
                        placed
                            .as_ref()
                            .is_none_or(|old| old.tile.border[*side] != tile.border[*side])
                    };
                    for side in (0..4).filter(has_changed).map(Side) {
                        stale.extend(self.tree.touching(side.aabb(tile.plan.extent)));
                    }
                    stale.push(index);
                    gone.extend(placed);
                    self.tiles.push(PlacedTile {
                        tile,
                        cells: 0..0,
                        first_patch: 0,
                        border: Vec::new(),
                        outer_contacts: None,
                    });
                }
            }
        }
        for (placed, _) in old.into_values() {
            stale.extend(self.tree.touching(Aabb::flat(placed.tile.plan.extent)));
            gone.push(placed);
        }
        stale.sort_unstable();
        stale.dedup();
        gone.extend(stale.iter().map(|tile| self.tiles[*tile as usize].clone()));
        #[cfg_attr(not(feature = "navmesh"), expect(unused_variables))]
        let (first_edge, parted) = (self.edges.len(), self.retire(&gone));
        stale.iter().for_each(|tile| self.place(*tile));
        for &tile in &stale {
            self.join_border(tile);
            let around = self.tree.touching(Aabb::flat(self.tiles[tile as usize].tile.plan.extent));
            around.for_each(|other| self.tiles[other as usize].outer_contacts = None);
        }
        #[cfg(feature = "navmesh")]
        self.find_turns(first_edge, &parted);
        self.cells_in_use = self.tiles.iter().map(|placed| placed.cells.len() as u32).sum();
        if self.is_mostly_gaps() {
            self.compact();
        }
        self.link_passages(props, sight);
    }

    fn plan_tiles(
        &mut self,
        layout: &Layout,
        props: &Props,
        changed: Option<&[Prop]>,
    ) -> Vec<Arc<TilePlan>> {
        let level = self.floors.as_ref().map(|floors| floors.settings);
        let footprints = footprints(layout, props, level, self.radius);
        let extent_of = |prop| Footprint::of_prop(prop, level, self.radius).extent();
        let changed: Option<Vec<_>> = changed.map(|props| props.iter().map(extent_of).collect());
        match &self.floors {
            Some(floors) => self.plan_on_level(floors, footprints, changed),
            None => {
                let endless = [-MAX_EXTENT, MAX_EXTENT].map(DVec2::splat);
                let extent = layout.bounds.map_or(endless, Rect::corners);
                let old = self.partition.as_ref().zip(changed.as_deref());
                let divide = || Partition::new(extent, &Vec::from_iter(&footprints), old);
                self.partition = extent[0].cmplt(extent[1]).all().then(divide);
                let mut plans = Vec::new();
                self.partition.iter().for_each(|it| it.add_tiles_to(&mut plans));
                plans
            }
        }
    }

    /// Keeps the plans of the tiles that nothing `changed` touches.
    fn plan_on_level(
        &self,
        floors: &Floors,
        footprints: Vec<Footprint>,
        changed: Option<Vec<Extent>>,
    ) -> Vec<Arc<TilePlan>> {
        let mut new = vec![changed.is_none().then(Vec::new); floors.extents().count()];
        for extent in changed.into_iter().flatten() {
            self.tree
                .touching(Aabb::flat(extent))
                .for_each(|it| new[it as usize] = Some(Vec::new()));
        }
        let extents = floors.extents().zip(&new).filter(|(_, new)| new.is_some());
        let around = Aabb::flat(extents.flat_map(|(extent, _)| extent));
        // The margin is for the tree's rounding.
        let around = [around.min.truncate() - 1.0, around.max.truncate() + 1.0];
        for footprint in footprints.iter().filter(|it| touches(it.extent(), around)) {
            for tile in self.tree.touching(footprint.aabb()) {
                new[tile as usize].iter_mut().for_each(|list| list.push(footprint.clone()));
            }
        }
        let plans = floors.extents().zip(new).enumerate().map(|(index, (extent, new))| match new {
            Some(footprints) => TilePlan { extent, footprints }.into(),
            None => Arc::clone(&self.tiles[index].tile.plan),
        });
        plans.collect()
    }

    /// A running story cannot be refused. So if too many props overlap, the tile goes without its props, and if
    /// that fails too, without its floor.
    fn carve_tile(&mut self, index: u32, plan: Arc<TilePlan>) -> Tile {
        let carved = self.carve(index, plan.extent, plan.footprints.iter().collect());
        let carved = carved.or_else(|error| {
            self.failure = Some(error);
            self.carve(
                index,
                plan.extent,
                plan.footprints.iter().filter(|it| !it.is_prop()).collect(),
            )
        });
        Tile::new(plan, carved.unwrap_or_else(|_| ConvexPieces::new(Vec::new(), Vec::new())))
    }

    fn carve(
        &self,
        tile: u32,
        extent: Extent,
        footprints: Vec<&Footprint>,
    ) -> Result<ConvexPieces, GroundError> {
        let mut pieces = match &self.floors {
            Some(floors) => floors.pieces(tile),
            None => ConvexPieces::rectangle(extent),
        };
        pieces.budget_for(footprints.len());
        let Some(floors) = &self.floors else {
            return pieces.carve(0, footprints).map(|()| pieces);
        };
        let tree = Tree::new(footprints.iter().map(|footprint| footprint.aabb()));
        for piece in 0..pieces.pieces.len() as u32 {
            let floor = (tile, pieces.pieces[piece as usize].region);
            let near =
                tree.touching(Aabb::flat(pieces.outline(piece))).map(|at| footprints[at as usize]);
            let on_this_floor: Vec<_> = near
                .filter(|footprint| {
                    let beneath = nearest_in_outline(pieces.outline(piece), footprint.centre());
                    footprint.floors.contains(&floors.height(floor, beneath))
                })
                .collect();
            if !on_this_floor.is_empty() {
                pieces.carve(piece, on_this_floor)?;
            }
        }
        Ok(pieces)
    }

    /// Takes these tiles out. Returns the edges of the others that were joined to them.
    fn retire(&mut self, tiles: &[PlacedTile]) -> Vec<u32> {
        let cells = tiles.iter().flat_map(|placed| placed.cells.clone());
        cells.for_each(|cell| self.cells[cell as usize].patch = REPLACED);
        let twins =
            tiles.iter().flat_map(|it| &it.border).filter_map(|(_, it)| self.edge(*it).twin);
        let parted: Vec<u32> = twins
            .filter(|twin| self.cells[self.edge(*twin).cell as usize].patch != REPLACED)
            .collect();
        parted.iter().for_each(|edge| self.edges[*edge as usize].twin = None);
        parted
    }

    /// The tiles across one side of this one.
    fn across(&self, extent: Extent, side: Side) -> impl Iterator<Item = &PlacedTile> {
        let near = self.tree.touching(Aabb::flat(extent)).map(|tile| &self.tiles[tile as usize]);
        near.filter(move |other| {
            side.opposite().position(other.tile.plan.extent) == side.position(extent)
        })
    }

    /// Copies a tile into the mesh. The edges on its border are walls until they are joined.
    fn place(&mut self, index: u32) {
        let tile = Arc::clone(&self.tiles[index as usize].tile);
        let extent = tile.plan.extent;
        let divisions = [0, 1, 2, 3].map(|side| {
            let others = self.across(extent, Side(side));
            let mut points: Vec<f64> = others
                .flat_map(|other| &other.tile.border[Side(side).opposite().0])
                .chain(&tile.border[side])
                .copied()
                .collect();
            points.sort_by(f64::total_cmp);
            points.dedup_by(|a, b| (*a - *b).abs() <= BORDER_TOLERANCE);
            points
        });
        let [first_cell, first_corner, first_patch, first_edge] =
            [self.cells.len(), self.corners.len(), self.patches.len(), self.edges.len()]
                .map(|it| it as u32);
        let (mut moved_to, mut border) = (Vec::with_capacity(tile.edges.len()), Vec::new());
        for cell in &tile.cells {
            let first = self.edges.len() as u32;
            for edge in &tile.edges[cell.edges.start as usize..cell.edges.end as usize] {
                moved_to.push(self.edges.len() as u32);
                let (a, b) = (edge.start, tile.edges[edge.next as usize].start);
                let side = Side::of_edge(extent, a, b).filter(|_| edge.twin.is_none());
                let inner = side
                    .into_iter()
                    .flat_map(|side| points_between(a, b, side, &divisions[side.0]));
                for start in std::iter::once(a).chain(inner) {
                    let own = self.edges.len() as u32;
                    border.extend(side.map(|side| (side, own)));
                    self.edges.push(Edge {
                        start,
                        cell: first_cell + edge.cell,
                        next: own + 1,
                        twin: edge.twin,
                    });
                }
            }
            self.edges.last_mut().into_iter().for_each(|last| last.next = first);
            self.cells.push(Cell {
                edges: first..self.edges.len() as u32,
                corners: first_corner + cell.corners.start..first_corner + cell.corners.end,
                patch: first_patch + cell.patch,
                is_dead_end: cell.is_dead_end,
                floor: (index, cell.floor.1),
                level_floor: Default::default(),
                is_alone: Default::default(),
            });
        }
        for edge in &mut self.edges[first_edge as usize..] {
            edge.twin = edge.twin.map(|twin| moved_to[twin as usize]);
        }
        self.corners.extend(&tile.corners);
        self.patches.extend_from_slice(&tile.patches);
        border
            .sort_by(|a, b| a.0.0.cmp(&b.0.0).then(self.low_end(*a).total_cmp(&self.low_end(*b))));
        self.tiles[index as usize] = PlacedTile {
            tile,
            cells: first_cell..self.cells.len() as u32,
            first_patch,
            border,
            outer_contacts: None,
        };
    }

    /// Where an edge on a border begins, along its side.
    fn low_end(&self, (side, edge): (Side, u32)) -> f64 {
        let (a, b) = self.ends(edge);
        a.min(b)[side.along()]
    }

    fn join_border(&mut self, index: u32) {
        let placed = &self.tiles[index as usize];
        let others = [0, 1, 2, 3]
            .map(|side| Vec::from_iter(self.across(placed.tile.plan.extent, Side(side))));
        let unjoined = placed.border.iter().filter(|(_, edge)| self.edge(*edge).twin.is_none());
        let pairs: Vec<_> = unjoined
            .filter_map(|&(side, edge)| {
                Some((
                    edge,
                    others[side.0].iter().find_map(|other| self.twin_in(other, side, edge))?,
                ))
            })
            .collect();
        for (edge, twin) in pairs {
            // Two polygons of a faulty bake may overlap. Only one of them can have the twin.
            if self.edge(twin).twin.is_none() {
                (self.edges[edge as usize].twin, self.edges[twin as usize].twin) =
                    (Some(twin), Some(edge));
            }
        }
    }

    /// The other tile's edge that has the same ends, on the same floor.
    fn twin_in(&self, other: &PlacedTile, side: Side, edge: u32) -> Option<u32> {
        let ((a, b), theirs) = (self.ends(edge), side.opposite());
        let least = self.low_end((side, edge)) - 2.0 * BORDER_TOLERANCE;
        let first =
            other.border.partition_point(|it| (it.0.0, self.low_end(*it)) < (theirs.0, least));
        let height = |edge: u32| self.with_height(self.edge(edge).cell, a.midpoint(b), 0.0).y;
        let candidates = other.border[first..].iter().take_while(|it| {
            it.0 == theirs && self.low_end(**it) <= least + 4.0 * BORDER_TOLERANCE
        });
        candidates.map(|(_, twin)| *twin).find(|twin| {
            let (c, d) = self.ends(*twin);
            a.distance(d).max(b.distance(c)) <= 2.0 * BORDER_TOLERANCE
                && self
                    .headroom()
                    .is_none_or(|room| (height(edge) - height(*twin)).abs() < room / 2.0)
        })
    }
}

/// The points of an edge on this side that are at one of the sorted `divisions`, from `a` to `b`.
fn points_between(a: DVec2, b: DVec2, side: Side, divisions: &[f64]) -> Vec<DVec2> {
    let axis = side.along();
    let first = divisions.partition_point(|it| *it <= a.min(b)[axis] + BORDER_TOLERANCE);
    let inner = divisions[first..].iter().take_while(|it| **it < a.max(b)[axis] - BORDER_TOLERANCE);
    let mut points: Vec<_> =
        inner.map(|at| if axis == 0 { a.with_x(*at) } else { a.with_y(*at) }).collect();
    if a[axis] > b[axis] {
        points.reverse();
    }
    points
}

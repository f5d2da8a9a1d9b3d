//! One rectangle of a mesh, carved without regard to its neighbours.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::aabb_tree::{Aabb, Tree};
use super::access::Marks;
use super::carve::{ConvexPieces, Piece};
use super::footprint::Footprint;
use super::level_floor::LevelFloor;

/// The least and the greatest corner.
pub(super) type Extent = [DVec2; 2];

/// Points on a tile's border are the same if they are this near.
pub(super) const BORDER_TOLERANCE: f64 = 1e-6;

/// A half-edge, with its cell on its left. Its index also identifies the corner at its start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(crate) start: DVec2,
    pub(crate) cell: u32,
    pub(crate) next: u32,
    /// The opposite half-edge, in the neighbouring cell. `None` for a wall.
    pub(crate) twin: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(crate) edges: Range<u32>,
    pub(crate) corners: Range<u32>,
    /// Connected cells of one tile that have the same marks share a patch.
    pub(crate) patch: u32,
    /// It has one neighbour, and no edge on its tile's border. No path leads through it.
    pub(crate) is_dead_end: bool,
    /// Its tile and its region in a baked level. The tile is set when it is placed in a mesh.
    pub(crate) floor: (u32, u16),
    /// Its floor if that is level, once it has been asked for.
    pub(crate) level_floor: OnceLock<Option<LevelFloor>>,
    /// Whether no other cell is above or below it, once that has been asked.
    pub(crate) is_alone: OnceLock<bool>,
}

/// All that a tile is made from, besides the level.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TilePlan {
    pub(super) extent: Extent,
    pub(super) footprints: Vec<Footprint>,
}

#[derive(Debug)]
pub(super) struct Tile {
    pub(super) plan: Arc<TilePlan>,
    pub(super) edges: Vec<Edge>,
    pub(super) cells: Vec<Cell>,
    pub(super) corners: Vec<DVec2>,
    pub(super) patches: Vec<Marks>,
    /// The pairs of patches that touch.
    pub(super) contacts: Vec<[u32; 2]>,
    pub(super) tree: Tree,
    /// For each side, where along it edges end, in rising order.
    pub(super) border: [Vec<f64>; 4],
}

/// A side of a tile. Sides 0 and 1 are at its least and greatest x, and 2 and 3 at its least and greatest z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Side(pub(super) usize);

impl Side {
    pub(super) fn of_edge(extent: Extent, a: DVec2, b: DVec2) -> Option<Self> {
        let is_on = |side: &Self| [a, b].iter().all(|end| end[side.0 / 2] == side.position(extent));
        (0..4).map(Self).find(is_on)
    }

    pub(super) fn position(self, extent: Extent) -> f64 {
        extent[self.0 % 2][self.0 / 2]
    }

    /// A box that touches the tiles across it.
    pub(super) fn aabb(self, extent: Extent) -> Aabb {
        let mut ends = extent;
        ends.iter_mut().for_each(|end| end[self.0 / 2] = self.position(extent));
        let inset =
            DVec2::AXES[self.along()] * 1e-2_f64.min((ends[1] - ends[0]).max_element() / 4.0);
        Aabb::flat([ends[0] + inset, ends[1] - inset])
    }

    /// The axis that it runs along.
    pub(super) fn along(self) -> usize {
        1 - self.0 / 2
    }

    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Tile {
    /// A tile of the pieces that were not carved away.
    pub(super) fn new(plan: Arc<TilePlan>, mut carved: ConvexPieces) -> Self {
        let [min, max] = plan.extent;
        for point in &mut carved.points {
            for bound in [min, max] {
                let is_near = (*point - bound).abs().cmplt(DVec2::splat(BORDER_TOLERANCE));
                *point = DVec2::select(is_near, bound, *point);
            }
        }
        let (patches, patch_of) = patches(&carved.pieces);
        let mut first_edges = Vec::with_capacity(carved.pieces.len());
        let mut count = 0;
        for piece in &carved.pieces {
            first_edges.push(count);
            count += piece.ring.len() as u32;
        }
        let mut edges = Vec::with_capacity(count as usize);
        let (mut cells, mut boxes, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        for (index, piece) in (0..).zip(&carved.pieces).filter(|(_, piece)| !piece.ring.is_empty())
        {
            let first = first_edges[index as usize];
            for (at, &corner) in piece.ring.iter().enumerate() {
                let next = (at + 1) % piece.ring.len();
                let twin = carved.twin(corner, piece.ring[next].point);
                edges.push(Edge {
                    start: carved.points[corner.point as usize],
                    cell: cells.len() as u32,
                    next: first + next as u32,
                    twin: twin.map(|(piece, at)| first_edges[piece] + at as u32),
                });
            }
            let first_corner = corners.len() as u32;
            match carved.bends(index) {
                bends if bends.len() >= 3 => corners.extend(bends),
                _ => corners.extend(carved.outline(index)),
            }
            let is_way_out = |edge: &&Edge| {
                let end = edges[edge.next as usize].start;
                edge.twin.is_some() || Side::of_edge(plan.extent, edge.start, end).is_some()
            };
            cells.push(Cell {
                is_dead_end: edges[first as usize..].iter().filter(is_way_out).count() == 1,
                corners: first_corner..corners.len() as u32,
                edges: first..edges.len() as u32,
                patch: patch_of[index as usize],
                floor: (0, piece.region),
                level_floor: OnceLock::new(),
                is_alone: OnceLock::new(),
            });
            boxes.push(Aabb::flat(carved.outline(index)));
        }
        corners.shrink_to_fit();
        cells.shrink_to_fit();
        let (contacts, border) = (contacts(&edges, &cells), border(plan.extent, &edges));
        Self { plan, edges, cells, corners, patches, contacts, tree: Tree::new(boxes), border }
    }
}

/// The marks of each patch, and the patch of each piece that is not blocked.
fn patches(pieces: &[Piece]) -> (Vec<Marks>, Vec<u32>) {
    const UNSET: u32 = u32::MAX;
    let (mut marks, mut labels) = (Vec::new(), vec![UNSET; pieces.len()]);
    for seed in 0..pieces.len() {
        if labels[seed] != UNSET || pieces[seed].ring.is_empty() {
            continue;
        }
        let mut pending = vec![seed];
        while let Some(piece) = pending.pop() {
            if labels[piece] == UNSET && pieces[piece].marks == pieces[seed].marks {
                labels[piece] = marks.len() as u32;
                pending.extend(
                    pieces[piece].ring.iter().filter_map(|it| Some(it.neighbour? as usize)),
                );
            }
        }
        marks.push(pieces[seed].marks.clone());
    }
    (marks, labels)
}

fn contacts(edges: &[Edge], cells: &[Cell]) -> Vec<[u32; 2]> {
    let patch = |edge: &Edge| cells[edge.cell as usize].patch;
    let pairs =
        edges.iter().filter_map(|edge| Some([patch(edge), patch(&edges[edge.twin? as usize])]));
    let mut contacts: Vec<_> = pairs.filter(|[a, b]| a < b).collect();
    contacts.sort_unstable();
    contacts.dedup();
    contacts
}

fn border(extent: Extent, edges: &[Edge]) -> [Vec<f64>; 4] {
    let mut border: [Vec<f64>; 4] = Default::default();
    for edge in edges.iter().filter(|edge| edge.twin.is_none()) {
        let (a, b) = (edge.start, edges[edge.next as usize].start);
        if let Some(side) = Side::of_edge(extent, a, b) {
            border[side.0].extend([a[side.along()], b[side.along()]]);
        }
    }
    for side in &mut border {
        side.sort_by(f64::total_cmp);
        side.dedup();
    }
    border
}

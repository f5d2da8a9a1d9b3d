//! Closes the gaps that replaced tiles have left in a mesh's arrays.

use std::ops::Range;

use super::mesh::Mesh;
use super::tile::{Cell, Edge};

impl Mesh {
    pub(super) fn is_mostly_gaps(&self) -> bool {
        let used = self.tiles.iter().map(|it| it.tile.edges.len() + it.border.len());
        self.edges.len() > 2 * used.sum::<usize>() + 1024
    }

    /// It only moves things, which is far quicker than placing the tiles again. Link the passages afterwards.
    pub(super) fn compact(&mut self) {
        let old_cells = || self.tiles.iter().flat_map(|placed| placed.cells.clone());
        let kept: Vec<u32> = old_cells().flat_map(|cell| self.edges_of(cell)).collect();
        let mut moved_to = vec![0; self.edges.len()];
        kept.iter().zip(0..).for_each(|(old, new)| moved_to[*old as usize] = new);
        let moved = |edge: u32| moved_to[edge as usize];
        let (old_edges, old_cells) =
            (std::mem::take(&mut self.edges), std::mem::take(&mut self.cells));
        self.edges.reserve(old_edges.len());
        self.corners.clear();
        self.patches.clear();
        for placed in &mut self.tiles {
            let [first_cell, first_corner, first_patch] =
                [self.cells.len(), self.corners.len(), self.patches.len()].map(|it| it as u32);
            for (old, own) in old_cells[indices(&placed.cells)].iter().zip(&placed.tile.cells) {
                let (first, cell) = (self.edges.len() as u32, self.cells.len() as u32);
                self.edges.extend(old_edges[indices(&old.edges)].iter().map(|edge| Edge {
                    start: edge.start,
                    cell,
                    next: moved(edge.next),
                    twin: edge.twin.map(moved),
                }));
                self.cells.push(Cell {
                    edges: first..self.edges.len() as u32,
                    corners: first_corner + own.corners.start..first_corner + own.corners.end,
                    patch: first_patch + own.patch,
                    ..old.clone()
                });
            }
            self.corners.extend(&placed.tile.corners);
            self.patches.extend_from_slice(&placed.tile.patches);
            (placed.cells, placed.first_patch) = (first_cell..self.cells.len() as u32, first_patch);
            placed.border.iter_mut().for_each(|(_, edge)| *edge = moved(*edge));
            placed.outer_contacts = None;
        }
        #[cfg(feature = "navmesh")]
        self.turns.keep(&kept, moved);
    }
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

//! What a search needs to know of a mesh's corners and edges. It is worked out once, for walkers that cannot pass
//! through props.

use std::sync::OnceLock;

use glam::DVec2;

#[derive(Clone, Debug, Default)]
pub(super) struct Turns {
    pub(super) of_edges: Vec<EdgeFacts>,
    /// By the number of a corner. It is `None` if no path turns there.
    pub(super) fans: Vec<Option<Fan>>,
    /// By the number of a corner: the level's height there, once a path has turned at it.
    pub(super) heights: Vec<OnceLock<f32>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct EdgeFacts {
    /// The number of the corner at its start, or `MIXED`.
    pub(super) corner: u32,
    pub(super) is_turning_point: bool,
    /// Whether the cell across it is of the same patch, and so of the same terrain.
    pub(super) is_inner: bool,
    /// Whether that cell is a dead end too.
    pub(super) leads_nowhere: bool,
}

/// A door or an area begins at this corner, so its fan depends on the walker.
pub(super) const MIXED: u32 = u32::MAX;

/// The open cells around a corner, from the wall that leaves it to the wall that arrives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fan {
    /// The edges that start at the corner in the first cell and in the last. The first identifies the turning point.
    pub(super) ends: [u32; 2],
    /// The directions of both walls from the corner, clockwise one first.
    pub(super) walls: [DVec2; 2],
}

impl Turns {
    /// Keeps only what concerns these edges, in their order. `moved` gives an edge's new index.
    pub(super) fn keep(&mut self, edges: &[u32], moved: impl Fn(u32) -> u32) {
        let old = std::mem::take(self);
        let mut numbers = vec![None; old.fans.len()];
        self.of_edges.reserve(old.of_edges.len());
        for mut facts in edges.iter().map(|edge| old.of_edges[*edge as usize]) {
            let corner = facts.corner as usize;
            if facts.corner != MIXED {
                facts.corner = *numbers[corner].get_or_insert_with(|| {
                    self.fans.push(
                        old.fans[corner].map(|fan| Fan { ends: fan.ends.map(&moved), ..fan }),
                    );
                    self.heights.push(old.heights[corner].clone());
                    self.fans.len() as u32 - 1
                });
            }
            self.of_edges.push(facts);
        }
    }
}

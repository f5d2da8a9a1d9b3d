//! Turning points: the obstacle corners that stick out into the walkable area. Shortest paths turn
//! only there.

use glam::DVec2;
use smallvec::SmallVec;

use super::cone::Cone;
use crate::navigation::access::Access;
use crate::navigation::mesh::{EPSILON, Mesh};
use crate::navigation::turns::{EdgeFacts, Fan, MIXED};

/// The area that a corner hides from a walker. A shortest path turns only into that.
#[derive(Clone, Copy)]
pub(super) struct Shadow {
    pub(super) cone: Cone,
    /// The edge that starts at the corner in the cell by the hidden wall.
    pub(super) edge: u32,
    /// Whether the shadow's other cells are clockwise from that one.
    pub(super) is_clockwise: bool,
}

impl Fan {
    pub(super) fn shadow(&self, heading: DVec2) -> Option<Shadow> {
        let sides = self.walls.map(|wall| heading.perp_dot(wall));
        if sides.iter().all(|&side| side >= -EPSILON) {
            let cone = Cone { right: heading, left: self.walls[1] };
            Some(Shadow { cone, edge: self.ends[1], is_clockwise: true })
        } else if sides.iter().all(|&side| side <= EPSILON) {
            let cone = Cone { right: self.walls[0], left: heading };
            Some(Shadow { cone, edge: self.ends[0], is_clockwise: false })
        } else {
            None
        }
    }
}

impl Mesh {
    /// Fills in `turns` from this edge on, for the earlier edges that share those corners, and around those that
    /// have been `parted` from their twins.
    pub(crate) fn find_turns(&mut self, first_edge: usize, parted: &[u32]) {
        const PROPS_BLOCK: Access = Access::new(&[]);
        let mut turns = std::mem::take(&mut self.turns);
        let patch = |edge: u32| self.cells[self.edge(edge).cell as usize].patch;
        let edges = first_edge as u32..self.edges.len() as u32;
        turns.of_edges.extend(edges.clone().map(|edge| {
            let inner = self.edge(edge).twin.filter(|twin| patch(*twin) == patch(edge));
            let leads_nowhere =
                inner.is_some_and(|it| self.cells[self.edge(it).cell as usize].is_dead_end);
            EdgeFacts {
                corner: MIXED,
                is_turning_point: false,
                is_inner: inner.is_some(),
                leads_nowhere,
            }
        }));
        let ends = parted.iter().flat_map(|edge| [*edge, self.edge(*edge).next]);
        ends.clone().for_each(|edge| turns.of_edges[edge as usize].corner = MIXED);
        for edge in edges.chain(ends) {
            let marks = self.marks(self.edge(edge).cell);
            if marks.has_prop || turns.of_edges[edge as usize].corner != MIXED {
                continue;
            }
            let first = self.clockwise(edge, PROPS_BLOCK).last().unwrap_or(edge);
            let around: SmallVec<[u32; 8]> = self.counter_clockwise(first, PROPS_BLOCK).collect();
            let is_mixed = (around.iter())
                .any(|it| patch(*it) != patch(edge) && self.marks(self.edge(*it).cell) != marks);
            let fan = self.fan_between([first, around[around.len() - 1]], PROPS_BLOCK);
            for other in around {
                let facts = &mut turns.of_edges[other as usize];
                facts.corner = if is_mixed { MIXED } else { turns.fans.len() as u32 };
                facts.is_turning_point = fan.is_some();
            }
            turns.fans.extend((!is_mixed).then_some(fan));
        }
        turns.heights.resize(turns.fans.len(), Default::default());
        self.turns = turns;
    }

    /// The fan at the start of this edge, if it spans more than half a turn.
    pub(super) fn turning_point_fan(&self, edge: u32, access: Access) -> Option<Fan> {
        let first = self.clockwise(edge, access).last()?;
        self.fan_between([first, self.counter_clockwise(edge, access).last()?], access)
    }

    fn fan_between(&self, ends @ [first, last]: [u32; 2], access: Access) -> Option<Fan> {
        if self.cross(first, access).is_some() {
            return None;
        }
        let (corner, ahead) = self.ends(first);
        let behind = self.edge(self.previous(last)).start;
        let walls = [ahead, behind].map(|end| (end - corner).normalize_or_zero());
        (walls[0].perp_dot(walls[1]) < -1e-9).then_some(Fan { ends, walls })
    }
}

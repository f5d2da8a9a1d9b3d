//! Cheapest paths on a mesh, in x and z.
//!
//! Within one terrain, a shortest path turns only at turning points: corners that stick out into
//! the walkable area. This is A* over those. Visibility between them is found lazily, by passing
//! view cones from cell to cell through the same queue (the idea of Cui, Harabor and Grastien's
//! Polyanya, 2017). A corner is identified by an edge, not by its position, since storeys
//! often have corners right above each other.
//!
//! A cone is dropped at an edge if all that it sees of that is reached more cheaply from one of the edge's ends.
//!
//! A cone stops at another terrain. The path can cross into that at points spaced along the border.

mod bypasses;
mod cone;
mod frontier;
mod looker;
mod turning_points;

use glam::Vec3Swizzles;

use super::access::Access;
use super::jobs::{self, Job};
use super::mesh::{Bend, Mesh, MeshPoint, Via};
use super::spares::Spares;
use cone::Cone;
use frontier::{Advance, Frontier, Node};
use looker::{Aims, Bending, Looker};

/// A rough path costs at most this many times as much as the cheapest, and is seldom much dearer.
const ROUGHNESS: f64 = 1.3;
/// A search for a way past obstructions gives up after this many. If they enclose the goal, it would cover the whole map.
const NODES_FOR_OTHER_WAYS: u32 = 8000;

impl Mesh {
    /// The bends after `from`, up to and including `to`. The two must be connected.
    pub(crate) fn search(
        &self,
        from: MeshPoint,
        to: MeshPoint,
        access: Access,
    ) -> Option<Vec<Bend>> {
        let Search { frontier, last, .. } = &jobs::run(self, (from, to, self.version), access)?;
        last.map(|last| {
            let (at, node) = (to.at.xz(), |index: u32| &frontier.nodes[index as usize]);
            let nodes = std::iter::successors(Some(node(last)), |it| it.previous.map(node));
            let mut bends = Vec::with_capacity(nodes.clone().count());
            bends.push(Bend::new(at, to.cell, node(last).cost_at(at), Via::Corner));
            bends.extend(nodes.filter(|node| node.previous.is_some()).map(|node| node.bend));
            bends.reverse();
            bends
        })
    }
}

struct Search {
    from: MeshPoint,
    aims: Aims,
    frontier: Frontier,
    spares: Spares,
    /// The last node before the goal, once that is known.
    last: Option<u32>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.frontier.clear();
        self.spares.give_back(std::mem::take(&mut self.frontier));
    }
}

impl Job for Search {
    type Map = Mesh;
    type Query = (MeshPoint, MeshPoint, u64);

    fn start(mesh: &Mesh, (from, to, _): Self::Query, access: Access) -> Self {
        let aims = Aims {
            goal: to.at.xz(),
            goal_cells: mesh.cells_at(to, access),
            least_cost: f64::from(access.least_cost().min(mesh.least_passage_cost))
                * if access.is_rough { ROUGHNESS } else { 1.0 },
            bending: Bending::AtTurningPoints,
            bypasses: mesh.bypasses(from, access),
        };
        let mut search = Self {
            from,
            aims,
            frontier: mesh.spares.take(),
            spares: mesh.spares.share(),
            last: None,
        };
        search.frontier.begin(mesh.turns.fans.len());
        search.look_from_start(mesh, &access);
        search
    }

    fn advance(&mut self, mesh: &Mesh, access: Access, limit: u32) -> bool {
        while self.frontier.visited < limit {
            if !access.obstructions.is_empty() && self.frontier.visited >= NODES_FOR_OTHER_WAYS {
                return true;
            }
            let Some((node, advance)) = self.frontier.pop() else {
                // Obstructions may really leave no way, and a second search would be a long one.
                if std::mem::replace(&mut self.aims.bending, Bending::Anywhere) == Bending::Anywhere
                    || !access.obstructions.is_empty()
                {
                    return true;
                }
                self.frontier.clear();
                self.look_from_start(mesh, &access);
                continue;
            };
            let mut looker = Looker::new(&mut self.frontier, &self.aims, mesh, &access, node);
            match advance {
                Advance::Look(view) => looker.look_through(view),
                Advance::Turn(_, shadow) => looker.turn(shadow),
                Advance::Enter(place) => looker.enter(place),
                Advance::Arrive => {
                    self.last = Some(node);
                    return true;
                }
            }
        }
        false
    }

    fn visited(&self) -> u32 {
        self.frontier.visited
    }
}

impl Search {
    fn look_from_start(&mut self, mesh: &Mesh, access: &Access) {
        for cell in mesh.cells_at(self.from, access.without_gates()) {
            let Some(terrain) = mesh.terrain(cell, *access) else { continue };
            let bend = Bend::new(self.from.at.xz(), cell, 0.0, Via::Corner);
            let node = self.frontier.add(Node { bend, terrain, previous: None });
            Looker::new(&mut self.frontier, &self.aims, mesh, access, node)
                .look_around(cell, Cone::ALL_ROUND);
        }
    }
}

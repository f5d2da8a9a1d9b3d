//! A* over the links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Graph;
use crate::navigation::access::Access;
use crate::navigation::jobs::{self, Job};

/// The distance to each visited node, and the node before it.
type Visits = FxHashMap<u32, (f32, Option<u32>)>;

impl Graph {
    pub(super) fn search(
        &self,
        from: Vec3,
        starts: [u32; 2],
        end: u32,
        access: Access,
    ) -> Option<Visits> {
        jobs::run::<Search>(self, (from, starts, end, self.version), access).map(|it| it.best)
    }
}

struct Search {
    end: u32,
    least_cost: f32,
    best: Visits,
    front: BinaryHeap<Reverse<(u32, u32)>>,
    visited: u32,
}

impl Search {
    fn reach(&mut self, graph: &Graph, node: u32, walked: f32, previous: Option<u32>) {
        self.best.insert(node, (walked, previous));
        let bound = walked + self.least_cost * graph.at(node).distance(graph.at(self.end));
        // Positive floats sort in the same order as their bits.
        self.front.push(Reverse((bound.to_bits(), node)));
    }
}

impl Job for Search {
    type Map = Graph;
    type Query = (Vec3, [u32; 2], u32, u64);

    fn start(graph: &Graph, (from, starts, end, _): Self::Query, access: Access) -> Self {
        let (best, front) = Default::default();
        let mut search = Self { end, least_cost: access.least_cost(), best, front, visited: 0 };
        for start in starts {
            search.reach(graph, start, from.distance(graph.at(start)), None);
        }
        search
    }

    fn advance(&mut self, graph: &Graph, access: Access, limit: u32) -> bool {
        while self.visited < limit {
            let Some(Reverse((_, node))) = self.front.pop().filter(|it| it.0.1 != self.end) else {
                return true;
            };
            self.visited += 1;
            for (next, terrain) in graph.steps(node, access) {
                let length = graph.at(node).distance(graph.at(next));
                let walked = self.best[&node].0 + terrain.cost * length;
                // Ignore gains that are only rounding error, or all of a grid's many equal paths
                // get explored.
                if self.best.get(&next).is_none_or(|(least, _)| walked < least * (1.0 - 1e-5)) {
                    self.reach(graph, next, walked, Some(node));
                }
            }
        }
        false
    }

    fn visited(&self) -> u32 {
        self.visited
    }
}

//! What a search has found so far, and what it has yet to look at.

use std::collections::BinaryHeap;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::cone::Cone;
use super::turning_points::Shadow;
use crate::navigation::access::Terrain;
use crate::navigation::mesh::Bend;
use crate::navigation::turns::Fan;

/// A point where a path may bend.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// By its number in the mesh's `turns`.
    Corner(u32),
    /// A corner that depends on the walker, by the first edge of its fan.
    MixedCorner(u32),
    /// The edge that is entered, and the number of the point on it.
    Crossing(u32, u8),
    PassageEnd(u32),
    /// A point beside an obstruction, by its number.
    Bypass(u32),
}

/// The start, or a point where a path bends, with one path to it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) bend: Bend,
    /// What the path goes on through.
    pub(super) terrain: Terrain,
    pub(super) previous: Option<u32>,
}

impl Node {
    /// The cost of the path that goes straight on to this point.
    pub(super) fn cost_at(&self, point: DVec2) -> f64 {
        self.bend.cost + f64::from(self.terrain.cost) * self.bend.at.distance(point)
    }
}

/// What to do from a node.
#[derive(Clone, Copy)]
pub(super) enum Advance {
    Look(View),
    Turn(Place, Shadow),
    Enter(Place),
    Arrive,
}

/// A cone that passes into the next cell.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// The next cell's own edge that the cone comes in through.
    pub(super) entry: u32,
    /// How many edges it has come through.
    pub(super) depth: u32,
    pub(super) cone: Cone,
    /// It is beaten if one of these corners is reached for less than its cost here.
    pub(super) rivals: [u32; 2],
    pub(super) costs: [f64; 2],
}

/// Values by a mesh's index. Clearing it costs only as much as was put in.
pub(super) struct Memo<T> {
    /// For each index, 1 more than its place in `values`, or 0.
    places: Vec<u32>,
    values: Vec<(u32, T)>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { places: Vec::new(), values: Vec::new() }
    }
}

impl<T: Copy> Memo<T> {
    #[inline]
    pub(super) fn get_or(&mut self, index: u32, find: impl FnOnce() -> T) -> T {
        if let Some(place @ 1..) = self.places.get(index as usize) {
            return self.values[*place as usize - 1].1;
        }
        let value = find();
        self.values.push((index, value));
        self.places.resize(self.places.len().max(index as usize + 1), 0);
        self.places[index as usize] = self.values.len() as u32;
        value
    }

    fn clear(&mut self) {
        self.values.drain(..).for_each(|(index, _)| self.places[index as usize] = 0);
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    pub(super) nodes: Vec<Node>,
    /// How many times it has looked into a cell.
    pub(super) visited: u32,
    /// The least cost so far of each of the mesh's corners, and the corners that have one.
    corners: Vec<f64>,
    reached: Vec<u32>,
    /// The least costs of the other places.
    places: FxHashMap<Place, f64>,
    /// What it has worked out for this walker: the terrain of patches, and the fans of mixed corners by edge.
    pub(super) terrains: Memo<Option<Terrain>>,
    pub(super) fans: Memo<Option<Fan>>,
    advances: Vec<(u32, Advance)>,
    /// The high half orders by a lower bound on the path's cost. The low half is an index into `advances`.
    queue: BinaryHeap<u64>,
    /// The best of those that have just been pushed. It is often the next, and then it never enters the queue.
    held: Option<u64>,
}

impl Frontier {
    pub(super) fn begin(&mut self, corners: usize) {
        self.corners.resize(corners, f64::INFINITY);
        self.visited = 0;
    }

    pub(super) fn clear(&mut self) {
        self.reached.drain(..).for_each(|corner| self.corners[corner as usize] = f64::INFINITY);
        self.nodes.clear();
        self.terrains.clear();
        self.fans.clear();
        self.places.clear();
        self.advances.clear();
        self.queue.clear();
        self.held = None;
    }

    pub(super) fn add(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: u32, bound: f64, advance: Advance) {
        // Non-negative floats sort in the same order as their bits. Among equal costs, the newest is first.
        let key = u64::from(!(bound as f32).to_bits()) << 32 | self.advances.len() as u64;
        self.advances.push((node, advance));
        self.held = Some(self.held.map_or(key, |held| {
            self.queue.push(held.min(key));
            held.max(key)
        }));
    }

    /// The most promising advance that is not beaten by a way that was found after it was queued.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u32, Advance)> {
        loop {
            let key = match self.held.take() {
                Some(held) => (self.queue.peek_mut().filter(|top| **top > held))
                    .map_or(held, |mut top| std::mem::replace(&mut *top, held)),
                None => self.queue.pop()?,
            };
            let (node, advance) = &self.advances[key as u32 as usize];
            let cost = || self.nodes[*node as usize].bend.cost;
            let is_beaten = match advance {
                Advance::Look(view) => self.is_beaten(view),
                Advance::Turn(Place::Corner(corner), _) => self.cost_of(*corner) < cost(),
                Advance::Turn(place, _) | Advance::Enter(place) => self.places[place] < cost(),
                Advance::Arrive => false,
            };
            if !is_beaten {
                return Some((*node, *advance));
            }
        }
    }

    /// Infinite if the corner has not been reached, or is `MIXED`.
    #[inline]
    fn cost_of(&self, corner: u32) -> f64 {
        self.corners.get(corner as usize).copied().unwrap_or(f64::INFINITY)
    }

    #[inline]
    pub(super) fn is_beaten(&self, View { rivals, costs, .. }: &View) -> bool {
        (self.cost_of(rivals[0]) < costs[0]) | (self.cost_of(rivals[1]) < costs[1])
    }

    /// Notes a way to a corner, and returns whether it is the cheapest so far.
    #[inline]
    pub(super) fn lower_corner(&mut self, corner: u32, cost: f64) -> bool {
        let is_cheaper = cost < self.corners[corner as usize];
        if is_cheaper {
            self.corners[corner as usize] = cost;
            self.reached.push(corner);
        }
        is_cheaper
    }

    /// The same for any other place.
    pub(super) fn lower(&mut self, place: Place, cost: f64) -> bool {
        let least = self.places.entry(place).or_insert(f64::INFINITY);
        cost < std::mem::replace(least, least.min(cost))
    }
}

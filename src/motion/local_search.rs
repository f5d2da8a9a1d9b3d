//! Searches the floor around a body, step by step on a lattice. Unlike a path search, it can go round other bodies,
//! and look for any place that suits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec3, Vec3};
use rustc_hash::FxHashSet;

use super::mover::Mover;
use crate::base::Row;
use crate::base::geometry::{heading, level, nearest_between};
use crate::navigation::Hint;

/// The lattice's spacing, in radii. It is less than the thinnest wall, which a body's radius pads on both sides.
const SPACING: f32 = 1.4;
/// Points that are this many metres apart in height are on different floors.
const STOREY: f32 = 1.5;

/// The berth that leaves a body just clear of another.
pub(super) const CLEAR: f32 = 1.03;
const AROUND: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub(super) struct LocalSearch<'a> {
    /// How far to keep from this actor, as a share of the sum of their radii. Loose props are kept `CLEAR` of.
    pub(super) berth: &'a dyn Fn(Row) -> f32,
    /// Roughly how many metres remain from a point.
    pub(super) estimate: &'a dyn Fn(Vec3) -> f32,
    /// If the search may end at a point, how many metres it should rather walk on for a better one.
    pub(super) accept: &'a dyn Fn(Vec3) -> Option<f32>,
    pub(super) max_nodes: usize,
}

struct Node {
    at: Vec3,
    hint: Hint,
    walked: f32,
    parent: usize,
}

impl Mover<'_, '_> {
    /// The corners of the way to the best place, the next one last. Takes its work from `nodes_left`, and
    /// may overdraw that.
    pub(super) fn search_locally(
        self,
        search: &LocalSearch,
        nodes_left: &mut usize,
    ) -> Option<Vec<Vec3>> {
        let (start, spacing) = (self.pose.at, SPACING * self.radius);
        let key =
            |at: Vec3| ((at - start) / Vec3::new(spacing, STOREY, spacing)).round().as_ivec3();
        let mut nodes = vec![Node { at: start, hint: Hint::default(), walked: 0.0, parent: 0 }];
        let mut seen = FxHashSet::from_iter([IVec3::ZERO]);
        // Steps that slid along a wall are told apart more finely, or the search could miss a tight bend.
        let mut seen_by_walls = FxHashSet::default();
        // Costs are not negative, so their bits are in the same order. `false` marks a place to end at.
        let mut open = BinaryHeap::from([Reverse((0, true, 0))]);
        let mut end = None;
        while let Some(Reverse((_, goes_on, index))) = open.pop() {
            if !goes_on {
                end = Some(index);
                break;
            }
            let Node { at: from, hint, walked, .. } = nodes[index];
            if let Some(penalty) = (search.accept)(from).filter(|_| index > 0) {
                open.push(Reverse(((walked + penalty).to_bits(), false, index)));
            }
            let cells = AROUND.map(|(x, z)| key(from) + IVec3::new(x, 0, z));
            let points = cells.map(|cell| (Some(cell), start + cell.as_vec3() * spacing));
            let back = (index == 0)
                .then(|| self.way_back())
                .flatten()
                .map(|way| (None, start + way * spacing));
            for (cell, to) in points.into_iter().chain(back) {
                if nodes.len() >= search.max_nodes || cell.is_some_and(|cell| seen.contains(&cell))
                {
                    continue;
                }
                let mut hint = hint;
                let at = self.slide(from, level(to - from), &mut hint);
                let (seen, key) = if cell.is_some() && level(at - to).length() < 0.01 * spacing {
                    (&mut seen, key(at))
                } else {
                    (&mut seen_by_walls, key(at + level(at - start)))
                };
                if !seen.contains(&key) && self.is_free_between(from, at, search.berth) {
                    seen.insert(key);
                    let walked = walked + from.distance(at);
                    let cost = walked + (search.estimate)(at);
                    open.push(Reverse((cost.to_bits(), true, nodes.len())));
                    nodes.push(Node { at, hint, walked, parent: index });
                }
            }
        }
        *nodes_left = nodes_left.saturating_sub(nodes.len());
        let chain = std::iter::successors(end, |index| (*index > 0).then(|| nodes[*index].parent));
        let chain: Vec<_> = chain.map(|index| nodes[index].at).collect();
        end.map(|_| self.pulled_tight(&chain, search.berth))
    }

    /// The direction away from all whom it touches. If it is wedged, no direction of the lattice may lead out.
    fn way_back(self) -> Option<Vec3> {
        let mut sum = Vec3::ZERO;
        self.bodies_near(self.pose.at, 0.1 * self.radius, |_, at, _| {
            sum += heading(self.pose.at - at).unwrap_or_default()
        });
        heading(sum)
    }

    /// Drops the corners that a straight line can skip. `chain` ends with the start, and the result lacks that.
    fn pulled_tight(self, chain: &[Vec3], berth: &dyn Fn(Row) -> f32) -> Vec<Vec3> {
        /// The most corners that one line skips, which bounds the cost.
        const MAX_SKIP: usize = 12;
        let (mut corners, mut index) = (vec![chain[0]], 0);
        while index + 2 < chain.len() {
            let is_direct = |next: &usize| {
                self.is_straight(chain[*next], chain[index])
                    && self.is_free_between(chain[*next], chain[index], berth)
            };
            let farthest = (index + 2..chain.len()).take(MAX_SKIP).take_while(is_direct).last();
            index = farthest.unwrap_or(index + 1);
            corners.extend(chain.get(index).filter(|_| index + 1 < chain.len()));
        }
        corners
    }

    /// Whether a line keeps its berth from all bodies. A line may lead away from one that it starts in.
    pub(super) fn is_free_between(self, from: Vec3, to: Vec3, berth: &dyn Fn(Row) -> f32) -> bool {
        let mut is_free = true;
        self.bodies_near(
            from.midpoint(to),
            from.distance(to) / 2.0 + 0.1 * self.radius,
            |row, at, touching| {
                let gap = level(nearest_between(from, to, at) - at).length();
                let allowed =
                    (row.map_or(CLEAR, berth) * touching).min(level(from - at).length() - 1e-3);
                is_free &= gap >= allowed;
            },
        );
        is_free
    }

    /// Whether the body could stand at this point with `gap` metres between it and any such actor.
    pub(super) fn has_room_at(
        self,
        point: Vec3,
        gap: f32,
        is_obstacle: &dyn Fn(Row) -> bool,
    ) -> bool {
        let mut has_room = true;
        self.bodies_near(point, gap, |row, _, _| has_room &= !row.is_none_or(is_obstacle));
        has_room
    }
}

//! The shortest walk along the links.

use glam::Vec3;

use super::{Graph, ON_NODE};
use crate::navigation::access::{Access, Gate};
use crate::navigation::route::Route;

/// Two steps are the same if they differ by less than this share of their length.
const SAME_STEP: f32 = 0.01;
/// How many links ahead `straighten` looks for a step in the same direction. It bounds the work.
const LOOK_AHEAD: usize = 64;

impl Graph {
    fn connects(&self, from: u32, to: u32, access: Access) -> bool {
        self.zones.connects(
            [from, to].map(|node| self.patch_of[node as usize]),
            &self.patches,
            access,
        )
    }

    /// Lets a walker that stands in a forbidden area leave it.
    fn for_start<'a>(&self, from: Vec3, access: Access<'a>) -> Access<'a> {
        let starts = |access: Access| self.start_nodes(from, access.without_gates());
        if access.has_costs() && starts(access) != starts(access.leaving()) {
            access.leaving()
        } else {
            access
        }
    }

    /// Where a walk starts and ends, if the two are connected.
    pub(crate) fn walk_ends(
        &self,
        from: Vec3,
        to: Vec3,
        within: f32,
        access: Access,
    ) -> Option<([u32; 2], u32)> {
        let access = self.for_start(from, access);
        let (starts, end) =
            (self.start_nodes(from, access.without_gates())?, self.node_near(to, within, access)?);
        self.connects(starts[0], end, access).then_some((starts, end))
    }

    /// Appends the nodes of the shortest walk, up to the first that is `within` metres of `to`.
    pub(crate) fn route(
        &self,
        from: Vec3,
        to: Vec3,
        within: f32,
        access: Access,
        out: &mut Route,
    ) -> Option<()> {
        let (starts, end) = self.walk_ends(from, to, within, access)?;
        let access = self.for_start(from, access);
        let came_from = self.search(from, starts, end, access)?;
        let mut nodes: Vec<u32> =
            std::iter::successors(Some(end), |node| came_from.get(node)?.1).collect();
        nodes.reverse();
        if !access.has_costs() {
            self.straighten(&mut nodes, access.without_gates());
        }
        let door = nodes.windows(2).enumerate().find_map(|(index, pair)| {
            Some((index, self.steps(pair[0], access).find(|(next, _)| *next == pair[1])?.1.door?))
        });
        let nodes: Vec<Vec3> = nodes.into_iter().map(|node| self.at(node)).collect();
        let last =
            nodes.iter().position(|node| node.distance(to) <= within).unwrap_or(nodes.len() - 1);
        let door = door.filter(|(index, _)| *index < last);
        let first = usize::from(
            last > 0 && nodes[0].distance(from) < ON_NODE && !matches!(door, Some((0, _))),
        );
        out.corners.extend_from_slice(&nodes[first..=last]);
        out.gate = door.map(|(index, door)| (Gate::Door(door), index - first));
        Some(())
    }

    /// A grid has many shortest walks, and most of them zigzag. This takes the same steps in another
    /// order: wherever the links allow it, a later step that goes straight on is taken now.
    fn straighten(&self, nodes: &mut [u32], access: Access) {
        let step = |pair: &[u32]| self.at(pair[1]) - self.at(pair[0]);
        for here in 1..nodes.len() {
            let way = step(&nodes[here - 1..]);
            let is_same = |other: Vec3| other.distance(way) < SAME_STEP * way.length();
            let onward = |node: &u32| {
                self.neighbours(*node, access).find(|next| is_same(step(&[*node, *next])))
            };
            let mut ahead = nodes[here..].windows(2).take(LOOK_AHEAD);
            let Some(between) = ahead.position(|pair| is_same(step(pair))).filter(|at| *at > 0)
            else {
                continue;
            };
            let Some(shifted) =
                nodes[here..=here + between].iter().map(onward).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let is_linked =
                |pair: &[u32]| self.neighbours(pair[0], access).any(|next| next == pair[1]);
            if shifted[between] == nodes[here + between + 1] && shifted.windows(2).all(is_linked) {
                nodes[here + 1..=here + between + 1].copy_from_slice(&shifted);
            }
        }
    }
}

//! Walks from one point to all the floor around it. Where many things are scattered, that saves a search for each.
//!
//! The walks go from corner to corner of the cells, so they are a little longer than the shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::access::Access;
use super::mesh::{Mesh, MeshPoint};

pub(super) struct Flood<'a> {
    mesh: &'a Mesh,
    /// The length of a walk to each corner that has been reached, by the edge that starts there.
    lengths: FxHashMap<u32, f32>,
}

impl<'a> Flood<'a> {
    /// It spreads for `metres`, or until it has gone on from `most_corners` corners.
    pub(super) fn new(
        mesh: &'a Mesh,
        from: MeshPoint,
        metres: f32,
        access: Access,
        most_corners: usize,
    ) -> Self {
        let mut flood = Self { mesh, lengths: FxHashMap::default() };
        // Floats that are not negative sort as their bits do.
        let mut queue = BinaryHeap::<Reverse<(u32, u32)>>::new();
        let mut reached = Vec::from_iter(corners(mesh, from.cell, from.at.xz()));
        for _ in 0..most_corners {
            for (corner, length) in reached.drain(..).filter(|(_, length)| *length <= metres) {
                let known = flood.lengths.entry(corner).or_insert(f32::INFINITY);
                if length < *known {
                    *known = length;
                    queue.push(Reverse((length.to_bits(), corner)));
                }
            }
            let mut next = std::iter::from_fn(|| queue.pop());
            let nearest = next.find(|Reverse((bits, it))| flood.lengths[it].to_bits() == *bits);
            let Some(Reverse((bits, corner))) = nearest else { break };
            let (length, edge) = (f32::from_bits(bits), mesh.edge(corner));
            let across = corners(mesh, edge.cell, edge.start);
            reached.extend(across.map(|(other, metres)| (other, length + metres)));
            // The same corner, in the cells on either side.
            let beside = [
                mesh.clockwise(corner, access).nth(1),
                mesh.counter_clockwise(corner, access).nth(1),
            ];
            reached.extend(beside.into_iter().flatten().map(|other| (other, length)));
        }
        flood
    }

    /// The length of a walk to the point, or infinity if it has found none.
    pub(super) fn length_to(&self, point: MeshPoint) -> f32 {
        corners(self.mesh, point.cell, point.at.xz())
            .filter_map(|(corner, metres)| Some(self.lengths.get(&corner)? + metres))
            .fold(f32::INFINITY, f32::min)
    }
}

/// The cell's corners, each with its distance from the point. A cell is convex, so nothing is in the way.
fn corners(mesh: &Mesh, cell: u32, point: DVec2) -> impl Iterator<Item = (u32, f32)> {
    mesh.edges_of(cell).map(move |it| (it, mesh.edge(it).start.distance(point) as f32))
}

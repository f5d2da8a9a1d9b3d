//! A level's triangles, indexed for rays.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use super::aabb_tree::{Aabb, Tree};
use super::level::Level;

/// Those of the level itself, or of one of its parts.
#[derive(Debug)]
pub(super) struct TriangleSet {
    pub(super) corners: Vec<[[f32; 3]; 3]>,
    tree: Tree,
    aabb: Aabb,
}

impl TriangleSet {
    pub(crate) fn new(level: &Level) -> Self {
        let corners: Vec<_> = level.corners().collect();
        let tree = Tree::new(corners.iter().map(|&triangle| Aabb::around(widen(triangle))));
        let aabb = Aabb::around(corners.iter().flat_map(|triangle| widen(*triangle)));
        Self { corners, tree, aabb }
    }

    fn hit(&self, index: u32, from: DVec3, to: DVec3) -> Option<f64> {
        hit(widen(self.corners[index as usize]), from, to - from)
    }
}

#[derive(Debug, Default)]
pub(super) struct Triangles {
    sets: Vec<Arc<TriangleSet>>,
    /// Of the sets.
    tree: Tree,
}

impl Triangles {
    pub(crate) fn new(sets: impl Iterator<Item = Arc<TriangleSet>>) -> Self {
        let sets: Vec<_> = sets.filter(|set| !set.corners.is_empty()).collect();
        Self { tree: Tree::new(sets.iter().map(|set| set.aabb)), sets }
    }

    /// The triangles whose boxes are over or under a rectangle, in the level's order.
    pub(crate) fn over(&self, extent: [DVec2; 2]) -> Vec<[Vec3; 3]> {
        let mut found = Vec::new();
        for set in self.tree.touching(Aabb::column(extent)) {
            let near = self.sets[set as usize].tree.touching(Aabb::column(extent));
            found.extend(near.map(|index| (set as usize, index as usize)));
        }
        found.sort_unstable();
        found
            .into_iter()
            .map(|(set, index)| self.sets[set].corners[index].map(Vec3::from))
            .collect()
    }

    /// The triangles whose boxes touch this one.
    pub(crate) fn touching(&self, area: Aabb) -> impl Iterator<Item = [Vec3; 3]> {
        self.tree.touching(area).flat_map(move |set| {
            let set = &self.sets[set as usize];
            set.tree.touching(area).map(|index| set.corners[index as usize].map(Vec3::from))
        })
    }

    /// The triangles that the line meets between its ends, each as its set and its index in that.
    pub(crate) fn crossed(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = [u32; 2]> {
        self.along(from, to).map(|(triangle, _)| triangle)
    }

    /// Where the line meets triangles between its ends, as fractions of its length.
    pub(crate) fn hits(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = f64> {
        self.along(from, to).map(|(_, share)| share)
    }

    fn along(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = ([u32; 2], f64)> {
        self.tree.touching(Aabb::around([from, to])).flat_map(move |number| {
            let set = &self.sets[number as usize];
            let near = set.tree.along(from, to);
            near.filter_map(move |index| Some(([number, index], set.hit(index, from, to)?)))
        })
    }

    /// The least of `hits`, for a line that goes straight down. That needs fewer tests.
    pub(crate) fn first_hit_beneath(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let (line, mut first) = (Aabb { min: to, max: from }, f64::INFINITY);
        for set in self.tree.touching(line).map(|number| &self.sets[number as usize]) {
            let hits = set.tree.touching(line).filter_map(|index| set.hit(index, from, to));
            first = hits.fold(first, f64::min);
        }
        first.is_finite().then_some(first)
    }
}

fn widen(triangle: [[f32; 3]; 3]) -> [DVec3; 3] {
    triangle.map(|corner| Vec3::from(corner).as_dvec3())
}

fn hit([a, b, c]: [DVec3; 3], from: DVec3, way: DVec3) -> Option<f64> {
    // Triangles are enlarged slightly, so that no ray slips through a seam.
    const EPSILON: f64 = 1e-7;
    let normal = (b - a).cross(c - a);
    let fraction = normal.dot(a - from) / normal.dot(way);
    let point = from + way * fraction;
    let least = -EPSILON * normal.length_squared();
    let within = |p: DVec3, q: DVec3| (q - p).cross(point - p).dot(normal) >= least;
    ((EPSILON..1.0 - EPSILON).contains(&fraction) && within(a, b) && within(b, c) && within(c, a))
        .then_some(fraction)
}

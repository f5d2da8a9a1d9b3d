//! A level's triangles, indexed for rays.

use glam::{DVec2, DVec3, Vec3};

use super::aabb_tree::{Aabb, Tree};
use super::level::Level;

#[derive(Debug, Default)]
pub(super) struct Triangles {
    corners: Vec<[[f32; 3]; 3]>,
    tree: Tree,
}

impl Triangles {
    pub(crate) fn new(level: &Level) -> Self {
        let corners: Vec<_> = level.corners().collect();
        let tree = Tree::new(corners.iter().map(|&triangle| Aabb::around(widen(triangle))));
        Self { corners, tree }
    }

    /// The triangles whose boxes are over or under a rectangle, in the level's order.
    pub(crate) fn over(&self, [min, max]: [DVec2; 2]) -> Vec<[Vec3; 3]> {
        let mut found: Vec<u32> = self.tree.touching(Aabb::column([min, max])).collect();
        found.sort_unstable();
        found.into_iter().map(|index| self.corners[index as usize].map(Vec3::from)).collect()
    }

    /// The triangles that the line meets between its ends.
    pub(crate) fn crossed(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = u32> {
        let is_hit =
            move |index: &u32| hit(widen(self.corners[*index as usize]), from, to - from).is_some();
        self.tree.along(from, to).filter(is_hit)
    }

    /// As `hits`, but quicker, for a line that goes straight up or down.
    pub(crate) fn upright_hits(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = f64> {
        let near = self.tree.touching(Aabb { min: from.min(to), max: from.max(to) });
        near.filter_map(move |index| hit(widen(self.corners[index as usize]), from, to - from))
    }

    /// Where the line meets triangles between its ends, as fractions of its length.
    pub(crate) fn hits(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = f64> {
        self.tree
            .along(from, to)
            .filter_map(move |index| hit(widen(self.corners[index as usize]), from, to - from))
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

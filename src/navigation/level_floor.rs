//! The floor of a cell that is level, or nearly: its height needs no ray.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use thin_vec::ThinVec;

/// Rugs, roads and the like lie at most this many metres above the floor.
pub(super) const THICKNESS: f32 = 0.04;
const MAX_RAISED: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct LevelFloor {
    pub(super) base: f32,
    /// The triangles that lie on it, highest first. Each has its inside on the left.
    raised: ThinVec<(f32, [Vec2; 3])>,
}

impl LevelFloor {
    /// `height` is that of one point within the convex outline, and `near` has all the triangles that a ray could
    /// meet there.
    pub(super) fn new(
        outline: &[DVec2],
        height: f32,
        near: impl Iterator<Item = [Vec3; 3]>,
    ) -> Option<Self> {
        let (mut base, mut level) = (height, Vec::new());
        for [a, b, c] in near {
            let (up, flat) = ((b - a).cross(c - a).y, [a, b, c].map(|it| it.xz()));
            let is_underside = up < 0.0 && a.y.max(b.y).max(c.y) < height - THICKNESS;
            if up == 0.0 || is_underside || are_apart(outline, flat) {
                continue;
            }
            (a.y == b.y && a.y == c.y && (a.y - height).abs() <= THICKNESS).then_some(())?;
            // Adding 0 turns -0 into 0.
            base = base.min(a.y) + 0.0;
            level.push((a.y + 0.0, if up > 0.0 { [flat[0], flat[2], flat[1]] } else { flat }));
        }
        level.retain(|(height, _)| *height > base);
        level.sort_by(|a, b| b.0.total_cmp(&a.0));
        (level.len() <= MAX_RAISED).then(|| Self { base, raised: level.into() })
    }

    #[inline]
    pub(super) fn height(&self, point: DVec2) -> f32 {
        let covers = |corners: &[Vec2; 3]| {
            let [a, b, c] = corners.map(|it| it.as_dvec2());
            [(a, b), (b, c), (c, a)].iter().all(|(p, q)| (q - p).perp_dot(point - p) >= -1e-9)
        };
        self.raised.iter().find(|(_, corners)| covers(corners)).map_or(self.base, |it| it.0)
    }
}

/// Whether a triangle lies wholly beyond one side of a convex outline.
fn are_apart(outline: &[DVec2], triangle: [Vec2; 3]) -> bool {
    let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.any(|(a, b)| triangle.iter().all(|it| (b - a).perp_dot(it.as_dvec2() - a) < -1e-6))
}

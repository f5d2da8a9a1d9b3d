//! Directions on the ground. Angles go through `libm`, which gives the same bits on every platform.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::Serialize;

use super::{Random, limits};

/// Where things face unless told otherwise.
pub(crate) const FORWARD: Vec3 = Vec3::NEG_Z;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pose {
    pub(crate) at: Vec3,
    /// A horizontal unit vector.
    pub(crate) facing: Vec3,
}

impl Pose {
    /// Converts a direction from local space to world space.
    pub(crate) fn turned(self, local: Vec3) -> Vec3 {
        right_of(self.facing) * local.x + Vec3::Y * local.y - self.facing * local.z
    }
}

/// The point, if it is finite and within the limits.
pub(crate) fn checked_point(point: [f32; 3]) -> Option<Vec3> {
    point.iter().all(|x| f64::from(x.abs()) <= limits::METRES).then(|| Vec3::from(point))
}

pub(crate) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The horizontal direction of `vector`, or `None` if it is vertical or nearly zero.
pub(crate) fn heading(vector: Vec3) -> Option<Vec3> {
    let flat = level(vector);
    (flat.length_squared() > 1e-10).then(|| flat.try_normalize())?
}

pub(crate) fn right_of(facing: Vec3) -> Vec3 {
    Vec3::new(-facing.z, 0.0, facing.x)
}

/// Turns about Y; a positive angle turns left.
pub(crate) fn rotated(vector: Vec3, radians: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(radians);
    Vec3::new(vector.x * cos + vector.z * sin, vector.y, vector.z * cos - vector.x * sin)
}

/// The turn about Y, in `-PI..=PI`, that takes one direction to the other.
pub(crate) fn angle_to(from: Vec3, to: Vec3) -> f32 {
    libm::atan2f(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z)
}

/// `facing`, turned toward `wanted` by no more than `radians`.
pub(crate) fn turned_toward(facing: Vec3, wanted: Vec3, radians: f32) -> Vec3 {
    if facing.dot(wanted) > 0.999_999 {
        return wanted;
    }
    let (sin, cos) = libm::sincosf(radians.min(PI));
    if radians >= PI || facing.dot(wanted) >= cos {
        return wanted;
    }
    let right = right_of(facing);
    (facing * cos + right * sin.copysign(right.dot(wanted))).normalize()
}

/// A uniformly random point in a horizontal disc.
pub(crate) fn in_disc(centre: Vec3, radius: f32, random: &mut Random) -> Vec3 {
    centre + rotated(FORWARD, random.between(0.0, TAU)) * radius * random.unit().sqrt()
}

/// A uniformly random point inside a sphere.
pub(crate) fn in_ball(centre: Vec3, radius: f32, random: &mut Random) -> Vec3 {
    let rise = random.between(-1.0_f32, 1.0);
    let way =
        rotated(FORWARD, random.between(0.0, TAU)) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise;
    centre + way * radius * libm::cbrtf(random.unit())
}

/// The position after a step, and the part of the step that rounding left out.
#[inline]
pub(crate) fn stepped(from: Vec3, step: Vec3) -> (Vec3, Vec3) {
    let to = from + step;
    (to, step - (to - from))
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub(crate) fn nearest_between(a: Vec3, b: Vec3, point: Vec3) -> Vec3 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
    a + (b - a) * along.clamp(0.0, 1.0)
}

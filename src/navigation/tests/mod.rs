//! Tests through `Ground`'s interface, and what they share.

mod flat;
#[cfg(feature = "navmesh")]
mod levels;
mod random;

use glam::{Vec3, vec2, vec3};

use super::error::Unreachable;
use super::props::Props;
use super::*;
use crate::base::ObjectId;

const RADIUS: f32 = 0.3;

fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

fn rect(min_x: f32, min_z: f32, max_x: f32, max_z: f32) -> Rect {
    Rect { min: vec2(min_x, min_z), max: vec2(max_x, max_z) }
}

fn disc(at: Vec3, radius: f32) -> Prop {
    Prop { at, shape: Shape::Disc { radius }, is_solid: true, is_opaque: false, passage: None }
}

fn id(index: u32) -> ObjectId {
    ObjectId { index, generation: 0 }
}

fn with_props(mut ground: Ground, props: impl IntoIterator<Item = Prop>) -> Ground {
    ground.change_props(&(0..).map(id).zip(props.into_iter().map(Some)).collect::<Vec<_>>());
    ground
}

fn on_level(layout: &Layout, level: Level) -> Result<Ground, GroundError> {
    Ground::new(layout, Some(BakedLevel::with_parts(level.into(), [], 1, &[])?.into()), &[RADIUS])
}

/// The whole route, with its start.
fn route(
    ground: &Ground,
    from: Vec3,
    to: Vec3,
    within: f32,
    closed: &[bool],
) -> Result<Vec<Vec3>, Unreachable> {
    let mut route = Route { corners: smallvec::smallvec![Vec3::NAN], gate: None };
    let result = ground.route(from, to, within, RADIUS, Access::new(closed), &mut route);
    let mut points = route.corners;
    assert_eq!(
        result.is_ok(),
        ground.reachable(from, to, within, RADIUS, Access::new(closed)),
        "{from} to {to}"
    );
    assert_eq!(result.is_err(), points.is_empty());
    points.insert(0, from);
    result.map(|()| points.to_vec())
}

fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The position after holding a stick for `ticks` ticks.
fn steer(ground: &Ground, from: Vec3, step: Vec3, ticks: usize, closed: &[bool]) -> Vec3 {
    let mut hint = Hint::default();
    (0..ticks).fold(from, |at, _| ground.slide(at, step, RADIUS, Access::new(closed), &mut hint))
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.distance(expected) <= tolerance, "{found} is not {expected}");
}

/// A small seeded random generator: the high bits of an LCG.
struct Rng(u64);

impl Rng {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn point(&mut self, reach: f32) -> Vec3 {
        at(self.between(-reach, reach), self.between(-reach, reach))
    }
}

//! Line-of-sight tests.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::aabb_tree::{Aabb, Tree};
use super::layout::{Layout, is_closed};
use super::props::{Prop, Props};
use super::triangles::Triangles;
use crate::base::ObjectId;

/// The height above the floor, in metres, at which a wall is told from a step.
pub(crate) const KNEE: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Sight {
    obstacles: Tree,
    doors: Tree,
    pub(super) level: Arc<Triangles>,
    opaque: Vec<(ObjectId, Prop)>,
    opaque_tree: Tree,
}

/// Something that stops sight.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blocker {
    Obstacle(u32),
    Door(u32),
    Triangle([u32; 2]),
    Prop(ObjectId),
}

impl Sight {
    pub(crate) fn new(layout: &Layout, level: Arc<Triangles>) -> Self {
        let obstacles = layout.obstacles.iter().map(|rect| {
            let corners = [(rect.min, f32::MIN), (rect.max, f32::MAX)];
            Aabb::around(corners.map(|(at, y)| DVec3::from(Vec3::new(at.x, y, at.y))))
        });
        let doors = layout
            .doors
            .iter()
            .map(|door| Aabb::around([door.min.as_dvec3(), door.max.as_dvec3()]));
        Self {
            obstacles: Tree::new(obstacles),
            doors: Tree::new(doors),
            level,
            opaque: Vec::new(),
            opaque_tree: Tree::default(),
        }
    }

    pub(crate) fn set_props(&mut self, props: &Props) {
        self.opaque = props
            .iter()
            .filter(|(_, prop)| prop.is_opaque)
            .map(|(id, prop)| (*id, *prop))
            .collect();
        self.opaque_tree = Tree::new(self.opaque.iter().map(|(_, prop)| {
            let (rect, top) = (prop.extent(), prop.at.y + prop.radius_and_height().1);
            Aabb::around(
                [(rect.min, prop.at.y), (rect.max, top)]
                    .map(|(at, y)| Vec3::new(at.x, y, at.y).into()),
            )
        }));
    }

    /// The opaque props whose boxes the line passes through.
    pub(crate) fn props_along(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = ObjectId> {
        let near = self
            .opaque_tree
            .along(from.into(), to.into())
            .map(|index| &self.opaque[index as usize]);
        near.filter_map(move |(id, prop)| {
            let ((axis, half), (_, height)) = (prop.frame(), prop.radius_and_height());
            let [from, to] = [from, to].map(|end| {
                let offset = (end - prop.at).as_dvec3();
                DVec3::new(axis.dot(offset.xz()), offset.y, axis.perp_dot(offset.xz()))
            });
            let own = Aabb {
                min: DVec3::new(-half.x, 0.0, -half.y),
                max: DVec3::new(half.x, height.into(), half.y),
            };
            (own.touches(Aabb::around([from, to])) && own.meets_line(from, to)).then_some(*id)
        })
    }

    /// The closed doors whose boxes touch this one.
    pub(super) fn closed_doors_in(&self, area: Aabb, closed: &[bool]) -> impl Iterator<Item = u32> {
        self.doors_in(area).filter(|door| is_closed(closed, *door))
    }

    pub(super) fn doors_in(&self, area: Aabb) -> impl Iterator<Item = u32> {
        self.doors.touching(area)
    }

    /// Everything that lies between two points.
    pub(super) fn blockers(
        &self,
        from: Vec3,
        to: Vec3,
        closed: &[bool],
    ) -> impl Iterator<Item = Blocker> {
        let (start, end) = (from.as_dvec3(), to.as_dvec3());
        let doors = self.doors.along(start, end).filter(|door| is_closed(closed, *door));
        (self.obstacles.along(start, end).map(Blocker::Obstacle))
            .chain(doors.map(Blocker::Door))
            .chain(self.level.crossed(start, end).map(Blocker::Triangle))
            .chain(self.props_along(from, to).map(Blocker::Prop))
    }

    /// The height of the level's first triangle beneath a point, or just above it.
    pub(crate) fn surface_beneath(&self, point: Vec3) -> Option<f32> {
        const DEPTH: f64 = 1000.0;
        let from = point.as_dvec3() + DVec3::Y * 0.1;
        let share = self.level.hits(from, from - DVec3::Y * DEPTH).reduce(f64::min)?;
        Some((from.y - share * DEPTH) as f32)
    }

    /// Whether an obstacle or a closed door lies between two points.
    pub(crate) fn is_walled_off(&self, from: Vec3, to: Vec3, closed: &[bool]) -> bool {
        let (from, to) = (from.as_dvec3(), to.as_dvec3());
        self.obstacles.along(from, to).next().is_some()
            || self.doors.along(from, to).any(|door| is_closed(closed, door))
    }

    /// Whether no wall and no doorway lies between two points at knee height. One that `from` is inside does not count.
    pub(crate) fn is_in_same_room(&self, from: DVec3, to: DVec3) -> bool {
        let knee = from.y.max(to.y) + f64::from(KNEE);
        let (from, to) = (from.with_y(knee), to.with_y(knee));
        let is_clear =
            |boxes: &Tree| boxes.along(from, to).count() <= boxes.along(from, from).count();
        is_clear(&self.obstacles)
            && is_clear(&self.doors)
            && self.level.hits(from, to).next().is_none()
    }

    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3, closed: &[bool]) -> bool {
        !self.is_walled_off(from, to, closed)
            && self.level.hits(from.as_dvec3(), to.as_dvec3()).next().is_none()
    }
}

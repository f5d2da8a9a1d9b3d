//! Getting back onto the mesh from a point that is off it: too near a wall, or in a solid prop or
//! an obstacle.
//!
//! The floor under solid props is part of the mesh. So the way out of a prop is found on the mesh,
//! with the props ignored, and cannot lead through a wall.

use glam::{DVec3, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::access::Access;
use super::ground::{Ground, NavData};
use super::hint::Hint;
use super::layout::MAX_EXTENT;
use super::line_of_sight::KNEE;
use super::locate::{ON_MESH_TOLERANCE, SearchArea};
use super::mesh::{Mesh, MeshPoint};

/// How far a walker that is off the mesh searches for floor on its own storey, in addition to its
/// radius.
const SEARCH_MARGIN: f64 = 2.0;
/// A side of a solid prop counts as an exit if it is at most this much farther than the nearest
/// side.
const OTHER_SIDE: f64 = 1.0;
const MAX_EXITS: usize = 4;

pub(super) enum MeshLocation {
    On(MeshPoint),
    /// The nearest floor, which a solid prop may cover.
    Off(MeshPoint),
}

impl Ground {
    /// The ground that an actor placed at this point would walk out to. That is the point itself if
    /// it is on the ground.
    pub(crate) fn nearest_ground(&self, point: Vec3, radius: f32, access: Access) -> Vec3 {
        let NavData::Mesh(mesh) = self.nav_data(radius) else {
            return self.place(point, MAX_EXTENT as f32, radius, access).unwrap_or(point);
        };
        let exit = match self.locate_on_mesh(mesh, point, access, None) {
            Some(MeshLocation::On(spot)) => Some(spot),
            Some(MeshLocation::Off(floor)) => {
                self.exits(mesh, floor, DVec3::ZERO, access).first().copied()
            }
            None => None,
        };
        exit.map(|exit| exit.at.as_vec3())
            .or_else(|| self.place(point, MAX_EXTENT as f32, radius, access))
            .unwrap_or(point)
    }

    /// Where a step in x and z ends, sliding along walls and closed doors and following the floor.
    ///
    /// If `from` is off the ground, the step leads back onto it, and does not get longer.
    pub(crate) fn slide(
        &self,
        from: Vec3,
        step: Vec3,
        radius: f32,
        access: Access,
        hint: &mut Hint,
    ) -> Vec3 {
        let step = step.with_y(0.0);
        if !(from + step).is_finite() {
            return from;
        }
        let mesh = match self.nav_data(radius) {
            NavData::Open if self.clamp_to_bounds(from) == from => {
                return self.clamp_to_bounds(from + step);
            }
            NavData::Open => {
                return from.move_towards(self.clamp_to_bounds(from + step), step.length());
            }
            NavData::Graph(graph) => return graph.slide(from, step, access),
            NavData::Mesh(mesh) => mesh,
        };
        let step = step.as_dvec3().clamp_length_max(MAX_EXTENT);
        let end = match self.locate_on_mesh(mesh, from, access, Some(*hint)) {
            Some(MeshLocation::On(start)) => mesh.slide(start, step.xz(), access),
            Some(MeshLocation::Off(floor)) => {
                return self.step_out(mesh, from, floor, step, access);
            }
            None => return from,
        };
        *hint = Hint(end.cell);
        end.at.as_vec3()
    }

    /// Where a straight walk toward `to` ends. `None` if `from` is off the ground.
    pub(crate) fn raycast(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        access: Access,
    ) -> Option<Vec3> {
        let mesh = match self.nav_data(radius) {
            NavData::Open => {
                let (way, held) = (to - from, self.clamp_to_bounds(to) - from);
                let share =
                    Vec3::select(way.cmpeq(Vec3::ZERO), Vec3::ONE, held / way).min_element();
                return (self.clamp_to_bounds(from) == from).then(|| from.lerp(to, share));
            }
            NavData::Graph(graph) => {
                return Some(graph.slide(from, (to - from).with_y(0.0), access));
            }
            NavData::Mesh(mesh) => mesh,
        };
        let MeshLocation::On(start) = self.locate_on_mesh(mesh, from, access, None)? else {
            return None;
        };
        let stop = mesh.raycast(start.cell, start.at.xz(), to.xz().into(), access);
        Some(mesh.with_height(stop.cell, stop.at, start.at.y).as_vec3())
    }

    /// On a level, the next point of a straight walk toward `to` at which to take a new slope. `None` if the
    /// straight line keeps to the floor.
    pub(crate) fn follow_floor(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        hint: &mut Hint,
    ) -> Option<Vec3> {
        let NavData::Mesh(mesh) = self.level.as_ref().map(|_| self.nav_data(radius))? else {
            return None;
        };
        let at = from.as_dvec3();
        let near = SearchArea { sideways: ON_MESH_TOLERANCE, vertically: 0.0, flat_height: at.y };
        let MeshPoint { cell, .. } =
            mesh.hinted(at, Access::FREE, *hint).or_else(|| mesh.nearest(at, near, |_| true))?;
        *hint = Hint(cell);
        mesh.follow_floor(MeshPoint { cell, at }, to)
    }

    /// Whether a point is inside an obstacle or a closed door, or beyond the bounds.
    pub(crate) fn is_inside_blocker(&self, point: Vec3, access: Access) -> bool {
        let knee = point + Vec3::Y * KNEE;
        self.clamp_to_bounds(point) != point || self.sight.is_walled_off(knee, knee, access.closed)
    }

    /// Whether there is a line of sight between two points, at knee height above the higher one.
    pub(crate) fn is_in_view(&self, from: Vec3, to: Vec3, access: Access) -> bool {
        let knee = from.y.max(to.y) + KNEE;
        self.sees(from.with_y(knee), to.with_y(knee), access)
    }

    /// Returns a test for mesh points that no obstacle or closed door separates from `point`. If
    /// `point` is inside one or out of bounds, every mesh point passes.
    pub(super) fn on_the_side_of(&self, point: Vec3, access: Access) -> impl Fn(MeshPoint) -> bool {
        let (is_inside_blocker, knee) =
            (self.is_inside_blocker(point, access), point + Vec3::Y * KNEE);
        move |spot| {
            is_inside_blocker
                || !self.sight.is_walled_off(knee, spot.at.as_vec3().with_y(knee.y), access.closed)
        }
    }

    pub(super) fn locate_on_mesh(
        &self,
        mesh: &Mesh,
        point: Vec3,
        access: Access,
        hint: Option<Hint>,
    ) -> Option<MeshLocation> {
        let at = point.as_dvec3();
        if let Some(spot) =
            hint.into_iter().chain(access.hint).find_map(|hint| mesh.hinted(at, access, hint))
        {
            return Some(MeshLocation::On(spot));
        }
        let near = SearchArea {
            sideways: mesh.radius + SEARCH_MARGIN,
            vertically: 0.0,
            flat_height: at.y,
        };
        let nearest = mesh.nearest(at, near, |spot| mesh.is_open(spot.cell, access));
        if let Some(spot) = nearest.filter(|spot| spot.horizontal_distance(at) <= ON_MESH_TOLERANCE)
        {
            return Some(MeshLocation::On(spot));
        }
        let (doors, is_on_its_side) = (access.through_props(), self.on_the_side_of(point, access));
        let is_floor = |spot: MeshPoint| mesh.is_open(spot.cell, doors);
        let is_in_view = |spot: MeshPoint| self.is_in_view(point, spot.at.as_vec3(), access);
        let floor = mesh.nearest(at, near, |spot| is_floor(spot) && is_in_view(spot));
        let anywhere = SearchArea::anywhere(at.y);
        floor
            .or_else(|| mesh.nearest(at, anywhere, |spot| is_floor(spot) && is_on_its_side(spot)))
            .map(MeshLocation::Off)
    }

    /// The points at which to leave whatever covers `floor`, preferring the direction `way`. The
    /// nearest comes first, then one for each other side that is not connected to those before.
    pub(super) fn exits(
        &self,
        mesh: &Mesh,
        floor: MeshPoint,
        way: DVec3,
        access: Access,
    ) -> SmallVec<[MeshPoint; MAX_EXITS]> {
        let mut exits = SmallVec::new();
        if mesh.is_open(floor.cell, access) {
            exits.push(floor);
            return exits;
        }
        let (doors, anywhere) = (access.through_props(), SearchArea::anywhere(floor.at.y));
        let is_exit = |spot: MeshPoint| {
            mesh.is_open(spot.cell, access) && mesh.is_straight(floor, spot, doors)
        };
        let Some(nearest) = mesh.nearest(floor.at, anywhere, is_exit) else { return exits };
        let depth = nearest.horizontal_distance(floor.at);
        let biased = floor.at + way.with_y(0.0).normalize_or_zero() * depth;
        let search_area = SearchArea { sideways: 2.0 * depth + OTHER_SIDE, ..anywhere };
        let is_new = |exits: &[MeshPoint], spot: MeshPoint| {
            exits.iter().all(|exit| !mesh.connects(exit.cell, spot.cell, access))
        };
        while exits.len() < MAX_EXITS - 1
            && let Some(exit) = mesh.nearest(biased, search_area, |spot| {
                spot.horizontal_distance(floor.at) <= depth + OTHER_SIDE
                    && is_exit(spot)
                    && is_new(&exits, spot)
            })
        {
            exits.push(exit);
        }
        if is_new(&exits, nearest) {
            exits.push(nearest);
        }
        exits
    }

    /// A step that starts off the ground. It first returns to the ground, then uses any length that
    /// is left.
    pub(super) fn step_out(
        &self,
        mesh: &Mesh,
        from: Vec3,
        floor: MeshPoint,
        step: DVec3,
        access: Access,
    ) -> Vec3 {
        let (from, mut left) = (from.as_dvec3(), step.length());
        if left < floor.horizontal_distance(from) {
            return from.lerp(floor.at, left / floor.horizontal_distance(from)).as_vec3();
        }
        left -= floor.horizontal_distance(from);
        let ahead = |exit: &MeshPoint| (exit.at - floor.at).normalize_or_zero().dot(step);
        let exits = self.exits(mesh, floor, step, access).into_iter();
        let exit = exits.max_by(|a, b| ahead(a).total_cmp(&ahead(b)));
        let (start, step, access) =
            match exit.map(|exit| (exit, exit.horizontal_distance(floor.at))) {
                Some((exit, depth)) if depth <= left => {
                    (exit, step.clamp_length_max(left - depth), access)
                }
                Some((exit, depth)) => {
                    (floor, (exit.at - floor.at) * (left / depth), access.through_props())
                }
                None => (floor, step.clamp_length_max(left), access.through_props()),
            };
        mesh.slide(start, step.xz(), access).at.as_vec3()
    }
}

//! Scattering things around a point, but not beyond its walls.

use glam::Vec3;

use super::access::Access;
use super::flood::Flood;
use super::ground::{Ground, NavData};
use super::hint::Hint;
use super::mesh::{Mesh, MeshPoint};
use super::nearness::FAR;
use super::off_mesh::MeshLocation;

/// How far from the ground a centre may be, and still belong to a room.
const SLACK: f32 = 0.5;
/// A long way that takes more nodes to measure counts as short enough, or things would bunch in the middle of a town.
const NODES_IF_FAR: u32 = 1000;
/// For fewer things than this, searches are cheaper than a flood.
const MANY: usize = 50;
/// This keeps a flood cheaper than the searches, and its memory in step with the things.
const CORNERS_FOR_EACH: usize = 100;

/// The ground that is at most some metres on foot from a centre.
pub(crate) struct Surroundings<'a> {
    ground: &'a Ground,
    /// `None` if walls do not count: the ground is open, or the centre is inside an obstacle, such as a pond.
    origin: Option<Vec3>,
    metres: f32,
    radius: f32,
    access: Access<'a>,
    flood: Option<Flood<'a>>,
}

impl Ground {
    /// As `place`, but on the mesh of the smallest walker, since one for each size of prop would have to be built in
    /// mid-tick. A wider prop is then moved away from the walls. `None` if that leaves it no room.
    pub(crate) fn place_prop(
        &self,
        point: Vec3,
        within: f32,
        radius: f32,
        access: Access,
    ) -> Option<Vec3> {
        let (walker, hint) = (self.smallest_radius(), &mut Hint::default());
        let (at, wider) = (self.place(point, within, walker, access)?, radius - walker);
        if wider <= 0.0 {
            return Some(at);
        }
        let walls = self.walls_near(at, wider, walker, access, hint);
        let push = walls.iter().fold(Vec3::ZERO, |push, wall| {
            push + wall.normal * (wider - wall.distance - push.dot(wall.normal)).max(0.0)
        });
        let at = if walls.is_empty() { at } else { self.slide(at, push, walker, access, hint) };
        self.walls_near(at, 0.95 * wider, walker, access, hint).is_empty().then_some(at)
    }

    /// For things of this radius. Props are never in the way.
    pub(crate) fn surroundings<'a>(
        &'a self,
        centre: Vec3,
        metres: f32,
        radius: f32,
        access: Access<'a>,
    ) -> Surroundings<'a> {
        let access = access.through_props();
        let floor =
            if self.has_heights() { centre.with_y(self.floor_beneath(centre)) } else { centre };
        let has_walls =
            !self.is_open() && !self.is_graph() && !self.is_inside_blocker(floor, access);
        let origin = has_walls.then(|| self.nearest_ground(floor, radius, access));
        let origin = origin.filter(|origin| origin.distance(floor) <= 2.0 * radius + SLACK);
        Surroundings { ground: self, origin, metres, radius, access, flood: None }
    }
}

impl<'a> Surroundings<'a> {
    /// Gets ready to test the places of this many things. It only saves time: `contains` gives the same answers.
    pub(crate) fn for_many(self, count: usize) -> Self {
        // Without the feature, nobody walks around a corner.
        let is_worth_it = cfg!(feature = "navmesh") && count >= MANY && self.metres > FAR;
        let start = self.origin.filter(|_| is_worth_it).and_then(|origin| self.on_mesh(origin));
        let corners = count.saturating_mul(CORNERS_FOR_EACH);
        let flood = start.map(|(mesh, at)| Flood::new(mesh, at, self.metres, self.access, corners));
        Self { flood, ..self }
    }

    fn on_mesh(&self, point: Vec3) -> Option<(&'a Mesh, MeshPoint)> {
        let NavData::Mesh(mesh) = self.ground.nav_data(self.radius) else { return None };
        match self.ground.locate_on_mesh(mesh, point, self.access, None)? {
            MeshLocation::On(spot) => Some((mesh, spot)),
            MeshLocation::Off(_) => None,
        }
    }

    /// A point in the air counts as the floor beneath it.
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        let Self { ground, metres, radius, access, .. } = *self;
        let floor =
            || if ground.has_heights() { point.with_y(ground.floor_beneath(point)) } else { point };
        let is_flooded = |flood: &Flood| {
            self.on_mesh(floor()).is_some_and(|(_, spot)| flood.length_to(spot) <= metres)
        };
        self.origin.is_none_or(|origin| {
            !ground.is_inside_blocker(floor(), access)
                && (self.flood.as_ref().is_some_and(is_flooded)
                    || ground
                        .is_within_walk([origin, floor()], metres, radius, access, NODES_IF_FAR)
                        .unwrap_or(true))
        })
    }

    /// The radii for this many tries, and then smaller and smaller ones, so that a small room is hit in the end.
    pub(crate) fn radii(&self, tries: usize) -> impl Iterator<Item = f32> + use<> {
        let smaller = std::iter::successors(Some(0.7 * self.metres), |metres| Some(0.7 * metres));
        std::iter::repeat_n(self.metres, tries).chain(smaller.take(if self.origin.is_some() {
            16
        } else {
            0
        }))
    }
}

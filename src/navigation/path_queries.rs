//! Path queries: where a path starts and ends, and whether one exists.

use glam::{DVec3, Vec3};

use super::access::Access;
use super::error::Unreachable;
use super::ground::{Ground, NavData, finite};
use super::hint::Hint;
use super::locate::{ON_MESH_TOLERANCE, SearchArea};
use super::mesh::{Mesh, MeshPoint};
use super::off_mesh::MeshLocation;
use super::route::Route;

/// Finding the ends of a path costs about as much as this many nodes of a search.
const NODES_FOR_ENDS: u32 = 30;

/// The ends of a walk on a mesh.
struct WalkEnds {
    /// The floor at or nearest to the walker, which a solid prop may cover.
    floor: MeshPoint,
    start: MeshPoint,
    end: MeshPoint,
}

impl Ground {
    /// Replaces `out` with the points of the shortest walk, without `from`; or empties it.
    ///
    /// The walk ends on the floor beneath `to`, or as near as it can if that is at most `within`
    /// metres to the side. A start off the mesh first walks back onto it.
    pub(crate) fn route(
        &self,
        from: Vec3,
        to: Vec3,
        within: f32,
        radius: f32,
        access: Access,
        out: &mut Route,
    ) -> Result<(), Unreachable> {
        *out = Route::default();
        let mesh = match self.nav_data(radius) {
            _ if !(from + to).is_finite() => return Err(Unreachable),
            NavData::Open => {
                out.corners.push(self.place(to, within, radius, access).ok_or(Unreachable)?);
                return Ok(());
            }
            _ if pay_for_ends(access).is_none() => return Err(Unreachable),
            NavData::Graph(graph) => {
                return graph.route(from, to, within, access, out).ok_or(Unreachable);
            }
            NavData::Mesh(mesh) => mesh,
        };
        let access = self.for_start(mesh, from, access);
        let end = |start| self.end(mesh, start, to, within, access);
        let ends = self.walk_ends(mesh, from, to, access, end).ok_or(Unreachable)?;
        self.append_route(mesh, from, &ends, access, out)
    }

    /// Like [`route`](Self::route), but continues to the seat itself, which may be up to `depth`
    /// metres inside solid props. Without `out`, it only checks that a path exists.
    pub(crate) fn route_to_seat(
        &self,
        [from, seat]: [Vec3; 2],
        depth: f32,
        radius: f32,
        access: Access,
        out: Option<&mut Route>,
    ) -> Result<(), Unreachable> {
        let NavData::Mesh(mesh) = self.nav_data(radius) else { return Err(Unreachable) };
        if out.is_some() {
            pay_for_ends(access).ok_or(Unreachable)?;
        }
        let access = self.for_start(mesh, from, access);
        let doors = access.through_props().without_gates();
        let mut beneath = None;
        let ends = self.walk_ends(mesh, from, seat, access, |start| {
            // A seat by a wall may be nearer to it than the walker's radius.
            let seat = if self.level.is_some() { seat } else { seat.with_y(start.at.y as f32) };
            let search_area = SearchArea {
                sideways: 1.5 * mesh.radius,
                vertically: 0.0,
                flat_height: start.at.y,
            };
            let floor = mesh.nearest(finite(seat)?, search_area, |spot| {
                mesh.is_open(spot.cell, doors) && self.is_in_view(spot.at.as_vec3(), seat, access)
            })?;
            beneath = Some(floor);
            let search_area = SearchArea { sideways: depth.into(), ..search_area };
            mesh.nearest(nudged_toward(floor.at, start), search_area, |spot| {
                mesh.is_open(spot.cell, access)
                    && mesh.connects(start.cell, spot.cell, access)
                    && mesh.is_straight(floor, spot, doors)
            })
        });
        let (ends, floor) = ends.zip(beneath).ok_or(Unreachable)?;
        let Some(out) = out else {
            return ends.is_walkable(mesh, access).then_some(()).ok_or(Unreachable);
        };
        self.append_route(mesh, from, &ends, access, out)?;
        out.corners.push(seat.with_y(floor.at.y as f32));
        Ok(())
    }

    fn append_route(
        &self,
        mesh: &Mesh,
        from: Vec3,
        &WalkEnds { floor, start, end }: &WalkEnds,
        access: Access,
        out: &mut Route,
    ) -> Result<(), Unreachable> {
        let is_beyond_a_step = (floor.at.y - f64::from(from.y)).abs() > 1.0;
        if floor.horizontal_distance(from.as_dvec3()) > ON_MESH_TOLERANCE || is_beyond_a_step {
            out.corners.push(floor.at.as_vec3());
        }
        if start.at != floor.at {
            out.corners.push(start.at.as_vec3());
        }
        mesh.route(start, end, access, out).ok_or_else(|| {
            *out = Route::default();
            Unreachable
        })
    }

    /// Whether [`route`](Self::route) would succeed, without searching.
    pub(crate) fn reachable(
        &self,
        from: Vec3,
        to: Vec3,
        within: f32,
        radius: f32,
        access: Access,
    ) -> bool {
        let mesh = match self.nav_data(radius) {
            _ if !(from + to).is_finite() => return false,
            NavData::Open => return self.place(to, within, radius, access).is_some(),
            NavData::Graph(graph) => return graph.walk_ends(from, to, within, access).is_some(),
            NavData::Mesh(mesh) => mesh,
        };
        let access = self.for_start(mesh, from, access);
        // Any end point with a line of sight will do. Finding the nearest is slow around a solid
        // prop.
        let end = |start: MeshPoint| {
            // On open land, most targets are in the walker's own cell.
            if let Some(spot) = mesh
                .hinted(to.as_dvec3(), access, Hint(start.cell))
                .filter(|_| (to.y - from.y).abs() < 0.5)
            {
                return Some(spot);
            }
            let is_end = |spot: MeshPoint| {
                mesh.connects(start.cell, spot.cell, access)
                    && self.is_in_view(spot.at.as_vec3(), to, access)
            };
            let may_be_in_prop = cfg!(feature = "navmesh") && !self.props.is_empty();
            let (target, search_area) =
                (nudged_toward(to.as_dvec3(), start), SearchArea::beside(start, within));
            (may_be_in_prop.then(|| mesh.any(target, search_area, access, is_end)).flatten())
                .or_else(|| self.end(mesh, start, to, within, access))
        };
        self.walk_ends(mesh, from, to, access, end)
            .is_some_and(|ends| ends.is_walkable(mesh, access))
    }

    /// Lets a walker that stands in a forbidden area leave it.
    fn for_start<'a>(&self, mesh: &Mesh, from: Vec3, access: Access<'a>) -> Access<'a> {
        let at = from.as_dvec3();
        let near = SearchArea { sideways: ON_MESH_TOLERANCE, vertically: 0.0, flat_height: at.y };
        let is_on = |access: Access| {
            mesh.nearest(at, near, |spot| mesh.is_open(spot.cell, access)).is_some()
        };
        let standing = access.without_gates().through_props();
        let is_inside = access.has_costs() && !is_on(standing) && is_on(standing.leaving());
        if is_inside { access.leaving() } else { access }
    }

    /// Tries each possible start in order, and returns the first for which `end` finds an end
    /// point.
    fn walk_ends(
        &self,
        mesh: &Mesh,
        from: Vec3,
        to: Vec3,
        access: Access,
        mut end: impl FnMut(MeshPoint) -> Option<MeshPoint>,
    ) -> Option<WalkEnds> {
        let (way, access) = (finite(to - from)?, access.without_gates());
        match self.locate_on_mesh(mesh, from, access, None)? {
            MeshLocation::On(start) => Some(WalkEnds { floor: start, start, end: end(start)? }),
            MeshLocation::Off(floor) => (self.exits(mesh, floor, way, access).into_iter())
                .find_map(|start| Some(WalkEnds { floor, start, end: end(start)? })),
        }
    }

    /// The reachable point that is nearest to the target.
    fn end(
        &self,
        mesh: &Mesh,
        start: MeshPoint,
        to: Vec3,
        within: f32,
        access: Access,
    ) -> Option<MeshPoint> {
        let target = to.as_dvec3();
        let is_open = |spot: MeshPoint| mesh.is_open(spot.cell, access);
        let connects =
            |spot: MeshPoint| is_open(spot) && mesh.connects(start.cell, spot.cell, access);
        let search_area = SearchArea::beside(start, within);
        let nearest = mesh.nearest(target, search_area, is_open)?;
        let gap = nearest.horizontal_distance(target);
        if gap <= ON_MESH_TOLERANCE && connects(nearest) {
            return Some(nearest);
        }

        // The target is in a prop, by a wall, or on an island such as a table top. End where it can
        // be seen.
        let (target, is_in_view) = (nudged_toward(target, start), |spot: MeshPoint| {
            self.is_in_view(spot.at.as_vec3(), to, access)
        });
        let end = mesh.nearest(target, search_area, |spot| connects(spot) && is_in_view(spot));
        if end.is_some()
            || mesh.nearest(target, search_area, |spot| is_open(spot) && is_in_view(spot)).is_some()
        {
            return end;
        }
        // The target cannot be seen from any floor, so it is inside something. End where it is
        // least deep.
        let search_area = SearchArea {
            sideways: search_area.sideways.min(gap + ON_MESH_TOLERANCE),
            ..search_area
        };
        let is_on_its_side = self.on_the_side_of(to, access);
        mesh.nearest(target, search_area, |spot| connects(spot) && is_on_its_side(spot))
    }
}

impl WalkEnds {
    fn is_walkable(&self, mesh: &Mesh, access: Access) -> bool {
        cfg!(feature = "navmesh") || mesh.is_straight(self.start, self.end, access.without_gates())
    }
}

fn pay_for_ends(access: Access) -> Option<()> {
    access.meter.map_or(Some(()), |meter| meter.spend(NODES_FOR_ENDS))
}

/// Moves the target slightly toward the walker, so that the walker's side of a round prop is the
/// nearest.
fn nudged_toward(target: DVec3, walker: MeshPoint) -> DVec3 {
    target + (walker.at - target).with_y(0.0).clamp_length_max(ON_MESH_TOLERANCE / 20.0)
}

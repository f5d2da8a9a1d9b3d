//! The questions that the rest of the library asks about space.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::Corners;
#[cfg(feature = "navmesh")]
use super::bake::Voxels;
use super::carve::Patchwork;
use super::classes::{fits, radius_classes};
use super::error::{GroundError, Unreachable};
use super::footing::Footing;
use super::footprint::footprints;
use super::graph::Graph;
use super::layout::{HORIZON, Layout, Rect};
use super::level::Level;
use super::locate::{Hint, MeshPoint, NEAR_ENOUGH, Vicinity};
use super::mesh::Mesh;
use super::sight::Sight;
use super::triangles::Triangles;

/// Where actors can walk and what they can see. It never changes, and knows no actor.
///
/// In every query, `closed` says which of the layout's doors, and then of its solids, are in the way.
/// A `radius` uses the smallest class that fits it, or else the largest. A point that is not finite
/// is nowhere: unseen and unreachable.
///
/// Without a level there is no height to follow. Open ground takes points as they are given, and
/// ground with something on it is flat, at the height of whoever is walking.
#[derive(Debug)]
pub(crate) struct Ground {
    bounds: Option<Rect>,
    has_level: bool,
    ways: Ways,
    /// How many of `closed` are real doors.
    pub(super) doors: usize,
    pub(super) sight: Sight,
}

#[derive(Debug)]
enum Ways {
    Open,
    /// By rising radius, and never none.
    Meshes(Vec<Mesh>),
    Graph(Graph),
}

/// The ends of a walk on a mesh.
struct WalkEnds {
    /// The floor at or nearest to the walker, which a solid prop may cover.
    floor: MeshPoint,
    start: MeshPoint,
    end: MeshPoint,
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Ground>();
};

impl Ground {
    /// Builds the ground for actors of these radii, each from 0 to 50 m.
    pub(crate) fn new(
        layout: &Layout,
        level: Option<&Level>,
        radii: &[f32],
    ) -> Result<Self, GroundError> {
        layout.check()?;
        level.map_or(Ok(()), Level::check)?;
        let classes = radius_classes(radii)?;
        let (ways, triangles) = match (level, &layout.network) {
            (Some(_), Some(_)) => return Err(GroundError::GraphOnLevel),
            (None, Some(network)) => {
                let widest = classes.last().copied().unwrap_or_default();
                let graph =
                    Graph::new(network.lay_out(layout.bounds)?, &footprints(layout, None, widest));
                (Ways::Graph(graph), Arc::default())
            }
            #[cfg(feature = "navmesh")]
            (Some(level), None) => {
                let voxels = Voxels::new(level)?;
                let triangles = Arc::new(Triangles::new(level));
                let meshes = classes.iter().map(|&class| voxels.mesh(layout, class, &triangles));
                (Ways::Meshes(meshes.collect::<Result<_, _>>()?), triangles)
            }
            _ if layout.is_open() => (Ways::Open, Arc::default()),
            _ => {
                let meshes = classes.iter().map(|&class| flat_mesh(layout, class));
                (Ways::Meshes(meshes.collect::<Result<_, _>>()?), Arc::<Triangles>::default())
            }
        };
        match &ways {
            Ways::Meshes(meshes) if meshes[0].cells.is_empty() => Err(GroundError::NothingWalkable),
            Ways::Graph(graph) if graph.is_empty() => Err(GroundError::NothingWalkable),
            _ => Ok(Self {
                bounds: layout.bounds.map(Rect::ordered),
                has_level: level.is_some(),
                ways,
                doors: layout.doors.len(),
                sight: Sight::new(layout, triangles),
            }),
        }
    }

    /// Whether there is nothing to walk around or to hide behind.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self.ways, Ways::Open)
    }

    /// Whether walkers keep to links, and stop only on nodes.
    pub(crate) fn is_graph(&self) -> bool {
        matches!(self.ways, Ways::Graph(_))
    }

    /// Whether it says how high the floor is. Flat ground is at the height of whoever stands on it.
    pub(crate) fn has_heights(&self) -> bool {
        self.has_level || self.is_graph()
    }

    /// The ends of each of a graph's links that can be walked now.
    pub(crate) fn links(&self, closed: &[bool]) -> impl Iterator<Item = [Vec3; 2]> {
        let graph = if let Ways::Graph(graph) = &self.ways { Some(graph) } else { None };
        graph.into_iter().flat_map(|graph| graph.open_links(closed))
    }

    /// The height at which something that falls from here lands. Without a level, that is 0.
    pub(crate) fn floor_beneath(&self, point: Vec3) -> f32 {
        self.sight.surface_beneath(point).unwrap_or(point.y.min(0.0))
    }

    /// Whether no obstacle, closed door or triangle of the level lies between two points.
    pub(crate) fn sees(&self, from: Vec3, to: Vec3, closed: &[bool]) -> bool {
        from.is_finite()
            && to.is_finite()
            && (self.is_open() || self.sight.is_clear(from, to, closed))
    }

    /// Replaces `out` with the points of the shortest walk, without `from`; or empties it.
    ///
    /// The walk ends on the floor beneath `to`, or as near as it can if that is at most `within`
    /// metres to the side. A start off the mesh first walks back onto it. On a level there
    /// are also points where the slope changes, so that straight lines between them follow the floor.
    pub(crate) fn route(
        &self,
        from: Vec3,
        to: Vec3,
        within: f32,
        radius: f32,
        closed: &[bool],
        out: &mut Corners,
    ) -> Result<(), Unreachable> {
        out.clear();
        let mesh = match &self.ways {
            _ if !(from + to).is_finite() => return Err(Unreachable),
            Ways::Open => {
                out.push(self.place(to, within, radius, closed).ok_or(Unreachable)?);
                return Ok(());
            }
            Ways::Graph(graph) => {
                return graph.route(from, to, within, closed, out).ok_or(Unreachable);
            }
            Ways::Meshes(meshes) => mesh_for(meshes, radius),
        };
        let end = |start| self.end(mesh, start, to, within, closed);
        let ends = self.walk_ends(mesh, from, to, closed, end).ok_or(Unreachable)?;
        self.append_route(mesh, from, &ends, closed, out)
    }

    /// As [`route`](Self::route), but on to the seat itself, which solid props may cover for `depth` metres
    /// around. With no `out`, it only says whether there is a way.
    pub(crate) fn route_to_seat(
        &self,
        [from, seat]: [Vec3; 2],
        depth: f32,
        radius: f32,
        closed: &[bool],
        out: Option<&mut Corners>,
    ) -> Result<(), Unreachable> {
        let Ways::Meshes(meshes) = &self.ways else { return Err(Unreachable) };
        let (mesh, doors) = (mesh_for(meshes, radius), self.only_doors(closed));
        let mut beneath = None;
        let ends = self.walk_ends(mesh, from, seat, closed, |start| {
            // A seat by a wall may be nearer to it than the walker's radius.
            let seat = if self.has_level { seat } else { seat.with_y(start.at.y as f32) };
            let vicinity =
                Vicinity { sideways: 1.5 * mesh.radius, vertically: 0.0, flat_height: start.at.y };
            let floor = mesh.nearest(finite(seat)?, vicinity, |spot| {
                mesh.is_open(spot.cell, doors) && self.is_in_view(spot.at.as_vec3(), seat, closed)
            })?;
            beneath = Some(floor);
            let vicinity = Vicinity { sideways: depth.into(), ..vicinity };
            mesh.nearest(leaning(floor.at, start), vicinity, |spot| {
                mesh.is_open(spot.cell, closed)
                    && mesh.connects(start.cell, spot.cell, closed)
                    && mesh.is_straight(floor, spot, doors)
            })
        });
        let (ends, floor) = ends.zip(beneath).ok_or(Unreachable)?;
        let Some(out) = out else {
            return ends.is_walkable(mesh, closed).then_some(()).ok_or(Unreachable);
        };
        self.append_route(mesh, from, &ends, closed, out)?;
        out.push(seat.with_y(floor.at.y as f32));
        Ok(())
    }

    fn append_route(
        &self,
        mesh: &Mesh,
        from: Vec3,
        &WalkEnds { floor, start, end }: &WalkEnds,
        closed: &[bool],
        out: &mut Corners,
    ) -> Result<(), Unreachable> {
        let is_beyond_a_step = (floor.at.y - f64::from(from.y)).abs() > 1.0;
        if floor.aside(from.as_dvec3()) > NEAR_ENOUGH || is_beyond_a_step {
            out.push(floor.at.as_vec3());
        }
        if start.at != floor.at {
            out.push(start.at.as_vec3());
        }
        mesh.route(start, end, closed, out).ok_or_else(|| {
            out.clear();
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
        closed: &[bool],
    ) -> bool {
        let mesh = match &self.ways {
            _ if !(from + to).is_finite() => return false,
            Ways::Open => return self.place(to, within, radius, closed).is_some(),
            Ways::Graph(graph) => return graph.walk_ends(from, to, within, closed).is_some(),
            Ways::Meshes(meshes) => mesh_for(meshes, radius),
        };
        // Any end in view will do, and the nearest is costly to find around a solid prop.
        let end = |start: MeshPoint| {
            let is_end = |spot: MeshPoint| {
                mesh.connects(start.cell, spot.cell, closed)
                    && self.is_in_view(spot.at.as_vec3(), to, closed)
            };
            let may_be_in_prop = cfg!(feature = "navmesh") && closed.len() > self.doors;
            let (target, vicinity) =
                (leaning(to.as_dvec3(), start), Vicinity::beside(start, within));
            (may_be_in_prop.then(|| mesh.any(target, vicinity, closed, is_end)).flatten())
                .or_else(|| self.end(mesh, start, to, within, closed))
        };
        self.walk_ends(mesh, from, to, closed, end)
            .is_some_and(|ends| ends.is_walkable(mesh, closed))
    }

    /// Where one who is put at this point would walk out to; the point itself, if it is on the ground.
    pub(crate) fn nearest_ground(&self, point: Vec3, radius: f32, closed: &[bool]) -> Vec3 {
        let Ways::Meshes(meshes) = &self.ways else {
            return self.place(point, HORIZON as f32, radius, closed).unwrap_or(point);
        };
        let mesh = mesh_for(meshes, radius);
        let exit = match self.footing(mesh, point, closed, None) {
            Some(Footing::On(spot)) => Some(spot),
            Some(Footing::Off(floor)) => {
                self.exits(mesh, floor, DVec3::ZERO, closed).first().copied()
            }
            None => None,
        };
        exit.map(|exit| exit.at.as_vec3())
            .or_else(|| self.place(point, HORIZON as f32, radius, closed))
            .unwrap_or(point)
    }

    /// The nearest walkable point, at most `within` metres away. The floor is found from up to an
    /// actor's height above it whatever `within` is.
    pub(crate) fn place(
        &self,
        point: Vec3,
        within: f32,
        radius: f32,
        closed: &[bool],
    ) -> Option<Vec3> {
        let within = f64::from(within.max(0.0));
        let at = finite(point)?;
        let mesh = match &self.ways {
            Ways::Open => {
                let held = self.held_in_bounds(point);
                return (held.as_dvec3().distance(at) <= within).then_some(held);
            }
            Ways::Graph(graph) => return graph.place(point, within as f32, closed),
            Ways::Meshes(meshes) => mesh_for(meshes, radius),
        };
        let vicinity = Vicinity { sideways: within, vertically: within, flat_height: at.y };
        Some(mesh.nearest(at, vicinity, |spot| mesh.is_open(spot.cell, closed))?.at.as_vec3())
    }

    /// Where a step in x and z ends, sliding along walls and closed doors and following the floor.
    ///
    /// From a start off the ground it leads back onto it, and is no longer than it would have been.
    pub(crate) fn slide(
        &self,
        from: Vec3,
        step: Vec3,
        radius: f32,
        closed: &[bool],
        hint: &mut Hint,
    ) -> Vec3 {
        let step = step.with_y(0.0);
        if !(from + step).is_finite() {
            return from;
        }
        let mesh = match &self.ways {
            Ways::Open if self.held_in_bounds(from) == from => {
                return self.held_in_bounds(from + step);
            }
            Ways::Open => {
                return from.move_towards(self.held_in_bounds(from + step), step.length());
            }
            Ways::Graph(graph) => return graph.slide(from, step, closed),
            Ways::Meshes(meshes) => mesh_for(meshes, radius),
        };
        let step = step.as_dvec3().clamp_length_max(HORIZON);
        let end = match self.footing(mesh, from, closed, Some(*hint)) {
            Some(Footing::On(start)) => mesh.slide(start, step.xz(), closed),
            Some(Footing::Off(floor)) => return self.step_out(mesh, from, floor, step, closed),
            None => return from,
        };
        *hint = Hint(end.cell);
        end.at.as_vec3()
    }

    pub(super) fn held_in_bounds(&self, point: Vec3) -> Vec3 {
        let Some(Rect { min, max }) = self.bounds else {
            return point;
        };
        let held = point.xz().clamp(min, max);
        Vec3::new(held.x, point.y, held.y)
    }

    /// The walk from the first place, of those where it could start, for which there is an end.
    fn walk_ends(
        &self,
        mesh: &Mesh,
        from: Vec3,
        to: Vec3,
        closed: &[bool],
        mut end: impl FnMut(MeshPoint) -> Option<MeshPoint>,
    ) -> Option<WalkEnds> {
        let way = finite(to - from)?;
        match self.footing(mesh, from, closed, None)? {
            Footing::On(start) => Some(WalkEnds { floor: start, start, end: end(start)? }),
            Footing::Off(floor) => (self.exits(mesh, floor, way, closed).into_iter())
                .find_map(|start| Some(WalkEnds { floor, start, end: end(start)? })),
        }
    }

    /// The spot nearest to a target that a walk leads to.
    fn end(
        &self,
        mesh: &Mesh,
        start: MeshPoint,
        to: Vec3,
        within: f32,
        closed: &[bool],
    ) -> Option<MeshPoint> {
        let target = to.as_dvec3();
        let is_open = |spot: MeshPoint| mesh.is_open(spot.cell, closed);
        let connects =
            |spot: MeshPoint| is_open(spot) && mesh.connects(start.cell, spot.cell, closed);
        let vicinity = Vicinity::beside(start, within);
        let nearest = mesh.nearest(target, vicinity, is_open)?;
        let gap = nearest.aside(target);
        if gap <= NEAR_ENOUGH && connects(nearest) {
            return Some(nearest);
        }

        // It is in a prop, by a wall, or on an island such as a table top. No wall may lie between.
        let (target, is_in_view) = (leaning(target, start), |spot: MeshPoint| {
            self.is_in_view(spot.at.as_vec3(), to, closed)
        });
        let end = mesh.nearest(target, vicinity, |spot| connects(spot) && is_in_view(spot));
        if end.is_some()
            || mesh.nearest(target, vicinity, |spot| is_open(spot) && is_in_view(spot)).is_some()
        {
            return end;
        }
        // What is in view from nowhere is set in something, and is reached where it is least deep.
        let vicinity = Vicinity { sideways: vicinity.sideways.min(gap + NEAR_ENOUGH), ..vicinity };
        let is_on_its_side = self.on_the_side_of(to, closed);
        mesh.nearest(target, vicinity, |spot| connects(spot) && is_on_its_side(spot))
    }
}

impl WalkEnds {
    fn is_walkable(&self, mesh: &Mesh, closed: &[bool]) -> bool {
        cfg!(feature = "navmesh") || mesh.is_straight(self.start, self.end, closed)
    }
}

/// All sides of a round prop are equally near its centre: this leans toward the walker's.
fn leaning(target: DVec3, walker: MeshPoint) -> DVec3 {
    target + (walker.at - target).with_y(0.0).clamp_length_max(NEAR_ENOUGH / 20.0)
}

fn mesh_for(meshes: &[Mesh], radius: f32) -> &Mesh {
    meshes.iter().find(|mesh| fits(radius, mesh.radius)).unwrap_or(&meshes[meshes.len() - 1])
}

fn finite(point: Vec3) -> Option<DVec3> {
    point.is_finite().then(|| point.as_dvec3())
}

fn flat_mesh(layout: &Layout, radius: f64) -> Result<Mesh, GroundError> {
    let endless = [-HORIZON, HORIZON].map(glam::DVec2::splat);
    let mut patchwork = Patchwork::rectangle(layout.bounds.map_or(endless, Rect::corners));
    if !patchwork.pieces.is_empty() {
        let footprints = footprints(layout, None, radius);
        patchwork.budget_for(footprints.len());
        patchwork.carve(0, footprints.iter().collect())?;
    }
    Ok(Mesh::new(&patchwork, radius))
}

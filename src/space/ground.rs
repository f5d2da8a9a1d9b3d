//! The questions that the rest of the library asks about space.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};

#[cfg(feature = "navmesh")]
use super::bake::Voxels;
use super::carve::Floor;
use super::classes::{fits, radius_classes};
use super::error::{GroundError, Unreachable};
use super::footprint::footprints;
use super::graph::Graph;
use super::level::Level;
use super::locate::{Hint, Scope, Spot};
use super::mesh::Mesh;
use super::plan::{HORIZON, Plan, Rect};
use super::sight::Sight;
use super::triangles::Triangles;

/// A point less than this far off the mesh counts as on it.
const NEAR_ENOUGH: f64 = 0.01;
/// How much farther than its nearest side another side of a thing may be, and still serve.
const OTHER_SIDE: f64 = 1.0;

/// Where actors can walk and what they can see. It never changes, and knows no actor.
///
/// In every query, `closed` says which of the plan's doors, and then of its solids, are in the way.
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
    sight: Sight,
}

#[derive(Debug)]
enum Ways {
    Open,
    /// By rising radius, and never none.
    Meshes(Vec<Mesh>),
    Graph(Graph),
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Ground>();
};

impl Ground {
    /// Builds the ground for actors of these radii, each from 0 to 50 m.
    pub(crate) fn new(
        plan: &Plan,
        level: Option<&Level>,
        radii: &[f32],
    ) -> Result<Self, GroundError> {
        plan.check()?;
        level.map_or(Ok(()), Level::check)?;
        let classes = radius_classes(radii)?;
        let (ways, triangles) = match (level, &plan.network) {
            (Some(_), Some(_)) => return Err(GroundError::GraphOnLevel),
            (None, Some(network)) => {
                let widest = classes.last().copied().unwrap_or_default();
                let graph =
                    Graph::new(network.lay_out(plan.bounds)?, &footprints(plan, None, widest));
                (Ways::Graph(graph), Arc::default())
            }
            #[cfg(feature = "navmesh")]
            (Some(level), None) => {
                let voxels = Voxels::new(level)?;
                let triangles = Arc::new(Triangles::new(level));
                let meshes = classes.iter().map(|&class| voxels.mesh(plan, class, &triangles));
                (Ways::Meshes(meshes.collect::<Result<_, _>>()?), triangles)
            }
            _ if plan.is_open() => (Ways::Open, Arc::default()),
            _ => {
                let meshes = classes.iter().map(|&class| flat_mesh(plan, class));
                (Ways::Meshes(meshes.collect::<Result<_, _>>()?), Arc::<Triangles>::default())
            }
        };
        match &ways {
            Ways::Meshes(meshes) if meshes[0].cells.is_empty() => Err(GroundError::NothingWalkable),
            Ways::Graph(graph) if graph.is_empty() => Err(GroundError::NothingWalkable),
            _ => Ok(Self {
                bounds: plan.bounds.map(Rect::ordered),
                has_level: level.is_some(),
                ways,
                sight: Sight::new(plan, triangles),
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
    /// metres to the side. A start up to 2 m off the mesh first steps back onto it. On a level there
    /// are also points where the slope changes, so that straight lines between them follow the floor.
    pub(crate) fn route(
        &self,
        from: Vec3,
        to: Vec3,
        within: f32,
        radius: f32,
        closed: &[bool],
        out: &mut Vec<Vec3>,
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
        let (start, end) = self.ends(mesh, from, to, within, closed).ok_or(Unreachable)?;
        if start.at.xz().distance(from.xz().as_dvec2()) > NEAR_ENOUGH {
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
            Ways::Graph(graph) => return graph.trip(from, to, within, closed).is_some(),
            Ways::Meshes(meshes) => mesh_for(meshes, radius),
        };
        self.ends(mesh, from, to, within, closed).is_some_and(|(start, end)| {
            cfg!(feature = "navmesh") || mesh.is_straight(start, end, closed)
        })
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
        let scope = Scope { sideways: within, vertically: within, flat_height: at.y };
        Some(mesh.nearest(at, scope, |cell| mesh.is_open(cell, closed))?.at.as_vec3())
    }

    /// Where a step in x and z ends, sliding along walls and closed doors and following the floor.
    ///
    /// A start up to 2 m off the mesh is first put back on it. One farther off stays where it is.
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
            Ways::Open => return self.held_in_bounds(from + step),
            Ways::Graph(graph) => return graph.slide(from, step, closed),
            Ways::Meshes(meshes) => mesh_for(meshes, radius),
        };
        let Some(start) = mesh.footing(from.as_dvec3(), closed, Some(*hint)) else {
            return from;
        };
        let end = mesh.slide(start, step.xz().as_dvec2().clamp_length_max(HORIZON), closed);
        *hint = Hint(end.cell);
        end.at.as_vec3()
    }

    fn held_in_bounds(&self, point: Vec3) -> Vec3 {
        let Some(Rect { min, max }) = self.bounds else {
            return point;
        };
        let held = point.xz().clamp(min, max);
        Vec3::new(held.x, point.y, held.y)
    }

    /// Where a walk starts and ends on the mesh, if the two are connected.
    fn ends(
        &self,
        mesh: &Mesh,
        from: Vec3,
        to: Vec3,
        within: f32,
        closed: &[bool],
    ) -> Option<(Spot, Spot)> {
        let target = finite(to)?;
        let start = mesh.footing(finite(from)?, closed, None)?;
        let is_open = |cell| mesh.is_open(cell, closed);
        let connects = |cell| mesh.connects(start.cell, cell, closed);
        let scope =
            Scope { sideways: within.max(0.0).into(), vertically: 0.0, flat_height: start.at.y };
        let nearest = mesh.nearest(target, scope, is_open)?;
        let gap = nearest.at.xz().distance(target.xz());
        if gap <= NEAR_ENOUGH {
            return connects(nearest.cell).then_some((start, nearest));
        }

        // All sides of a round prop are equally near its centre: lean toward the walker's.
        let lean = (start.at - target).with_y(0.0).clamp_length_max(NEAR_ENOUGH / 20.0);
        let scope = Scope { sideways: scope.sideways.min(gap + OTHER_SIDE), ..scope };
        let end = mesh.nearest(target + lean, scope, |cell| is_open(cell) && connects(cell));
        // A side that is not the nearest must not be the far side of a wall.
        let serves = |end: &Spot| {
            let knee = end.at.y.max(target.y) + 0.5;
            end.at.xz().distance(target.xz()) <= gap + NEAR_ENOUGH
                || self.sees(end.at.with_y(knee).as_vec3(), target.with_y(knee).as_vec3(), closed)
        };
        let end = end.filter(serves).or_else(|| connects(nearest.cell).then_some(nearest))?;
        Some((start, end))
    }
}

fn mesh_for(meshes: &[Mesh], radius: f32) -> &Mesh {
    meshes.iter().find(|mesh| fits(radius, mesh.radius)).unwrap_or(&meshes[meshes.len() - 1])
}

fn finite(point: Vec3) -> Option<DVec3> {
    point.is_finite().then(|| point.as_dvec3())
}

fn flat_mesh(plan: &Plan, radius: f64) -> Result<Mesh, GroundError> {
    let endless = [-HORIZON, HORIZON].map(glam::DVec2::splat);
    let mut floor = Floor::rectangle(plan.bounds.map_or(endless, Rect::corners));
    if !floor.pieces.is_empty() {
        floor.carve(0, footprints(plan, None, radius).iter().collect())?;
    }
    Ok(Mesh::new(&floor, radius))
}

//! Nearness by the way that one would walk, and by what an arm can reach.

use glam::Vec3;

use super::aabb_tree::Aabb;
use super::access::Access;
use super::ground::Ground;
use super::line_of_sight::{Blocker, KNEE};
use super::meter::Meter;
use super::route::Route;
use crate::base::geometry::level;

/// The nodes of a search for a short way. One that needs more is not short.
const NODES: u32 = 500;
/// Beyond this many metres, the caller says how many nodes a search is worth.
pub(super) const FAR: f32 = 20.0;

/// What a small search has found.
pub(crate) enum Way {
    /// The points of the walk, from its start.
    Found(super::Corners),
    /// There is one, but the search did not get to its end.
    Long,
    None,
}

impl Way {
    pub(crate) fn length(&self) -> Option<f32> {
        let Self::Found(points) = self else { return None };
        Some(points.windows(2).map(|leg| level(leg[1] - leg[0]).length()).sum())
    }
}

impl Ground {
    /// The walk that ends at most `within` metres from `to`, if a small search finds it.
    pub(crate) fn short_way(
        &self,
        [from, to]: [Vec3; 2],
        within: f32,
        radius: f32,
        access: Access,
    ) -> Way {
        self.way_within_nodes([from, to], within, radius, access, NODES)
    }

    /// Whether it is at most `metres` on foot from one point to the other. `None` if that is far, and there is a way
    /// that `nodes_if_far` are too few to measure.
    pub(crate) fn is_within_walk(
        &self,
        ends: [Vec3; 2],
        metres: f32,
        radius: f32,
        access: Access,
        nodes_if_far: u32,
    ) -> Option<bool> {
        let nodes = if metres > FAR { nodes_if_far } else { NODES };
        let way = self.way_within_nodes(ends, radius, radius, access, nodes);
        // On a graph, a walk also has to keep to the links and end on a node.
        let most = match &way {
            Way::Found(points) if self.is_graph() => {
                1.5 * metres.max(points[points.len() - 1].distance(ends[0]))
            }
            _ => metres + radius,
        };
        let is_unmeasured = metres > FAR && matches!(way, Way::Long);
        (!is_unmeasured).then(|| way.length().is_some_and(|length| length <= most))
    }

    fn way_within_nodes(
        &self,
        [from, to]: [Vec3; 2],
        within: f32,
        radius: f32,
        access: Access,
        nodes: u32,
    ) -> Way {
        let (meter, mut route) = (Meter::new(nodes, None), Route::default());
        let metered = access.with_meter(Some(&meter));
        if self.route(from, to, within, radius, metered, &mut route).is_ok() {
            route.corners.insert(0, from);
            return Way::Found(route.corners);
        }
        if meter.has_run_out() { Way::Long } else { Way::None }
    }

    /// The closed doors that a body might overlap.
    pub(crate) fn closed_doors_near(
        &self,
        at: Vec3,
        radius: f32,
        access: Access,
    ) -> impl Iterator<Item = usize> {
        self.sight.closed_doors_in(self.body_box(at, radius), access.closed).map(|it| it as usize)
    }

    /// The same, open or closed.
    pub(crate) fn doors_near(&self, at: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        self.sight.doors_in(self.body_box(at, radius)).map(|door| door as usize)
    }

    fn body_box(&self, at: Vec3, radius: f32) -> Aabb {
        let height = if self.has_heights() { [0.1, KNEE] } else { [f32::MIN, f32::MAX] };
        let corners =
            [Vec3::new(-radius, height[0], -radius), Vec3::new(radius, height[1], radius)];
        Aabb::around(corners.map(|corner| (at + corner).as_dvec3()))
    }

    /// Whether a wall, a closed door or an opaque prop is between two points. One that `to` is inside does not count.
    pub(crate) fn has_wall_between(&self, from: Vec3, to: Vec3, access: Access) -> bool {
        let is_around =
            |blocker: Blocker| self.sight.blockers(to, to, access.closed).any(|it| it == blocker);
        !self.is_open() && !self.sight.blockers(from, to, access.closed).all(is_around)
    }
}

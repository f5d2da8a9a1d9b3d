//! Plans a walk: its end point and its path.

use glam::Vec3;

use super::mover::Mover;
use crate::base::ObjectId;
use crate::base::geometry::level;
use crate::message::Reason;
use crate::navigation::{Access, Corners, Hint, Route};
use crate::state::{Aim, Precision, ResolvedTarget, Walk};

/// Open ground has no stairs, so a point more than this many metres up or down is on another
/// storey.
pub(super) const STOREY: f32 = 1.5;
const WAYPOINT_SLACK: f32 = 0.5;
/// The spacing, in metres, of the points along a path that are tested for a view of the target.
const SIGHT_TEST_SPACING: f32 = 0.1;
/// A walker that has left its path rejoins it at a corner that is at least this many metres away.
const REJOIN_DISTANCE: f32 = 5.0;

impl<'a> Mover<'a, '_> {
    /// A walker within this distance of a point has arrived.
    pub(super) fn tolerance(self) -> f32 {
        self.radius.clamp(0.02, 0.25)
    }

    /// Always false for a body that the game moves, since the game may have floors that we do not
    /// know.
    pub(super) fn is_on_another_storey(self, point: Vec3) -> bool {
        self.env.ground.is_open()
            && !self.moved_by_game
            && (point.y - self.pose.at.y).abs() > STOREY
    }

    pub(super) fn can_walk_to(self, point: Vec3, within: f32) -> bool {
        !self.is_on_another_storey(point)
            && self.planning(&[], |access| {
                self.env.ground.reachable(self.pose.at, point, within, self.radius, access)
            })
    }

    /// The distance from which the actor can use an object, centre to centre.
    pub(super) fn reach_to(self, id: ObjectId) -> f32 {
        self.radius + self.kind.reach() + self.state.radius_of(self.env.content, id)
    }

    /// How far inside a solid prop's footprint its slots may be. `None` for any other object,
    /// or on a graph.
    fn depth_of(self, id: ObjectId) -> Option<f32> {
        let object = self
            .state
            .objects
            .get(id)
            .filter(|it| it.is_in_ground && !self.env.ground.is_graph())?;
        let kind = &self.env.content.kinds[object.kind];
        Some(
            kind.box_size.map_or(kind.radius, |size| level(size).length() / 2.0) * object.scale
                + self.radius,
        )
    }

    /// Inside the solid prop that holds its slot, and as it steps in, no prop blocks the walker.
    pub(super) fn access_for(self, walk: &Walk) -> Access<'a> {
        let is_at_its_edge = || match walk.path[..] {
            [_] => true,
            [_, edge] => edge.distance(self.pose.at) < 0.5 * self.radius,
            _ => false,
        };
        if let Aim::Slot(id, _) = walk.to
            && let Some(depth) = self.depth_of(id).filter(|_| walk.via.is_empty())
            && self.state.objects.pose(id).at.distance(self.pose.at) < depth - 0.01
            && (self.state.kind_of(self.env.content, id).box_size.is_none()
                || (walk.gate.is_none() && is_at_its_edge())
                || self.env.ground.place(self.pose.at, 0.0, self.radius, self.access).is_none())
        {
            return self.access.through_props();
        }
        self.access
    }

    /// Whether there is a path to the slot at this point. Writes the path to `out`, if given.
    pub(super) fn way_to_slot(
        self,
        id: ObjectId,
        slot: Vec3,
        refused: &[ObjectId],
        out: Option<&mut Route>,
    ) -> bool {
        if let Some(depth) = self.depth_of(id) {
            let (ends, depth) = ([self.pose.at, slot], 1.1 * depth + self.tolerance());
            let ground = self.env.ground;
            return self.planning(refused, |access| {
                ground.route_to_seat(ends, depth, self.radius, access, out).is_ok()
            });
        }
        let within = self.slack_at(slot);
        match out {
            Some(out) => self.route(slot, within, refused).map(|route| *out = route).is_ok(),
            None => self.can_walk_to(slot, within),
        }
    }

    /// How far short of a point a walk may end. A walker's radius stops it from reaching points
    /// near walls.
    fn slack_at(self, point: Vec3) -> f32 {
        let ground = self.env.ground;
        let is_exact =
            ground.is_open() || ground.is_graph() || ground.is_inside_blocker(point, self.access);
        self.tolerance() + if is_exact { 0.0 } else { 1.5 * self.radius }
    }

    /// Plans a new path if there is none, the actor has left it, or the target has moved.
    pub(super) fn update_path(self, walk: &mut Walk) -> Result<(), Reason> {
        self.update_path_to(walk, self.locate(walk.to).ok_or(Reason::Vanished)?)
    }

    pub(super) fn update_path_to(self, walk: &mut Walk, target: Vec3) -> Result<(), Reason> {
        let slack = 0.02 + 0.1 * (self.pose.at.distance(target) - walk.gap).max(0.0);
        if walk.mark.is_some_and(|(was, _)| was.distance(target) > slack) {
            (walk.mark, walk.target_moves, walk.needs_replan) = (None, true, true);
            if walk.tireless {
                walk.best.0 = f32::MAX;
            }
        }
        if !walk.path.is_empty() && !walk.needs_replan {
            return Ok(());
        }
        let avoided = walk.avoided().to_vec();
        Mover { access: self.access.avoiding(&avoided), ..self }.replan(walk, target)
    }

    fn replan(self, walk: &mut Walk, target: Vec3) -> Result<(), Reason> {
        if !walk.path.is_empty() && self.rejoin_path(walk).is_some() {
            return Ok(());
        }
        let route = match (walk.via.last(), walk.mark) {
            (Some(waypoint), _) => {
                self.route(*waypoint, self.slack_at(*waypoint).max(WAYPOINT_SLACK), &walk.refused)?
            }
            // Keep a cut-scene's original end point, so that playing and skipping end in the same
            // place.
            (None, Some((_, mark))) if walk.precision == Precision::Mark && walk.gap > 0.0 => {
                self.route(mark, self.tolerance(), &walk.refused)?
            }
            (None, _) => {
                let route = self.route_to_end(walk, target)?;
                walk.mark = route.corners.last().map(|mark| (target, *mark));
                route
            }
        };
        self.take_route(walk, route);
        walk.needs_replan = false;
        Ok(())
    }

    /// Plans only the way back to a path that is still good. That costs far less than a search to its end.
    fn rejoin_path(self, walk: &mut Walk) -> Option<()> {
        (walk.mark.is_some() && !walk.has_new_ground && !self.moved_by_game).then_some(())?;
        let is_far = |corner: &Vec3| corner.distance(self.pose.at) >= REJOIN_DISTANCE;
        let index = walk.path.iter().rposition(is_far).filter(|index| *index > 0)?;
        let way_back = self.route(walk.path[index], self.tolerance(), &walk.refused).ok();
        let corners = way_back.filter(|route| route.gate.is_none())?.corners;
        walk.path.truncate(index);
        walk.path.extend(corners.into_iter().rev());
        walk.needs_replan = false;
        Some(())
    }

    /// On a graph, shortens the walk to at most `hops` links.
    pub(super) fn cut_short(self, walk: &mut Walk, hops: usize) {
        if self.env.ground.is_graph()
            && self.update_path(walk).is_ok()
            && let Some(node) = walk.path.iter().rev().nth(hops - 1)
        {
            let (to, gap, via) = (Aim::point(*node), 0.0, Vec::new());
            *walk = Walk {
                to,
                gap,
                via,
                path: Default::default(),
                mark: None,
                gate: None,
                ..walk.clone()
            };
        }
    }

    /// Finds a path. It has at least one corner.
    fn route(self, to: Vec3, within: f32, refused: &[ObjectId]) -> Result<Route, Reason> {
        if self.is_on_another_storey(to) {
            return Err(Reason::Unreachable);
        }
        let (from, ground, mut route) = (self.pose.at, self.env.ground, Route::default());
        let to = if ground.is_open() && !self.moved_by_game { to.with_y(from.y) } else { to };
        self.planning(refused, |access| {
            ground.route(from, to, within, self.radius, access, &mut route)
        })
        .map_err(|_| Reason::Unreachable)?;
        Ok(route)
    }

    pub(super) fn route_to_end(self, walk: &Walk, target: Vec3) -> Result<Route, Reason> {
        let within = match walk.to {
            Aim::Slot(id, _) => {
                let (mover, mut route) =
                    (Self { access: self.access_for(walk), ..self }, Route::default());
                let has_way = mover.way_to_slot(id, target, &walk.refused, Some(&mut route));
                return has_way.then_some(route).ok_or(Reason::Unreachable);
            }
            Aim::Target(ResolvedTarget::Object(id)) if !self.env.ground.is_graph() => {
                self.reach_to(id)
            }
            _ => self.slack_at(target),
        };
        let mut route = self.route(target, walk.gap.max(within), &walk.refused)?;
        if walk.gap > 0.0 && !self.env.ground.is_graph() {
            self.stop_short(&mut route.corners, target, walk.gap);
        }
        Ok(route)
    }

    /// Puts a point of a leg on the floor, which may bend between the leg's corners.
    pub(super) fn on_floor(self, point: Vec3, corner: Vec3) -> Vec3 {
        if !self.env.ground.has_heights() || point == corner {
            return point;
        }
        point.with_y(
            self.env
                .ground
                .slide(corner, point - corner, self.radius, Access::FREE, &mut Hint::default())
                .y,
        )
    }

    /// Ends a path where it first comes within `gap` of the target with no wall between.
    fn stop_short(self, corners: &mut Corners, target: Vec3, gap: f32) {
        let (last, mut from) = (corners.len() - 1, self.pose.at);
        let floor = corners[last].y;
        let is_there = |at: &Vec3| {
            level(*at - target).length() <= gap + 1e-3
                && (at.y - floor).abs() < 0.5
                && self.env.ground.is_in_view(*at, target, self.access)
        };
        for leg in 0..last {
            let (near, to) = (first_within(from, corners[leg], target, gap), corners[leg]);
            let way = (to - near).clamp_length_max(2.0 * gap);
            let tests = (way.length() / SIGHT_TEST_SPACING).ceil().clamp(1.0, 64.0);
            if let Some(end) =
                (0..=tests as u8).map(|n| near + way * (f32::from(n) / tests)).find(is_there)
            {
                corners.truncate(leg);
                return corners.push(self.on_floor(end, to));
            }
            from = to;
        }
        corners[last] =
            self.on_floor(first_within(from, corners[last], target, gap), corners[last]);
    }

    /// Metres to the end of the planned path.
    pub(super) fn path_length(self, walk: &Walk) -> f32 {
        let starts = std::iter::once(&self.pose.at).chain(walk.path.iter().rev());
        starts.zip(walk.path.iter().rev()).map(|(from, to)| from.distance(*to)).sum()
    }

    /// Metres still to walk.
    pub(super) fn left(self, walk: &Walk) -> f32 {
        let beyond = self.locate(walk.to).filter(|_| !walk.via.is_empty());
        let points = walk.path.iter().rev().chain(walk.via.iter().rev().skip(1)).chain(&beyond);
        let (length, _) = points
            .fold((0.0, self.pose.at), |(length, from), to| (length + from.distance(*to), *to));
        (length - beyond.map_or(0.0, |_| walk.gap)).max(0.0)
            + walk.gate.as_ref().map_or(0.0, |gate| gate.beyond)
    }
}

/// The first point from `from` to `to` that is within `radius` of `centre`, seen from above; or else `to`.
pub(super) fn first_within(from: Vec3, to: Vec3, centre: Vec3, radius: f32) -> Vec3 {
    let (offset, leg) = (level(from - centre).as_dvec3(), level(to - from).as_dvec3());
    let outside = offset.length_squared() - f64::from(radius) * f64::from(radius);
    if outside <= 0.0 && (from.y - to.y).abs() < 0.5 {
        return from;
    }
    let along = -offset.dot(leg);
    let share =
        (along - (along * along - leg.length_squared() * outside).sqrt()) / leg.length_squared();
    if (0.0..1.0).contains(&share) { from.lerp(to, share as f32) } else { to }
}

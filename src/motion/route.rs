//! Where a walk ends, and the way there.

use glam::Vec3;

use super::mover::Mover;
use crate::base::geometry::level;
use crate::message::Reason;
use crate::state::{Aim, Precision, Walk};

/// Open ground has no floors or stairs. What is higher or lower than this is on another storey.
const STOREY: f32 = 1.5;
const WAYPOINT_SLACK: f32 = 0.5;

impl Mover<'_, '_> {
    /// How near to a point counts as there.
    pub(super) fn tolerance(self) -> f32 {
        self.radius.clamp(0.02, 0.25)
    }

    /// A game that moves the body may know of floors that we do not.
    pub(super) fn is_on_another_storey(self, point: Vec3) -> bool {
        self.env.ground.is_open()
            && !self.moved_by_game
            && (point.y - self.pose.at.y).abs() > STOREY
    }

    pub(super) fn can_walk_to(self, point: Vec3, within: f32) -> bool {
        !self.is_on_another_storey(point)
            && self.env.ground.reachable(
                self.pose.at,
                point,
                within,
                self.radius,
                &self.state.closed_doors,
            )
    }

    /// Plans anew if there is no path, the actor has left it, or the target has moved.
    pub(super) fn keep_path(self, walk: &mut Walk) -> Result<(), Reason> {
        let target = self.locate(walk.to).ok_or(Reason::Vanished)?;
        let slack = 0.02 + 0.1 * (self.pose.at.distance(target) - walk.gap).max(0.0);
        if walk.mark.is_some_and(|(was, _)| was.distance(target) > slack) {
            (walk.mark, walk.target_moves, walk.strayed) = (None, true, true);
            if walk.tireless {
                walk.best.0 = f32::MAX;
            }
        }
        if !walk.path.is_empty() && !walk.strayed {
            return Ok(());
        }
        let corners = match (walk.via.last(), walk.mark) {
            (Some(waypoint), _) => self.route(*waypoint, WAYPOINT_SLACK)?,
            // A cut-scene's mark must not depend on what happened on the way, or skipping would differ.
            (None, Some((_, mark))) if walk.precision == Precision::Mark && walk.gap > 0.0 => {
                self.route(mark, self.tolerance())?
            }
            (None, _) => {
                let corners = self.route_to_end(walk, target)?;
                walk.mark = corners.last().map(|mark| (target, *mark));
                corners
            }
        };
        walk.path = corners.into_iter().rev().collect();
        walk.strayed = false;
        Ok(())
    }

    /// Ends the walk on the node that lies so many links along its way.
    pub(super) fn cut_short(self, walk: &mut Walk, hops: usize) {
        if self.env.ground.is_graph()
            && self.keep_path(walk).is_ok()
            && let Some(node) = walk.path.iter().rev().nth(hops - 1)
        {
            let (to, gap, via) = (Aim::Point(*node), 0.0, Vec::new());
            *walk = Walk { to, gap, via, path: Default::default(), mark: None, ..walk.clone() };
        }
    }

    /// Never empty.
    fn route(self, to: Vec3, within: f32) -> Result<Vec<Vec3>, Reason> {
        if self.is_on_another_storey(to) {
            return Err(Reason::Unreachable);
        }
        let (from, ground, mut corners) = (self.pose.at, self.env.ground, Vec::new());
        let to = if ground.is_open() && !self.moved_by_game { to.with_y(from.y) } else { to };
        ground
            .route(from, to, within, self.radius, &self.state.closed_doors, &mut corners)
            .map_err(|_| Reason::Unreachable)?;
        if corners.is_empty() {
            corners.push(from);
        }
        Ok(corners)
    }

    fn route_to_end(self, walk: &Walk, target: Vec3) -> Result<Vec<Vec3>, Reason> {
        if self.env.ground.is_graph() {
            return self.route(target, walk.gap.max(self.tolerance()));
        }
        if let Aim::Slot(id, _) = walk.to
            && self.state.kind_of(self.env.content, id).solid
        {
            // The seat of a solid bench is inside it, so the last stretch leaves the walkable ground.
            let mut corners = self.route(
                target,
                self.state.radius_of(self.env.content, id) + self.radius + self.tolerance(),
            )?;
            corners.push(target.with_y(corners[corners.len() - 1].y));
            return Ok(corners);
        }
        let mut corners = self.route(target, walk.gap.max(self.tolerance()))?;
        if walk.gap > 0.0 {
            // Only the last leg is cut short, so nothing is reached through a wall.
            let last = corners.len() - 1;
            let from = if last == 0 { self.pose.at } else { corners[last - 1] };
            corners[last] = first_within(from, corners[last], target, walk.gap);
        }
        Ok(corners)
    }

    /// Metres still to walk.
    pub(super) fn left(self, walk: &Walk) -> f32 {
        let beyond = self.locate(walk.to).filter(|_| !walk.via.is_empty());
        let points = walk.path.iter().rev().chain(walk.via.iter().rev().skip(1)).chain(&beyond);
        let (length, _) = points
            .fold((0.0, self.pose.at), |(length, from), to| (length + from.distance(*to), *to));
        (length - beyond.map_or(0.0, |_| walk.gap)).max(0.0)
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

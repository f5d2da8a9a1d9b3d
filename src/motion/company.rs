//! Following someone, or walking beside them.

use glam::Vec3;

use super::mover::{Move, Mover, RECHECK};
use crate::base::geometry::{Pose, heading, level, right_of};
use crate::message::Reason;
use crate::space::Hint;
use crate::state::{Aim, Company, Walk};

/// Metres beyond its place at which a companion runs by a path, and at which it has caught up.
const LEFT_BEHIND: f32 = 3.0;
const CAUGHT_UP: f32 = 1.0;
/// Metres a second, for each metre that it is off its place.
const EAGERNESS: f32 = 3.0;
const STANDSTILL: f32 = 0.12;

impl Mover<'_, '_> {
    pub(super) fn accompany(self, company: &mut Company, hint: &mut Hint) -> Move {
        let Some(object) = self.state.objects.get(company.whom) else {
            return self.failed(Reason::Vanished);
        };
        let theirs = self.state.objects.pose(company.whom);
        let behind = self.pose.at.distance(theirs.at) - company.distance;
        let knee = Vec3::Y * 0.5;
        let is_hidden =
            !self.env.ground.sees(self.pose.at + knee, theirs.at + knee, &self.state.closed_doors);
        if is_hidden || behind > if company.chase.is_some() { CAUGHT_UP } else { LEFT_BEHIND } {
            let chase = company.chase.get_or_insert_with(|| {
                Box::new(Walk {
                    tireless: true,
                    ..Walk::new(Aim::Object(company.whom), company.distance, 0.0, self.clock)
                })
            });
            chase.speed = if behind > CAUGHT_UP { self.kind.run_speed() } else { self.kind.speed };
            let step = self.walk(chase, hint);
            return Move {
                report: step.report.filter(Result::is_err),
                coast: step.coast.min(RECHECK),
                ..step
            };
        }
        company.chase = None;

        let their_velocity =
            object.row.map_or(Vec3::ZERO, |row| level(self.state.actors.strides[row].velocity));
        let keeping_up = if company.beside { their_velocity } else { Vec3::ZERO };
        let fastest =
            (1.5 * their_velocity.length()).max(self.kind.speed).min(self.kind.run_speed());
        let gap = level(self.place_by(company, theirs) - self.pose.at);
        let velocity = (keeping_up + gap * EAGERNESS.min(1.0 / self.dt)).clamp_length_max(fastest);
        if velocity.length() < STANDSTILL {
            let heading = if company.beside {
                Some(theirs.facing)
            } else {
                heading(theirs.at - self.pose.at)
            };
            return Move { heading, ..self.still(RECHECK) };
        }
        Move { heading: heading(velocity), ..self.push(velocity, &self.neighbours(None), hint) }
    }

    /// At whichever side it is on; or on the way to them, no nearer than its distance.
    pub(super) fn place_by(self, company: &Company, theirs: Pose) -> Vec3 {
        let offset = level(self.pose.at - theirs.at);
        if company.beside {
            let right = right_of(theirs.facing);
            theirs.at + right * company.distance.copysign(offset.dot(right))
        } else {
            theirs.at + offset.clamp_length_max(company.distance)
        }
    }
}

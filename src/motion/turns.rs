//! Turning on the spot. A turn begins and ends within a tick, so that turns add up at any tick rate.

use super::mover::{Move, Mover, RECHECK};
use crate::base::{Time, geometry};
use crate::state::{Aim, Intent};

/// A turn that has less than this many radians left is over.
const TOLERANCE: f32 = 2e-3;

impl Mover<'_, '_> {
    /// A turn with a time limit, in case the target circles the actor or the game never turns the
    /// body.
    pub(super) fn turn_to(self, to: Aim, sets_off: Option<Time>) -> Intent {
        let half_turn = Time::from_seconds(std::f32::consts::PI / self.kind.turn_speed);
        Intent::Turn { to, give_up: self.clock + half_turn + Time::millis(2000), sets_off }
    }

    /// Turns for this many seconds.
    pub(super) fn turn(self, to: Aim, give_up: Time, seconds: f32) -> Move {
        let (heading, speed) = (self.direction_of(to), self.kind.turn_speed);
        let angle = heading.map_or(0.0, |it| geometry::angle_to(self.pose.facing, it).abs());
        let left = if self.moved_by_game { angle } else { angle - speed * seconds };
        let has_turned = if self.moved_by_game { self.faces(to) } else { left <= TOLERANCE };
        let is_over = has_turned || self.is_far || self.clock >= give_up;
        Move {
            heading,
            turn_seconds: seconds,
            report: is_over.then_some(Ok(())),
            time_to_spare: Time::from_seconds(-left / speed),
            ..self.still(Time::from_seconds(left / speed - self.dt).min(RECHECK))
        }
    }

    /// For the last step of a walk that ends with a turn. Returns the rest of that turn, if any.
    pub(super) fn turn_on_arrival(self, to: Aim, step: &mut Move) -> Option<Intent> {
        let turn = self.turn(to, Time::NEVER, step.turn_seconds);
        (step.heading, step.report) = (turn.heading.or(step.heading), turn.report);
        step.time_to_spare = step.time_to_spare.min(turn.time_to_spare);
        // The target may lie in another direction from where it has arrived.
        let mut arrived = self;
        arrived.pose.at = step.to;
        arrived.pose.facing = turn.heading.unwrap_or(self.pose.facing);
        step.report = step.report.filter(|_| arrived.faces(to));
        step.report.is_none().then(|| self.turn_to(to, None))
    }
}

//! Following someone, or walking beside them.

use glam::Vec3;

use super::mover::{Appeal, Move, Mover, RECHECK, RETRY};
use crate::base::geometry::{Pose, heading, level, right_of};
use crate::base::{Row, Time};
use crate::message::Reason;
use crate::navigation::Hint;
use crate::state::{Aim, Following, Intent, ResolvedTarget, State, Walk};

/// A follower starts to chase along a path when it is this many metres too far away, and stops
/// chasing at `CAUGHT_UP`.
const LEFT_BEHIND: f32 = 3.0;
const CAUGHT_UP: f32 = 1.0;
/// A follower's extra speed, in metres per second, for each metre that it is out of position.
const CATCH_UP_GAIN: f32 = 3.0;
/// How long a follower keeps one velocity.
const HOLD_VELOCITY: Time = Time::millis(50);
/// Any longer, and `CATCH_UP_GAIN` would make it overshoot.
const FAR_HOLD_VELOCITY: Time = Time::millis(250);
const MIN_SPEED: f32 = 0.12;
/// A follower steps out of the leader's way when the gap between them is under this many metres.
const GIVE_WAY: f32 = 1.5;

/// Makes the actor stay beside `other`, `distance` apart centre to centre, without running a step.
pub(crate) fn keep_beside(state: &mut State, row: Row, other: Row, distance: f32) {
    state.stop_body(row);
    let company = Following { whom: state.id(other), distance, beside: true, chase: None };
    state.set_intent(row, Intent::Accompany(company));
}

impl Mover<'_, '_> {
    pub(super) fn accompany(self, company: &mut Following, hint: &mut Hint) -> Move {
        let Some(object) = self.state.objects.get(company.whom) else {
            return self.failed(Reason::Vanished);
        };
        let theirs = self.state.objects.pose(company.whom);
        // One who walks beside another may be holding its hand.
        let (hold, recheck) = match self.is_far && !company.beside {
            true => (FAR_HOLD_VELOCITY, RETRY),
            false => (HOLD_VELOCITY, RECHECK),
        };
        let behind = self.pose.at.distance(theirs.at) - company.distance;
        let their_velocity =
            object.row.map_or(Vec3::ZERO, |row| level(self.state.actors.movements[row].velocity));
        let place = self.follow_position(company, theirs);
        let is_far = behind > if company.chase.is_some() { CAUGHT_UP } else { LEFT_BEHIND };
        if is_far || self.is_cut_off(theirs.at, place, hint) {
            let chase = company.chase.get_or_insert_with(|| {
                Box::new(Walk {
                    tireless: true,
                    ..Walk::new(
                        Aim::Target(ResolvedTarget::Object(company.whom)),
                        company.distance,
                        0.0,
                        self.clock,
                    )
                })
            });
            chase.speed = if behind > CAUGHT_UP {
                self.kind.run_speed()
            } else {
                self.fastest(their_velocity)
            };
            let step = self.walk(chase, hint);
            return Move {
                report: step.report.filter(Result::is_err),
                coast: step.coast.min(recheck),
                ..step
            };
        }
        company.chase = None;

        let keeping_up = if company.beside { their_velocity } else { Vec3::ZERO };
        let gap = self
            .step_out_of_way(company, theirs, their_velocity)
            .unwrap_or(level(place - self.pose.at));
        let velocity = (keeping_up + gap * CATCH_UP_GAIN.min(1.0 / self.dt))
            .clamp_length_max(self.fastest(their_velocity));
        if velocity.length() >= MIN_SPEED {
            let step = self.push(velocity, hold, &self.neighbours(None), hint);
            // If the leader stands still and others block the position beside it, do not push in.
            let is_blocked = step.velocity.dot(velocity) < 0.3 * velocity.length_squared();
            if their_velocity != Vec3::ZERO || !is_blocked {
                return Move { heading: heading(velocity), ..step };
            }
        }
        let heading =
            if company.beside { Some(theirs.facing) } else { heading(theirs.at - self.pose.at) };
        let rests = their_velocity == Vec3::ZERO && !company.beside && self.takes_turns();
        Move { heading, appeal: rests.then_some(Appeal::Rests), ..self.still(recheck) }
    }

    fn fastest(self, their_velocity: Vec3) -> f32 {
        (1.5 * their_velocity.length()).max(self.kind.speed).min(self.kind.run_speed())
    }

    /// Whether the follower needs a path: a wall hides the leader, or a corner or a drop is in the
    /// way.
    fn is_cut_off(self, theirs: Vec3, place: Vec3, hint: &Hint) -> bool {
        let (here, knee) = (self.pose.at, Vec3::Y * 0.5);
        !self.env.ground.sees(here + knee, theirs + knee, self.access)
            || (level(place - here).length() > CAUGHT_UP && !self.is_clear(here, place, *hint))
    }

    fn is_clear(self, from: Vec3, to: Vec3, mut hint: Hint) -> bool {
        let (ground, doors) = (self.env.ground, self.access);
        level(ground.slide(from, to - from, self.radius, doors, &mut hint) - to).length() < 0.05
    }

    /// The step that takes a follower out of the way when the leader walks toward it.
    fn step_out_of_way(
        self,
        company: &Following,
        theirs: Pose,
        their_velocity: Vec3,
    ) -> Option<Vec3> {
        let onward = heading(their_velocity).filter(|_| !company.beside)?;
        let touching = self.radius + self.state.radius_of(self.env.content, company.whom);
        let (offset, right) = (level(self.pose.at - theirs.at), right_of(onward));
        let (ahead, aside) = (offset.dot(onward), offset.dot(right));
        let is_in_the_way =
            (0.0..touching + GIVE_WAY).contains(&ahead) && aside.abs() < 1.2 * touching;
        let steps = [aside, -aside].map(|side| right * ((1.5 * touching).copysign(side) - aside));
        let is_open =
            |step: &Vec3| self.is_clear(self.pose.at, self.pose.at + *step, Hint::default());
        // In a corridor it stands still, and the leader asks it to give way.
        is_in_the_way.then(|| steps.into_iter().find(is_open).unwrap_or(Vec3::ZERO))
    }

    /// Where the follower should be. Beside: on its current side of the leader, or behind if a wall
    /// is there. Otherwise: on the line to the leader, at most `distance` away.
    pub(super) fn follow_position(self, company: &Following, theirs: Pose) -> Vec3 {
        let offset = level(self.pose.at - theirs.at);
        if company.beside {
            let right = right_of(theirs.facing);
            let side = theirs.at + right * company.distance.copysign(offset.dot(right));
            let is_open = self.is_clear(theirs.at, side, Hint::default());
            if is_open { side } else { theirs.at - theirs.facing * company.distance }
        } else {
            theirs.at + offset.clamp_length_max(company.distance)
        }
    }
}

//! Works out one tick of one body, without changing the Stage.

use glam::Vec3;

use super::avoid::{self, Neighbour};
use crate::base::geometry::{self, Pose};
use crate::base::{ObjectId, Row, Time};
use crate::content::Kind;
use crate::game::Env;
use crate::message::Reason;
use crate::navigation::{Access, Hint, Walls};
use crate::state::{Aim, ResolvedTarget, State};

/// How often a body checks again on something that may move.
pub(super) const RECHECK: Time = Time::millis(100);
/// The same for a body that is far or unseen.
pub(super) const RETRY: Time = Time::millis(1000);
/// Such a body looks at least this often at the prop that it walks to. In `skip_time`, others see it where it was at
/// most this long ago.
pub(crate) const LONGEST_HOP: Time = Time::millis(4000);

/// A step counts as unobstructed if the ground moves its end by less than this many metres.
const STEP_TOLERANCE: f32 = 1e-3;

/// With no progress for this long, a body counts as blocked.
pub(super) const BLOCKED: Time = Time::millis(600);

/// What a body cannot do while it is steered, because that changes others or needs a search.
#[derive(Clone, Copy)]
pub(super) enum Appeal {
    /// It has been blocked by this actor for a while.
    Blocked(Row),
    /// It is a follower that has come to rest, perhaps in a doorway.
    Rests,
}

pub(super) struct Move {
    pub(super) to: Vec3,
    /// What rounding left out of the step to `to`.
    pub(super) remainder: Vec3,
    pub(super) velocity: Vec3,
    pub(super) heading: Option<Vec3>,
    /// For how many seconds it turns toward `heading`. That is not `dt` in the tick in which a turn begins.
    pub(super) turn_seconds: f32,
    /// How long it can keep this velocity without being steered.
    pub(super) coast: Time,
    pub(super) report: Option<Result<(), Reason>>,
    /// How long before the end of the tick it arrived.
    pub(super) time_to_spare: Time,
    pub(super) appeal: Option<Appeal>,
    /// An actor that coasts toward it and is nearly there, and so must be steered.
    pub(super) alerts: Option<Row>,
    /// It has reached a gate, which the mind has to open.
    pub(super) wakes_mind: bool,
    /// It depends on another actor's step in this tick, so it must be steered after the others.
    pub(super) steers_last: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Mover<'a, 'e> {
    pub(super) state: &'a State,
    pub(super) env: &'a Env<'e>,
    pub(super) row: Row,
    pub(super) kind: &'e Kind,
    pub(super) radius: f32,
    /// The doors and solid props that are in its way.
    pub(super) access: Access<'a>,
    pub(super) pose: Pose,
    pub(super) clock: Time,
    pub(super) dt: f32,
    pub(super) moved_by_game: bool,
    pub(super) is_far: bool,
}

impl<'a, 'e> Mover<'a, 'e> {
    pub(super) fn new(state: &'a State, env: &'a Env<'e>, row: Row) -> Self {
        let mut access = state.access().with_hint(state.actors.bodies[row].hint);
        access.is_rough = state.is_unwatched(row);
        Self {
            state,
            env,
            row,
            kind: state.kind(env.content, row),
            radius: state.radius(env.content, row),
            access,
            pose: state.pose(row),
            clock: state.clock(row),
            dt: state.dt.seconds_f32(),
            moved_by_game: state.actors.bodies[row].moved_by_game,
            is_far: state.actors.movements[row].is_far,
        }
    }

    /// What rounding left out of its last step.
    pub(super) fn remainder(self) -> Vec3 {
        self.state.actors.movements[self.row].remainder
    }

    /// Whether it keeps clear of other bodies. On a graph there is no room to step aside, so walkers pass through
    /// each other.
    pub(super) fn avoids(self) -> bool {
        self.kind.avoids && !self.is_far && !self.env.ground.is_graph()
    }

    /// Whether it waits for its turn at narrow places.
    pub(super) fn takes_turns(self) -> bool {
        self.avoids() && !self.env.ground.is_open()
    }

    pub(super) fn slide(self, from: Vec3, step: Vec3, hint: &mut Hint) -> Vec3 {
        self.env.ground.slide(from, step, self.radius, self.access, hint)
    }

    pub(super) fn walls_near(self, point: Vec3, range: f32, hint: &mut Hint) -> Walls {
        self.env.ground.walls_near(point, range, self.radius, self.access, hint)
    }

    /// Whether it can walk from one point to the other in a straight line.
    pub(super) fn is_straight(self, from: Vec3, to: Vec3) -> bool {
        let end = self.env.ground.raycast(from, to, self.radius, self.access);
        end.is_some_and(|end| {
            geometry::level(end - to).length() < STEP_TOLERANCE && (end.y - to.y).abs() < 0.5
        })
    }

    pub(super) fn still(self, coast: Time) -> Move {
        Move {
            to: self.pose.at,
            remainder: Vec3::ZERO,
            velocity: Vec3::ZERO,
            heading: None,
            turn_seconds: self.dt,
            coast,
            report: None,
            time_to_spare: Time::ZERO,
            appeal: None,
            alerts: None,
            wakes_mind: false,
            steers_last: false,
        }
    }

    /// Stands still and reports the failure. The body retries later, unless the mind changes the
    /// intent.
    pub(super) fn failed(self, reason: Reason) -> Move {
        Move { report: Some(Err(reason)), ..self.still(Time::millis(500)) }
    }

    /// Moves at `velocity` without a path, sliding along actors and walls. If none is near, it
    /// coasts for up to `hold`.
    pub(super) fn push(
        self,
        velocity: Vec3,
        hold: Time,
        neighbours: &[Neighbour],
        hint: &mut Hint,
    ) -> Move {
        let step = avoid::clear_of(velocity * self.dt, neighbours);
        let still = Move {
            steers_last: self.steers_last(velocity.length(), neighbours),
            alerts: self.about_to_hit(velocity.length(), neighbours),
            ..self.still(Time::ZERO)
        };
        if self.moved_by_game {
            return Move { velocity: step / self.dt, ..still };
        }
        let (from, ground) = (self.pose.at, self.env.ground);
        let coast = hold.min(self.safe_coast_time(velocity, neighbours));
        let (free, remainder) = geometry::stepped(from, step + self.remainder());
        if coast > self.state.dt && step == velocity * self.dt {
            let seconds = self.dt + coast.seconds_f32();
            let way = ground.slide(from, velocity * seconds, self.radius, self.access, hint) - from;
            if way.distance(velocity * seconds) < STEP_TOLERANCE {
                return Move { to: free, remainder, velocity, coast, ..still };
            }
        }
        let to = ground.slide(from, free - from, self.radius, self.access, hint);
        if (to.x, to.z) == (free.x, free.z) {
            let velocity = step.with_y(to.y - from.y) / self.dt;
            return Move { to, remainder, velocity, ..still };
        }
        // Sliding along a wall may have pushed the step into another actor.
        let way = geometry::level(to - from);
        if way.distance(step) > STEP_TOLERANCE && avoid::clear_of(way, neighbours) != way {
            return still;
        }
        Move { to, velocity: (to - from) / self.dt, ..still }
    }

    /// For how long after this tick it can keep this velocity, and touch nobody.
    pub(super) fn safe_coast_time(self, velocity: Vec3, neighbours: &[Neighbour]) -> Time {
        let room = neighbours.iter().map(|other| other.safe_seconds(velocity));
        Time::from_seconds(room.fold(f32::MAX, f32::min) - self.dt)
    }

    pub(super) fn steers_last(self, speed: f32, neighbours: &[Neighbour]) -> bool {
        neighbours
            .iter()
            .any(|other| other.may_touch(speed, self.dt) && self.is_steered_this_tick(other.row))
    }

    /// A coasting actor could not foresee that this one would speed up.
    pub(super) fn about_to_hit(self, speed: f32, neighbours: &[Neighbour]) -> Option<Row> {
        let is_closing = |it: &&Neighbour| {
            it.velocity.dot(it.offset) < 0.0 && it.may_touch(speed, 2.0 * self.dt)
        };
        let mut closing = neighbours.iter().filter(is_closing).filter_map(|it| it.row);
        closing.find(|row| self.state.actors.movements[*row].due > self.state.now + self.state.dt)
    }

    /// Whether the other actor is also steered in this tick. Coasting actors have already moved.
    pub(super) fn is_steered_this_tick(self, other: Option<Row>) -> bool {
        other.is_some_and(|row| self.state.actors.movements[row].due <= self.state.now)
    }

    pub(super) fn locate(self, aim: Aim) -> Option<Vec3> {
        let objects = &self.state.objects;
        match aim {
            Aim::Target(ResolvedTarget::Point(point)) => Some(point),
            Aim::Direction(direction) => Some(self.pose.at + direction),
            Aim::Target(ResolvedTarget::Object(id)) => {
                objects.get(id).map(|_| self.resting_position(id))
            }
            Aim::Slot(id, slot) => {
                objects.get(id).map(|_| self.state.slot_pose(self.env.content, id, slot).0)
            }
        }
    }

    /// Where an object is, or the floor beneath it while it falls.
    pub(super) fn resting_position(self, id: ObjectId) -> Vec3 {
        let at = self.state.objects.pose(id).at;
        let is_falling = self.state.falling.contains_key(&id);
        if is_falling { at.with_y(self.env.ground.floor_beneath(at)) } else { at }
    }

    pub(super) fn direction_of(self, aim: Aim) -> Option<Vec3> {
        match aim {
            Aim::Direction(direction) => Some(direction),
            _ => geometry::heading(self.locate(aim)? - self.pose.at),
        }
    }

    pub(super) fn faces(self, aim: Aim) -> bool {
        let near_enough = if self.moved_by_game { 0.98 } else { 0.9999 };
        self.direction_of(aim)
            .is_none_or(|direction| direction.dot(self.pose.facing) >= near_enough)
    }

    /// The seconds that this tick's step covers, for a move that began at `sets_off`.
    pub(super) fn stride(self, sets_off: Option<Time>) -> f32 {
        sets_off.map_or(self.dt, |time| (self.clock - time).seconds_f32().clamp(0.0, 2.0 * self.dt))
    }
}

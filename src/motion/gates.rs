//! The body's part in going through a door or a passage: planning for it, and waiting at it. The mind then runs
//! the gate's behaviour.

use glam::Vec3;

use super::mover::{BLOCKED, Move, Mover, RECHECK};
use crate::base::geometry::{heading, level};
use crate::base::{ObjectId, Row, Time};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::navigation::{Access, Gate, Route};
use crate::state::{Admission, GateAhead, Intent, ResolvedTarget, State, Walk};

/// While a gate is in use, others stand back by this many times their radius, and within this many metres of it
/// they do not count as stuck.
const STAND_BACK: f32 = 5.0;
const QUEUE_LENGTH: f32 = 6.0;
/// If the gate's user is paused for this long, the others look for another way.
const WAIT_FOR_PAUSED: Time = Time::millis(3000);
/// A walker that others keep from a gate uses it from this many times its radius.
const ARMS_LENGTH: f32 = 3.0;

/// A stick pushes at a gate if the cosine of its angle to it is above this, which is about 45 degrees.
const HEAD_ON: f32 = 0.7;
/// It does so from this many times its radius, measured from its centre.
const PUSH_REACH: f32 = 1.5;

/// The gate that the actor's stick pushes at and that it may use now, and the far end if that is a passage.
pub(crate) fn pushed_gate(state: &State, env: &Env, row: Row) -> Option<(ObjectId, Option<Vec3>)> {
    let Intent::Steer(velocity) = *state.actors.bodies[row].intent else { return None };
    Mover::new(state, env, row).pushed_gate(velocity)
}

impl Mover<'_, '_> {
    pub(super) fn pushed_gate(self, velocity: Vec3) -> Option<(ObjectId, Option<Vec3>)> {
        let Self { state, env, row, .. } = self;
        let pushed = heading(velocity).filter(|_| env.content.has_gates)?;
        let (at, reach) = (self.pose.at, PUSH_REACH * self.radius);
        let is_ahead = |offset: Vec3| heading(offset).is_some_and(|it| it.dot(pushed) > HEAD_ON);
        let doors = env.ground.closed_doors_near(at, reach, self.access).filter_map(|door| {
            let filled = env.content.scene.layout.doors[door];
            // The door's face counts and not its edge, or a stick that slides along the wall would open it.
            let size = filled.max - filled.min;
            let through = if size.x < size.z { Vec3::X } else { Vec3::Z };
            is_ahead((at.clamp(filled.min, filled.max) - at) * through).then_some(())?;
            Some((state.door_object(env.content, door)?, None))
        });
        let passages = env.ground.passages(self.radius).filter_map(|(prop, near, far)| {
            let is_there = level(near - at).length() < reach && (near.y - at.y).abs() < 2.0 * reach;
            (is_there && is_ahead(far - near)).then_some((prop, Some(far)))
        });
        let usable = doors.chain(passages).filter(|(id, _)| {
            let scope = Scope::new(state, env, row, Some(ResolvedTarget::Object(*id)));
            !state.gates_in_use.contains_key(id)
                && state.gate_rule(env.content, *id).is_some_and(|rule| scope.allows(&rule.when))
        });
        // The order of a mesh's passages differs after a load.
        usable.min_by_key(|(id, _)| state.objects[*id].serial)
    }

    /// Calls `plan` with the actor's own costs, and with the gates that it may use and that have not `refused` it.
    pub(super) fn planning<T>(self, refused: &[ObjectId], plan: impl FnOnce(Access) -> T) -> T {
        let Self { state, env, row, .. } = self;
        let access = self.access.with_costs(env.content.area_costs(self.kind));
        let is_crossing = || state.mind(row).frames().any(|it| it.crossing.is_some());
        if !env.content.has_gates || is_crossing() {
            return plan(access);
        }
        let may_use = |gate| {
            self.object_of(gate).filter(|id| !refused.contains(id)).is_some_and(|id| {
                let scope = Scope::new(state, env, row, Some(ResolvedTarget::Object(id)));
                state.gate_rule(env.content, id).is_some_and(|rule| scope.allows(&rule.when))
            })
        };
        plan(access.with_gates(&may_use))
    }

    fn object_of(self, gate: Gate) -> Option<ObjectId> {
        match gate {
            Gate::Door(door) => self.state.door_object(self.env.content, door as usize),
            // A partner who is led by the hand runs no steps, and would be left behind.
            Gate::Passage(prop) => {
                self.state.mind(self.row).pairing.is_none_or(|it| !it.holds_hand).then_some(prop)
            }
        }
    }

    /// Gives the walk the route up to its first gate.
    pub(super) fn take_route(self, walk: &mut Walk, Route { mut corners, gate }: Route) {
        walk.gate = gate.and_then(|(gate, index)| {
            let rest = corners.get(index..).filter(|rest| rest.len() > 1)?;
            let beyond: f32 = rest.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            let exit: Option<Vec3> = matches!(gate, Gate::Passage(_)).then_some(rest[1]);
            // A walk that ends at a door does not open it.
            let object = self.object_of(gate).filter(|_| beyond > 0.02)?;
            corners.truncate(index + 1);
            Some(Box::new(GateAhead { object, exit, beyond, is_reached: false }))
        });
        walk.path = corners.into_iter().rev().collect();
    }

    /// Stands still if the walker is at its gate, or has to wait for it.
    pub(super) fn wait_at_gate(self, walk: &mut Walk) -> Option<Move> {
        let gate = walk.gate.as_deref()?;
        let (distance, user) = (self.path_length(walk), self.state.gates_in_use.get(&gate.object));
        let is_in_use = user.is_some();
        if user.is_some_and(|user| self.state.is_frozen(*user)) {
            if self.clock - walk.best.1 >= WAIT_FOR_PAUSED {
                walk.refused.push(gate.object);
                walk.restart(self.clock);
                return Some(self.still(Time::ZERO));
            }
        } else if is_in_use && distance < QUEUE_LENGTH {
            walk.best.1 = self.clock;
        }
        let is_blocked =
            self.clock - walk.best.1 >= BLOCKED && distance < ARMS_LENGTH * self.radius;
        let has_turn =
            walk.bottleneck.as_ref().is_none_or(|it| it.admission == Admission::Admitted);
        let is_reached = has_turn && !is_in_use && (distance <= self.tolerance() || is_blocked);
        walk.gate.as_mut()?.is_reached = is_reached;
        (is_reached || (is_in_use && distance < STAND_BACK * self.radius))
            .then(|| Move { wakes_mind: is_reached, ..self.still(RECHECK) })
    }
}

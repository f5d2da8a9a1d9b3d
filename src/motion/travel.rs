//! Moving a body that nobody watches. It hops along its path at its speed, whenever its mind wakes and every few
//! seconds, and avoids nobody.

use std::collections::BTreeMap;

use glam::Vec3;

use super::mover::{LONGEST_HOP, Mover, RETRY};
use super::unseen_turns;
use super::walk::CHASE_TIMEOUT;
use crate::base::geometry::{FORWARD, Pose, angle_to, heading, rotated};
use crate::base::{Row, Time};
use crate::game::Env;
use crate::message::Reason;
use crate::navigation::Hint;
use crate::state::{Aim, Controller, Following, Intent, ResolvedTarget, State, Walk};

/// A follower stays put until it is this many metres too far away.
const SLACK: f32 = 0.3;
const PLACES_TO_TRY: u32 = 64;
const GOLDEN_ANGLE: f32 = 2.399_963;

enum Progress {
    /// It has to be looked at again after this long.
    Waits(Time),
    /// It arrived this long ago.
    Arrived(Time),
    Failed(Reason),
}

/// Whether `travel` moves this body now. In a skipped cut-scene the cast is steered as usual, so that it ends where it
/// would have, but the game cannot move its own bodies.
pub(crate) fn travels(state: &State, row: Row) -> bool {
    let scratch = &state.scratch;
    if scratch.is_skipping {
        return state.actors.bodies[row].moved_by_game;
    }
    scratch.is_skipping_time
        && (state.mind(row).avatar.is_none()
            || state.controller(row) == Controller::Cutscene
            || matches!(*state.actors.bodies[row].intent, Intent::Turn { .. }))
}

/// Brings the body up to the actor's clock, and reports to the mind. Returns when to call this next.
pub(crate) fn travel(state: &mut State, env: &Env, row: Row) -> Time {
    if matches!(*state.actors.bodies[row].intent, Intent::Stand | Intent::Steer(_)) {
        state.note_pace(row, Vec3::ZERO);
        return Time::NEVER;
    }
    let mut intent = Intent::clone(&state.actors.bodies[row].intent);
    intent.walk_mut().and_then(|walk| unseen_turns::book_turn(state, env, row, walk));
    let mut mover = Mover::new(state, env, row);
    let progress = mover.hop(&mut intent);
    let (pose, clock) = (mover.pose, mover.clock);
    let is_at_gate = intent.walk_mut().is_some_and(|walk| {
        let is_there = walk.gate.as_ref().is_some_and(|it| it.is_reached);
        let may_use = is_there && unseen_turns::is_free(state, env, row, walk);
        walk.gate.iter_mut().for_each(|it| it.is_reached = may_use);
        may_use
    });
    let was_at_gate = state.actors.bodies[row]
        .walk()
        .is_some_and(|it| it.gate.as_ref().is_some_and(|it| it.is_reached));
    let speed = match (&progress, intent.walk_mut()) {
        (Progress::Waits(_), Some(walk)) if !is_at_gate => walk.speed,
        _ => 0.0,
    };
    state.hop_body(row, pose, intent);
    state.note_pace(row, pose.facing * speed);
    if is_at_gate && !was_at_gate {
        state.report_gate(row);
    }
    match progress {
        Progress::Waits(time) => return clock + time.max(Time::INSTANT),
        Progress::Arrived(early) => {
            state.report_move(row, Ok(()));
            state.note_arrival(row, early);
        }
        Progress::Failed(reason) => state.report_move(row, Err(reason)),
    }
    clock + RETRY
}

/// Brings all who are on their way up to their clocks, without waking their minds.
pub(crate) fn catch_up(state: &mut State, env: &Env) {
    state.actors.minds.ids().for_each(|row| catch_up_with(state, env, row));
}

pub(crate) fn catch_up_with(state: &mut State, env: &Env, row: Row) {
    if state.actors.bodies[row].walk().is_some() && !state.is_paused(row) && travels(state, row) {
        let next = travel(state, env, row);
        state.actors.set_alarm(row, state.stage_time(row, next));
    }
}

/// Moves each of these bodies that overlaps another to a free place nearby, unless it must stay where it is.
pub(crate) fn spread_out(state: &mut State, env: &Env, rows: impl Iterator<Item = Row>) {
    // Those who share a spot go on along one spiral.
    let mut tried = BTreeMap::<[i32; 3], u32>::new();
    for row in rows {
        let mover = Mover::new(state, env, row);
        let (pose, is_free) = (mover.pose, |at: &Vec3| mover.has_room_at(*at, 0.0, &|_| true));
        if !mover.avoids() || !mover.can_give_way() || is_free(&pose.at) {
            continue;
        }
        let count = tried.entry((pose.at / mover.radius).as_ivec3().into()).or_default();
        let mut places = (0..PLACES_TO_TRY).map(|_| {
            *count += 1;
            let way = rotated(FORWARD, GOLDEN_ANGLE * *count as f32);
            mover.slide(pose.at, way * mover.radius * (*count as f32).sqrt(), &mut Hint::default())
        });
        if let Some(at) = places.find(is_free) {
            state.hop_body(
                row,
                Pose { at, ..pose },
                Intent::clone(&state.actors.bodies[row].intent),
            );
        }
    }
}

impl Mover<'_, '_> {
    fn hop(&mut self, intent: &mut Intent) -> Progress {
        match intent {
            Intent::Stand | Intent::Steer(_) => Progress::Waits(Time::NEVER),
            Intent::Turn { to, sets_off, .. } => {
                let facing = self.direction_of(*to).unwrap_or(self.pose.facing);
                let seconds = angle_to(self.pose.facing, facing).abs() / self.kind.turn_speed;
                let end = *sets_off.get_or_insert(self.clock) + Time::from_seconds(seconds);
                self.finish_at(end, Pose { facing, ..self.pose })
            }
            Intent::Leap(leap) => {
                let facing = leap.heading().unwrap_or(self.pose.facing);
                self.finish_at(leap.lands, Pose { at: leap.to, facing })
            }
            Intent::Walk(walk) => self.hop_along(walk).unwrap_or_else(Progress::Failed),
            Intent::Accompany(company) => self.keep_up(company),
        }
    }

    fn finish_at(&mut self, end: Time, pose: Pose) -> Progress {
        if self.clock < end {
            return Progress::Waits(end - self.clock);
        }
        self.pose = pose;
        Progress::Arrived(self.clock - end)
    }

    fn hop_along(&mut self, walk: &mut Walk) -> Result<Progress, Reason> {
        self.access = self.access_for(walk);
        if let Some(later) = walk.sets_off.filter(|time| *time > self.clock) {
            return Ok(Progress::Waits(later - self.clock));
        }
        let since = walk.sets_off.replace(self.clock).unwrap_or(self.clock);
        walk.search = None;
        if let Err(reason) = self.update_path(walk) {
            walk.restart(self.clock);
            // It may have been reported in this same moment, and must not wake the mind again.
            walk.sets_off = Some(self.clock);
            return if since < self.clock {
                Err(reason)
            } else {
                Ok(Progress::Waits(self.state.dt))
            };
        }
        walk.has_new_ground = false;
        if let Some(due) = walk.arrive_at {
            let in_time = self.left(walk) / (due - since).seconds_f32();
            walk.speed = if due > since { in_time } else { walk.speed.max(self.kind.speed) };
        }
        let speed = walk.speed.max(f32::MIN_POSITIVE);
        let spare = self.stride_along(walk, speed * (self.clock - since).seconds_f32())?;
        let left = self.left(walk);
        if left < walk.best.0 - self.radius {
            walk.best = (left, self.clock);
        }
        let is_overdue = since < self.clock && self.clock - walk.best.1 >= CHASE_TIMEOUT;
        let Some(spare) = spare else {
            let to_end = Time::from_seconds(self.path_length(walk) / speed);
            return match (walk.target_moves, walk.speed > 0.0) {
                (true, _) if is_overdue => Err(Reason::Unreachable),
                (_, false) if is_overdue => Err(Reason::Stuck),
                (true, _) => Ok(Progress::Waits(to_end.min(RETRY))),
                (_, false) => Ok(Progress::Waits(LONGEST_HOP)),
                _ => Ok(Progress::Waits(to_end)),
            };
        };
        if let Some(gate) = &mut walk.gate {
            let user = self.state.gates_in_use.get(&gate.object);
            gate.is_reached = true;
            walk.best.1 = self.clock;
            walk.path.push(self.pose.at);
            if user.is_some_and(|user| self.state.is_frozen(*user)) {
                walk.refused.push(gate.object);
                walk.restart(self.clock);
            }
            return Ok(Progress::Waits(RETRY.scaled(0.25)));
        }
        let facing = walk.facing.and_then(|facing| self.direction_of(facing));
        self.pose.facing = facing.unwrap_or(self.pose.facing);
        let end = walk.arrive_at.unwrap_or(self.clock - Time::from_seconds(spare / speed));
        Ok(self.finish_at(end, self.pose))
    }

    /// Walks this far. If that reaches a gate or the end, returns the metres to spare.
    fn stride_along(&mut self, walk: &mut Walk, mut metres: f32) -> Result<Option<f32>, Reason> {
        loop {
            while let Some(corner) = walk.path.last().copied() {
                let (from, distance) = (self.pose.at, self.pose.at.distance(corner));
                let facing = heading(corner - from).unwrap_or(self.pose.facing);
                if distance > metres + 1e-3 {
                    if metres > 0.0 {
                        let at = self.on_floor(from.lerp(corner, metres / distance), corner);
                        self.pose = Pose { at, facing };
                    }
                    return Ok(None);
                }
                (self.pose, metres) = (Pose { at: corner, facing }, (metres - distance).max(0.0));
                walk.path.pop();
            }
            if walk.gate.is_some() || walk.via.pop().is_none() {
                return Ok(Some(metres));
            }
            self.update_path(walk)?;
        }
    }

    fn keep_up(&mut self, company: &mut Following) -> Progress {
        let Some(theirs) = self.state.locate(ResolvedTarget::Object(company.whom)) else {
            return Progress::Failed(Reason::Vanished);
        };
        if self.pose.at.distance(theirs) <= company.distance + SLACK {
            company.chase = None;
            return Progress::Waits(RETRY);
        }
        let chase = company.chase.get_or_insert_with(|| {
            let to = Aim::Target(ResolvedTarget::Object(company.whom));
            let walk = Walk::new(to, company.distance, 0.0, self.clock);
            Box::new(Walk { tireless: true, sets_off: Some(self.clock - RETRY), ..walk })
        });
        chase.speed = self.kind.run_speed();
        match self.hop_along(chase) {
            Ok(Progress::Arrived(_)) => Progress::Waits(RETRY),
            progress => progress.unwrap_or_else(Progress::Failed),
        }
    }
}

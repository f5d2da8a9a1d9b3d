//! One tick of a walk: along the path, or around whoever is in the way.

use glam::Vec3;

use super::avoid::{self, Neighbour};
use super::mover::{Appeal, BLOCKED, LONGEST_HOP, Move, Mover, RECHECK, RETRY};
use super::neighbours::NEIGHBOUR_RANGE;
use crate::base::Time;
use crate::base::geometry::{heading, level, stepped};
use crate::message::Reason;
use crate::navigation::Hint;
use crate::state::{Admission, Aim, Precision, ResolvedTarget, Walk};

/// An actor in a cut-scene that has been blocked for this long walks through the others.
const WALK_THROUGH_AFTER: Time = Time::millis(1500);
const STUCK: Time = Time::millis(5000);
/// A game's own navigation may lead away from the target for a while.
const STUCK_IN_GAME: Time = Time::millis(10_000);
const STUCK_IN_QUEUE: Time = Time::millis(20_000);
/// Giving way restarts the other timers. This one ends a walk that does so over and over, and gets nowhere.
const STUCK_IN_CIRCLES: Time = Time::millis(60_000);
const MAX_SETBACKS: u8 = 8;
pub(super) const CHASE_TIMEOUT: Time = Time::millis(20_000);
const GAME_REPLAN: Time = Time::millis(250);
/// The longest that a walker coasts if it avoids others, or walks to an object that the game may
/// move.
const MAX_COAST: Time = Time::millis(600);
/// A new path is another way if its length differs by more than this many metres.
const OTHER_WAY: f32 = 0.25;
/// A walker starts turning to its final facing this many seconds before it arrives.
const TURN_AHEAD: f32 = 0.3;

impl Mover<'_, '_> {
    pub(super) fn walk(mut self, walk: &mut Walk, hint: &mut Hint) -> Move {
        self.access = self.access_for(walk);
        let stride = self.stride(walk.sets_off.take());
        if self.moved_by_game {
            self.catch_up_with_game(walk);
        }
        if let Some(step) = self.wait_for_slot(walk) {
            return step;
        }
        self.review_obstructions(walk);
        // Do not replan during a dodge: the path is not used until it ends.
        let is_dodging =
            walk.dodge.is_some_and(|(_, until)| self.clock < until) && !walk.path.is_empty();
        let needed_replan = is_dodging && std::mem::take(&mut walk.needs_replan);
        let left_on_old_ground = (walk.has_new_ground && !is_dodging).then(|| self.left(walk));
        walk.began = walk.began.min(self.state.now);
        self.mend_path(walk);
        if let Err(step) = self.plan_or_wait(walk) {
            return step;
        }
        walk.needs_replan |= needed_replan;
        let left = self.left(walk);
        if let Some(before) = left_on_old_ground {
            walk.has_new_ground = false;
            // Only another way is a fresh start. A door elsewhere must not keep a stuck walker trying.
            if (left - before).abs() > OTHER_WAY {
                walk.best = (left, self.clock);
            }
        }
        let to_end = self.path_length(walk);
        self.survey(walk, to_end, left_on_old_ground.is_some(), *hint);
        if let Some(time) = walk.arrive_at {
            let in_time = left / ((time - self.clock).seconds_f32() + self.dt);
            walk.speed = if time >= self.clock { in_time } else { walk.speed.max(self.kind.speed) };
        }
        // After a longer way has been forced on it, progress counts from there.
        if left > walk.best.0 + 6.0 * self.radius && !self.moved_by_game && !walk.target_moves {
            walk.best.0 = left;
            walk.note_setback();
        }
        if left < walk.record.0 - self.radius || walk.target_moves {
            walk.record = (left, self.clock, 0);
        }
        if (left == 0.0 && walk.via.is_empty()) || left < walk.best.0 - (0.2 * walk.speed).min(0.05)
        {
            walk.best = (left, self.clock);
        }
        let at_gate = self.wait_at_gate(walk);
        let mut stalled = self.clock - walk.best.1;
        walk.ignores_others |= walk.precision == Precision::Mark && stalled >= WALK_THROUGH_AFTER;
        let neighbours =
            if walk.ignores_others { Default::default() } else { self.neighbours(Some(walk)) };
        // Putting its timer back leaves it the time to get going once a way opens.
        if stalled >= STUCK.scaled(0.5)
            && !walk.target_moves
            && self.clock - walk.record.1 < STUCK_IN_QUEUE
            && (self.is_behind_company(&neighbours) || self.is_shut_in(&neighbours))
        {
            (walk.best.1, stalled) = (self.clock - BLOCKED, BLOCKED);
        }
        let (timeout, reason) = if walk.target_moves {
            (CHASE_TIMEOUT, Reason::Unreachable)
        } else if stalled >= STUCK && (walk.waits_for.is_some() || self.is_queueing(&neighbours)) {
            (STUCK_IN_QUEUE, Reason::Stuck)
        } else {
            (if self.moved_by_game { STUCK_IN_GAME } else { STUCK }, Reason::Stuck)
        };
        let has_turn =
            walk.bottleneck.as_ref().is_none_or(|it| it.admission == Admission::Admitted);
        let goes_in_circles = has_turn
            && walk.record.2 >= MAX_SETBACKS
            && self.clock - walk.record.1 >= STUCK_IN_CIRCLES;
        if stalled >= timeout || goes_in_circles {
            return self.failed(reason);
        }
        if let Some(step) = at_gate {
            return step;
        }
        let mut step = match self.through_crowd(walk, to_end, &neighbours, hint) {
            Some(step) => step,
            None => {
                self.mend_path(walk);
                match self.plan_or_wait(walk) {
                    Ok(()) => self.along_path(walk, stride, &neighbours, hint),
                    Err(step) => return step,
                }
            }
        };
        step.coast = step.coast.min(self.time_to_survey(walk, to_end).max(RECHECK));
        if step.report.is_none() && self.clock - walk.best.1 >= BLOCKED && !neighbours.is_empty() {
            self.get_unblocked(walk, &neighbours, &mut step);
        }
        if let Some(facing) = walk.facing.filter(|_| walk.via.is_empty())
            && left < walk.speed * (TURN_AHEAD + stride)
        {
            step.heading = self.direction_of(facing).or(step.heading);
            step.turn_seconds = stride.min(TURN_AHEAD + stride - left / walk.speed);
        }
        if step.report.is_some() {
            // Its next decision tests many paths from here, and a good hint speeds up each.
            self.slide(step.to, Vec3::ZERO, hint);
        }
        if let Some(time) = walk.arrive_at.filter(|time| self.clock < *time) {
            step.coast = step.coast.min(time - self.clock);
            step.report = step.report.filter(Result::is_err);
        }
        step
    }

    /// Replans regularly and drops passed waypoints. A body that the game moves never follows our
    /// path exactly, and may have been pushed far off it.
    fn catch_up_with_game(self, walk: &mut Walk) {
        // Each has its own phase, so that they do not all plan in one tick.
        let clock = self.clock + Time::millis(u64::from(self.state.id(self.row).index % 16) * 16);
        walk.needs_replan |=
            clock.rounded_up_to(GAME_REPLAN) != (clock - self.state.dt).rounded_up_to(GAME_REPLAN);
        if walk.via.last().is_some_and(|waypoint| level(*waypoint - self.pose.at).length() < 0.5) {
            walk.via.pop();
            walk.path.clear();
        }
    }

    /// Walks for `stride` seconds.
    fn along_path(
        self,
        walk: &mut Walk,
        stride: f32,
        neighbours: &[Neighbour],
        hint: &mut Hint,
    ) -> Move {
        if self.moved_by_game {
            return self.ask_game(walk);
        }
        let (mut at, mut step_left, mut direction) =
            (self.pose.at, walk.speed * stride, Vec3::ZERO);
        let (mut to_corner, mut remainder) = (0.0, self.remainder());
        while let Some(mut corner) = walk.path.last().copied() {
            if let Some(bend) = self.env.ground.follow_floor(at, corner, self.radius, hint) {
                walk.best.0 += at.distance(bend) + bend.distance(corner) - at.distance(corner);
                walk.path.push(bend);
                corner = bend;
            }
            let distance = at.distance(corner);
            if distance > 1e-4 {
                direction = (corner - at) / distance;
            }
            if distance > step_left * 1.001 + 1e-4 {
                (at, remainder) = stepped(at, direction * step_left + remainder);
                to_corner = distance - step_left;
                break;
            }
            (at, remainder, step_left) = (corner, Vec3::ZERO, (step_left - distance).max(0.0));
            walk.path.pop();
        }
        let has_stopped = walk.path.is_empty();
        if has_stopped && walk.gate.is_some() {
            walk.path.push(at);
        }
        let has_arrived = walk.path.is_empty() && walk.via.pop().is_none();
        if walk.path.is_empty() {
            walk.best.0 = f32::MAX;
            walk.detours.1 = walk.detours.1.min(walk.via.len() as u16);
        }
        let max_coast =
            self.time_to_coast(walk).min(self.safe_coast_time(direction * walk.speed, neighbours));
        let ahead = to_corner / walk.speed.max(f32::MIN_POSITIVE)
            - if walk.facing.is_some() { TURN_AHEAD } else { 0.0 };
        Move {
            to: at,
            remainder,
            velocity: if has_stopped {
                (at - self.pose.at) / self.dt
            } else {
                direction * walk.speed
            },
            heading: heading(direction),
            turn_seconds: self.dt,
            coast: max_coast.min(Time::from_seconds(ahead)),
            report: has_arrived.then_some(Ok(())),
            time_to_spare: Time::from_seconds(step_left / walk.speed.max(f32::MIN_POSITIVE)),
            appeal: None,
            alerts: self.about_to_hit(walk.speed, neighbours),
            wakes_mind: false,
            steers_last: self.steers_last(walk.speed, neighbours),
        }
    }

    fn time_to_coast(self, walk: &Walk) -> Time {
        let is_actor = |id| self.state.row(id).is_some();
        match walk.to {
            _ if walk.arrive_at.is_some() || (walk.target_moves && !self.is_far) => RECHECK,
            _ if self.kind.avoids && !self.is_far => {
                let unseen = (NEIGHBOUR_RANGE - 1.0) / (2.0 * walk.speed);
                Time::from_seconds(unseen).clamp(RECHECK, MAX_COAST)
            }
            Aim::Target(ResolvedTarget::Point(_)) => Time::NEVER,
            _ if !self.is_far => MAX_COAST,
            // A far walker looks up as often as an unseen one.
            Aim::Target(ResolvedTarget::Object(id)) if is_actor(id) => RETRY,
            _ if walk.target_moves => RETRY,
            _ => LONGEST_HOP,
        }
    }

    fn ask_game(self, walk: &mut Walk) -> Move {
        let is_at = |point: Vec3, slack: f32| {
            level(point - self.pose.at).length() <= slack && (point.y - self.pose.at.y).abs() < 1.0
        };
        while walk.path.len() > 1 && is_at(walk.path[walk.path.len() - 1], self.tolerance()) {
            walk.path.pop();
        }
        let corner = walk.path[walk.path.len() - 1];
        let is_last = walk.path.len() == 1 && walk.via.is_empty() && walk.gate.is_none();
        if is_last && is_at(corner, self.tolerance() * if walk.gap > 0.0 { 0.3 } else { 0.6 }) {
            return Move { report: Some(Ok(())), ..self.still(Time::ZERO) };
        }
        let distance = level(corner - self.pose.at).length();
        // Easing in keeps a body with momentum from overshooting.
        let speed = if is_last {
            walk.speed.min(0.2 + 4.0 * distance).min(distance / self.dt)
        } else {
            walk.speed
        };
        let heading = heading(corner - self.pose.at);
        Move { velocity: heading.unwrap_or_default() * speed, heading, ..self.still(Time::ZERO) }
    }

    /// A walker that has left its path needs no new one while it can see a corner of it.
    fn mend_path(self, walk: &mut Walk) {
        let is_only_off_path = walk.needs_replan && !walk.has_new_ground && walk.search.is_none();
        if !is_only_off_path || self.moved_by_game || walk.mark.is_none() {
            return;
        }
        // A short cut could lead through a costly area.
        let has_costs = !self.env.content.area_costs(self.kind).is_empty();
        while let [.., after, next] = walk.path[..]
            && (!has_costs || next.distance(self.pose.at) < 3.0 * self.radius)
            && self.keeps_clear(walk, after)
            && self.is_straight(self.pose.at, after)
        {
            walk.path.pop();
            walk.needs_replan = false;
        }
        walk.needs_replan = walk.needs_replan
            && walk.path.last().is_none_or(|next| !self.is_straight(self.pose.at, *next));
    }

    /// Whether a close neighbour is walking too. Then this is a queue, and worth waiting in.
    fn is_queueing(self, neighbours: &[Neighbour]) -> bool {
        let mut close = neighbours.iter().filter(|neighbour| neighbour.is_close());
        close.any(|other| other.row.is_some_and(|row| self.other(row).traveller().is_some()))
    }

    /// Whether a close neighbour is in an act for two or a circle. That cannot give way, but will soon be over.
    fn is_behind_company(self, neighbours: &[Neighbour]) -> bool {
        let mut close = neighbours.iter().filter(|it| it.is_close()).filter_map(|it| it.row);
        close.any(|row| {
            let mind = self.state.mind(row);
            (mind.pairing.is_some() || mind.circle().is_some()) && !self.state.is_frozen(row)
        })
    }

    fn get_unblocked(self, walk: &mut Walk, neighbours: &[Neighbour], step: &mut Move) {
        if walk.via.last().is_some_and(|waypoint| self.is_crowded(*waypoint)) {
            walk.via.pop();
            walk.path.clear();
            walk.best = (f32::MAX, self.clock);
            return;
        }
        let is_in_reach = |(target, _): (Vec3, Vec3)| {
            matches!(walk.to, Aim::Target(ResolvedTarget::Object(_)))
                && self.pose.at.distance(target) <= walk.gap + 0.1 * self.kind.reach()
        };
        let is_near_enough = |mark: (Vec3, Vec3)| {
            let is_in_sight = || {
                walk.via.is_empty() && self.env.ground.is_in_view(self.pose.at, mark.1, self.access)
            };
            let is_taken = || {
                walk.gap > 0.0
                    || !self.has_room_at(mark.1, 0.0, &|row| self.other(row).traveller().is_none())
            };
            let is_beyond_door =
                self.path_length(walk) > 3.0 * self.radius && self.has_door_ahead(walk);
            // At an object, it first tries the other sides, and asks those in front to move.
            let has_tried = walk.gap == 0.0 || self.clock - walk.best.1 >= BLOCKED.scaled(4.0);
            (is_in_reach(mark)
                || (walk.precision == Precision::Near
                    && has_tried
                    && !is_beyond_door
                    && is_taken()
                    && self.is_crowded(mark.1)))
                && is_in_sight()
        };
        if walk.precision != Precision::Mark
            && walk.gate.is_none()
            && walk.mark.is_some_and(is_near_enough)
        {
            step.report = Some(Ok(()));
            return;
        }
        let leg = self
            .walking(walk)
            .and_then(|me| Some(heading(me.leg)? * me.leg.length().max(self.radius)));
        let leader = walk
            .waits_for
            .and_then(|id| self.state.row(id))
            .filter(|_| self.waiting(walk).is_none());
        step.appeal = leader.or_else(|| avoid::blocker(leg?, neighbours)).map(Appeal::Blocked);
    }
}

//! Steering around other actors. A walker tries a fan of directions, and takes the one with the
//! lowest combined cost of detour and collision risk.

use glam::Vec3;
use smallvec::SmallVec;

use super::avoid::{Neighbour, TIME_HORIZON, clear_of, first_contact};
use super::mover::{BLOCKED, Move, Mover, RECHECK};
use super::weaving::Passers;
use crate::base::Time;
use crate::base::geometry::{heading, level, rotated};
use crate::navigation::Hint;
use crate::state::{Category, Walk};

/// The angles to try, in radians. Right comes first and costs less, so two who meet head-on both
/// keep right.
const FAN: [f32; 11] = [0.0, -0.2, 0.2, -0.45, 0.45, -0.75, 0.75, -1.1, 1.1, -1.45, 1.45];

const CALM: Time = Time::millis(1000);
/// For the last few radii of its way, sliding past others is enough.
const LAST_STEPS: f32 = 3.0;
/// Such a slide slows as if to end in this many seconds, which is longer than a velocity is kept.
const SETTLING: f32 = 0.15;
/// It stands still rather than move at less than this share of its speed.
const CREEP: f32 = 0.02;

impl Mover<'_, '_> {
    /// A step other than along its path, if others make that necessary. `left` is the length of the path.
    pub(super) fn through_crowd(
        self,
        walk: &mut Walk,
        left: f32,
        neighbours: &[Neighbour],
        hint: &mut Hint,
    ) -> Option<Move> {
        self.watch_for_crowds(walk, left, neighbours);
        let (last, waiting) = (walk.dodge.take(), self.waiting(walk).map(|it| it.velocity));
        let waited_for = walk.waits_for.take().filter(|_| waiting.is_some());
        let straight = walk.path.iter().rev().find_map(|corner| heading(*corner - self.pose.at))?;
        let horizon = (left / walk.speed.max(f32::MIN_POSITIVE)).min(TIME_HORIZON);
        let is_on_path = waiting.is_none() && walk.veer.0 == 0.0;
        let is_pressing = |it: &Neighbour| {
            !it.is_company
                && it.is_close()
                && (it.velocity != Vec3::ZERO || it.may_touch(walk.speed, self.dt))
        };
        if is_on_path
            && !neighbours.iter().any(is_pressing)
            && first_contact(straight * walk.speed, neighbours) >= horizon
            && (!neighbours.iter().any(|it| it.is_company)
                || self.is_next_step_clear(walk, neighbours))
        {
            return None;
        }
        // A slide slows down too much to cover the last millimetres.
        let is_all_but_there = left < CREEP * walk.speed * SETTLING.max(self.dt);
        if is_all_but_there && waiting.is_none() && self.is_next_step_clear(walk, neighbours) {
            return None;
        }
        let me = self.walking(walk)?;
        let mut passers = Passers::new();
        self.find_passers(me.direction, neighbours, &mut passers);
        // Once it is blocked it walks straight up to whoever is in the way, and does not try this side and that.
        let is_blocked = me.stalled >= BLOCKED;
        // Near its end, the direction to that changes too fast to be kept.
        let is_arriving = left <= LAST_STEPS * self.radius;
        let may_dodge = !is_blocked && self.clock >= walk.calm_until && !is_arriving;
        let dodge =
            last.filter(|(_, until)| self.clock < *until && !is_arriving).unwrap_or_else(|| {
                let avoided = passers
                    .iter()
                    .filter(|(_, other)| may_dodge && other.is_none_or(|it| !me.queues_with(&it)));
                let avoided: SmallVec<[_; 8]> = avoided.map(|(other, _)| *other).collect();
                let before = last.map(|(direction, _)| direction);
                (
                    self.best_direction(me.direction, walk.speed, horizon, before, &avoided),
                    self.clock + RECHECK,
                )
            });
        let is_straight = dodge.0.dot(me.direction) > 0.999 && is_on_path;
        let direction = if is_straight { me.direction } else { dodge.0 };
        let wanted = waiting.unwrap_or(direction * walk.speed.min(left / self.dt));
        let mut weave = self.weave(&me, wanted, &passers, hint);
        if is_arriving && waiting.is_none() && weave.velocity != wanted {
            weave.velocity = self.without_overshoot(weave.velocity, me.leg);
        }
        let is_unhindered = weave.velocity == wanted || (is_blocked && weave.leader.is_none());
        if is_straight && is_unhindered && self.is_next_step_clear(walk, neighbours) {
            return None;
        }
        (walk.dodge, walk.needs_replan, walk.waits_for) = (Some(dodge), true, waited_for);
        if let Some(leader) = weave.leader.filter(|_| waiting.is_none()) {
            walk.waits_for = Some(leader.id);
            walk.best.1 = walk.best.1.max(self.clock - leader.stalled);
            // Ground that it has been pushed back from counts as progress when it is won again.
            walk.best.0 = walk.best.0.max(self.left(walk) - 3.0 * self.radius);
        }
        // At low speed it faces where it wants to go, so that it does not spin.
        let slowness = (0.7 * walk.speed - weave.velocity.length()).max(0.0);
        let steps = if waiting.is_some() { Vec3::ZERO } else { weave.velocity };
        let heading = heading(steps + me.direction * 2.0 * slowness).or(Some(me.direction));
        // It stops before it turns back, so that it cannot tremble between two pushes.
        let turns_back = weave.velocity.dot(self.state.actors.movements[self.row].velocity) < 0.0;
        if turns_back || weave.velocity.length() < CREEP * walk.speed {
            if turns_back {
                (walk.calm_until, walk.dodge) = (self.clock + CALM, None);
            }
            return Some(Move { heading: Some(me.direction), ..self.still(RECHECK) });
        }
        let hold = (dodge.1 - self.clock).min(Time::from_seconds(horizon - self.dt));
        Some(Move { heading, ..self.push(weave.velocity, hold, neighbours, hint) })
    }

    /// Slows a slide past someone, which would otherwise pass the point nearest to the end of `leg`, and come back.
    fn without_overshoot(self, velocity: Vec3, leg: Vec3) -> Vec3 {
        match heading(velocity).map(|way| way.dot(leg)) {
            Some(ahead) if ahead > 0.0 => velocity.clamp_length_max(ahead / SETTLING.max(self.dt)),
            _ => velocity,
        }
    }

    /// Whether one tick along the path, round any corner, ends clear of everyone.
    fn is_next_step_clear(self, walk: &Walk, neighbours: &[Neighbour]) -> bool {
        let (mut at, mut stride) = (self.pose.at, walk.speed * self.dt);
        for &corner in walk.path.iter().rev() {
            (at, stride) = (at.move_towards(corner, stride), stride - at.distance(corner));
            if stride <= 0.0 {
                break;
            }
        }
        let step = level(at - self.pose.at);
        clear_of(step, neighbours) == step
    }

    fn best_direction(
        self,
        straight: Vec3,
        speed: f32,
        horizon: f32,
        before: Option<Vec3>,
        neighbours: &[Neighbour],
    ) -> Vec3 {
        let (mut best, mut least) = (straight, f32::INFINITY);
        for angle in FAN {
            let detour = angle.abs() + if angle > 0.0 { 0.1 } else { 0.0 };
            if detour >= least {
                break;
            }
            let direction = rotated(straight, angle);
            let contact = first_contact(direction * speed, neighbours).min(horizon);
            let danger = if contact < horizon { 0.5 + 0.6 / (contact + 0.2) } else { 0.0 };
            let change_cost = before.map_or(0.0, |before| 0.4 * (1.0 - before.dot(direction)));
            let cost = detour + danger + change_cost;
            if cost < least && !self.hits_wall(direction) {
                (best, least) = (direction, cost);
            }
        }
        best
    }

    fn hits_wall(self, direction: Vec3) -> bool {
        let (from, probe) = (self.pose.at, direction * self.radius);
        let to = self.env.ground.slide(from, probe, self.radius, self.access, &mut Hint::default());
        (to - from).dot(direction) < 0.6 * self.radius
    }

    /// Whether the area around a point is so full of standing actors that this one cannot get any closer.
    pub(super) fn is_crowded(self, point: Vec3) -> bool {
        let (distance, radius) = (level(point - self.pose.at).length(), self.radius);
        let (me, mut covered) = (self.state.id(self.row), 0.0);
        let kinds = &self.env.content.kinds;
        let is_body = |kind| kinds[kind].actor || kinds[kind].solid;
        self.state.objects.near(
            Category::All,
            point,
            distance + 2.0 * radius,
            self.crowds(),
            is_body,
            |id, _, _| {
                let is_passing =
                    self.state.row(id).is_some_and(|row| self.other(row).traveller().is_some());
                if id != me && !is_passing {
                    let radius = self.state.radius_of(self.env.content, id);
                    covered += radius * radius;
                }
            },
        );
        let free = (distance - 2.0 * radius).max(0.0);
        covered > 0.35 * free * free
    }
}

//! Finds the places where two cannot pass each other. They are measured from the walls as they are now, for each
//! walker's own size, so a cart that is left in a lane makes one.

use glam::Vec3;

use super::mover::Mover;
use crate::base::Time;
use crate::base::geometry::{FORWARD, heading, right_of, rotated};
use crate::navigation::{Hint, Wall};
use crate::state::{Admission, Bottleneck, Narrows, Stretch, Survey, Walk};

// These lengths are in radii of the walker.

/// A place is narrow if the walker has less room than this to both sides together. Two of a size need 2 to pass.
pub(super) const NARROW: f32 = 2.6;
/// With less room than this, two can pass each other, but two crowds cannot.
pub(super) const TIGHT: f32 = 5.5;
/// A walker asks for the right of way this far before a bottleneck, and keeps it until this far after.
pub(super) const ASKING_DISTANCE: f32 = 13.0;
const CLEARING_DISTANCE: f32 = 4.0;
/// Narrow places that are closer together than this count as one, since there is no room to wait between them.
const WAITING_ROOM: f32 = 10.0;
const LONGEST: f32 = 300.0;
const LONGEST_TIGHT: f32 = 7.0;
/// How far a probe looks for walls. The farther the nearest is, the later the next probe comes.
const PROBE_RANGE: f32 = 6.0;

/// Two walls are opposite each other if the cosine between their normals is below this.
const OPPOSITE: f32 = -0.5;

/// The gap between two opposite walls.
#[derive(Clone, Copy)]
struct Gap {
    middle: Vec3,
    /// Along the walls, either way.
    axis: Vec3,
    /// What the body leaves of its width.
    room: f32,
}

impl Gap {
    /// The gap that a body of this radius stands in, or at the mouth of.
    fn around(at: Vec3, radius: f32, walls: &[Wall]) -> Option<Self> {
        let nearest = walls.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let opposite = walls.iter().filter(|wall| wall.normal.dot(nearest.normal) < OPPOSITE);
        let other = opposite.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let [a, b] = [nearest, other].map(|wall| -wall.normal * (wall.distance + radius));
        let (axis, room) = (right_of(heading(a - b)?), a.distance(b) - 2.0 * radius);
        Some(Self { middle: at + a.midpoint(b), axis, room })
    }
}

impl Mover<'_, '_> {
    /// Whether it has less room than `width` at this point, to both sides together.
    pub(super) fn is_narrower(self, point: Vec3, width: f32, hint: &mut Hint) -> bool {
        Gap::around(point, self.radius, &self.walls_near(point, width, hint))
            .is_some_and(|gap| gap.room < width)
    }

    /// The narrow place that the point is in.
    pub(super) fn narrows_at(self, point: Vec3, hint: &mut Hint) -> Option<Narrows> {
        let (r, entered) = (self.radius, [Time::ZERO; 2]);
        let Gap { middle, axis, room } =
            Gap::around(point, r, &self.walls_near(point, NARROW * r, hint))?;
        (room < NARROW * r).then_some(Narrows { middle, axis, width: room + 2.0 * r, entered })
    }

    /// Whether the point is in a narrow place, or at the mouth of one.
    pub(super) fn blocks_narrow_place(self, point: Vec3) -> bool {
        let (width, reach) = (NARROW * self.radius, 2.5 * self.radius);
        let hint = &mut Hint::default();
        if !self.takes_turns() || self.walls_near(point, reach + width / 2.0, hint).len() < 2 {
            return false;
        }
        let around = (0..8u8).map(|n| rotated(FORWARD, f32::from(n) * std::f32::consts::FRAC_PI_4));
        std::iter::once(Vec3::ZERO).chain(around).any(|way| {
            let at = self.slide(point, way * reach, &mut hint.clone());
            self.is_narrower(at, width, &mut hint.clone())
        })
    }

    /// Keeps the walk's next bottleneck up to date. `left` is the length of its path.
    pub(super) fn survey(self, walk: &mut Walk, left: f32, has_new_ground: bool, hint: Hint) {
        let Some(&end) = walk.path.first().filter(|_| self.takes_turns()) else {
            (walk.bottleneck, walk.survey) = (None, None);
            return;
        };
        let (r, here) = (self.radius, self.pose.at);
        let has_other_way = walk.bottleneck.as_ref().is_some_and(|it| {
            let to_entry = left - it.begins;
            (it.admission != Admission::Admitted
                && to_entry.abs() + 2.0 * TIGHT * r < here.distance(it.entry))
                || (it.admission != Admission::Distant && to_entry > 1.5 * ASKING_DISTANCE * r)
        });
        walk.survey.take_if(|it| has_new_ground || has_other_way || it.end.distance(end) > r);
        let old = walk.bottleneck.take_if(|_| walk.survey.is_none());
        walk.bottleneck.take_if(|it| left < it.ends - CLEARING_DISTANCE * r);
        if walk.bottleneck.is_none() {
            let mut survey =
                walk.survey.unwrap_or(Survey { end, reached: left, is_in_lane: false });
            walk.bottleneck = self.next_bottleneck(walk, left, &mut survey, hint).map(Box::new);
            walk.survey = Some(survey);
            // However far it has been pushed from a gate, it keeps its turn there.
            let gate = walk.gate.as_ref().map(|gate| gate.object);
            if walk.bottleneck.is_none() && gate.is_some() {
                walk.bottleneck = old.clone().filter(|old| old.gate == gate);
            }
        }
        let Some(next) = &mut walk.bottleneck else { return };
        if let Some(old) = old.filter(|old| self.is_same_way(old, next)) {
            (next.admission, next.asked) = (old.admission, old.asked);
        }
        let has_turn_at_gate = next.gate.is_some() && next.asked != Time::NEVER;
        if next.admission == Admission::Distant
            && (has_turn_at_gate || left - next.begins <= ASKING_DISTANCE * r)
        {
            (next.admission, next.asked) = (Admission::Asking, next.asked.min(self.state.now));
        }
    }

    /// Whether it has yet to enter a narrow place, or to come out of one, before its path ends.
    pub(super) fn has_door_ahead(self, walk: &Walk) -> bool {
        let Some(next) = &walk.bottleneck else { return false };
        next.stretches.iter().find(|it| it.is_narrow).is_some_and(|first| {
            (self.pose.at - first.from).dot(first.axis) < self.radius
                || (self.radius..self.path_length(walk)).contains(&next.ends)
        })
    }

    fn is_same_way(self, old: &Bottleneck, new: &Bottleneck) -> bool {
        let is_along = |stretch: &Stretch| {
            stretch.axis.dot(new.axis) > 0.0
                && stretch.distance_to(new.entry) < NARROW * self.radius
        };
        old.gate == new.gate && (new.gate.is_some() || old.stretches.iter().any(is_along))
    }

    /// Probes the path from where the survey had got to, as far as the walker may get before it is next steered.
    fn next_bottleneck(
        self,
        walk: &Walk,
        left: f32,
        survey: &mut Survey,
        mut hint: Hint,
    ) -> Option<Bottleneck> {
        let (r, width) = (self.radius, TIGHT * self.radius);
        let (mut found, mut is_open) = (None::<Bottleneck>, false);
        // These are metres from the end of the path, so they fall as the probe goes on.
        let (mut probe, mut horizon, mut tight_from) =
            (survey.reached.min(left), left - 1.2 * ASKING_DISTANCE * r, None::<f32>);
        let (mut from, mut from_left) = (self.pose.at, left);
        let mut way = self.pose.facing;
        for &corner in walk.path.iter().rev() {
            let length = from.distance(corner);
            way = heading(corner - from).unwrap_or(way);
            let (mut at, mut at_left) = (from, from_left);
            while probe >= horizon.max(from_left - length).max(0.0) && length > 0.0 {
                let step = (corner - from) * ((at_left - probe) / length);
                // On flat ground the line is on the floor already.
                let is_flat = !self.env.ground.has_heights();
                at = if is_flat { at + step } else { self.slide(at, step, &mut hint) };
                at_left = probe;
                let walls = self.walls_near(at, PROBE_RANGE * r, &mut hint);
                let gap = Gap::around(at, r, &walls).filter(|gap| gap.room < width);
                let is_narrow = gap.is_some_and(|gap| gap.room < NARROW * r);
                // There is room to wait in a long tight stretch, so it is no part of the narrow place at its end.
                let is_long = tight_from.is_some_and(|from| from - probe >= LONGEST_TIGHT * r);
                let follows_narrow =
                    found.as_ref().is_some_and(|it| it.stretches.iter().any(|it| it.is_narrow));
                found.take_if(|_| is_long && is_narrow && !follows_narrow);
                let is_tight = gap.is_some() && !is_narrow;
                survey.is_in_lane = is_tight && (survey.is_in_lane || (is_long && follows_narrow));
                tight_from = is_tight.then_some(tight_from.unwrap_or(probe));
                let gap = gap.filter(|_| !survey.is_in_lane);
                if let Some(Gap { middle, axis, .. }) = gap {
                    let axis = axis * 1f32.copysign(axis.dot(way));
                    let joined =
                        probe - r * if is_narrow { WAITING_ROOM } else { PROBE_RANGE / 2.0 };
                    horizon = if found.is_some() { horizon.min(joined) } else { joined };
                    let next = found.get_or_insert_with(|| Bottleneck::at(middle, axis, probe));
                    next.extend(middle, axis, probe, is_narrow, is_open);
                    horizon = horizon.max(next.begins - LONGEST * r);
                }
                is_open = gap.is_some();
                let room = walls.iter().map(|wall| wall.distance).fold(PROBE_RANGE * r, f32::min);
                // Far from the origin, a tiny body's radius would not change the number.
                probe = (probe - (room - NARROW * r / 2.0).max(r)).min(probe.next_down());
            }
            (from, from_left) = (corner, from_left - length);
        }
        survey.reached = probe;
        if let Some(gate) = walk.gate.as_ref().filter(|_| horizon <= 0.0) {
            let next = found.get_or_insert_with(|| Bottleneck::at(survey.end, way, 0.0));
            (next.gate, next.ends) = (Some(gate.object), 0.0);
        }
        found
    }

    /// How long it may coast before it has to ask for the right of way, or can give that up.
    pub(super) fn time_to_survey(self, walk: &Walk, left: f32) -> Time {
        let metres = match (&walk.bottleneck, walk.survey) {
            (Some(next), _) => match next.admission {
                Admission::Distant => left - next.begins - ASKING_DISTANCE * self.radius,
                Admission::Admitted => left - next.ends + CLEARING_DISTANCE * self.radius,
                Admission::Asking | Admission::Waiting => 0.0,
            },
            (None, Some(survey)) => left - survey.reached - 0.6 * ASKING_DISTANCE * self.radius,
            (None, None) => return Time::NEVER,
        };
        let is_surveyed = walk.bottleneck.is_none()
            && walk.gate.is_none()
            && walk.survey.is_some_and(|survey| survey.reached < 0.0);
        if is_surveyed { Time::NEVER } else { Time::from_seconds(metres / walk.speed.max(1e-6)) }
    }
}

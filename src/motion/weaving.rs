//! Choosing a velocity among close neighbours. Each one limits how fast the body may move toward it, and the body
//! takes the allowed velocity that is nearest to the one that it wants, as in ORCA (van den Berg and others, 2011).
//!
//! The limits are not mutual. A body keeps its distance from one who goes before it, and keeps out of the space
//! ahead of that one too. So two never wedge each other in a doorway.

use glam::Vec3;
use smallvec::SmallVec;

use super::avoid::{Neighbour, margin};
use super::mover::Mover;
use super::precedence::Traveller;
use crate::base::geometry::{heading, nearest_between, right_of};
use crate::navigation::Hint;

/// The gap kept from one who goes first, in metres, and in how many seconds any extra gap is closed.
const HEADWAY: f32 = 0.08;
const CLOSING_TIME: f32 = 0.25;
/// How much of the speed of the one ahead it counts on.
const TRUST: f32 = 0.7;
/// The length of the space that is kept clear ahead of one who goes first, in sums of their radii.
const CLEAR_AHEAD: f32 = 1.3;
/// Behind someone, it stands still rather than shuffle at less than this share of its speed.
const SHUFFLE: f32 = 0.25;

/// A neighbour, and where that is going.
pub(super) type Passers = SmallVec<[(Neighbour, Option<Traveller>); 8]>;

/// The body may move in the direction `normal` at no more than `speed`, which is never negative.
#[derive(Clone, Copy)]
struct Limit {
    normal: Vec3,
    speed: f32,
}

pub(super) struct Weave {
    pub(super) velocity: Vec3,
    /// The one who slows it most, of those who go before it.
    pub(super) leader: Option<Traveller>,
}

/// Linear programming in two dimensions, adding one limit at a time. Standing still is always allowed.
fn nearest_allowed(wanted: Vec3, limits: &[Limit]) -> Vec3 {
    let mut velocity = wanted;
    for (index, limit) in limits.iter().enumerate() {
        if velocity.dot(limit.normal) <= limit.speed + 1e-5 {
            continue;
        }
        let (base, along) = (limit.normal * limit.speed, right_of(limit.normal));
        let (mut least, mut most) = (f32::MIN, f32::MAX);
        for earlier in &limits[..index] {
            let rate = along.dot(earlier.normal);
            let bound = (earlier.speed - base.dot(earlier.normal)) / rate;
            if rate > 1e-4 {
                most = most.min(bound);
            } else if rate < -1e-4 {
                least = least.max(bound);
            }
        }
        velocity = base + along * wanted.dot(along).max(least).min(most);
    }
    velocity
}

impl Mover<'_, '_> {
    /// Lists the neighbours that are ahead of one who goes in this direction, or close behind. The list is too large
    /// to return cheaply.
    pub(super) fn find_passers(
        self,
        direction: Vec3,
        neighbours: &[Neighbour],
        found: &mut Passers,
    ) {
        let traveller = |other: &Neighbour| self.other(other.row?).traveller();
        let matters = |other: &&Neighbour| {
            other.offset.dot(direction) > 0.0
                || other.offset.length() < (1.3 + CLEAR_AHEAD) * other.clearance
        };
        neighbours.iter().filter(matters).for_each(|other| found.push((*other, traveller(other))));
    }

    pub(super) fn weave(
        self,
        me: &Traveller,
        wanted: Vec3,
        passers: &Passers,
        hint: &mut Hint,
    ) -> Weave {
        let (mut limits, tick) = (SmallVec::<[Limit; 24]>::new(), self.dt.max(0.04));
        let (mut escape, mut leader, mut most_slowed) = (Vec3::ZERO, None, 0.0);
        for (other, traveller) in passers {
            let Some(toward) = heading(other.offset) else { continue };
            let gap = other.offset.length() - other.clearance;
            if other.is_company {
                limits.push(Limit { normal: toward, speed: gap.max(0.0) / self.dt });
                continue;
            }
            limits.push(Limit { normal: toward, speed: (gap - 2e-3).max(0.0) / tick });
            let Some(first) = traveller.filter(|it| it.goes_before(me)) else { continue };
            let ahead = first.leg.clamp_length_max(CLEAR_AHEAD * other.clearance);
            let nearest = nearest_between(other.offset, other.offset + ahead, Vec3::ZERO);
            // Straight ahead of the other, it leaves to its own right.
            let is_ahead = nearest.length() < 0.05 * other.clearance;
            let normal = if is_ahead { right_of(first.direction) } else { nearest.normalize() };
            let headway = margin(HEADWAY, other.clearance);
            let room = nearest.length() - other.clearance - headway;
            let speed = room / CLOSING_TIME + TRUST * other.velocity.dot(normal).max(0.0);
            if room < -0.75 * headway && speed < 0.0 {
                escape += normal * speed;
            }
            let slowed = wanted.dot(normal) - speed.max(0.0);
            if slowed > most_slowed {
                (leader, most_slowed) = (Some(first), slowed);
            }
            limits.push(Limit { normal, speed: speed.max(0.0) });
        }
        if escape == Vec3::ZERO && nearest_allowed(wanted, &limits) == wanted {
            return Weave { velocity: wanted, leader };
        }
        let walls = self.walls_near(self.pose.at, me.speed * tick, hint);
        limits.extend(
            walls.iter().map(|wall| Limit { normal: -wall.normal, speed: wall.distance / tick }),
        );
        let mut velocity = nearest_allowed(wanted, &limits);
        if escape != Vec3::ZERO {
            velocity = nearest_allowed(0.5 * velocity + escape, &limits);
        } else if leader.is_none() {
            // Sliding past someone need not be slow.
            let brisk = (3.0 * velocity).clamp_length_max(wanted.length());
            velocity = nearest_allowed(brisk, &limits);
        } else if velocity.length() < SHUFFLE * me.speed {
            velocity = Vec3::ZERO;
        }
        Weave { velocity: velocity.clamp_length_max(me.speed), leader }
    }
}

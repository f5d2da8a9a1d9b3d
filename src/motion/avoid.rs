//! Collision avoidance geometry: when two actors would touch, and how to adjust a step so that they
//! do not.

use glam::Vec3;

use crate::base::Row;
use crate::base::geometry::level;

/// How many seconds ahead a walker looks for collisions.
pub(super) const TIME_HORIZON: f32 = 1.5;
/// The gap that a walker prefers to keep from others, in metres.
pub(super) const PREFERRED_GAP: f32 = 0.06;
/// A neighbour is behind a walker if the cosine of its angle from straight back is above this.
const BEHIND: f32 = 0.3;
/// A neighbour is close if the gap to it is less than this many metres.
const CLOSE: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    /// `None` for a solid prop that is not in the ground.
    pub(super) row: Option<Row>,
    pub(super) offset: Vec3,
    pub(super) velocity: Vec3,
    /// The least allowed distance between centres: the sum of the radii, or less if the walk ends
    /// closer.
    pub(super) clearance: f32,
    pub(super) to_edge: f32,
    /// It is the walker's target, or its partner at its side. The walker does not go round it, nor into it.
    pub(super) is_company: bool,
}

/// Scales a margin down for small actors. Two whose radii add up to 0.6 m or more get all of it.
pub(super) fn margin(metres: f32, touching: f32) -> f32 {
    metres * (touching / 0.6).min(1.0)
}

impl Neighbour {
    pub(super) fn is_close(&self) -> bool {
        self.offset.length() < self.clearance + margin(CLOSE, self.clearance)
    }

    /// Whether the two could touch in this tick, assuming that the neighbour may speed up to
    /// `speed`.
    pub(super) fn may_touch(&self, speed: f32, dt: f32) -> bool {
        let closing = speed + speed.max(self.velocity.length());
        self.offset.length() < self.clearance + margin(PREFERRED_GAP, self.clearance) + closing * dt
    }

    /// For how long a walker at this velocity cannot touch the neighbour, even if that speeds up to
    /// match. A neighbour behind the walker is ignored: avoiding the walker is its job.
    pub(super) fn safe_seconds(&self, velocity: Vec3) -> f32 {
        let (distance, speed) = (self.offset.length(), velocity.length());
        if self.offset.dot(velocity) < -BEHIND * distance * speed {
            return f32::MAX;
        }
        let room = distance - self.clearance - margin(PREFERRED_GAP / 2.0, self.clearance);
        if self.is_company {
            // It does not turn on the walker, and if it does, it alerts the walker.
            let closing =
                (velocity - self.velocity).dot(self.offset) / distance.max(f32::MIN_POSITIVE);
            return (distance - self.clearance) / closing.max(0.1 * speed).max(f32::MIN_POSITIVE);
        }
        room / (speed + speed.max(self.velocity.length())).max(f32::MIN_POSITIVE)
    }

    fn seconds_to_contact(&self, velocity: Vec3) -> f32 {
        let closing = velocity - self.velocity;
        let along = self.offset.dot(closing);
        let comfortable = self.clearance + margin(PREFERRED_GAP, self.clearance);
        let outside = self.offset.length_squared() - comfortable * comfortable;
        let discriminant = along * along - closing.length_squared() * outside;
        if self.is_company || along <= 0.0 || discriminant <= 0.0 {
            return f32::INFINITY;
        }
        ((along - discriminant.sqrt()) / closing.length_squared()).max(0.0)
    }
}

pub(super) fn first_contact(velocity: Vec3, neighbours: &[Neighbour]) -> f32 {
    neighbours
        .iter()
        .map(|neighbour| neighbour.seconds_to_contact(velocity))
        .fold(f32::INFINITY, f32::min)
}

/// Adjusts a step so that it ends clear of all neighbours. Actors that already overlap may move
/// apart.
pub(super) fn clear_of(mut step: Vec3, neighbours: &[Neighbour]) -> Vec3 {
    for _ in 0..3 {
        let mut is_clear = true;
        for neighbour in neighbours {
            let (apart, allowed) =
                (step - neighbour.offset, neighbour.clearance.min(neighbour.offset.length()));
            if apart.length() < allowed - 1e-4 {
                step = neighbour.offset + apart.normalize_or_zero() * allowed;
                is_clear = false;
            }
        }
        if is_clear {
            return step;
        }
    }
    Vec3::ZERO
}

/// The first actor in the way along `leg`, counting only those that stand still or are close.
pub(super) fn blocker(leg: Vec3, neighbours: &[Neighbour]) -> Option<Row> {
    let lasting =
        neighbours.iter().filter(|other| other.velocity == Vec3::ZERO || other.is_close());
    let contacts = lasting.map(|other| {
        (Neighbour { velocity: Vec3::ZERO, ..*other }.seconds_to_contact(level(leg)), other.row)
    });
    let first = contacts.filter(|(share, _)| *share <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0));
    // Between someone and a corner, it is held by one who is not ahead of it.
    let close = neighbours.iter().filter(|other| other.is_close());
    let beside = || close.min_by(|a, b| a.to_edge.total_cmp(&b.to_edge))?.row;
    first.map_or_else(beside, |(_, row)| row)
}

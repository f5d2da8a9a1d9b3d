//! Where a walker stands while it waits for its turn at a bottleneck: back from the entry, and beside the way out.

use glam::Vec3;

use super::mover::Mover;
use crate::base::geometry::{level, right_of};
use crate::state::{Admission, Walk};

/// It stands this many radii before the entry, and leaves an aisle of this many to each side of the middle.
const WAITING_DISTANCE: f32 = 5.5;
const AISLE: f32 = 2.6;
/// It clears the aisle at this share of its speed.
const SIDESTEP: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub(super) velocity: Vec3,
    /// How far it is from the middle of the aisle, if it is in that.
    pub(super) in_aisle: Option<f32>,
}

impl Mover<'_, '_> {
    /// `None` if it is not waiting, or can still walk on along its path.
    pub(super) fn waiting(self, walk: &Walk) -> Option<Waiting> {
        let next = walk.bottleneck.as_deref().filter(|it| it.admission == Admission::Waiting)?;
        let (offset, right) = (level(self.pose.at - next.entry), right_of(next.axis));
        let (aside, r) = (offset.dot(right), self.radius);
        let is_before = offset.dot(next.axis) < 0.0;
        if is_before && aside.abs() < AISLE * r && self.clock >= walk.calm_until {
            // In the middle it keeps right, as those who come out do.
            let side = if aside > -0.1 * r { right } else { -right };
            return Some(Waiting {
                velocity: side * SIDESTEP * walk.speed,
                in_aisle: Some(aside.abs()),
            });
        }
        let has_stopped = (is_before && aside.abs() < (AISLE + 1.0) * r)
            || self.path_length(walk) - next.begins <= WAITING_DISTANCE * r;
        has_stopped.then_some(Waiting { velocity: Vec3::ZERO, in_aisle: None })
    }
}

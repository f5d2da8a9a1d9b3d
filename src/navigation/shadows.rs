//! Whether a whole box is out of sight.
//!
//! Everything that stops sight is convex, and so is its shadow. If one blocker hides all the corners of a box, it hides
//! the whole box.

use glam::{BVec3, Vec3};
use smallvec::SmallVec;

use super::access::Access;
use super::ground::Ground;
use super::line_of_sight::Blocker;
use crate::base::ObjectId;

impl Ground {
    /// True only if every point of the box is hidden from `eye`. Only the props that `counts` accepts hide anything.
    pub(crate) fn hides_box(
        &self,
        eye: Vec3,
        [min, max]: [Vec3; 2],
        access: Access,
        counts: impl Fn(ObjectId) -> bool,
    ) -> bool {
        /// More than any rounding error, in metres.
        const MARGIN: f32 = 1e-3;
        if self.is_open() || !(eye.is_finite() && min.is_finite() && max.is_finite()) {
            return false;
        }
        let margin = min.abs().max(max.abs()) * f32::EPSILON + MARGIN;
        let blockers = |corner: u8| {
            let is_high = BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0);
            self.sight.blockers(
                eye,
                Vec3::select(is_high, max + margin, min - margin),
                access.closed,
            )
        };
        let mut common: SmallVec<[Blocker; 8]> =
            blockers(0).filter(|it| !matches!(it, Blocker::Prop(id) if !counts(*id))).collect();
        for corner in 1..8 {
            if common.is_empty() {
                break;
            }
            common = blockers(corner).filter(|it| common.contains(it)).collect();
        }
        !common.is_empty()
    }
}

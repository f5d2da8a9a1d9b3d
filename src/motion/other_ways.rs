//! Taking another way when those who cannot move block the shortest. The walker learns of them by meeting them, and
//! its path searches then keep clear of them for as long as they stay where they are.

use glam::{Vec3, Vec3Swizzles};
use thin_vec::ThinVec;

use super::mover::Mover;
use crate::base::Row;
use crate::navigation::Obstruction;
use crate::state::{Aim, Intent, ResolvedTarget, Walk};

const MAX_OBSTRUCTIONS: usize = 64;
/// The walker also notes those who are within this many radii of the one who blocks it.
const NOTICED: f32 = 8.0;
/// A way must leave this share of the sum of two radii, since a walker does not fit through an exact gap.
const BERTH: f32 = 1.03;

impl Mover<'_, '_> {
    /// The walk's obstructions, with the blocker and those beside it. `None` if a search would find nothing new.
    pub(super) fn note_obstructions(
        self,
        walk: &Walk,
        blocker: Row,
    ) -> Option<ThinVec<Obstruction>> {
        (cfg!(feature = "navmesh") && self.takes_turns()).then_some(())?;
        let mut known = walk.obstructions.clone();
        let mut note = |row| {
            let (other, object) = (self.other(row), self.state.id(row));
            let is_new = other.is_settled()
                && walk.to != Aim::Target(ResolvedTarget::Object(object))
                && known.len() < MAX_OBSTRUCTIONS
                && known.iter().all(|it| it.object != object);
            let clearance = BERTH * (self.radius + other.radius);
            is_new.then(|| known.push(Obstruction { object, at: other.pose.at, clearance }))
        };
        note(blocker)?;
        self.actors_near(self.state.pose(blocker).at, NOTICED * self.radius, |row| _ = note(row));
        Some(known)
    }

    /// Whether it cannot move, and has not just stopped to turn or to open a door.
    fn is_settled(self) -> bool {
        let mut frames = self.state.goal(self.row).into_iter().flat_map(|goal| goal.frames.iter());
        let is_passing = matches!(
            *self.state.actors.bodies[self.row].intent,
            Intent::Turn { .. } | Intent::Leap(_)
        ) || frames.any(|it| it.crossing.is_some());
        self.is_fixed() && (!is_passing || self.state.is_frozen(self.row))
    }

    /// Forgets those who have left, and then has the walk planned again.
    pub(super) fn review_obstructions(self, walk: &mut Walk) {
        let count = walk.obstructions.len();
        walk.obstructions.retain(|it| {
            let now = self.state.locate(ResolvedTarget::Object(it.object));
            now.is_some_and(|at| at.distance(it.at) < self.radius)
        });
        if walk.obstructions.len() < count {
            (walk.has_no_other_way, walk.needs_replan, walk.has_new_ground) = (false, true, true);
        }
    }

    /// Whether a straight line from here is clear of the walk's obstructions, or leads away from them.
    pub(super) fn keeps_clear(self, walk: &Walk, to: Vec3) -> bool {
        let [from, to] = [self.pose.at, to].map(|point| point.xz().as_dvec2());
        walk.avoided().iter().all(|it| it.touched_by(from, to).is_none_or(|at| at == from))
    }
}

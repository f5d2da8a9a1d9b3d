//! Waiting for a slot on which a circle or an act for two is going on. That soon ends, and its members cannot step aside.

use super::mover::{Move, Mover, RECHECK};
use crate::base::{Row, Time};
use crate::message::Reason;
use crate::state::{Aim, Precision, Walk};

/// It waits this many radii from the slot.
const DISTANCE: f32 = 6.0;
const PATIENCE: Time = Time::millis(20_000);

impl Mover<'_, '_> {
    /// While it waits it has no path, so others treat it as an idler.
    pub(super) fn wait_for_slot(self, walk: &mut Walk) -> Option<Move> {
        let Aim::Slot(object, _) = walk.to else { return None };
        let may_wait =
            self.avoids() && walk.precision != Precision::Mark && walk.arrive_at.is_none();
        let slot = self.locate(walk.to).filter(|slot| {
            may_wait && walk.via.is_empty() && slot.distance(self.pose.at) < DISTANCE * self.radius
        })?;
        let is_in_company = |row: Row| {
            let mind = self.state.mind(row);
            (mind.pairing.is_some() || mind.circle().is_some())
                && self.state.mind(self.row).pairing.is_none_or(|it| it.other != row)
                && self.state.objects[object].claims.iter().all(|(_, user)| *user != row)
                && self.other(row).is_fixed()
        };
        let mut is_covered = false;
        self.actors_near(slot, 0.0, |row| is_covered |= is_in_company(row));
        (is_covered && self.env.ground.is_in_view(self.pose.at, slot, self.access)).then_some(())?;
        let since = walk.best.1;
        walk.restart(since);
        Some(match self.clock - since >= PATIENCE {
            true => self.failed(Reason::Occupied),
            false => self.still(RECHECK),
        })
    }
}

//! Changing whose turn it is at a bottleneck, and who gives way.

use glam::Vec3;
use thin_vec::ThinVec;

use crate::base::{ObjectId, Row, Time};
use crate::navigation::Obstruction;
use crate::state::{Admission, GivingWay, State};

impl State {
    /// The body gives up its turn at any bottleneck, and finds its path again afterwards.
    pub(crate) fn give_way(&mut self, row: Row, giving: GivingWay) {
        let (clock, body) = (self.clock(row), &mut self.actors.bodies.0[row]);
        if let Some(walk) = body.walk_mut() {
            walk.restart(clock);
            walk.note_setback();
        }
        body.giving_way = Some(Box::new(giving));
        self.actors.wake_body(row);
    }

    /// Stores steering's updated copy.
    pub(crate) fn keep_giving_way(&mut self, row: Row, giving: Option<Box<GivingWay>>) {
        self.actors.bodies.0[row].giving_way = giving;
    }

    pub(crate) fn set_admission(&mut self, row: Row, admission: Admission) {
        let walk = self.actors.bodies.0[row].walk_mut();
        if let Some(bottleneck) = walk.and_then(|walk| walk.bottleneck.as_mut())
            && std::mem::replace(&mut bottleneck.admission, admission) != admission
        {
            self.actors.wake_body(row);
        }
    }

    /// The walker counts as stuck for no longer than what it waits for, which has been `stalled` for this long.
    pub(crate) fn wait_for(&mut self, row: Row, other: Option<ObjectId>, stalled: Time) {
        let clock = self.clock(row);
        if let Some(walk) = self.actors.bodies.0[row].walk_mut() {
            (walk.waits_for, walk.best.1) = (other, walk.best.1.max(clock - stalled));
        }
    }

    /// Ends its coasting, because someone is about to be in its way.
    pub(crate) fn alert_body(&mut self, row: Row) {
        self.actors.wake_body(row);
    }

    pub(crate) fn delay_appeals(&mut self, row: Row, delay: Time) {
        self.actors.bodies.0[row].appeals_at = self.clock(row) + delay;
    }

    /// Has the walker drop any detour, and search for a way that keeps clear of these.
    pub(crate) fn take_other_way(&mut self, row: Row, obstructions: ThinVec<Obstruction>) {
        let clock = self.clock(row);
        if let Some(walk) = self.actors.bodies.0[row].walk_mut() {
            walk.restart(clock);
            walk.via.truncate(walk.detours.1.into());
            (walk.obstructions, walk.has_no_other_way) = (obstructions, false);
            // The new way may be far longer, and progress counts from its start.
            walk.record.0 = f32::MAX;
            self.actors.wake_body(row);
        }
    }

    /// Has the walker pass these points first, the next one last. They replace any earlier detour.
    pub(crate) fn take_detour(&mut self, row: Row, waypoints: Vec<Vec3>) {
        let clock = self.clock(row);
        if let Some(walk) = self.actors.bodies.0[row].walk_mut() {
            walk.restart(clock);
            let (count, own) = walk.detours;
            walk.via.truncate(own.into());
            walk.detours = (count.saturating_add(1), walk.via.len() as u16);
            walk.via.extend(waypoints);
            self.actors.wake_body(row);
        }
    }
}

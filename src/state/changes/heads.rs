//! Changing a head. Reflexes sleep until their alarm, so each change sets that alarm too.

use crate::base::{Row, Time, TimeRange};
use crate::content::Content;
use crate::state::{Head, ResolvedTarget, State, ThreadId};

impl State {
    /// Sets the look target of the innermost behaviour.
    pub(crate) fn set_look(&mut self, thread: ThreadId, target: Option<ResolvedTarget>) {
        self.frame_mut(thread).into_iter().for_each(|frame| frame.look.0 = target);
        self.actors.wake_reflexes(thread.row);
    }

    pub(crate) fn blink(&mut self, row: Row) {
        self.actors.heads.0[row].blink_at = self.clock(row);
        self.actors.wake_reflexes(row);
    }

    /// Makes the actor glance around within `delay`, even if it is watching something.
    pub(crate) fn glance_soon(&mut self, row: Row, delay: TimeRange) {
        let (clock, head) = (self.clock(row), &mut *self.actors.heads.0[row]);
        head.glance_at = head.glance_at.min(clock + delay.draw(&mut head.random));
        head.is_curious = true;
        self.actors.wake_reflexes(row);
    }

    /// Lists the actors whose reflexes are due. Reflexes of far or paused actors sleep until that
    /// changes.
    pub(crate) fn list_due_reflexes(&mut self, content: &Content, due: &mut Vec<Row>) {
        self.actors.reflex_alarms.ring(self.now, |row, _| due.push(row));
        due.retain(|&row| {
            let has_work = || {
                !self.kind(content, row).reflexes.are_off()
                    || !self.actors.heads[row].is_still()
                    || self.told_to_look(row).is_some()
            };
            let is_on = !self.actors.movements[row].is_far && !self.is_paused(row) && has_work();
            if !is_on {
                self.actors.reflex_alarms.set(row, Time::NEVER);
            }
            is_on
        });
    }

    /// Stores the head after its reflexes have run, and sets the alarm for its next reflex.
    pub(crate) fn set_head(&mut self, row: Row, head: Head) {
        let alarm = self.stage_time(row, head.blink_at.min(head.shift_at).min(head.look_at));
        self.actors.heads.0[row].set(head);
        self.actors.reflex_alarms.set(row, alarm.max(Time::INSTANT));
    }
}

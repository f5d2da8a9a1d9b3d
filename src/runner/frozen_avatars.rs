//! An avatar cannot walk in `skip_time`, so nobody may be left waiting for it to arrive.

use super::{claims, interrupt};
use crate::base::Row;
use crate::message::Reason;
use crate::motion;
use crate::state::{Ending, Frame, Intent, State};

/// Ends a Goal that holds a slot, a place or a partner, if it has come to a step that the frozen body cannot do.
pub(crate) fn stop_holding_up(state: &mut State, row: Row) {
    let is_frozen = state.scratch.is_skipping_time && !motion::travels(state, row);
    if !is_frozen || matches!(*state.actors.bodies[row].intent, Intent::Stand | Intent::Steer(_)) {
        return;
    }
    let thread = state.body_thread(row);
    let Some(frames) = state.goal(thread).map(|goal| &goal.frames) else { return };
    let holds = |frame: &Frame| {
        frame.slot.is_some() || frame.line_place.is_some() || frame.circle.is_some()
    };
    let (depths, is_ending) = (0..frames.len(), frames[0].ending.is_some());
    if !frames.iter().any(holds) && state.mind(row).pairing.is_none() {
        return;
    }
    if !is_ending {
        interrupt::halt(state, thread, 0, Ending::interrupted(Reason::Avatar));
    }
    // Its `leave` may have a walk too, which waits for the end of the skip.
    depths.for_each(|depth| claims::release(state, thread, depth));
    interrupt::drop_out(state, row);
}

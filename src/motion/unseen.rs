//! Moving one body through time that is being skipped, while the Stage's clock stands still.

use crate::base::{Row, Time};
use crate::game::Env;
use crate::state::State;

/// One tick, coasting and steering as [`move_all`](super::move_all) would.
pub(crate) fn move_unseen(state: &mut State, env: &Env, row: Row) {
    let stride = state.actors.strides[row];
    if stride.due <= state.now {
        super::steer(state, env, row);
    } else {
        let at = state.objects.pose(stride.object).at;
        state.objects.put(stride.object, at + stride.velocity * state.dt.seconds_f32());
    }
    state.objects.bring_along(stride.object);
    let due = &mut state.actors.strides[row].due;
    if *due != Time::NEVER {
        *due = *due - state.dt;
    }
}

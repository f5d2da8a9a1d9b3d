//! Preparing objects to be streamed out.

use std::collections::BTreeSet;

use super::run_goal;
use crate::base::ObjectId;
use crate::content::Phase;
use crate::game::Env;
use crate::message::Reason;
use crate::state::{Ending, Frame, State};

/// Ends what these objects do, and what others have begun to do with them, before they are streamed out. It runs each
/// `leave` now, while all that it may change is still on the Stage.
pub(crate) fn wind_down(state: &mut State, env: &Env, leaving: &BTreeSet<ObjectId>) {
    for &id in leaving {
        state.row(id).into_iter().for_each(|row| run_goal::retire(state, env, row, None));
    }
    if leaving.iter().all(|id| *state.objects[*id].users == 0) {
        return;
    }
    let uses_one = |frame: &Frame| {
        frame.phase != Phase::Approach && frame.object_id().is_some_and(|id| leaving.contains(&id))
    };
    for user in state.actors.minds.ids() {
        while let Some((thread, depth)) = state.find_frame(user, uses_one) {
            run_goal::end_at_once(state, env, thread, depth, Ending::interrupted(Reason::Vanished));
        }
    }
}

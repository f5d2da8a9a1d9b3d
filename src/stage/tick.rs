//! One tick, top to bottom.

use super::think::think;
use crate::base::Time;
use crate::game::{Env, Moment};
use crate::message::Command;
use crate::state::State;
use crate::{direct, motion, reflex, sense};

pub(super) fn tick(
    state: &mut State,
    env: &Env,
    end: Time,
    commands: impl Iterator<Item = Command>,
) {
    let dt = end - std::mem::replace(&mut state.now, end);
    for command in std::mem::take(&mut state.cued).into_iter().chain(commands) {
        direct::apply(state, env, command);
    }
    let mut hearings = sense::tick_budget(state);
    if dt > Time::ZERO {
        state.dt = dt;
        direct::cue_by_themselves(state, env);
        state.actors.wake_due(end);
        settle(state, env, &mut hearings);
        motion::move_all(state, env);
        state.bring_all_along();
        // Those who have just arrived go on in this same tick.
        settle(state, env, &mut hearings);
        reflex::run_all(state, env);
    } else {
        settle(state, env, &mut hearings);
    }
    // A mark may have been warped to since.
    state.bring_all_along();
    for (actor, mut call) in std::mem::take(&mut state.orphans) {
        env.run_step(state, actor, &mut call, Moment::Interrupted);
    }
}

/// Lets actors think, lowest row first, until none is awake. That comes: each chooses once a tick at most.
fn settle(state: &mut State, env: &Env, hearings: &mut usize) {
    sense::deliver(state, env, hearings);
    loop {
        while let Some(row) = state.actors.next_awake() {
            think(state, env, row);
        }
        if !sense::deliver(state, env, hearings) {
            break;
        }
    }
}

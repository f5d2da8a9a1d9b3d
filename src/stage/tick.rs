//! One tick, top to bottom.

use super::think::{Budget, think_all};
use crate::base::Time;
use crate::game::{Env, Moment};
use crate::message::Command;
use crate::state::{Counters, State};
use crate::{handlers, motion, reflex, runner, sense};

/// Runs one phase in a `tracing` span.
macro_rules! phase {
    ($name:literal, $work:expr) => {{
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!($name).entered();
        $work
    }};
}

/// The first half: the Commands.
pub(super) fn direct(
    state: &mut State,
    env: &Env,
    end: Time,
    commands: impl Iterator<Item = Command>,
) {
    let dt = end - std::mem::replace(&mut state.now, end);
    (state.scratch.counters, state.scratch.tested) = (Counters::default(), 0.into());
    state.scratch.is_time_passing = dt > Time::ZERO;
    // Skips simulate with the previous tick's `dt`. The first tick has none, so use its own.
    if state.dt == Time::ZERO {
        state.dt = dt;
    }
    phase!("direct", {
        for command in std::mem::take(&mut state.deferred).into_iter().chain(commands) {
            state.scratch.counters.commands += 1;
            handlers::apply(state, env, command);
        }
        runner::end_parted_acts(state, env.content);
    });
}

/// The second half: `dt` passes.
pub(super) fn live(state: &mut State, env: &Env, dt: Time) {
    let mut budgets = (sense::tick_budget(state), Budget::of_tick(state));
    if dt > Time::ZERO {
        state.dt = dt;
        handlers::poll_cutscenes(state, env);
        runner::end_parted_acts(state, env.content);
        state.actors.wake_due(state.now);
        settle(state, env, &mut budgets);
        phase!("motion", motion::move_all(state, env));
        state.move_carried_props();
        // Actors who have just arrived continue in this same tick.
        settle(state, env, &mut budgets);
        phase!("reflex", reflex::run_all(state, env));
    } else {
        settle(state, env, &mut budgets);
    }
    // A cut-scene may have teleported a carrier, so move what it carries again.
    state.move_carried_props();
    for (actor, mut call) in std::mem::take(&mut state.orphans) {
        env.run_step(state, actor, &mut call, Moment::Interrupted);
    }
}

/// Delivers Shocks and lets actors think, until neither causes more of the other.
fn settle(state: &mut State, env: &Env, (hearings, decisions): &mut (usize, Budget)) {
    phase!("sense", sense::deliver(state, env, hearings));
    loop {
        phase!("think", think_all(state, env, decisions));
        if !phase!("sense", sense::deliver(state, env, hearings)) {
            break;
        }
    }
}

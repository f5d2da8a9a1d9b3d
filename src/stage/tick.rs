//! One tick, top to bottom.

use std::iter::Chain;
use std::vec;

use crate::base::Time;
use crate::game::{Env, Moment};
use crate::handlers::SkipRun;
use crate::message::Command;
use crate::scheduler::{Budget, phase, settle, update_moods};
use crate::state::{Counters, Lane, State};
use crate::{handlers, motion, reflex, runner};

/// A tick runs in parts, so that the ground can follow the props in between. Then a path goes around what a Command
/// has just placed.
pub(super) struct Tick<C> {
    dt: Time,
    /// `None` once all have been applied.
    commands: Option<Chain<vec::IntoIter<Command>, C>>,
    skip: Option<SkipRun>,
}

impl<C: Iterator<Item = Command>> Tick<C> {
    pub(super) fn begin(state: &mut State, dt: Time, commands: C) -> Self {
        state.now += dt;
        (state.scratch.counters, state.scratch.tested) = (Counters::default(), 0.into());
        state.scratch.is_time_passing = dt > Time::ZERO;
        // Skips simulate with the previous tick's `dt`. The first tick has none, so use its own.
        if state.dt == Time::ZERO {
            state.dt = dt;
        }
        state.scratch.planted.clear();
        let commands = std::mem::take(&mut state.deferred).into_iter().chain(commands);
        Self { dt, commands: Some(commands), skip: None }
    }

    /// Returns whether there is another part.
    pub(super) fn run_part(&mut self, state: &mut State, env: &Env) -> bool {
        if let Some(skip) = self.skip.take() {
            self.skip = phase!("skip", handlers::continue_skip(state, env, skip));
        } else if let Some(commands) = &mut self.commands {
            state.find_fastest_sprint(env.content);
            self.skip = phase!("direct", direct(state, env, commands));
            self.commands.take_if(|_| self.skip.is_none());
        } else {
            live(state, env, self.dt);
            return false;
        }
        true
    }
}

/// Applies Commands until they run out, or one begins a skip of time.
fn direct(
    state: &mut State,
    env: &Env,
    commands: impl Iterator<Item = Command>,
) -> Option<SkipRun> {
    for command in commands {
        state.scratch.counters.commands += 1;
        handlers::apply(state, env, command);
        if state.scratch.time_to_skip.is_some() {
            break;
        }
    }
    runner::end_parted_acts(state, env.content);
    handlers::begin_skip(state)
}

/// `dt` passes.
fn live(state: &mut State, env: &Env, dt: Time) {
    if dt > Time::ZERO {
        state.dt = dt;
        update_moods(state, env, dt);
        handlers::poll_cutscenes(state, env);
        runner::end_parted_acts(state, env.content);
        motion::close_due_doors(state, env.content);
        state.actors.wake_due(state.now);
        let budget = &mut Budget::of_tick(state);
        settle(state, env, budget);
        phase!("motion", motion::move_all(state, env));
        state.move_carried_props();
        // Actors who have just arrived continue in this same tick.
        settle(state, env, budget);
        phase!("reflex", reflex::run_all(state, env));
    } else {
        settle(state, env, &mut Budget::of_tick(state));
    }
    debug_assert!(state.are_carried_props_in_place());
    for (actor, mut call) in std::mem::take(&mut state.orphans) {
        env.run_step(state, (actor, Lane::Main), &mut call, Moment::Interrupted);
    }
}

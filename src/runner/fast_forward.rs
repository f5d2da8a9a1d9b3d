//! Running steps that nobody watches: for `at_once`, and for skipping a cut-scene.

use super::step_support::{self, StepResult};
use super::triggered_cutscenes::ChangeSet;
use super::{endless_loops, moves, resume_step};
use crate::base::{Row, Time};
use crate::evaluate::Scope;
use crate::expr::Expr;
use crate::game::{Env, Moment};
use crate::message::Reason;
use crate::motion;
use crate::state::{CurrentStep, Ending, State};

/// After this many fast-forwarded ops, loops end and calls are skipped.
const MAX_OPS: u32 = 200_000;
/// The most iterations of open-ended loops to fast-forward, even if they could still end.
const MAX_LAPS: u32 = 2000;

#[derive(Clone, Default)]
pub(super) struct FastForward {
    /// Whether the actor's clock advances. If not, each step ends as soon as it begins.
    pub(super) keeps_time: bool,
    /// The estimated arrival time of a body that the game moves. Its walk cannot be simulated.
    arrives_at: Option<Time>,
    /// Whether other tracks are being skipped too, and can be waited for.
    with_cast: bool,
    /// Whether its cut-scene can continue after the skip. If so, steps can keep waiting for the
    /// game.
    can_wait: bool,
    /// What the triggered cut-scenes, which are fast-forwarded too, can change.
    triggered_changes: ChangeSet,
    /// If set, it only ends the behaviours from this depth inward, in this way, and starts no other Goal.
    ends_from: Option<(usize, Ending)>,
    ops: u32,
    laps: u32,
}

impl FastForward {
    pub(super) fn of_skipped(triggered_changes: ChangeSet) -> Self {
        Self { keeps_time: true, with_cast: true, triggered_changes, ..Self::default() }
    }

    pub(super) fn of_triggered() -> Self {
        Self { can_wait: true, ..Self::of_skipped(ChangeSet::default()) }
    }

    pub(super) fn ending_from(depth: usize, ending: Ending) -> Self {
        Self { ends_from: Some((depth, ending)), ..Self::default() }
    }

    pub(super) fn is_final(&self) -> bool {
        self.ends_from.is_some()
    }

    /// How the frame at this depth is reported to end, even if it was already leaving.
    pub(super) fn ending_at(&self, depth: usize) -> Option<Ending> {
        self.ends_from.filter(|(from, _)| *from == depth).map(|(_, ending)| ending)
    }

    /// Whether it has done its work, now that the Goal has this many frames.
    pub(super) fn is_over(&self, frames: usize) -> bool {
        self.ends_from.is_some_and(|(depth, _)| frames <= depth)
    }

    pub(super) fn make_instant(&mut self) {
        (self.keeps_time, self.can_wait) = (false, false);
    }

    /// Counts one op. Returns whether the budget is used up.
    pub(super) fn spend_op(&mut self) -> bool {
        self.ops = self.ops.saturating_add(1);
        self.ops > MAX_OPS
    }

    /// Whether to break out of an open-ended loop of `back` ops. Call it after each iteration.
    pub(super) fn is_endless_loop(
        &mut self,
        state: &State,
        env: &Env,
        row: Row,
        back: u32,
        until: Option<&Expr>,
    ) -> bool {
        if self.can_wait {
            return false;
        }
        self.laps += 1;
        self.laps > MAX_LAPS
            || !until.is_some_and(|until| {
                endless_loops::may_come_true(state, env, row, back, until, self.keeps_time)
                    || (self.keeps_time
                        && self
                            .triggered_changes
                            .can_change(Scope::of_step(state, env, row), until))
            })
    }

    pub(super) fn arrives_at(&self) -> Time {
        self.arrives_at.unwrap_or(Time::NEVER)
    }

    pub(super) fn resume(
        &mut self,
        state: &mut State,
        env: &Env,
        row: Row,
        current: CurrentStep,
    ) -> StepResult {
        let (body, clock) = (&state.actors.bodies[row], state.clock(row));
        let is_with_cast = self.with_cast && state.performance(row).is_some();
        let is_game_moving = self.keeps_time && body.moved_by_game && body.report != Some(Ok(()));
        let arrives_at = self.arrives_at.take();
        match current {
            // The game does not see skipped time, so do not wait for its markers or answers.
            CurrentStep::Marker { .. } => StepResult::Done,
            CurrentStep::Answer { default, .. } if !self.can_wait => {
                resume_step::answer(state, row, default);
                StepResult::Done
            }
            CurrentStep::Game(call) => {
                step_support::call_game(state, env, row, call, Moment::Skipped);
                StepResult::Done
            }
            CurrentStep::Moving { .. } if is_game_moving => {
                let time = arrives_at.unwrap_or_else(|| clock + motion::time_left(state, env, row));
                if time <= clock {
                    return step_support::warp(state, env, row, None);
                }
                self.arrives_at = Some(time);
                StepResult::Wait(current)
            }
            CurrentStep::Accompanying { until } if is_game_moving => {
                if until
                    .map_or_else(|| moves::is_following_over(state, env, row), |end| end <= clock)
                {
                    return step_support::warp(state, env, row, None);
                }
                StepResult::Wait(current)
            }
            _ if self.keeps_time => resume_step::resume(state, env, row, current),
            CurrentStep::Meeting(_) | CurrentStep::Inviting { .. } | CurrentStep::Together
                if is_with_cast =>
            {
                resume_step::resume(state, env, row, current)
            }
            CurrentStep::Inviting { .. } => StepResult::Failed(Reason::Refused),
            CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. } => {
                step_support::warp(state, env, row, None)
            }
            _ => StepResult::Done,
        }
    }
}

//! Takes a Goal from step to step until one takes time.
//!
//! Despawning is here too, because a step can despawn an actor, and that runs the steps of its `leave`.

use super::fast_forward::FastForward;
use super::op_analysis::ops_of;
use super::step_support::{self, StepResult};
use super::{begin_step, despawning, interrupt, pending_goal, phases, queues, resume_step};
use crate::base::{ObjectId, Row, Time};
use crate::content::{Op, Phase};
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::state::{CurrentStep, Ending, Intent, State};

/// After this many ops in one tick, the Goal continues in the next tick.
const MAX_OPS_PER_TICK: u32 = 10_000;

/// Runs steps until one has to wait. Returns whether the Goal made progress.
pub(super) fn advance(
    state: &mut State,
    env: &Env,
    row: Row,
    mut fast_forward: Option<&mut FastForward>,
) -> bool {
    let (now, mut progressed) = (state.now, false);
    let is_final = fast_forward.as_deref().is_some_and(FastForward::is_final);
    loop {
        let is_airborne = matches!(state.actors.bodies[row].intent, Intent::Leap(_));
        let Some(goal) = state.goal_mut(row) else { break };
        if fast_forward.as_ref().is_some_and(|it| it.is_over(goal.frames.len())) {
            break;
        }
        let current = std::mem::take(&mut goal.doing);
        let depth = goal.frames.len().saturating_sub(1);
        let Some(frame) = goal.frames.last_mut() else { break };
        let op = ops_of(env.content, frame).get(frame.next as usize);
        let is_cut =
            frame.ending.is_some() && frame.phase.can_be_cut() && (!is_airborne || is_final);
        let is_between_steps = matches!(current, CurrentStep::Nothing);
        let step = match op {
            _ if frame.line_place.is_some() && !is_cut => {
                queues::wait(state, env, row, current, fast_forward.is_none())
            }
            _ if is_cut || (is_between_steps && op.is_none()) => {
                if frame.phase == Phase::Leave {
                    frame.ending =
                        fast_forward.as_ref().and_then(|it| it.ending_at(depth)).or(frame.ending);
                }
                step_support::cancel(state, env, row, current);
                phases::next_phase(state, env, row);
                StepResult::Done
            }
            Some(op) if is_between_steps => {
                goal.ops_run =
                    (now, if goal.ops_run.0 == now { goal.ops_run.1.saturating_add(1) } else { 0 });
                let yields_to_cutscene = (op.can_take_time() || matches!(op, Op::Lap { .. }))
                    && frame.phase.can_be_cut()
                    && std::mem::take(&mut goal.awaits_cutscene);
                if (yields_to_cutscene || goal.ops_run.1 >= MAX_OPS_PER_TICK)
                    && fast_forward.is_none()
                {
                    StepResult::Wait(CurrentStep::Until(state.clock(row) + Time::INSTANT))
                } else {
                    frame.next += 1;
                    begin_step::begin(state, env, row, op, fast_forward.as_deref_mut())
                }
            }
            _ => match fast_forward.as_deref_mut() {
                Some(fast_forward) => fast_forward.resume(state, env, row, current),
                None => resume_step::resume(state, env, row, current),
            },
        };
        match step {
            StepResult::Done => {}
            StepResult::Despawn(id) => despawn(state, env, id, Some(row), None),
            StepResult::Failed(reason) => interrupt::fail(state, env, row, Ending::failed(reason)),
            StepResult::Wait(waiting) => {
                if let Some(goal) = state.goal_mut(row) {
                    goal.doing = waiting;
                }
                if !is_between_steps {
                    state.mind_mut(row).overshoot = Time::ZERO;
                    break;
                }
            }
        }
        progressed = true;
    }
    progressed
}

/// Ends the behaviour at `depth`, and those that it has called, in no time. What is left of an `enter` and each
/// `leave` have their effects. A step of those can despawn anything, the actor included.
pub(crate) fn end_at_once(state: &mut State, env: &Env, row: Row, depth: usize, ending: Ending) {
    interrupt::halt(state, row, depth, ending);
    advance(state, env, row, Some(&mut FastForward::ending_from(depth, ending)));
}

/// Ends all that an actor does, and its player's control, before it leaves the Stage. `by` is the actor whose step
/// this is.
pub(super) fn retire(state: &mut State, env: &Env, row: Row, by: Option<Row>) {
    let actor = state.id(row);
    despawning::withdraw(state, env, row, by);
    let ending =
        if by == Some(row) { Ending::DONE } else { Ending::interrupted(Reason::Despawned) };
    end_at_once(state, env, row, 0, ending);
    if state.objects.get(actor).is_some()
        && let Some(player) = state.remove_avatar(row)
    {
        state.emit(EventKind::Avatar { player, actor: None });
    }
}

pub(crate) fn despawn(
    state: &mut State,
    env: &Env,
    id: ObjectId,
    by: Option<Row>,
    command: Option<u64>,
) {
    if let Some(row) = state.objects[id].row {
        state.scratch.nested_despawns += 1;
        retire(state, env, row, by);
        state.scratch.nested_despawns -= 1;
    }
    // Its own `leave` may have despawned it.
    if state.objects.get(id).is_some() {
        despawning::remove(state, env, id, by, command);
    }
}

/// Runs the actor's Goal as far as it can go in this tick.
pub(crate) fn run(state: &mut State, env: &Env, row: Row) {
    let mut fast_forward = state.mind(row).at_once.then(FastForward::default);
    if advance(state, env, row, fast_forward.as_mut())
        && let Some(role) = *state.mind(row).role
    {
        state.tell_cast_of_progress(role.performance);
    }
    pending_goal::cancel_if_partner_left(state, env.content, row);
}

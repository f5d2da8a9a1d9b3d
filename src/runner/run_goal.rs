//! Takes a thread from step to step until one takes time.
//!
//! Despawning is here too, because a step can despawn an actor, and that runs the steps of its `leave`.

use std::sync::atomic::Ordering;

use super::op_analysis::ops_of;
use super::step_support::{self, StepResult, Tempo};
use super::{
    begin_step, chain_goals, circles, coming_back, despawning, end_causes, end_wording, interrupt,
    pending_goal, phases, queues, resume_step, suspension, unseen,
};
use crate::base::{ObjectId, Row, Time};
use crate::content::{Op, Phase};
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::state::{CurrentStep, Ending, Intent, Lane, State, ThreadId};

/// After this many ops in one tick, the Goal continues in the next tick.
const MAX_OPS_PER_TICK: u32 = 10_000;
/// If steps take no time, loops end and calls are passed over after this many ops.
const MAX_INSTANT_OPS: u32 = 200_000;

/// Runs steps until one has to wait. With `last`, it only ends the behaviours from that depth inward, in that way and
/// in no time. Returns whether the Goal made progress.
fn advance(state: &mut State, env: &Env, thread: ThreadId, last: Option<(usize, Ending)>) -> bool {
    let tempo = if last.is_some() { Tempo::Final } else { Tempo::of(state, thread) };
    let (row, mut progressed, mut ops) = (thread.row, false, 0_u32);
    while state.goal(thread).is_some_and(|goal| goal.frames.len() > last.map_or(0, |it| it.0)) {
        let is_airborne = matches!(*state.actors.bodies[row].intent, Intent::Leap(_))
            && thread == state.body_thread(row);
        let steps_aside = last.is_none() && suspension::is_ready(state, env.content, thread);
        if steps_aside && tempo.is_instant() {
            break;
        }
        let clock = state.clock(row);
        let Some(goal) = state.goal_mut(thread) else { break };
        let (current, depth) = (std::mem::take(&mut goal.doing), goal.frames.len() - 1);
        let is_coming_back = goal.suspension.as_ref().is_some_and(|it| it.depth > depth);
        let frame = &mut goal.frames[depth];
        let op = ops_of(env.content, frame).get(frame.next as usize);
        let is_cut =
            frame.ending.is_some() && frame.phase.can_be_cut() && (!is_airborne || last.is_some());
        let is_between_steps = matches!(current, CurrentStep::Nothing);
        // A reply is a new wait within the same step.
        let is_between_lines =
            matches!(current, CurrentStep::Speaking { until, .. } if until <= clock);
        let step = match op {
            _ if is_coming_back && (is_cut || tempo.is_instant()) => {
                step_support::cancel(state, env, thread, current);
                suspension::abandon(state, env, thread);
                StepResult::Done
            }
            _ if is_coming_back => coming_back::resume(state, env, thread, current),
            _ if frame.line_place.is_some() && !is_cut => {
                queues::wait(state, env, thread, current, !tempo.is_instant())
            }
            _ if is_cut || (is_between_steps && op.is_none()) => {
                if frame.phase == Phase::Leave {
                    frame.ending = last.filter(|it| it.0 == depth).map(|it| it.1).or(frame.ending);
                }
                step_support::cancel(state, env, thread, current);
                phases::next_phase(state, env, thread);
                StepResult::Done
            }
            Some(op) if is_between_steps && steps_aside && !op.sets_the_pose() => break,
            Some(op) if is_between_steps => {
                let count =
                    if goal.ops_run.0 == clock { goal.ops_run.1.saturating_add(1) } else { 0 };
                (goal.ops_run, ops) = ((clock, count), ops.saturating_add(1));
                let yields_to_cutscene = (op.can_take_time() || matches!(op, Op::Lap { .. }))
                    && frame.phase.can_be_cut()
                    && std::mem::take(&mut goal.awaits_cutscene);
                if (yields_to_cutscene || count >= MAX_OPS_PER_TICK) && !tempo.is_instant() {
                    StepResult::Wait(CurrentStep::Until(clock + Time::INSTANT))
                } else {
                    frame.next += 1;
                    begin(state, env, thread, op, tempo, ops > MAX_INSTANT_OPS)
                }
            }
            _ if tempo == Tempo::Watched => resume_step::resume(state, env, thread, current),
            _ => unseen::resume(state, env, thread, current, tempo),
        };
        match step {
            StepResult::Done => {}
            StepResult::Despawn(id) => despawn(state, env, id, Some(thread), None),
            StepResult::Failed(reason) => {
                end_causes::note(state, thread, reason, |state| {
                    end_wording::step_failed(state, env.content, thread, reason)
                });
                interrupt::fail(state, env, thread, Ending::failed(reason))
            }
            StepResult::Missing(key) => {
                let why = format_args!("a step was passed over: its `{key}` has no value");
                step_support::warn(state, env, thread, why);
            }
            StepResult::Yield if tempo.is_instant() => {
                let leaving = state.body_thread(row);
                end_at_once(state, env, leaving, 0, Ending::interrupted(Reason::Replaced));
            }
            StepResult::Yield => return true,
            StepResult::Wait(waiting) => {
                if let Some(goal) = state.goal_mut(thread) {
                    goal.doing = waiting;
                }
                if !is_between_steps && !is_between_lines {
                    state.thread_mut(thread).overshoot = Time::ZERO;
                    break;
                }
                if last.is_none() {
                    chain_goals::apply_time_limits(state, env, thread);
                    if thread.is_main() {
                        circles::end_if_left_alone(state, env.content, row);
                    }
                }
            }
        }
        progressed = true;
    }
    progressed
}

fn begin(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    op: &Op,
    tempo: Tempo,
    is_exhausted: bool,
) -> StepResult {
    *state.scratch.random_calls.get_mut() = 0;
    let step = begin_step::begin(state, env, thread, op, tempo, is_exhausted);
    if state.scratch.random_calls.load(Ordering::Relaxed) > 0 {
        state.goal_mut(thread).into_iter().for_each(|goal| goal.count_draw());
    }
    step.unwrap_or_else(|step| step)
}

/// Ends the behaviour at `depth`, and those that it has called, in no time. What is left of an `enter` and each
/// `leave` have their effects. A step of those can despawn anything, the actor included.
pub(crate) fn end_at_once(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    depth: usize,
    ending: Ending,
) {
    // A Goal that is put aside cannot go on without one of its behaviours.
    let is_aside = state.goal(thread).is_some_and(|goal| goal.suspension.is_some());
    let depth = if is_aside { 0 } else { depth };
    interrupt::halt(state, thread, depth, ending);
    advance(state, env, thread, Some((depth, ending)));
    if matches!(thread.lane, Lane::Suspended(_)) {
        state.drop_ended_threads(thread.row);
        if suspension::anchor(state, env.content, thread.row).is_none() {
            suspension::take_inherited_clip(state, thread.row);
        }
    }
}

/// Ends all that an actor does, and its player's control, before it leaves the Stage. `by` is the thread whose step
/// this is.
pub(super) fn retire(state: &mut State, env: &Env, row: Row, by: Option<ThreadId>) {
    let actor = state.id(row);
    despawning::withdraw(state, env, row, by);
    for thread in state.threads_of(row) {
        let ending =
            if by == Some(thread) { Ending::DONE } else { Ending::interrupted(Reason::Despawned) };
        end_at_once(state, env, thread, 0, ending);
        if state.objects.get(actor).is_none() {
            return;
        }
    }
    if let Some(player) = state.remove_avatar(row) {
        state.emit(EventKind::Avatar { player, actor: None });
    }
}

pub(crate) fn despawn(
    state: &mut State,
    env: &Env,
    id: ObjectId,
    by: Option<ThreadId>,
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

/// Runs the thread's Goal as far as it can go in this tick. The main one may first have to let a Goal that was put
/// aside end.
pub(crate) fn run(state: &mut State, env: &Env, thread: ThreadId) {
    if !thread.is_main() {
        advance(state, env, thread, None);
        return;
    }
    let (row, mut progressed) = (thread.row, false);
    loop {
        let running = state.body_thread(row);
        progressed |= advance(state, env, running, None);
        if !running.is_main() {
            state.drop_ended_threads(row);
        }
        if state.body_thread(row) == running {
            break;
        }
    }
    if let Some(role) = state.mind(row).role.filter(|_| progressed) {
        state.tell_cast_of_progress(role.performance);
    }
    pending_goal::cancel_if_partner_left(state, env.content, row);
}

/// Clears the main thread for the plan that waits, or gives it back to a Goal that was put aside. Returns whether
/// it did the latter.
pub(crate) fn switch_goals(state: &mut State, env: &Env, row: Row) -> bool {
    if suspension::is_ready(state, env.content, row.into()) {
        if state.mind(row).suspended.len() >= suspension::MAX_SUSPENDED {
            let lowest = ThreadId { row, lane: Lane::Suspended(0) };
            let ending = suspension::displace(state, env.content, lowest);
            end_at_once(state, env, lowest, 0, ending);
        }
        suspension::put_aside(state, env, row);
    }
    coming_back::begin(state, env, row).is_some()
}

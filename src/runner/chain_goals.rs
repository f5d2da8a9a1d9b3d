//! Ends a `stay`, and moves from one Goal to the next.

use super::op_analysis::ops_of;
use super::step_support::{self, StepResult, warn};
use super::{frames, interrupt, pending_goal, start_goal};
use crate::base::{BehaviourId, Time};
use crate::content::{Content, Op, Phase, Side};
use crate::decide;
use crate::evaluate::Scope;
use crate::expr::TargetExpr;
use crate::game::Env;
use crate::message::{EventKind, Reason, Source};
use crate::state::{Controller, CurrentStep, Ending, Frame, Intent, Lane, Plan, State, ThreadId};

/// If the actor has already chosen in this tick, waits and runs the same op again at its next turn.
fn wait_for_turn(state: &mut State, thread: ThreadId) -> Option<StepResult> {
    (!state.may_choose(thread)).then(|| {
        step_support::rewind(state, thread);
        StepResult::Wait(CurrentStep::Until(step_support::next_turn(state.clock(thread.row))))
    })
}

/// At the end of `stay`, decides whether to repeat it or start another Goal. Orders, reactions and
/// called behaviours do not decide: they go on to `leave`.
pub(super) fn decide(state: &mut State, env: &Env, thread: ThreadId) -> StepResult {
    state.frame_mut(thread).into_iter().for_each(|frame| frame.time_limit = Time::NEVER);
    let mind = state.mind(thread.row);
    let Some(goal) = state.goal(thread) else { return StepResult::Done };
    let (behaviour, object) = (goal.plan.behaviour, *goal.frames[0].object);
    let is_self_chosen =
        matches!(goal.plan.source, Source::Object | Source::Task) && mind.is_free();
    if !is_self_chosen || goal.frames.len() > 1 || !thread.is_main() || !mind.suspended.is_empty() {
        return StepResult::Done;
    }
    if let Some(step) = wait_for_turn(state, thread) {
        return step;
    }
    match decide::decide(state, env, thread, None) {
        Some(plan) if (plan.behaviour, plan.object) == (behaviour, object) => {
            decide::commit(state, env.content, thread, &plan);
            if let Some(goal) = state.goal_mut(thread) {
                (goal.repeats, goal.frames[0].next) = (goal.repeats.saturating_add(1), 0);
            }
            let behaviour = env.content.behaviours[behaviour].name.clone();
            state.emit(EventKind::Repeat { actor: state.id(thread.row), behaviour });
        }
        Some(plan) => switch_to(state, env, thread, plan),
        None => {}
    }
    StepResult::Done
}

/// The step `next`. It has no effect if the Goal was interrupted, and starts nothing for an avatar
/// that has no order.
pub(super) fn next(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    behaviour: BehaviourId,
    object: Option<&TargetExpr>,
) -> StepResult {
    let Some(goal) = state.goal(thread) else { return StepResult::Done };
    if goal.frames.iter().any(|frame| frame.crossing.is_some()) {
        warn(
            state,
            env,
            thread,
            "`next` was passed over: after a door or a passage, the walk goes on",
        );
        return StepResult::Done;
    }
    if goal.plan.role.is_some() {
        warn(state, env, thread, "`next` was passed over: a cut-scene's track goes on");
        return StepResult::Done;
    }
    if state.thread(thread).next.is_some()
        || matches!(thread.lane, Lane::Suspended(_))
        || goal.frames[0].ending.is_some_and(|ending| ending != Ending::DONE)
    {
        return StepResult::Done;
    }
    if state.controller(thread) == Controller::Player {
        interrupt::halt(state, thread, 0, Ending::DONE);
        return StepResult::Done;
    }
    let (running, scope) = (goal.plan, Scope::of_step(state, env, thread));
    // Make the next Goal a Task, so that it claims only if its offer has a `claim`.
    let source = match running.source {
        Source::Object if goal.frames[0].slot.is_none() && object.is_none() => Source::Task,
        Source::Invitation => Source::Task,
        source => source,
    };
    let object = match object.map(|object| scope.target(object)) {
        Some(None) => return StepResult::Failed(Reason::Vanished),
        given => given.flatten().or(scope.object),
    };
    if let Some(step) = wait_for_turn(state, thread) {
        return step;
    }
    // Starting an order does not count as this tick's choice. Count it here, or a cycle of `next`
    // steps would loop forever.
    if !source.is_decided() {
        state.use_up_choice(thread);
    }
    let heard = state.goal(thread).map(|goal| goal.heard.clone()).unwrap_or_default();
    let lane = Lane::of(env.content.behaviours[behaviour].layer);
    state.thread_mut(ThreadId { lane, ..thread }).passed_on = heard;
    switch_to(state, env, thread, Plan { behaviour, object, source, offer: None, ..running });
    StepResult::Done
}

fn switch_to(state: &mut State, env: &Env, thread: ThreadId, plan: Plan) {
    let Some(goal) = state.goal_mut(thread) else { return };
    let next = &env.content.behaviours[plan.behaviour];
    match &mut goal.frames[..] {
        [frame]
            if next.takes_over
                && next.parent == Some(frame.behaviour)
                && (frame.phase, frame.side, *frame.object)
                    == (Phase::Stay, Side::Lead, plan.object) =>
        {
            let slot = frame.slot.take();
            frames::pop(state, env, thread);
            start_goal::start(state, env, thread, plan);
            let has_room =
                |frame: &&mut Frame| frame.ending.is_none() && frame.line_place.is_none();
            if let Some(frame) = state.frame_mut(thread).filter(has_room) {
                (frame.phase, frame.slot) = (Phase::Enter, frame.slot.or(slot));
            }
        }
        _ => {
            interrupt::halt(state, thread, 0, Ending::DONE);
            if Lane::of(next.layer) == thread.lane {
                state.set_next_plan(thread, plan);
            } else {
                pending_goal::set_next(state, env.content, thread.row, plan, Reason::Replaced);
            }
        }
    }
}

/// Ends the `stay` of a behaviour whose `for` is up. If a step or an inner `for` has ended earlier in the same tick, the
/// Goal goes on from there first, so that the length of a tick does not decide what gets done. Call it again when the
/// Goal next waits.
pub(super) fn apply_time_limits(state: &mut State, env: &Env, thread: ThreadId) {
    apply_time_limits_from(state, env, thread, 0);
}

fn apply_time_limits_from(state: &mut State, env: &Env, thread: ThreadId, outermost: usize) {
    if thread.lane.layer().is_none()
        && matches!(*state.actors.bodies[thread.row].intent, Intent::Leap(_))
    {
        return;
    }
    let reached = state.end_of_step(thread).unwrap_or(state.clock(thread.row));
    let Some(goal) = state.goal_mut(thread) else { return };
    let limits = goal.timed_frames().map(|(depth, frame)| (frame.time_limit, depth));
    let first = limits.filter(|(limit, depth)| *limit <= reached && *depth >= outermost).min();
    let Some((_, depth)) = first else { return };
    let frame = &mut goal.frames[depth];
    frame.next = end_of_stay(env.content, frame);
    let ended = std::mem::replace(&mut frame.time_limit, Time::NEVER);
    frame.loops.clear();
    if depth + 1 < goal.frames.len() {
        let crossings = goal.frames[depth + 1..].iter_mut().filter_map(|it| it.crossing.as_mut());
        crossings.for_each(|crossing| crossing.resumes = None);
        interrupt::halt(state, thread, depth + 1, Ending::DONE);
    } else {
        let current = std::mem::take(&mut goal.doing);
        step_support::cancel(state, env, thread, current);
    }
    state.set_step_time(thread, ended);
    // Inner behaviours may have run out of time too.
    apply_time_limits_from(state, env, thread, depth + 1);
}

fn end_of_stay(content: &Content, frame: &Frame) -> u32 {
    let ops = ops_of(content, frame);
    (ops.len() - usize::from(matches!(ops.last(), Some(Op::Decide)))) as u32
}

pub(super) fn skip_to_end_of_stay(state: &mut State, content: &Content, thread: ThreadId) {
    state.frame_mut(thread).into_iter().for_each(|frame| frame.next = end_of_stay(content, frame));
}

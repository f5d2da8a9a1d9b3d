//! Ends a `stay`, and moves from one Goal to the next.

use super::op_analysis::ops_of;
use super::step_support::{self, StepResult, warn};
use super::{frames, interrupt, start_goal};
use crate::base::{BehaviourId, Row, Time};
use crate::content::{Op, Phase, Side};
use crate::decide;
use crate::evaluate::Scope;
use crate::expr::TargetExpr;
use crate::game::Env;
use crate::message::{EventKind, Reason, Source};
use crate::state::{CurrentStep, Ending, Frame, Intent, Plan, State};

/// If the actor has already chosen in this tick, waits and runs the same op again at its next turn.
fn wait_for_turn(state: &mut State, row: Row) -> Option<StepResult> {
    (state.mind(row).chose_at == Some(state.now)).then(|| {
        state.frame_mut(row).into_iter().for_each(|frame| frame.next -= 1);
        StepResult::Wait(CurrentStep::Until(step_support::next_turn(state.clock(row))))
    })
}

/// At the end of `stay`, decides whether to repeat it or start another Goal. Orders, reactions and
/// called behaviours do not decide: they go on to `leave`.
pub(super) fn decide(state: &mut State, env: &Env, row: Row) -> StepResult {
    state.frame_mut(row).into_iter().for_each(|frame| frame.time_limit = Time::NEVER);
    let mind = state.mind(row);
    let Some(goal) = &*mind.goal else { return StepResult::Done };
    let (behaviour, object) = (goal.plan.behaviour, *goal.frames[0].object);
    let is_self_chosen =
        matches!(goal.plan.source, Source::Object | Source::Task) && mind.is_free();
    if !is_self_chosen || goal.frames.len() > 1 {
        return StepResult::Done;
    }
    if let Some(step) = wait_for_turn(state, row) {
        return step;
    }
    match decide::decide(state, env, row) {
        Some(plan) if (plan.behaviour, plan.object) == (behaviour, object) => {
            decide::commit(state, env.content, row, &plan);
            if let Some(goal) = state.goal_mut(row) {
                (goal.repeats, goal.frames[0].next) = (goal.repeats.saturating_add(1), 0);
            }
            let behaviour = env.content.behaviours[behaviour].name.clone();
            state.emit(EventKind::Repeat { actor: state.id(row), behaviour });
        }
        Some(plan) => switch_to(state, env, row, plan),
        None => {}
    }
    StepResult::Done
}

/// The step `next`. It has no effect if the Goal was interrupted, and starts nothing for an avatar
/// that has no order.
pub(super) fn next(
    state: &mut State,
    env: &Env,
    row: Row,
    behaviour: BehaviourId,
    object: Option<&TargetExpr>,
) -> StepResult {
    let mind = state.mind(row);
    let Some(goal) = &*mind.goal else { return StepResult::Done };
    if goal.frames.iter().any(|frame| frame.crossing.is_some()) {
        warn(
            state,
            env,
            row,
            "`next` was passed over: after a door or a passage, the walk goes on",
        );
        return StepResult::Done;
    }
    if goal.plan.role.is_some() {
        warn(state, env, row, "`next` was passed over: a cut-scene's track goes on");
        return StepResult::Done;
    }
    if mind.next.is_some() || goal.frames[0].ending.is_some_and(|ending| ending != Ending::DONE) {
        return StepResult::Done;
    }
    if mind.is_left_to_player() && !goal.plan.ordered {
        interrupt::halt(state, row, 0, Ending::DONE);
        return StepResult::Done;
    }
    let (running, scope) = (goal.plan, Scope::of_step(state, env, row));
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
    if let Some(step) = wait_for_turn(state, row) {
        return step;
    }
    // Starting an order does not count as this tick's choice. Count it here, or a cycle of `next`
    // steps would loop forever.
    if !source.is_decided() {
        state.mind_mut(row).chose_at = Some(state.now);
    }
    switch_to(state, env, row, Plan { behaviour, object, source, offer: None, ..running });
    StepResult::Done
}

fn switch_to(state: &mut State, env: &Env, row: Row, plan: Plan) {
    let Some(goal) = state.goal_mut(row) else { return };
    let next = &env.content.behaviours[plan.behaviour];
    match &mut goal.frames[..] {
        [frame]
            if next.takes_over
                && next.parent == Some(frame.behaviour)
                && (frame.phase, frame.side, *frame.object)
                    == (Phase::Stay, Side::Lead, plan.object) =>
        {
            let slot = frame.slot.take();
            frames::pop(state, env, row);
            start_goal::start(state, env, row, plan);
            let has_room =
                |frame: &&mut Frame| frame.ending.is_none() && frame.line_place.is_none();
            if let Some(frame) = state.frame_mut(row).filter(has_room) {
                (frame.phase, frame.slot) = (Phase::Enter, frame.slot.or(slot));
            }
        }
        _ => {
            interrupt::halt(state, row, 0, Ending::DONE);
            state.set_next_plan(row, plan);
        }
    }
}

/// Ends the `stay` of a behaviour whose `for` is up.
pub(super) fn apply_time_limits(state: &mut State, env: &Env, row: Row) {
    let clock = state.clock(row);
    if matches!(state.actors.bodies[row].intent, Intent::Leap(_)) {
        return;
    }
    let Some(goal) = state.goal_mut(row) else { return };
    let Some(depth) = goal.frames.iter().position(|frame| frame.time_limit <= clock) else {
        return;
    };
    let frame = &mut goal.frames[depth];
    let ops = ops_of(env.content, frame);
    frame.next = (ops.len() - usize::from(matches!(ops.last(), Some(Op::Decide)))) as u32;
    let ended = std::mem::replace(&mut frame.time_limit, Time::NEVER);
    frame.loops.clear();
    if depth + 1 < goal.frames.len() {
        let crossings = goal.frames[depth + 1..].iter_mut().filter_map(|it| it.crossing.as_mut());
        crossings.for_each(|crossing| crossing.resumes = None);
        interrupt::halt(state, row, depth + 1, Ending::DONE);
    } else {
        let current = std::mem::take(&mut goal.doing);
        step_support::cancel(state, env, row, current);
    }
    state.set_step_time(row, ended);
    // Inner behaviours may have run out of time too.
    apply_time_limits(state, env, row);
}

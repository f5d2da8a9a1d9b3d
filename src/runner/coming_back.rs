//! Going on with a Goal that was put aside: the actor walks back to its place, and then takes up its step.

use super::step_support::StepResult;
use super::{clips, gates, goal_conditions, interrupt, steering, suspension, waits};
use crate::base::Row;
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::motion;
use crate::state::{Controller, CurrentStep, Ending, Intent, State, Suspension, ThreadId};

/// If the main thread is free, gives it the Goal that was last put aside: to go on, or else to end.
pub(super) fn begin(state: &mut State, env: &Env, row: Row) -> Option<()> {
    let (mind, thread) = (state.mind(row), ThreadId::from(row));
    let goal = mind.suspended.last().filter(|_| mind.main.goal.is_none())?.goal.as_ref()?;
    let is_ending = goal.frames.iter().any(|frame| frame.ending.is_some());
    let stays_aside = match mind.main.next.as_deref() {
        Some(next) => env.content.behaviours[next.behaviour].suspends,
        // A cut-scene that starts in the next tick would put it aside again.
        None => !state.may_choose(row) && !state.deferred.is_empty(),
    };
    (is_ending || !stays_aside).then_some(())?;
    let is_displaced = mind.main.next.is_some();
    let behaviour = env.content.behaviours[goal.plan.behaviour].name.clone();
    state.bring_goal_back(row);
    suspension::inherit_clip(state, env.content, row);
    if is_displaced || is_ending {
        let own = state.goal(row)?.frames.iter().find_map(|frame| frame.ending);
        let ending = own.unwrap_or_else(|| suspension::displace(state, env.content, thread));
        interrupt::halt(state, row, 0, ending);
        return Some(());
    }
    goal_conditions::check_conditions(state, env, thread);
    if state.controller(row) == Controller::Player && needs_walk(state, env, row) {
        interrupt::halt(state, row, 0, Ending::interrupted(Reason::Avatar));
    }
    if state.goal(row)?.frames[0].ending.is_none() {
        state.emit(EventKind::GoalResume { actor: state.id(row), behaviour });
    }
    Some(())
}

fn needs_walk(state: &State, env: &Env, row: Row) -> bool {
    let Some(suspension) = state.goal(row).and_then(|goal| goal.suspension.as_deref()) else {
        return false;
    };
    let mut intents =
        suspension.way_back.iter().cloned().map(Intent::Walk).chain([suspension.intent.clone()]);
    intents.any(|intent| motion::needs_stride(state, env, row, &intent))
}

/// Runs the way back. It is called until the Goal's suspension is gone.
pub(super) fn resume(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    doing: CurrentStep,
) -> StepResult {
    let (row, clock) = (thread.row, state.clock(thread.row));
    if doing.is_move() {
        if gates::begin(state, env, thread, &doing).is_some() {
            return StepResult::Done;
        }
        match state.take_move_report(row) {
            None => return StepResult::Wait(doing),
            Some(Ok(())) => {}
            Some(Err(reason)) => {
                state.stop_body(row);
                return StepResult::Failed(reason);
            }
        }
    } else if let Some(mut walk) =
        state.goal(thread).and_then(|it| it.suspension.as_ref()?.way_back.clone())
    {
        walk.restart(clock);
        walk.record.1 = clock;
        motion::intend(state, env, row, Intent::Walk(walk));
        return StepResult::Wait(CurrentStep::Moving { failing_since: None, due: None });
    }
    let back_at = state.step_time(thread);
    let suspension = state.goal_mut(thread).and_then(|goal| goal.take_suspension(back_at));
    suspension.and_then(|suspension| take_up_step(state, env, thread, suspension));
    StepResult::Done
}

fn take_up_step(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    suspension: Suspension,
) -> Option<()> {
    let (Suspension { doing, mut intent, clip, .. }, row) = (suspension, thread.row);
    let (clock, goal) = (state.clock(row), state.goal_mut(thread)?);
    let (is_move, held) = (doing.is_move(), goal.held_clip.clone());
    let line =
        goal.frames.last().filter(|it| it.line_place.is_some()).and_then(|it| it.object_id());
    goal.doing = doing;
    match (clip, held) {
        (Some(name), _) => clips::show_again(state, env, thread, name, false),
        (None, Some((name, _))) => clips::show_again(state, env, thread, name, true),
        (None, None) => {}
    }
    if let Some(walk) = intent.walk_mut() {
        walk.restart(clock);
        (walk.bottleneck, walk.record) = (None, (f32::MAX, clock, 0));
    }
    if is_move {
        motion::intend(state, env, row, intent);
        steering::steer(state, env, row);
    }
    line.into_iter().for_each(|object| state.update_line(object));
    waits::ask_again(state, env, thread);
    Some(())
}

//! Periodic checks of a running Goal: its Conditions, and whether the partner that it approaches
//! can be invited yet.

use super::step_support::StepResult;
use super::{chain_goals, end_causes, interrupt, invitations};
use crate::base::Row;
use crate::content::{Content, Offer, Phase, Side};
use crate::decide;
use crate::evaluate::Scope;
use crate::expr::Expr;
use crate::game::Env;
use crate::message::{Outcome, Reason, Source};
use crate::state::{CurrentStep, Ending, Goal, State, ThreadId};

/// The Conditions that can still end the Goal, each with the ending that it would give.
fn conditions<'c>(
    state: &State,
    content: &'c Content,
    thread: ThreadId,
) -> impl Iterator<Item = (&'c Expr, Ending)> + use<'c> {
    let watched = |goal: &Goal| {
        let frame = &goal.frames[0];
        // Conditions stop applying once the object is gone. An actor who has eaten its apple is not
        // stopped by a Condition about the apple.
        let is_as_chosen = frame.ending.is_none()
            && *frame.object == goal.plan.object
            && goal.plan.source != Source::Override;
        let is_approaching = frame.phase == Phase::Approach
            && (!thread.is_main() || state.mind(thread.row).pairing.is_none());
        let offer: &Offer = &content.offers[goal.plan.offer.filter(|_| is_as_chosen)?];
        let when = offer
            .when
            .as_ref()
            .filter(|_| is_approaching)
            .map(|when| (when, Ending::failed(Reason::Condition)));
        Some([
            when,
            offer.while_.as_ref().map(|holds| (holds, Ending::interrupted(Reason::Condition))),
        ])
    };
    state.goal(thread).and_then(watched).into_iter().flatten().flatten()
}

fn is_about_to_invite(state: &State, content: &Content, row: Row) -> bool {
    let (Some(goal), Some(frame)) = (state.goal(row), state.frame(row)) else { return false };
    (frame.side, frame.phase, frame.ending) == (Side::Lead, Phase::Approach, None)
        && content.behaviours[frame.behaviour].partner.is_some()
        && state.mind(row).pairing.is_none()
        && goal.plan.role.is_none()
        && frame.line_place.is_none()
        && matches!(goal.doing, CurrentStep::Moving { .. })
}

/// Seconds until the thread's Goal needs to be checked again, except for the hours of its schedule.
pub(crate) fn seconds_until_check(state: &State, env: &Env, thread: ThreadId) -> f64 {
    let Some(goal) = state.goal(thread) else { return f64::INFINITY };
    let is_waiting =
        matches!(goal.doing, CurrentStep::Accompanying { .. } | CurrentStep::Inviting { .. });
    if is_waiting || (thread.is_main() && is_about_to_invite(state, env.content, thread.row)) {
        return 0.0;
    }
    let scope = Scope::of_goal(state, env, thread);
    let outcomes = conditions(state, env.content, thread)
        .map(|(condition, _)| condition.stable_outcome(&scope));
    outcomes.map(|(holds, seconds)| if holds { seconds } else { 0.0 }).fold(f64::INFINITY, f64::min)
}

/// Ends what is over in the thread's Goal. Call before running it.
pub(crate) fn watch(state: &mut State, env: &Env, thread: ThreadId, is_polling: bool) {
    let row = thread.row;
    if thread.is_main() {
        // Being led is not started by a step, so no step reads its move report. Clear it here.
        let body = state.body_thread(row);
        let is_move_step = state.goal(body).is_some_and(|goal| {
            matches!(goal.doing, CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. })
        });
        if !is_move_step && state.actors.bodies[row].report.is_some() {
            state.stop_body(row);
        }
        chain_goals::apply_time_limits(state, env, body);
    } else {
        chain_goals::apply_time_limits(state, env, thread);
    }
    if !is_polling {
        return;
    }
    check_conditions(state, env, thread);
    if thread.is_main()
        && is_about_to_invite(state, env.content, row)
        && let StepResult::Failed(reason) = invitations::invite(state, env, row, false)
    {
        interrupt::fail(state, env, thread, Ending::failed(reason));
    }
}

/// Tells the Goal to end if one of its Conditions has turned false, or its time in the schedule is over.
pub(super) fn check_conditions(state: &mut State, env: &Env, thread: ThreadId) {
    let Some(goal) = state.goal(thread) else { return };
    let is_on_schedule = decide::is_on_schedule(state, env.content, thread.row, &goal.plan);
    let scope = Scope::of_goal(state, env, thread);
    let is_traced = state.scratch.keeps_decisions();
    let failed = conditions(state, env.content, thread)
        .find_map(|(condition, ending)| Some((ending, scope.check(condition, is_traced).err()?)));
    let ending = match failed {
        _ if goal.is_on_schedule && !is_on_schedule => {
            end_causes::note(state, thread, None, |_| {
                ("its time in the schedule is over".into(), None)
            });
            Some(Ending::DONE)
        }
        Some((ending, objection)) => {
            end_causes::note(state, thread, ending.reason, |_| {
                let key = if ending.outcome == Outcome::Failed { "when" } else { "while" };
                let details = objection.map(|it| it.details()).unwrap_or_default();
                (format!("`{key}` turned false{details}"), None)
            });
            Some(ending)
        }
        None => None,
    };
    state.goal_mut(thread).into_iter().for_each(|goal| goal.is_on_schedule = is_on_schedule);
    ending.into_iter().for_each(|ending| interrupt::halt(state, thread, 0, ending));
}

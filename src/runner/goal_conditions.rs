//! Periodic checks of a running Goal: its Conditions, and whether the partner that it approaches
//! can be invited yet.

use super::step_support::StepResult;
use super::{chain_goals, interrupt, invitations};
use crate::base::Row;
use crate::content::{Content, Offer, Phase, Side};
use crate::evaluate::Scope;
use crate::expr::Expr;
use crate::game::Env;
use crate::message::{Reason, Source};
use crate::state::{CurrentStep, Ending, Goal, State};

/// The Conditions that can still end the Goal, each with the ending that it would give.
fn conditions<'c>(
    state: &State,
    content: &'c Content,
    row: Row,
) -> impl Iterator<Item = (&'c Expr, Ending)> + use<'c> {
    let watched = |goal: &Goal| {
        let frame = &goal.frames[0];
        // Conditions stop applying once the object is gone. An actor who has eaten its apple is not
        // stopped by a Condition about the apple.
        let is_as_chosen = frame.ending.is_none()
            && *frame.object == goal.plan.object
            && goal.plan.source != Source::Override;
        let is_approaching = frame.phase == Phase::Approach && state.mind(row).pairing.is_none();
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
    state.goal(row).and_then(watched).into_iter().flatten().flatten()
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

/// Seconds until the actor's Goal needs to be checked again.
pub(crate) fn seconds_until_check(state: &State, env: &Env, row: Row) -> f64 {
    let Some(goal) = state.goal(row) else { return f64::INFINITY };
    let is_waiting =
        matches!(goal.doing, CurrentStep::Accompanying { .. } | CurrentStep::Inviting { .. });
    if is_waiting || is_about_to_invite(state, env.content, row) {
        return 0.0;
    }
    let scope = Scope::new(state, env, row, goal.plan.object);
    let outcomes =
        conditions(state, env.content, row).map(|(condition, _)| condition.stable_outcome(&scope));
    outcomes.map(|(holds, seconds)| if holds { seconds } else { 0.0 }).fold(f64::INFINITY, f64::min)
}

pub(crate) fn watch(state: &mut State, env: &Env, row: Row, is_polling: bool) {
    // Being led is not started by a step, so no step reads its move report. Clear it here.
    let is_move_step = state.goal(row).is_some_and(|goal| {
        matches!(goal.doing, CurrentStep::Moving { .. } | CurrentStep::Accompanying { .. })
    });
    if !is_move_step && state.actors.bodies[row].report.is_some() {
        state.stop_body(row);
    }
    chain_goals::apply_time_limits(state, env, row);
    if !is_polling {
        return;
    }
    check_conditions(state, env, row);
    if is_about_to_invite(state, env.content, row)
        && let StepResult::Failed(reason) = invitations::invite(state, env, row, false)
    {
        interrupt::fail(state, env, row, Ending::failed(reason));
    }
}

/// Tells the Goal to end if one of its Conditions has turned false.
pub(super) fn check_conditions(state: &mut State, env: &Env, row: Row) {
    let Some(plan) = state.goal(row).map(|goal| goal.plan) else { return };
    let scope =
        Scope { behaviour: Some(plan.behaviour), ..Scope::new(state, env, row, plan.object) };
    if let Some((_, ending)) =
        conditions(state, env.content, row).find(|(condition, _)| !condition.holds(&scope))
    {
        interrupt::halt(state, row, 0, ending);
    }
}

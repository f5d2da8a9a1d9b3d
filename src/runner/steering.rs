//! A stick's direction, as the body's intent.

use glam::Vec3;

use crate::base::Row;
use crate::game::Env;
use crate::motion;
use crate::state::{CurrentStep, Intent, State};

pub(super) fn steer_intent(state: &State, env: &Env, row: Row) -> Intent {
    let plan = state.goal(row).map(|goal| &goal.plan);
    Intent::Steer(plan.map_or(Vec3::ZERO, |plan| {
        plan.direction * state.kind(env.content, row).speed_at(plan.gait)
    }))
}

/// Passes a new direction of `follow_input` on to the body.
pub(crate) fn steer(state: &mut State, env: &Env, row: Row) {
    if state.goal(row).is_some_and(|goal| matches!(goal.doing, CurrentStep::Steering)) {
        motion::intend(state, env, row, steer_intent(state, env, row));
    }
}

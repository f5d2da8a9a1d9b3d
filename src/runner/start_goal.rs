//! Starting a Goal.

use super::{frames, pending_goal};
use crate::base::{Random, Row};
use crate::content::Behaviour;
use crate::decide;
use crate::game::Env;
use crate::message::{EventKind, Reason, Source};
use crate::state::{Goal, Plan, State};

/// The actor must have no Goal.
pub(crate) fn start(state: &mut State, env: &Env, row: Row, plan: Plan) {
    if plan.object.is_some_and(|object| state.locate(object).is_none()) {
        return pending_goal::cancel(state, env.content, row, &plan, Reason::Vanished);
    }
    decide::commit(state, env.content, row, &plan);
    let (actor, began) = (state.id(row), state.clock(row));
    // A track's seed depends only on the performance, so it gets the same random numbers whether it
    // is skipped or watched.
    let seed = match plan.role {
        Some(role) => {
            Random::key(Random::key(!state.seed, role.performance.into()), role.track.into())
        }
        None => Random::key(
            Random::key(state.seed, state.objects[actor].serial),
            state.mind(row).goals_begun,
        ),
    };
    state.begin_goal(row, Goal::new(plan, began, seed));
    let behaviour = env.content.behaviours[plan.behaviour].name.clone();
    state.answer_plan(
        &plan,
        EventKind::Goal { actor, behaviour, object: plan.object_id(), source: plan.source },
    );
    if plan.ordered {
        state.stop_body(row);
    }
    if plan.source == Source::Invitation {
        return frames::push_partner(state, row, plan.behaviour, plan.object);
    }
    let offer =
        plan.offer.or_else(|| frames::offer_of(state, env.content, plan.behaviour, plan.object));
    let may_claim = match plan.source {
        Source::Object | Source::Override | Source::Choice => plan.behaviour != Behaviour::GO_TO,
        // A Task claims only if it has an `object` and its `claim` says so.
        Source::Task => offer.is_some(),
        _ => false,
    };
    frames::push_lead(state, env, row, plan.behaviour, plan.object, offer, may_claim);
}

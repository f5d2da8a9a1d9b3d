//! Starting a Goal.

use super::{frames, pending_goal, suspension};
use crate::base::Random;
use crate::content::Behaviour;
use crate::decide;
use crate::game::Env;
use crate::message::{EventKind, Reason, Source};
use crate::state::{Goal, Plan, State, ThreadId};

/// The thread must have no Goal.
pub(crate) fn start(state: &mut State, env: &Env, thread: ThreadId, plan: Plan) {
    if plan.object.is_some_and(|object| state.locate(object).is_none()) {
        return pending_goal::cancel(state, env.content, thread.row, &plan, Reason::Vanished);
    }
    let heard = decide::commit(state, env.content, thread, &plan);
    let (actor, began) = (state.id(thread.row), state.clock(thread.row));
    // A track's seed depends only on the performance, so it gets the same random numbers whether it
    // is skipped or watched.
    let seed = match plan.role {
        Some(role) => {
            Random::key(Random::key(!state.seed, role.performance.into()), role.track.into())
        }
        None => Random::key(
            Random::key(state.seed, state.objects[actor].serial),
            state.mind(thread.row).goals_begun,
        ),
    };
    // A `next` step passes on what the reaction has heard.
    let passed_on = std::mem::take(&mut state.thread_mut(thread).passed_on);
    let heard =
        if plan.offer.is_none() && plan.source == Source::Shock { passed_on } else { heard };
    let is_on_schedule = decide::is_on_schedule(state, env.content, thread.row, &plan);
    state.begin_goal(thread, Goal { heard, is_on_schedule, ..Goal::new(plan, began, seed) });
    let layer = thread.lane.layer().map(|layer| env.content.layers[layer].name.clone());
    let behaviour = env.content.behaviours[plan.behaviour].name.clone();
    state.answer_plan(
        &plan,
        EventKind::Goal { actor, behaviour, object: plan.object_id(), source: plan.source, layer },
    );
    if thread.is_main() {
        suspension::inherit_clip(state, env.content, thread.row);
        if plan.ordered {
            state.stop_body(thread.row);
        }
    }
    if plan.source == Source::Invitation {
        return frames::push_partner(state, env.content, thread.row, plan.behaviour, plan.object);
    }
    let offer =
        plan.offer.or_else(|| frames::offer_of(state, env.content, plan.behaviour, plan.object));
    let may_claim = match plan.source {
        Source::Object | Source::Override | Source::Choice => plan.behaviour != Behaviour::GO_TO,
        // A Task claims only if it has an `object` and its `claim` says so.
        Source::Task => offer.is_some(),
        _ => false,
    };
    frames::push_lead(
        state,
        env,
        thread,
        plan.behaviour,
        plan.object,
        offer,
        may_claim && plan.may_claim,
    );
}

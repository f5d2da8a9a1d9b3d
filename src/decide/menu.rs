//! A player's menu: the Opportunities that pass the Distance and Condition filters.

use super::candidate::{Candidates, Decider};
use crate::base::{BehaviourId, ObjectId, Row};
use crate::game::Env;
use crate::message::{Choice, Source};
use crate::state::{Plan, ResolvedTarget, State};

/// Objects' offers, nearest first, and then Tasks.
fn options(state: &State, env: &Env, row: Row) -> Candidates {
    let decider = Decider { for_player: true, ..Decider::new(state, env, row) };
    let mut candidates = Candidates::new();
    decider.add_offers(&mut candidates, false);
    let here = state.pose(row).at;
    let distance = |object: Option<ResolvedTarget>| {
        object.and_then(|spot| state.locate(spot)).map_or(0.0, |at| at.distance_squared(here))
    };
    candidates.sort_by(|a, b| distance(a.object).total_cmp(&distance(b.object)));
    decider.add_tasks(&mut candidates, false);
    candidates
}

pub(crate) fn menu(state: &State, env: &Env, row: Row) -> Vec<Choice> {
    let mut menu: Vec<Choice> = Vec::new();
    for candidate in options(state, env, row) {
        let offer = &env.content.offers[candidate.offer];
        let (behaviour, object) = (
            &env.content.behaviours[offer.behaviour],
            candidate.object.and_then(ResolvedTarget::object),
        );
        let mut of_object = menu.iter().rev().take_while(|choice| choice.object == object);
        if !of_object.any(|choice| choice.behaviour == behaviour.name) {
            menu.push(Choice {
                behaviour: behaviour.name.clone(),
                object,
                label: offer.label.as_ref().unwrap_or(&behaviour.label).clone(),
                icon: offer.icon.as_ref().or(behaviour.icon.as_ref()).cloned(),
            });
        }
    }
    menu
}

/// The plan for a menu entry. If no object is given, a Task is preferred to the nearest offer.
pub(crate) fn choice(
    state: &State,
    env: &Env,
    row: Row,
    behaviour: BehaviourId,
    object: Option<ObjectId>,
) -> Option<Plan> {
    let options = options(state, env, row);
    let mut plans = options
        .iter()
        .map(|candidate| candidate.plan(env.content))
        .filter(|plan| plan.behaviour == behaviour);
    let plan = plans
        .clone()
        .find(|plan| plan.object_id() == object)
        .or_else(|| plans.next().filter(|_| object.is_none()))?;
    Some(Plan { offer: plan.offer, ..Plan::new(behaviour, plan.object, Source::Choice) })
}

//! The random draw that picks an idle actor's next Goal, or interrupts a busy actor.

use std::cell::RefCell;

use super::candidate::{Candidate, Candidates, Decider, Trace};
use super::explain::Odds;
use super::urgency::draw_urgency_level;
use super::weigh::{Weighed, rest_weight, weigh};
use super::{tree, turns};
use crate::base::{Row, Time};
use crate::content::{Content, Offer};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{Cause, Objection, Occasion, Source};
use crate::state::{Plan, State};
use crate::{feelings, sense};

fn is_urgent(offer: &Offer) -> bool {
    offer.urgency > 0.0
}

/// Whether anything but a Shock could ever interrupt this actor.
pub(crate) fn watches_for_urgency(state: &State, content: &Content, row: Row) -> bool {
    content.has_urgent_offers
        || state.kind(content, row).tasks.iter().any(|task| is_urgent(&content.offers[*task]))
}

/// For how many seconds the actor is sure to have nothing to choose (with `only_urgent`, nothing that interrupts it).
/// It is 0 unless the actor's own drives and traits rule out every Task.
pub(crate) fn uneventful_for(state: &State, env: &Env, row: Row, only_urgent: bool) -> f64 {
    let (content, mind) = (env.content, state.mind(row));
    let has_offers = if only_urgent { content.has_urgent_offers } else { content.has_offers };
    let is_in_tree = mind.biases.as_ref().is_some_and(|biases| biases.node.is_some());
    if has_offers || is_in_tree || !mind.noticed.is_empty() || !mind.heard.is_empty() {
        return 0.0;
    }
    let scope = Scope::new(state, env, row, None);
    let tasks = state.kind(content, row).tasks.iter().map(|task| &content.offers[*task]);
    let ruled_out_for =
        |task: &Offer| match task.when.as_ref().map(|when| when.stable_outcome(&scope)) {
            Some((false, seconds)) => seconds,
            _ => 0.0,
        };
    tasks
        .filter(|task| !only_urgent || is_urgent(task))
        .map(ruled_out_for)
        .fold(f64::INFINITY, f64::min)
}

/// An idle actor's next Goal, or nothing.
pub(crate) fn decide(state: &mut State, env: &Env, row: Row) -> Option<Plan> {
    let clock = state.clock(row);
    if clock < state.mind(row).rests_until {
        return reconsider(state, env, row, true);
    }
    let mut weighed = Weighed::default();
    weighed.weigh(state, env, row);
    draw(state, env, row, &mut weighed)
}

pub(crate) fn draw(
    state: &mut State,
    env: &Env,
    row: Row,
    Weighed { candidates, trace, wanted }: &mut Weighed,
) -> Option<Plan> {
    state.scratch.counters.decisions += 1;
    remember_urgent(state, row, candidates);
    age_shocks(state, env.content, row);
    let resting = rest_weight(state, env.content, row);
    let odds = state
        .scratch
        .keeps_decisions()
        .then(|| Odds::new(std::mem::take(trace), candidates, Some(resting)));
    let winner = pick_winner(state, env.content, row, candidates, resting);
    turns::forget_others(state, row, wanted, winner.and_then(|it| it.object?.object()));
    turns::remember(state, row, wanted);
    if let Some(odds) = odds {
        odds.keep(state, row, Occasion::Next, winner);
    }
    winner.map(|winner| winner.plan(env.content))
}

fn pick_winner<'c>(
    state: &mut State,
    content: &Content,
    row: Row,
    candidates: &'c mut Candidates,
    resting: f64,
) -> Option<&'c Candidate> {
    let (clock, rest) = (state.clock(row), state.kind(content, row).rest);
    let mind = state.mind_mut(row);
    let resting = if draw_urgency_level(candidates, &mut mind.random) { 0.0 } else { resting };
    if candidates.is_empty() {
        if mind.goal.is_none() {
            tree::climb(state, content, row);
        }
        return None;
    }
    let winner =
        mind.random.pick(candidates.iter().map(|candidate| candidate.weight).chain([resting]))?;
    if winner == candidates.len() {
        mind.rests_until = clock + rest.lasts.draw(&mut mind.random);
        mind.rests = mind.rests.saturating_add(1);
    }
    candidates.get(winner)
}

/// The plan that interrupts a busy actor, if any. Each Shock, and each Condition that turns true, gets only one draw,
/// so the odds do not depend on how often this is called.
pub(crate) fn reconsider(
    state: &mut State,
    env: &Env,
    row: Row,
    looks_around: bool,
) -> Option<Plan> {
    let looks_around = looks_around && watches_for_urgency(state, env.content, row);
    if !looks_around && state.mind(row).heard.is_empty() {
        return None;
    }
    let trace = state.scratch.keeps_decisions().then(Trace::default);
    let wanted = RefCell::default();
    let decider =
        Decider { trace: trace.as_ref(), wanted: Some(&wanted), ..Decider::new(state, env, row) };
    let mut candidates = Candidates::new();
    let is_free = state.mind(row).is_free();
    if is_free {
        decider.add_reactions(&mut candidates, true);
    }
    if is_free && looks_around {
        decider.add_tasks(&mut candidates, is_urgent);
        if env.content.has_urgent_offers {
            decider.add_offers(&mut candidates, is_urgent);
        }
    }
    weigh(decider, &mut candidates);
    let noticed = state.mind(row).noticed.clone();
    if looks_around {
        remember_urgent(state, row, &candidates);
        turns::remember(state, row, &wanted.into_inner());
    }
    age_shocks(state, env.content, row);

    let decider = Decider { trace: trace.as_ref(), ..Decider::new(state, env, row) };
    let running = state.mind(row).plan();
    let (level, is_reacting) =
        running.map_or((0.0, false), |plan| (plan.urgency, plan.source == Source::Shock));
    candidates.retain(|candidate| {
        let is_shock = candidate.shock.is_some();
        if candidate.urgency < level || (candidate.urgency == level && (is_reacting || !is_shock)) {
            let objection = || Objection::new(Cause::Outranked).with("the Goal's urgency", level);
            decider.trace_drop(candidate, objection);
            return false;
        }
        let is_new = is_shock || !noticed.contains(&candidate.identity());
        decider.requires(candidate, is_new, Cause::Noticed)
    });
    let odds = trace.map(|trace| Odds::new(trace.into_inner(), &candidates, None));
    let random = &mut state.mind_mut(row).random;
    if !draw_urgency_level(&mut candidates, random) {
        return None;
    }
    let winner = &candidates[random.pick(candidates.iter().map(|candidate| candidate.weight))?];
    if let Some(odds) = odds {
        odds.keep(state, row, Occasion::Interruption, Some(winner));
    }
    Some(winner.plan(env.content))
}

fn remember_urgent(state: &mut State, row: Row, candidates: &Candidates) {
    let noticed = &mut state.mind_mut(row).noticed;
    noticed.clear();
    let is_urgent = |candidate: &&Candidate| candidate.shock.is_none() && candidate.urgency > 0.0;
    noticed.extend(candidates.iter().filter(is_urgent).map(Candidate::identity));
}

fn age_shocks(state: &mut State, content: &Content, row: Row) {
    let clock = state.clock(row);
    state.mind_mut(row).age_shocks(|heard| sense::urgency_left(content, heard, clock) > 0.0);
}

/// Whether a plan that was chosen before the actor left its last Goal is still possible. A reaction whose source is
/// gone is not: the next decision uses the Shock's position instead.
pub(crate) fn confirm(state: &State, env: &Env, row: Row, plan: &Plan) -> bool {
    let Some(offer) = plan.offer.filter(|_| plan.source.is_decided()) else { return true };
    let decider = Decider::new(state, env, row);
    let candidate = Candidate::new(env.content, offer, plan.object, plan.source);
    // Skip the Condition of a `takes_over` behaviour: it can be chosen only while its parent runs.
    let is_past_choosing = env.content.behaviours[plan.behaviour].takes_over;
    plan.object.is_none_or(|object| state.locate(object).is_some())
        && (is_past_choosing || decider.condition(candidate).is_some())
        && decider.has_room(&candidate)
        && (plan.source == Source::Shock || decider.can_use(&candidate))
}

/// Call when a Goal starts. Lowers Interest and Attention, and removes the Shock that the Goal reacts to.
pub(crate) fn commit(state: &mut State, content: &Content, row: Row, plan: &Plan) {
    let now = state.now;
    let is_own = matches!(plan.source, Source::Object | Source::Task) && plan.urgency == 0.0;
    tree::enter(state, content, row, plan.behaviour, is_own);
    let mind = state.mind_mut(row);
    (mind.rests_until, mind.rests) = (Time::ZERO, 0);
    if !plan.source.is_decided() {
        return;
    }
    mind.chose_at = Some(now);
    let Some(offer) = plan.offer else { return };
    if plan.source == Source::Shock {
        let is_from_shock =
            |index: &usize| content.shocks[mind.heard[*index].shock].offers.contains(&offer);
        let of_shock = (0..mind.heard.len()).filter(is_from_shock);
        if let Some(index) =
            of_shock.max_by_key(|index| (mind.heard[*index].source == plan.object_id(), *index))
        {
            mind.forget_shock(index);
        }
    }
    let object = plan.object_id().filter(|_| plan.source == Source::Object);
    feelings::spend(state, content, row, &content.offers[offer], object);
}

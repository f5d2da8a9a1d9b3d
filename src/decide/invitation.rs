//! Decides whether an actor accepts an invitation.

use super::ignoring::is_ignored;
use super::refusal::Refusal;
use super::schedule;
use crate::base::{BehaviourId, ObjectId, Row};
use crate::evaluate::Scope;
use crate::feelings;
use crate::game::Env;
use crate::state::{CurrentStep, Ignored, ResolvedTarget, State};

pub(crate) enum Reply {
    Yes,
    /// Both actors were ordered to do this with each other. Holds the id of the invited actor's Command.
    AsOrdered(Option<u64>),
    No(Refusal),
    AskPlayer,
    /// It refused this asker recently, so it is not asked again.
    NotAsked,
}

pub(super) fn is_invitable(state: &State, env: &Env, row: Row, act: BehaviourId) -> bool {
    hindrance(state, env, row, act, false).is_none()
}

/// What keeps the actor from being invited to this act.
#[inline]
fn hindrance(
    state: &State,
    env: &Env,
    row: Row,
    act: BehaviourId,
    is_traced: bool,
) -> Option<Refusal> {
    let mind = state.mind(row);
    match mind.avatar.is_some() {
        _ if mind.role.is_some() => Some(Refusal::InCutscene),
        true if state.invitation(row).is_some() => Some(Refusal::Paired),
        false if !mind.is_free() => Some(Refusal::UnderOrders),
        _ if mind.pairing.is_some() => Some(Refusal::Paired),
        _ if state.is_paused(row) => Some(Refusal::Paused),
        _ => engagement(state, env, row, act, is_traced),
    }
}

/// What the actor is doing, or has put aside, that keeps it from this act.
fn engagement(
    state: &State,
    env: &Env,
    row: Row,
    act: BehaviourId,
    is_traced: bool,
) -> Option<Refusal> {
    let behaviours = &env.content.behaviours;
    let keeps = |behaviour: BehaviourId, object, lane| {
        let invitable = behaviours[behaviour].invitable.as_ref();
        let scope =
            Scope { behaviour: Some(behaviour), lane, ..Scope::new(state, env, row, object) };
        if let Some(Err(objection)) = invitable.map(|it| scope.check(it, is_traced)) {
            return Some(Refusal::NotInvitable(behaviour, objection));
        }
        (!behaviours[act].suspends && schedule::is_due(state, env.content, row, behaviour))
            .then_some(Refusal::OnSchedule(behaviour))
    };
    let mut threads = state.mind(row).threads().filter(|(lane, _)| lane.layer().is_none());
    threads.find_map(|(lane, thread)| {
        let mut frames = thread.goal.iter().flat_map(|goal| goal.frames.iter());
        (frames.find_map(|frame| keeps(frame.behaviour, *frame.object, lane))).or_else(|| {
            thread.next.iter().find_map(|plan| keeps(plan.behaviour, plan.object, lane))
        })
    })
}

pub(crate) fn consider_invitation(
    state: &mut State,
    env: &Env,
    row: Row,
    from: Row,
    behaviour: BehaviourId,
    intimacy: Option<f32>,
) -> Reply {
    let asker = state.id(from);
    let asks_freely = state.goal(from).is_some_and(|goal| !goal.plan.ordered);
    // The Condition filter checks this too, but invitations from a `do` step do not go through it.
    if asks_freely && is_ignored(state, from, Ignored::Inviting(state.id(row))) {
        return Reply::NotAsked;
    }
    let scope = Scope {
        behaviour: Some(behaviour),
        ..Scope::new(state, env, row, Some(ResolvedTarget::Object(asker)))
    };
    let partner = env.content.behaviours[behaviour].partner.as_ref();
    let is_traced = state.scratch.keeps_decisions();
    let possible = partner.map_or(Err(None), |partner| {
        partner.when.as_ref().map_or(Ok(()), |when| scope.check(when, is_traced))
    });
    let mind = state.mind(row);
    if let Some(plan) = mind.plan().filter(|plan| plan.ordered && plan.role.is_none())
        && !asks_freely
        && (plan.behaviour, plan.object_id()) == (behaviour, Some(asker))
        && mind.pairing.is_none()
        && !state.is_paused(row)
        && (mind.main.next.is_some()
            || state.goal(row).is_some_and(|goal| goal.frames[0].ending.is_none()))
    {
        return Reply::AsOrdered(plan.command);
    }
    let refusal = possible.err().map(Refusal::When);
    if let Some(refusal) = refusal.or_else(|| hindrance(state, env, row, behaviour, is_traced)) {
        return Reply::No(refusal);
    }
    if mind.is_left_to_player() || !mind.is_free() {
        // No player can reply while time is skipped.
        return if state.is_unseen() { Reply::No(Refusal::NoPlayer) } else { Reply::AskPlayer };
    }
    let affection = feelings::affection(state, env.content, row, asker);
    // As with a weight, a chance with no value means no.
    let chance = partner.and_then(|partner| partner.chance.as_ref());
    let chance = chance.map(|chance| chance.get(&scope).unwrap_or(0.0));
    let when_free = chance.unwrap_or(1.0);
    let misfit = intimacy.filter(|intimacy| !feelings::welcomes(affection, *intimacy));
    let awaited = awaited(state, row).filter(|awaited| *awaited != asker);
    let by_chance = |chance| (chance, Refusal::Chance(chance));
    let (willingness, refusal) = match mind.plan() {
        _ if let Some(intimacy) = misfit => (0.0, Refusal::Misfit { affection, intimacy }),
        _ if env.content.behaviours[behaviour].suspends => by_chance(when_free),
        _ if mind.suspended.iter().any(|it| it.plan().is_some_and(|it| it.urgency > 0.0)) => {
            (0.0, Refusal::Urgent)
        }
        None => by_chance(when_free),
        Some(_) if let Some(awaited) = awaited => (0.0, Refusal::Awaiting(awaited)),
        // Its own Goal is already about the asker, so it loses nothing by accepting.
        Some(plan) if plan.object_id() == Some(asker) && plan.urgency == 0.0 => {
            by_chance(when_free)
        }
        Some(plan) if plan.urgency > 0.0 => (0.0, Refusal::Urgent),
        Some(_) => by_chance(chance.unwrap_or(0.7 + 0.3 * affection.abs())),
    };
    if state.mind_mut(row).random.chance(willingness) { Reply::Yes } else { Reply::No(refusal) }
}

/// The avatar whose player the actor is waiting for.
fn awaited(state: &State, row: Row) -> Option<ObjectId> {
    let is_waiting = matches!(state.goal(row)?.doing, CurrentStep::Inviting { .. });
    state.frame(row)?.object_id().filter(|_| is_waiting)
}

//! Decides whether an actor accepts an invitation.

use super::ignoring::is_ignored;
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
    No,
    AskPlayer,
    /// It refused this asker recently, so it is not asked again.
    NotAsked,
}

pub(super) fn is_invitable(state: &State, env: &Env, row: Row, act: BehaviourId) -> bool {
    let mind = state.mind(row);
    let is_open = if mind.avatar.is_some() {
        mind.role.is_none() && state.invitation(row).is_none()
    } else {
        mind.is_free()
    };
    is_open && mind.pairing.is_none() && !state.is_paused(row) && !is_engaged(state, env, row, act)
}

/// Whether what the actor is doing, or has put aside, keeps it from this act.
fn is_engaged(state: &State, env: &Env, row: Row, act: BehaviourId) -> bool {
    let behaviours = &env.content.behaviours;
    let keeps = |behaviour: BehaviourId, object, lane| {
        let invitable = &behaviours[behaviour].invitable;
        let scope =
            Scope { behaviour: Some(behaviour), lane, ..Scope::new(state, env, row, object) };
        !scope.allows(invitable)
            || (!behaviours[act].suspends && schedule::is_due(state, env.content, row, behaviour))
    };
    state.mind(row).threads().filter(|(lane, _)| lane.layer().is_none()).any(|(lane, thread)| {
        let mut frames = thread.goal.iter().flat_map(|goal| goal.frames.iter());
        frames.any(|frame| keeps(frame.behaviour, *frame.object, lane))
            || thread.next.iter().any(|plan| keeps(plan.behaviour, plan.object, lane))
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
    let is_possible = partner.is_some_and(|partner| scope.allows(&partner.when));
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
    if !is_possible || !is_invitable(state, env, row, behaviour) {
        return Reply::No;
    }
    if mind.is_left_to_player() || !mind.is_free() {
        // No player can reply while time is skipped.
        return if state.is_unseen() { Reply::No } else { Reply::AskPlayer };
    }
    let affection = feelings::affection(state, env.content, row, asker);
    // As with a weight, a chance with no value means no.
    let chance = partner.and_then(|partner| partner.chance.as_ref());
    let chance = chance.map(|chance| chance.get(&scope).unwrap_or(0.0));
    let when_free = chance.unwrap_or(1.0);
    let willingness = match mind.plan() {
        _ if intimacy.is_some_and(|intimacy| !feelings::welcomes(affection, intimacy)) => 0.0,
        _ if env.content.behaviours[behaviour].suspends => when_free,
        _ if mind.suspended.iter().any(|it| it.plan().is_some_and(|it| it.urgency > 0.0)) => 0.0,
        None => when_free,
        Some(_) if awaited(state, row).is_some_and(|awaited| awaited != asker) => 0.0,
        // Its own Goal is already about the asker, so it loses nothing by accepting.
        Some(plan) if plan.object_id() == Some(asker) && plan.urgency == 0.0 => when_free,
        Some(plan) if plan.urgency > 0.0 => 0.0,
        Some(_) => chance.unwrap_or(0.7 + 0.3 * affection.abs()),
    };
    if state.mind_mut(row).random.chance(willingness) { Reply::Yes } else { Reply::No }
}

/// The avatar whose player the actor is waiting for.
fn awaited(state: &State, row: Row) -> Option<ObjectId> {
    let is_waiting = matches!(state.goal(row)?.doing, CurrentStep::Inviting { .. });
    state.frame(row)?.object_id().filter(|_| is_waiting)
}

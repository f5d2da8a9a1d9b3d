//! Pushes and pops the behaviours of a Goal, and claims and releases what they use.

use super::{circles, claims, gate_end, interrupt};
use crate::base::{BehaviourId, OfferId, Row};
use crate::content::{Behaviour, Content, Phase, Side};
use crate::decide;
use crate::game::Env;
use crate::message::{EventKind, Outcome, Reason, Source};
use crate::state::{Ending, Frame, Goal, Ignored, ResolvedTarget, State};

/// The object's offer of this behaviour. An ordered behaviour takes its Intimacy and its `claim`
/// from that offer.
pub(super) fn offer_of(
    state: &State,
    content: &Content,
    behaviour: BehaviourId,
    object: Option<ResolvedTarget>,
) -> Option<OfferId> {
    let offers = &state.kind_of(content, object?.object()?).offers;
    offers.iter().copied().find(|offer| content.offers[*offer].behaviour == behaviour)
}

/// Begins the invited actor's side of an act for two.
pub(super) fn push_partner(
    state: &mut State,
    row: Row,
    behaviour: BehaviourId,
    lead: Option<ResolvedTarget>,
) {
    let depth = state.push_frame(row, Frame::new(behaviour, Side::Partner, lead, None));
    state.mind_mut(row).pairing_mut().into_iter().for_each(|pairing| pairing.depth = Some(depth));
}

pub(super) fn push_lead(
    state: &mut State,
    env: &Env,
    row: Row,
    behaviour: BehaviourId,
    object: Option<ResolvedTarget>,
    offer: Option<OfferId>,
    may_claim: bool,
) {
    let depth = state.push_frame(row, Frame::new(behaviour, Side::Lead, object, offer));
    // In a cut-scene the partner is not claimed. The cast wait their turn instead: see
    // `invitations::await_reply`.
    let takes_turns =
        state.performance(row).is_some() && env.content.behaviours[behaviour].partner.is_some();
    let may_claim = may_claim && !takes_turns;
    let claimed = object
        .and_then(ResolvedTarget::object)
        .filter(|_| may_claim && offer.is_none_or(|offer| env.content.offers[offer].claim));
    let has_room = match claimed {
        _ if env.content.behaviours[behaviour].group.is_some() => circles::join(state, env, row),
        Some(id) => claims::claim_or_queue(state, env, row, id),
        None => true,
    };
    if !has_room {
        interrupt::halt(state, row, depth, Ending::failed(Reason::Occupied));
    }
}

pub(super) fn pop(state: &mut State, env: &Env, row: Row) {
    let Some(depth) = state.goal(row).map(|goal| goal.frames.len() - 1) else { return };
    claims::release(state, row, depth);
    circles::leave(state, env.content, row);
    if state.mind(row).pairing.is_some_and(|pairing| pairing.depth == Some(depth)) {
        interrupt::part(state, row);
    }
    let Some(frame) = state.pop_frame(row) else { return };
    if frame.phase != Phase::Approach {
        decide::note_done(state, env.content, row, frame.behaviour);
    }
    let ending = frame.ending.unwrap_or(Ending::DONE);
    if let Some(crossing) = frame.crossing.filter(|_| depth > 0) {
        return gate_end::end(state, env, row, *crossing, ending);
    }
    match state.frame(row) {
        None => end_goal(state, env, row, ending),
        Some(caller) if ending.outcome != Outcome::Done && caller.ending != Some(ending) => {
            interrupt::fail(state, env, row, ending)
        }
        Some(_) => {}
    }
}

fn end_goal(state: &mut State, env: &Env, row: Row, Ending { outcome, reason }: Ending) {
    let clock = state.clock(row);
    let Some(Goal { plan, .. }) = state.remove_goal(row) else { return };
    let mind = state.mind_mut(row);
    if let Some(avatar) =
        mind.avatar_mut().filter(|_| plan.ordered && plan.behaviour != Behaviour::FOLLOW_INPUT)
    {
        avatar.last_input = clock;
    }
    let behaviour = env.content.behaviours[plan.behaviour].name.clone();
    state.answer_plan(
        &plan,
        EventKind::GoalEnd { actor: state.id(row), behaviour, outcome, reason },
    );
    // Ignore the failed Opportunity for a while, or the actor would retry it every tick. Reactions
    // do not need this, because the Shock is used up.
    if outcome == Outcome::Failed
        && matches!(plan.source, Source::Object | Source::Task)
        && !matches!(reason, Some(Reason::Condition | Reason::Refused))
    {
        decide::shun(
            state,
            row,
            plan.object_id().map_or(Ignored::Task(plan.behaviour), Ignored::Object),
        );
    }
}

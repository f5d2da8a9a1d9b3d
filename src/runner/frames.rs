//! Pushes and pops the behaviours of a Goal, and claims and releases what they use.

use super::{circles, claims, end_causes, end_wording, gate_end, interrupt};
use crate::base::{BehaviourId, OfferId, Row};
use crate::content::{Behaviour, Content, Phase, Side};
use crate::decide;
use crate::game::Env;
use crate::message::{EventKind, Outcome, Reason, Source};
use crate::state::{Ending, Frame, Ignored, Lane, ResolvedTarget, State, ThreadId};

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
    content: &Content,
    row: Row,
    behaviour: BehaviourId,
    lead: Option<ResolvedTarget>,
) {
    let depth = state.push_frame(row.into(), Frame::new(behaviour, Side::Partner, lead, None));
    end_causes::note_call(state, content, row.into(), false);
    state.mind_mut(row).pairing_mut().into_iter().for_each(|pairing| pairing.depth = Some(depth));
}

pub(super) fn push_lead(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    behaviour: BehaviourId,
    object: Option<ResolvedTarget>,
    offer: Option<OfferId>,
    may_claim: bool,
) {
    let depth = state.push_frame(thread, Frame::new(behaviour, Side::Lead, object, offer));
    end_causes::note_call(state, env.content, thread, false);
    // In a cut-scene the partner is not claimed. The cast wait their turn instead: see
    // `invitations::await_reply`.
    let takes_turns =
        state.performance(thread).is_some() && env.content.behaviours[behaviour].partner.is_some();
    let may_claim = may_claim && !takes_turns && thread.lane.layer().is_none();
    let claimed = object
        .and_then(ResolvedTarget::object)
        .filter(|_| may_claim && offer.is_none_or(|offer| env.content.offers[offer].claim));
    let has_room = match claimed {
        // Only the main thread has company.
        _ if !thread.is_main() && env.content.behaviours[behaviour].is_shared() => false,
        _ if env.content.behaviours[behaviour].group.is_some() => {
            circles::join(state, env, thread.row)
        }
        Some(id) => claims::claim_or_queue(state, env, thread, id),
        None => true,
    };
    if !has_room {
        end_causes::note(state, thread, Reason::Occupied, |state| {
            end_wording::step_failed(state, env.content, thread, Reason::Occupied)
        });
        interrupt::halt(state, thread, depth, Ending::failed(Reason::Occupied));
    }
}

pub(super) fn pop(state: &mut State, env: &Env, thread: ThreadId) {
    let Some(depth) = state.goal(thread).map(|goal| goal.frames.len() - 1) else { return };
    claims::release(state, thread, depth);
    if thread.is_main() {
        circles::leave(state, env.content, thread.row);
        if state.mind(thread.row).pairing.is_some_and(|pairing| pairing.depth == Some(depth)) {
            interrupt::part(state, thread.row);
        }
    }
    end_causes::note_call(state, env.content, thread, true);
    let Some(frame) = state.pop_frame(thread) else { return };
    if frame.phase != Phase::Approach {
        decide::note_done(state, env.content, thread.row, frame.behaviour);
    }
    let ending = frame.ending.unwrap_or(Ending::DONE);
    if let Some(crossing) = frame.crossing.filter(|_| depth > 0) {
        return gate_end::end(state, env, thread, *crossing, ending);
    }
    match state.frame(thread) {
        None => {
            end_causes::goal_ends(state, env.content, thread, ending);
            end_goal(state, env, thread, ending)
        }
        Some(caller) if ending.outcome != Outcome::Done && caller.ending != Some(ending) => {
            interrupt::fail(state, env, thread, ending)
        }
        Some(_) => {}
    }
}

fn end_goal(state: &mut State, env: &Env, thread: ThreadId, Ending { outcome, reason }: Ending) {
    let clock = state.clock(thread.row);
    decide::start_cooldown(state, env, thread);
    let Some(plan) = state.remove_goal(thread) else { return };
    let mind = state.mind_mut(thread.row);
    if thread.is_main() && !mind.suspended.is_empty() {
        // What this Goal has outranked gets a draw against the one that goes on.
        mind.main.noticed.retain(|it| Some(it.offer) == plan.offer);
        mind.poll_at = mind.poll_at.min(clock);
    }
    if let Some(avatar) =
        mind.avatar_mut().filter(|_| plan.ordered && plan.behaviour != Behaviour::FOLLOW_INPUT)
    {
        avatar.last_input = clock;
    }
    let behaviour = env.content.behaviours[plan.behaviour].name.clone();
    let layer = thread.lane.layer().map(|layer| env.content.layers[layer].name.clone());
    let aside = if let Lane::Suspended(place) = thread.lane { Some(place) } else { None };
    state.answer_plan(
        &plan,
        EventKind::GoalEnd {
            actor: state.id(thread.row),
            behaviour,
            outcome,
            reason,
            layer,
            aside,
        },
    );
    // Ignore the failed Opportunity for a while, or the actor would retry it every tick. Reactions
    // do not need this, because the Shock is used up.
    if outcome == Outcome::Failed
        && matches!(plan.source, Source::Object | Source::Task)
        && !matches!(reason, Some(Reason::Condition | Reason::Refused))
    {
        decide::shun(
            state,
            thread.row,
            plan.object_id().map_or(Ignored::Task(plan.behaviour), Ignored::Object),
        );
    }
}

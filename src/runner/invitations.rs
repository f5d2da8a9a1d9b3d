//! Agreeing on an act for two. The invited actor's own filters answer at once, so two actors never wait
//! for each other. Only a player takes time to reply, and that time is limited.

use super::step_support::{self, StepResult};
use super::{claims, end_causes, end_wording, frames, interrupt, meetings, pending_goal};
use crate::base::{Row, Time};
use crate::content::{Content, Side};
use crate::decide::{self, Refusal, Reply};
use crate::evaluate::sees;
use crate::feelings;
use crate::game::Env;
use crate::message::{EventKind, Reason, Source};
use crate::motion;
use crate::state::{CurrentStep, Ending, Invitation, Plan, ResolvedTarget, State};

const TIME_TO_REPLY: Time = Time::millis(8000);

/// Invites the behaviour's object. Without `insist`, it does so only if that actor is near, is in
/// sight and can answer at once.
pub(super) fn invite(state: &mut State, env: &Env, row: Row, insist: bool) -> StepResult {
    let (Some(goal), Some(frame)) = (state.goal(row), state.frame(row)) else {
        return StepResult::Done;
    };
    if let Some(step) = already_paired(state, row) {
        return step;
    }
    let Some(other) = frame.object_id().and_then(|id| state.row(id)).filter(|other| *other != row)
    else {
        return StepResult::Failed(Reason::Vanished);
    };
    if let Some(role) = goal.plan.role {
        let is_cast =
            state.mind(other).role.is_some_and(|theirs| theirs.performance == role.performance);
        return if is_cast {
            StepResult::Wait(CurrentStep::Inviting { until: Time::NEVER })
        } else {
            StepResult::Failed(Reason::Refused)
        };
    }
    let behaviour = frame.behaviour;
    let range = env.content.behaviours[behaviour]
        .partner
        .as_ref()
        .map_or(0.0, |partner| partner.ask_within);
    let is_near = state.pose(row).at.distance(state.pose(other).at) <= range;
    if !(insist || (is_near && sees(state, env, row, state.id(other)))) {
        return StepResult::Done;
    }
    // Two who stop in a doorway or on a slot would block it. One who has a seat or a player is where it means to be.
    let is_passing_by = state.mind(other).avatar.is_none()
        && state.mind(other).frames().all(|frame| frame.slot.is_none());
    if !goal.plan.ordered && is_passing_by && motion::stands_in_the_way(state, env, other) {
        let why = "was standing in others' way, and so was not asked";
        return if insist { not_asked(state, row, other, why) } else { StepResult::Done };
    }
    let intimacy = frame.offer.and_then(|offer| env.content.offers[offer].intimacy);
    match decide::consider_invitation(state, env, other, row, behaviour, intimacy) {
        Reply::Yes => {
            agree(state, env.content, row, other, None);
            StepResult::Done
        }
        Reply::AsOrdered(command) => {
            // The other actor has an order to do this same act, so accepting fulfils that order.
            match state.mind_mut(other).main.take_next() {
                Some(plan) => agree(state, env.content, row, other, Some((command, plan.player))),
                None => switch_to_partner(state, env, other, row),
            }
            StepResult::Done
        }
        Reply::No(refusal) => refused(state, env, row, other, refusal),
        Reply::NotAsked => {
            not_asked(state, row, other, "refused a moment ago, and so was not asked")
        }
        Reply::AskPlayer if !insist => StepResult::Done,
        Reply::AskPlayer => {
            state
                .mind_mut(other)
                .avatar_mut()
                .into_iter()
                .for_each(|avatar| avatar.invitation = Some(Invitation { from: row, behaviour }));
            let (actor, from, behaviour) =
                (state.id(other), state.id(row), env.content.behaviours[behaviour].name.clone());
            state.emit(EventKind::Invitation {
                actor,
                from,
                behaviour,
                seconds: TIME_TO_REPLY.seconds(),
            });
            StepResult::Wait(CurrentStep::Inviting { until: state.clock(row) + TIME_TO_REPLY })
        }
    }
}

/// The step's result if the actor is already paired. An actor is in one act for two at a time, so a
/// pairing for another behaviour fails this one.
fn already_paired(state: &State, row: Row) -> Option<StepResult> {
    let is_for_this =
        state.mind(row).pairing.as_ref()?.depth == Some(state.goal(row)?.frames.len() - 1);
    Some(if is_for_this { StepResult::Done } else { StepResult::Failed(Reason::Refused) })
}

fn refused(state: &mut State, env: &Env, row: Row, other: Row, refusal: Refusal) -> StepResult {
    end_causes::note(state, row.into(), Reason::Refused, |state| {
        end_wording::refused(state, env.content, row, other, &refusal)
    });
    decide::take_refusal(state, row, Some(state.id(other)));
    StepResult::Failed(Reason::Refused)
}

fn not_asked(state: &mut State, row: Row, other: Row, why: &str) -> StepResult {
    end_causes::note(state, row.into(), Reason::Refused, |it| {
        end_wording::by_actor(it, other, why)
    });
    decide::take_refusal(state, row, None);
    StepResult::Failed(Reason::Refused)
}

/// Pairs the two actors. `order` is set if `other` accepts by order, as with a player's reply, and
/// holds that Command's id and the player who requested it.
fn agree(
    state: &mut State,
    content: &Content,
    lead: Row,
    other: Row,
    order: Option<(Option<u64>, Option<u32>)>,
) {
    let (command, player) = order.unwrap_or_default();
    let (Some(goal), Some(frame)) = (state.goal(lead), state.frame(lead)) else { return };
    let offer = frame.offer.filter(|_| order.is_none());
    let plan = Plan::new(
        frame.behaviour,
        Some(ResolvedTarget::Object(state.id(lead))),
        Source::Invitation,
    );
    let plan =
        Plan { urgency: goal.plan.urgency, ordered: order.is_some(), command, player, ..plan };
    pending_goal::set_next(state, content, other, plan, Reason::Invited);
    state.pair(lead, other);
    // The partner gets tired of the act too, or it would soon ask for the same act in return.
    if let Some(offer) = offer {
        feelings::spend(state, content, other, &content.offers[offer], Some(state.id(lead)));
    }
}

/// The actor was on its way to invite `lead`. Makes it the partner instead, in the same Goal.
fn switch_to_partner(state: &mut State, env: &Env, row: Row, lead: Row) {
    claims::release(state, row.into(), 0);
    interrupt::halt(state, row, 1, Ending::DONE);
    let Some(goal) = state.goal_mut(row) else { return };
    let frame = &mut goal.frames[0];
    (frame.side, frame.next, frame.offer) = (Side::Partner, 0, None);
    frame.loops.clear();
    if goal.frames.len() == 1 {
        let current = std::mem::take(&mut goal.doing);
        step_support::cancel(state, env, row.into(), current);
    }
    state.pair(lead, row);
    state.mind_mut(row).pairing_mut().into_iter().for_each(|pairing| pairing.depth = Some(0));
}

/// The avatar must have an invitation.
pub(crate) fn reply(
    state: &mut State,
    content: &Content,
    row: Row,
    from: Row,
    accepts: bool,
    command: Option<u64>,
) {
    state.close_invitation(row, from);
    if accepts {
        agree(state, content, from, row, Some((command, state.scratch.requester)));
    }
}

pub(super) fn await_reply(state: &mut State, env: &Env, row: Row, until: Time) -> StepResult {
    let Some((behaviour, other)) =
        state.frame(row).and_then(|frame| Some((frame.behaviour, state.row(frame.object_id()?)?)))
    else {
        return StepResult::Failed(Reason::Vanished);
    };
    if let Some(step) = already_paired(state, row) {
        return step;
    }
    if state.performance(row).is_none() {
        return await_player(state, env, row, other, until);
    }
    if state.mind(other).pairing.is_some() || !meetings::is_free_for(state, env.content, other, row)
    {
        return StepResult::Wait(CurrentStep::Inviting { until });
    }
    // The partner's track is waiting. Run the partner's side on top of it, and rewind the track so
    // that it returns to the same wait.
    state.end_step(other);
    state.frame_mut(other).into_iter().for_each(|frame| frame.next -= 1);
    state.pair(row, other);
    frames::push_partner(
        state,
        env.content,
        other,
        behaviour,
        Some(ResolvedTarget::Object(state.id(row))),
    );

    StepResult::Done
}

fn await_player(state: &mut State, env: &Env, row: Row, other: Row, until: Time) -> StepResult {
    let theirs = state.mind(other);
    // The player has switched to another avatar, so this actor answers for itself.
    let Some(avatar) = &*theirs.avatar else { return invite(state, env, row, true) };
    let is_still_open = avatar.invitation.is_some_and(|invitation| invitation.from == row)
        && theirs.role.is_none()
        && state.clock(row) < until;
    if is_still_open {
        StepResult::Wait(CurrentStep::Inviting { until })
    } else {
        refused(state, env, row, other, Refusal::Player)
    }
}

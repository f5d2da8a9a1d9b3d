//! The Goal that waits for the running one to end: setting it, and cancelling it.

use super::{end_causes, end_wording, interrupt, suspension};
use crate::base::Row;
use crate::content::Content;
use crate::message::{EventKind, Reason, Source};
use crate::state::{Ending, Lane, Plan, State, ThreadId};

/// Queues this plan on the thread of its layer. It starts once the Goal there has ended, or has been put aside.
pub(crate) fn set_next(state: &mut State, content: &Content, row: Row, plan: Plan, reason: Reason) {
    let thread = ThreadId { row, lane: Lane::of(content.behaviours[plan.behaviour].layer) };
    cancel_next(state, content, thread, reason);
    if !(thread.is_main() && suspension::suspends(state, content, row, &plan)) {
        end_causes::note(state, thread, reason, |it| {
            end_wording::displaced(it, content, row, &plan)
        });
        interrupt::halt(state, thread, 0, Ending::interrupted(reason));
    }
    state.thread_mut(thread).at_once |=
        plan.offer.is_some_and(|offer| content.offers[offer].at_once);
    state.set_next_plan(thread, plan);
}

pub(crate) fn cancel_next(state: &mut State, content: &Content, thread: ThreadId, reason: Reason) {
    if state.thread(thread).next.is_some()
        && let Some(plan) = state.thread_mut(thread).take_next()
    {
        cancel(state, content, thread.row, &plan, reason);
        if content.behaviours[plan.behaviour].suspends {
            // A Goal that had stopped to be put aside goes on.
            state.prompt(thread.row);
        }
    }
}

/// Cancels a queued act for two if the partner has left.
pub(super) fn cancel_if_partner_left(state: &mut State, content: &Content, row: Row) {
    let mind = state.mind_mut(row);
    let is_awaited = mind.pairing.is_some_and(|pairing| pairing.depth.is_none());
    if let Some(plan) =
        mind.main.take_next_if(|plan| plan.source == Source::Invitation && !is_awaited)
    {
        report_cancelled(state, content, row, &plan, Reason::PartnerLeft);
        state.prompt(row);
    }
}

pub(super) fn cancel(state: &mut State, content: &Content, row: Row, plan: &Plan, reason: Reason) {
    if plan.source == Source::Invitation {
        interrupt::drop_out(state, row);
    }
    report_cancelled(state, content, row, plan, reason);
}

/// Only orders get a `Cancelled` Event. For a track, `CutsceneEnd` reports it.
fn report_cancelled(state: &mut State, content: &Content, row: Row, plan: &Plan, reason: Reason) {
    if plan.ordered && plan.role.is_none() {
        let behaviour = content.behaviours[plan.behaviour].name.clone();
        state.answer_plan(plan, EventKind::Cancelled { actor: state.id(row), behaviour, reason });
    }
}

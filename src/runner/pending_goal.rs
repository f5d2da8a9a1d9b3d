//! The Goal that waits for the running one to end: setting it, and cancelling it.

use super::interrupt;
use crate::base::Row;
use crate::content::Content;
use crate::message::{EventKind, Reason, Source};
use crate::state::{Ending, Plan, State};

/// Interrupts the current Goal, and queues this plan to start when that has ended.
pub(crate) fn set_next(state: &mut State, content: &Content, row: Row, plan: Plan, reason: Reason) {
    cancel_next(state, content, row, reason);
    interrupt::halt(state, row, 0, Ending::interrupted(reason));
    state.mind_mut(row).at_once |= plan.offer.is_some_and(|offer| content.offers[offer].at_once);
    state.set_next_plan(row, plan);
}

pub(crate) fn cancel_next(state: &mut State, content: &Content, row: Row, reason: Reason) {
    if let Some(plan) = state.mind_mut(row).take_next() {
        cancel(state, content, row, &plan, reason);
    }
}

/// Cancels a queued act for two if the partner has left.
pub(super) fn cancel_if_partner_left(state: &mut State, content: &Content, row: Row) {
    let mind = state.mind_mut(row);
    let is_awaited = mind.pairing.is_some_and(|pairing| pairing.depth.is_none());
    if let Some(plan) = mind.take_next_if(|plan| plan.source == Source::Invitation && !is_awaited) {
        report_cancelled(state, content, row, &plan, Reason::PartnerLeft);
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

//! An act for two that has been agreed: waiting for each other, and holding hands.

use super::step_support::{self, StepResult, Tempo};
use super::{interrupt, suspension};
use crate::base::{Row, Time};
use crate::content::Content;
use crate::game::Env;
use crate::message::Reason;
use crate::motion;
use crate::state::{Controller, CurrentStep, Ending, Pairing, State};

/// Metres between two who hold hands.
const HAND_GAP: f32 = 0.1;
const GETTING_UP_POLL: Time = Time::millis(100);

pub(super) fn arrive(state: &mut State, row: Row) -> StepResult {
    let Some(other) = state.tell_partner_of_arrival(row) else { return StepResult::Done };
    // The led actor's own step may have moved it from the leader's side, so send it back.
    if let Some(leader) = state.mind(other).pairing.filter(|theirs| theirs.holds_hand) {
        motion::keep_beside(state, row, other, leader.hand_span);
    }
    StepResult::Wait(CurrentStep::Together)
}

pub(super) fn await_other(state: &State, row: Row) -> StepResult {
    let is_ahead = state.mind(row).pairing.is_some_and(|pairing| is_behind(state, pairing.other));
    if is_ahead { StepResult::Wait(CurrentStep::Together) } else { StepResult::Done }
}

fn is_behind(state: &State, row: Row) -> bool {
    let theirs =
        |mine: Pairing| Some(state.mind(mine.other).pairing.as_ref()?.arrivals > mine.arrivals);
    state.mind(row).pairing.and_then(theirs).unwrap_or(false)
}

/// Whether to stop following the partner: it is waiting, or it never will be, because it has
/// dropped out or is itself following with no duration.
pub(super) fn is_awaited(state: &State, row: Row) -> bool {
    match state.mind(row).pairing.filter(|pairing| pairing.depth.is_some()) {
        Some(pairing) => {
            let theirs = state.goal(pairing.other).map(|goal| &goal.doing);
            is_behind(state, row)
                || matches!(theirs, Some(CurrentStep::Accompanying { until: None }))
        }
        None => state
            .goal(row)
            .iter()
            .flat_map(|goal| goal.frames.iter())
            .any(|frame| frame.ending.is_some()),
    }
}

/// Takes or releases the partner's hand. The partner stays at the leader's side, whatever clip it
/// plays.
pub(super) fn hold_hand(
    state: &mut State,
    env: &Env,
    row: Row,
    holds: bool,
    tempo: Tempo,
) -> StepResult {
    let Some(Pairing { other, depth: Some(_), .. }) = *state.mind(row).pairing else {
        return StepResult::Done;
    };
    if holds {
        // A partner who is seated gets up first.
        if let Some(anchor) = suspension::anchor(state, env.content, other) {
            suspension::lift_anchor(state, env, anchor);
            if !tempo.is_instant() {
                step_support::rewind(state, row.into());
                return StepResult::Wait(CurrentStep::Until(state.clock(row) + GETTING_UP_POLL));
            }
        }
        take_hand(state, env.content, row, other);
        return StepResult::Done;
    }
    if state.performance(row).is_some() {
        // Put the led actor exactly at its mark, so that it ends up in the same place whether the
        // walk is watched or skipped.
        step_support::warp(state, env, other, None);
    }
    interrupt::let_go(state, row);
    StepResult::Done
}

fn take_hand(state: &mut State, content: &Content, row: Row, other: Row) {
    if state.controller(other) == Controller::Player {
        // A player has taken control of the partner since it agreed. Do not drag it along.
        return interrupt::halt(state, other, 0, Ending::interrupted(Reason::Avatar));
    }
    // End the partner's own walk or turn, or that step would wait forever for a move report.
    if state.goal(other).is_some_and(|goal| matches!(goal.doing, CurrentStep::Moving { .. })) {
        state.end_step(other);
    }
    let span = HAND_GAP + state.radius(content, row) + state.radius(content, other);
    if let Some(pairing) = state.mind_mut(row).pairing_mut() {
        (pairing.holds_hand, pairing.hand_span) = (true, span);
    }
    motion::keep_beside(state, other, row, span);
}

//! What an actor leaves alone for a while, after a no or a failure.

use crate::base::{ObjectId, Row, Span};
use crate::message::Source;
use crate::state::{Shun, State};

/// How many things an actor can be avoiding. With no room to remember a refusal, it invites nobody.
const SHUNS: usize = 16;
const AFTER_REFUSAL: Span = Span::millis(20_000, 40_000);

/// Keeps the actor from asking again, and from a Goal that would only come to the same `do` step.
pub(crate) fn take_refusal(state: &mut State, row: Row, refuser: Option<ObjectId>) {
    if let Some(refuser) = refuser {
        shun(state, row, Shun::Inviting(refuser));
    }
    let caller = state.goal(row).filter(|goal| goal.frames.len() > 1).map(|goal| goal.plan);
    if let Some(plan) = caller.filter(|plan| matches!(plan.source, Source::Object | Source::Task)) {
        let caller = plan.object_id().map_or(Shun::Task(plan.behaviour), Shun::Object);
        shun_for(state, row, caller, AFTER_REFUSAL);
    }
}

pub(crate) fn shun(state: &mut State, row: Row, shun: Shun) {
    let lasts = match shun {
        Shun::Inviting(_) => AFTER_REFUSAL,
        Shun::Object(_) => Span::millis(20_000, 30_000),
        Shun::Task(_) => Span::millis(2_000, 4_000),
    };
    shun_for(state, row, shun, lasts);
}

fn shun_for(state: &mut State, row: Row, shun: Shun, lasts: Span) {
    let clock = state.clock(row);
    let mind = state.mind_mut(row);
    mind.shuns.retain(|(known, until)| *until > clock && *known != shun);
    if mind.shuns.len() >= SHUNS {
        let spare = mind.shuns.iter().position(|(known, _)| !matches!(known, Shun::Inviting(_)));
        mind.shuns.remove(spare.unwrap_or(0));
    }
    mind.shuns.push((shun, clock + lasts.draw(&mut mind.random)));
}

pub(super) fn is_shunned(state: &State, row: Row, shun: Shun) -> bool {
    let (shuns, clock) = (&state.mind(row).shuns, state.clock(row));
    let mut current = shuns.iter().filter(|(_, until)| *until > clock).map(|(known, _)| *known);
    let is_refusal = |shun: &Shun| matches!(shun, Shun::Inviting(_));
    (is_refusal(&shun) && current.clone().filter(is_refusal).count() >= SHUNS - 1)
        || current.any(|known| known == shun)
}

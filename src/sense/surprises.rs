//! The Shocks that the library raises by itself: for a new object, an odd act, and harm.

use super::shocks::raise;
use crate::base::{ObjectId, Row};
use crate::content::{Content, Trigger};
use crate::feelings;
use crate::message::EventKind;
use crate::state::{PendingShock, ShockCause, State};

/// Raises every Shock with this trigger whose threshold is at most `size`. `other` is the object that it happened to.
fn trigger(
    state: &mut State,
    content: &Content,
    trigger: Trigger,
    cause: ShockCause,
    doer: Option<ObjectId>,
    other: ObjectId,
    size: f32,
) {
    for id in content.shocks.ids() {
        let shock = &content.shocks[id];
        if shock.trigger == Some(trigger) && size >= shock.threshold {
            // An accident has no doer, so skip Shocks that are about the doer.
            let Some(source) = (if shock.about_doer { doer } else { Some(other) }) else {
                continue;
            };
            let at = state.objects.pose(other).at;
            // If the queue is full, the Shock is dropped: the actors have enough to react to.
            raise(
                state,
                PendingShock {
                    shock: id,
                    source: Some(source),
                    at,
                    to: None,
                    cause,
                    command: None,
                    data: Default::default(),
                },
            );
        }
    }
}

pub(crate) fn appeared(
    state: &mut State,
    content: &Content,
    object: ObjectId,
    maker: Option<ObjectId>,
) {
    trigger(
        state,
        content,
        Trigger::NewObject,
        ShockCause::Appeared { maker },
        Some(object),
        object,
        f32::INFINITY,
    );
}

/// Raises Shocks for an act that does not suit the relationship. Call before the act changes Affection.
pub(crate) fn witness_act(
    state: &mut State,
    content: &Content,
    doer: Row,
    other: Row,
    intimacy: f32,
) {
    let (doer_id, other_id) = (state.id(doer), state.id(other));
    let relationship = (feelings::affection(state, content, doer, other_id)
        + feelings::affection(state, content, other, doer_id))
        / 2.0;
    // A mild act, such as a nod between close friends, is no surprise, although it is far from their Affection.
    let is_milder = intimacy * relationship >= 0.0 && intimacy.abs() <= relationship.abs();
    if !is_milder {
        let cause = ShockCause::OddAct { doer: doer_id, other: other_id, intimacy };
        trigger(
            state,
            content,
            Trigger::OddAct,
            cause,
            Some(doer_id),
            other_id,
            (intimacy - relationship).abs(),
        );
    }
}

pub(crate) fn harm(
    state: &mut State,
    content: &Content,
    victim: ObjectId,
    doer: Option<ObjectId>,
    amount: f32,
    command: Option<u64>,
) {
    state.answer(command, EventKind::Harm { victim, by: doer, amount });
    let doer = doer.filter(|doer| *doer != victim);
    // Each witness applies the threshold itself, scaled by its Affection for the victim.
    trigger(
        state,
        content,
        Trigger::Harm,
        ShockCause::Harm { doer, victim, amount },
        doer,
        victim,
        f32::INFINITY,
    );
}

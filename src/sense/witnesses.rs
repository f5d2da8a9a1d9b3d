//! Who witnesses a surprise, and how it changes their Affection for the doer.

use crate::base::{ObjectId, Row};
use crate::evaluate::sees;
use crate::feelings;
use crate::game::Env;
use crate::message::InfluenceKind;
use crate::state::{PendingShock, ShockCause, State};

fn watches(state: &State, env: &Env, row: Row, id: ObjectId) -> bool {
    id != state.id(row) && state.objects.get(id).is_some() && sees(state, env, row, id)
}

pub(super) fn is_surprised(state: &State, env: &Env, row: Row, raised: &PendingShock) -> bool {
    let me = state.id(row);
    let watches = |id| watches(state, env, row, id);
    let sees_its_object =
        || !env.content.shocks[raised.shock].about_doer || raised.source.is_some_and(watches);
    match raised.cause {
        ShockCause::Asked => true,
        ShockCause::Appeared { maker } => maker != Some(me) && raised.source.is_some_and(watches),
        ShockCause::OddAct { doer, other, .. } => doer != me && watches(other) && sees_its_object(),
        ShockCause::Harm { doer, victim, amount } => {
            // The victim may have despawned. Its entry stays for this tick, so sight and Affection still work.
            let is_known = state.objects.name(victim).is_some();
            let threshold = || {
                env.content.shocks[raised.shock].threshold
                    * (1.0 - feelings::affection(state, env.content, row, victim))
            };
            is_known
                && doer != Some(me)
                && victim != me
                && sees(state, env, row, victim)
                && amount > 0.0
                && amount >= threshold()
                && sees_its_object()
        }
    }
}

/// Changes the witness's Affection for the doer, if it can see the doer.
pub(super) fn update_opinion(state: &mut State, env: &Env, row: Row, raised: &PendingShock) {
    let (doer, verdict) = match raised.cause {
        ShockCause::OddAct { doer, intimacy, .. } => (doer, intimacy),
        ShockCause::Harm { doer: Some(doer), victim, amount } => {
            (doer, -amount * (1.0 + feelings::affection(state, env.content, row, victim)) / 2.0)
        }
        _ => return,
    };
    let change = verdict * env.content.shocks[raised.shock].opinion;
    if change != 0.0 && watches(state, env, row, doer) {
        let value = feelings::affection(state, env.content, row, doer) + change;
        let influencing = feelings::Influencing::begin(state, env.content, row, doer);
        feelings::adjust_affection(state, env.content, row, doer, value, None);
        influencing.end(
            state,
            env.content,
            InfluenceKind::Shock,
            Some(&env.content.shocks[raised.shock].name),
        );
    }
}

//! Whether an actor says yes, and what it leaves alone after a no or a failure.

use crate::base::{BehaviourId, Row, Span};
use crate::feel;
use crate::game::Env;
use crate::observe::Scope;
use crate::state::{Shun, Spot, State};

/// How many things an actor can be avoiding. With no room to remember a refusal, it invites nobody.
const SHUNS: usize = 16;

pub(crate) enum Reply {
    Yes,
    No,
    AskPlayer,
}

pub(crate) fn is_invitable(state: &State, row: Row) -> bool {
    let mind = state.mind(row);
    let is_open = if mind.avatar.is_some() {
        mind.role.is_none() && state.invitation(row).is_none()
    } else {
        mind.is_free()
    };
    is_open && mind.pairing.is_none() && !state.is_paused(row)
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
    let scope = Scope {
        behaviour: Some(behaviour),
        ..Scope::new(state, env, row, Some(Spot::Object(asker)))
    };
    let is_possible = env.content.behaviours[behaviour]
        .partner
        .as_ref()
        .is_some_and(|partner| scope.allows(&partner.when));
    if !is_possible || !is_invitable(state, row) {
        return Reply::No;
    }
    let mind = state.mind(row);
    if mind.is_left_to_player() || !mind.is_free() {
        return Reply::AskPlayer;
    }
    let affection = feel::affection(state, env.content, row, asker);
    let willingness = match mind.plan() {
        _ if intimacy.is_some_and(|intimacy| !feel::welcomes(affection, intimacy)) => 0.0,
        None => 1.0,
        // Two who set out for each other have nothing to give up.
        Some(plan) if plan.object_id() == Some(asker) && plan.urgency == 0.0 => 1.0,
        Some(plan) if plan.urgency > 0.0 => 0.0,
        Some(_) => 0.7 + 0.3 * affection.abs(),
    };
    if state.mind_mut(row).random.chance(willingness) { Reply::Yes } else { Reply::No }
}

pub(crate) fn shun(state: &mut State, row: Row, shun: Shun) {
    let lasts = match shun {
        Shun::Inviting(_) => Span::millis(20_000, 40_000),
        Shun::Object(_) => Span::millis(20_000, 30_000),
        Shun::Task(_) => Span::millis(2_000, 4_000),
    };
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

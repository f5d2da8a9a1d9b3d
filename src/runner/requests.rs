//! The steps of a player's request must not end or spoil an order of the authority.

use crate::base::{ObjectId, Row};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::Source;
use crate::state::{Controller, Plan, State};

/// Whether the actor carries out a request from a replica, or is the partner of one who does.
fn is_requested(state: &State, row: Row) -> bool {
    let has_player = |row| state.mind(row).goals().any(|goal| goal.plan.player.is_some());
    let is_invited = state.goal(row).is_some_and(|goal| goal.plan.source == Source::Invitation);
    has_player(row)
        || (is_invited && state.mind(row).pairing.is_some_and(|it| has_player(it.other)))
}

fn authoritys_order(state: &State, row: Row) -> Option<&Plan> {
    let is_authoritys =
        |it| matches!(it, Controller::Order { player: None } | Controller::Cutscene);
    state.mind(row).plan().filter(|_| is_authoritys(state.controller(row)))
}

/// Whether a step of `row` that gives this actor something else to do would overrule the authority. A cut-scene's cast
/// is not counted, since it cannot be cast again.
pub(super) fn would_replace_order(state: &State, row: Row, actor: ObjectId) -> bool {
    let order = state.row(actor).filter(|it| *it != row).and_then(|it| authoritys_order(state, it));
    order.is_some_and(|plan| plan.role.is_none()) && is_requested(state, row)
}

/// Whether a step of `row` that takes this object away would overrule the authority.
pub(super) fn would_spoil_order(state: &State, env: &Env, row: Row, id: ObjectId) -> bool {
    if !is_requested(state, row) {
        return false;
    }
    let objects = &state.objects;
    let is_piece = |other| {
        std::iter::successors(Some(other), |it| Some(objects.get(*it)?.mount.as_ref()?.on))
            .any(|it| it == id)
    };
    let needs_it = |user: Row, plan: &Plan| {
        let cast = plan.role.and_then(|role| state.performances.get(&role.performance));
        let scope = Scope {
            cast: cast.map_or(&[], |performance| &performance.cast),
            ..Scope::new(state, env, user, plan.object)
        };
        let later =
            env.content.needs_of([plan.behaviour].into_iter()).filter_map(|it| scope.id(it));
        let mut used = state.objects_in_use(user).chain(plan.object_id()).chain(later);
        objects.whole(id) == state.id(user) || used.any(is_piece)
    };
    let mut others = state.actors.minds.ids().filter(|user| *user != row);
    others.any(|user| authoritys_order(state, user).is_some_and(|plan| needs_it(user, plan)))
}

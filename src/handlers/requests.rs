//! What a player may ask for through a replica.

use crate::base::Row;
use crate::content::Content;
use crate::message::{CommandKind, Error, ErrorKind};
use crate::state::{Controller, Lane, State};

fn forbidden(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Forbidden, message)
}

/// Checks that a player may give this sort of Command, and that it is about the player's avatar. Returns that.
pub(crate) fn avatar_for(state: &State, player: u32, kind: &CommandKind) -> Result<Row, Error> {
    let actor = match kind {
        CommandKind::GoTo { actor, at_once: false, .. }
        | CommandKind::FollowInput { actor, at_once: false, .. }
        | CommandKind::Choose { actor, at_once: false, .. }
        | CommandKind::Release { actor }
        | CommandKind::Menu { actor }
        | CommandKind::Accept { actor }
        | CommandKind::Decline { actor } => actor,
        _ => return Err(forbidden("only the authority gives this Command")),
    };
    let is_it = |row: &Row| state.objects.is_named(state.id(*row), actor);
    let avatar = state.players.get(&player).copied().filter(is_it);
    avatar.ok_or_else(|| forbidden(format!("player {player} may command only its own avatar")))
}

/// Checks a request at the moment when it is applied. Returns false if it is to be ignored.
pub(super) fn check(
    state: &State,
    content: &Content,
    player: u32,
    kind: &CommandKind,
) -> Result<bool, Error> {
    let row = avatar_for(state, player, kind)?;
    let mind = state.mind(row);
    // A request for a layer leaves the main Goal alone, but must not replace an order there.
    let behaviour = match kind {
        CommandKind::Choose { behaviour, .. } => content.names.behaviours.get(behaviour),
        _ => None,
    };
    let lane = Lane::of(behaviour.and_then(|id| content.behaviours[*id].layer));
    // `release` ends the orders of all threads. A cut-scene has a refusal of its own.
    let is_concerned =
        |it: Lane| it.layer() == lane.layer() || matches!(kind, CommandKind::Release { .. });
    let is_under_orders =
        mind.threads().filter(|(lane, _)| is_concerned(*lane)).any(|(lane, thread)| {
            let is_ending =
                thread.next.is_none() && thread.goal.iter().any(|it| it.frames[0].ending.is_some());
            !is_ending && mind.controller(lane) == Controller::Order { player: None }
        });
    match kind {
        _ if !is_under_orders => Ok(true),
        CommandKind::Menu { .. } | CommandKind::Decline { .. } => Ok(true),
        // Games send the stick in every frame.
        CommandKind::FollowInput { direction: [0.0, _, 0.0], .. } => Ok(false),
        _ => Err(forbidden(format!(
            "`{}` has an order from the authority",
            state.objects[state.id(row)].name
        ))),
    }
}

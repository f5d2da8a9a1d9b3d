//! Avatars: actors whose decisions are left to a player.

use super::orders;
use crate::base::{Row, Time, limits};
use crate::content::{Behaviour, Content, Phase};
use crate::game::Env;
use crate::message::{Error, EventKind, Reason, Who};
use crate::runner;
use crate::state::{Avatar, Ending, State};

pub(super) fn switch(
    state: &mut State,
    env: &Env,
    actor: Option<Who>,
    player: u32,
    autopilot: Option<f64>,
    command: Option<u64>,
) -> Result<(), Error> {
    let row = actor.map(|actor| state.objects.resolve_actor(&actor)).transpose()?;
    if let Some(seconds) = autopilot.filter(|seconds| !(0.0..=limits::SECONDS).contains(seconds)) {
        return Err(Error::invalid(format!(
            "`autopilot` must be from 0 to {} seconds, not {seconds}",
            limits::SECONDS
        )));
    }
    if let Some(row) = row
        && let Some(theirs) =
            state.mind(row).avatar.as_ref().filter(|avatar| avatar.player != player)
    {
        let name = &state.objects[state.id(row)].name;
        return Err(Error::not_now(format!("`{name}` is the avatar of player {}", theirs.player)));
    }
    if let Some(former) = state.players.get(&player).copied().filter(|former| Some(*former) != row)
    {
        return_to_ai(state, env.content, former);
    }
    if let Some(row) = row {
        let (invitation, last_input) = (state.invitation(row), state.clock(row));
        let avatar = Avatar {
            player,
            autopilot: autopilot.map(Time::from_seconds),
            on_autopilot: false,
            last_input,
            invitation,
        };
        state.set_avatar(row, avatar);
        give_to_player(state, env.content, row);
    }
    state.answer(command, EventKind::Avatar { player, actor: row.map(|row| state.id(row)) });
    Ok(())
}

/// Stops a walk that the actor chose itself. Other Goals, such as sitting, continue.
fn give_to_player(state: &mut State, content: &Content, row: Row) {
    if state.mind(row).main.next.as_ref().is_some_and(|next| !next.ordered) {
        runner::cancel_next(state, content, row.into(), Reason::Avatar);
    }
    let is_on_its_way = state.actors.bodies[row].is_travelling()
        || state.frame(row).is_some_and(|frame| frame.phase == Phase::Approach);
    if is_on_its_way && state.goal(row).is_some_and(|goal| !goal.plan.ordered) {
        runner::halt(state, row, 0, Ending::interrupted(Reason::Avatar));
    }
    if state.goal(row).is_none() {
        // It may be stepping out of someone's way.
        state.stop_body(row);
    }
}

/// Ends `follow_input` at once. Any other order runs to its end, and then the actor decides for
/// itself again.
fn return_to_ai(state: &mut State, content: &Content, row: Row) {
    state.remove_avatar(row);
    runner::end_orders(state, content, row, |plan| plan.behaviour == Behaviour::FOLLOW_INPUT);
}

pub(super) fn reply(
    state: &mut State,
    env: &Env,
    actor: &Who,
    accepts: bool,
    command: Option<u64>,
) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    orders::check_not_cast(state, env.content, row)?;
    let name = &state.objects[state.id(row)].name;
    let invitation = state
        .invitation(row)
        .ok_or_else(|| Error::not_now(format!("nobody is waiting for a reply from `{name}`")))?;
    if accepts && state.mind(row).pairing.is_some() {
        return Err(Error::not_now(format!("`{name}` is in another act for two")));
    }
    runner::note_input(state, row);
    runner::reply(state, env.content, row, invitation.from, accepts, command);
    Ok(())
}

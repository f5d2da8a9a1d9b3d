//! Commands that ask about an actor, and change nothing.

use super::arguments;
use crate::base::Row;
use crate::game::Env;
use crate::message::{Error, EventKind, Explanation, Reason, Target, Who};
use crate::state::State;
use crate::{decide, motion};

pub(super) fn menu(
    state: &mut State,
    env: &Env,
    actor: &Who,
    id: Option<u64>,
) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    let options = decide::menu(state, env, row);
    state.answer(id, EventKind::Menu { actor: state.id(row), options });
    Ok(())
}

pub(super) fn explain(
    state: &mut State,
    env: &Env,
    actor: &Who,
    id: Option<u64>,
) -> Result<(), Error> {
    let explanation = decide::explain(state, env, state.objects.resolve_actor(actor)?);
    state.answer(id, event(explanation));
    Ok(())
}

pub(super) fn last_decision(state: &mut State, actor: &Who, id: Option<u64>) -> Result<(), Error> {
    let explanation =
        decide::last_decision(state, state.objects.resolve_actor(actor)?, None)?.clone();
    state.answer(id, event(explanation));
    Ok(())
}

pub(crate) fn find_path(
    state: &State,
    env: &Env,
    row: Row,
    to: &Target,
) -> Result<Option<Vec<[f32; 3]>>, Error> {
    let corners = motion::path_to(state, env, row, arguments::resolve_target(state, to)?);
    Ok(corners
        .map(|corners| [state.pose(row).at].into_iter().chain(corners).map(Into::into).collect()))
}

pub(super) fn path(
    state: &mut State,
    env: &Env,
    actor: &Who,
    to: &Target,
    id: Option<u64>,
) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    let points = find_path(state, env, row, to)?;
    let leg = |ends: &[[f32; 3]]| glam::Vec3::from(ends[0]).distance(ends[1].into());
    let length = points.as_ref().map(|points| points.windows(2).map(leg).sum());
    let reason = points.is_none().then_some(Reason::Unreachable);
    state.answer(
        id,
        EventKind::Path {
            actor: state.id(row),
            points: points.unwrap_or_default(),
            length,
            reason,
        },
    );
    Ok(())
}

fn event(explanation: Explanation) -> EventKind {
    EventKind::Explanation { actor: explanation.actor, explanation: Box::new(explanation) }
}

//! Picking up, handing over and putting down. An actor carries one prop at a time.

use glam::Vec3;

use super::interrupt;
use crate::base::geometry::{FORWARD, Pose, level};
use crate::base::{ObjectId, Row};
use crate::content::Content;
use crate::evaluate::eyes;
use crate::game::Env;
use crate::message::{EventKind, Reason};
use crate::navigation::KNEE;
use crate::state::State;

/// Returns the reason if this object can never be carried.
pub(crate) fn unfit_to_carry(state: &State, content: &Content, id: ObjectId) -> Option<String> {
    let object = &state.objects[id];
    let is_part = object.mount.as_ref().is_some_and(|mount| mount.part.is_some());
    let why = if is_part {
        "it is a part of something"
    } else if state.door_of(content, id).is_some() {
        "it is a door"
    } else {
        object.row.map(|_| "it is an actor")?
    };
    Some(format!("`{}` cannot be carried: {why}", object.name))
}

pub(super) fn is_in_reach(state: &State, env: &Env, row: Row, id: ObjectId) -> bool {
    let content = env.content;
    let (kind, offset) = (state.kind(content, row), state.objects.pose(id).at - state.pose(row).at);
    // Allow extra reach: a walk may stop a little short, and a falling prop keeps moving.
    let reach = 1.25 * kind.reach();
    let highest = kind.eye_height() * state.objects[state.id(row)].scale + reach;
    // Props do not fall during a skip, so one that would have landed is still in the air.
    let would_have_landed = state.falling.contains_key(&id)
        && offset.y > 0.0
        && state.performance(row).is_some_and(|performance| performance.skipping.is_some());
    level(offset).length() <= state.radius(content, row) + state.radius_of(content, id) + reach
        && (offset.y.abs() <= highest || would_have_landed)
        && !is_walled_off(state, env, row, id)
}

/// An actor can reach over a table or under it, but not through a wall.
fn is_walled_off(state: &State, env: &Env, row: Row, id: ObjectId) -> bool {
    let [from, to] = [state.id(row), id].map(|id| eyes(state, env.content, id));
    let knee = |at: Vec3| at.with_y(state.pose(row).at.y.max(state.objects.pose(id).at.y) + KNEE);
    [[from, to], [knee(from), knee(to)]]
        .into_iter()
        .all(|[from, to]| env.ground.has_wall_between(from, to, state.access()))
}

/// The actor puts down what it holds and takes this prop, even from another carrier. Other users of
/// the prop are interrupted, except the `giver`.
pub(crate) fn carry(
    state: &mut State,
    content: &Content,
    row: Row,
    id: ObjectId,
    giver: Option<Row>,
    command: Option<u64>,
) {
    let actor = state.id(row);
    if state.objects.carrier(id) == Some(actor) {
        return;
    }
    put_down(state, content, row, command);
    state.pick_up(actor, id, Pose { at: state.kind(content, row).hand(), facing: FORWARD });
    state.answer(command, EventKind::Carry { object: id, by: Some(actor) });
    let mut pieces = vec![id];
    while let Some(piece) = pieces.pop() {
        pieces.extend(&state.objects[piece].mounted);
        interrupt::interrupt_users(state, piece, Reason::Taken, |user| {
            user != row && Some(user) != giver
        });
    }
}

pub(crate) fn put_down(state: &mut State, content: &Content, row: Row, command: Option<u64>) {
    let Some(id) = state.let_go_of_prop(state.id(row)) else { return };
    // The hand may be inside a wall or over an edge, so drop within the body's radius.
    let (feet, hand) = (state.pose(row).at, state.objects.pose(id).at);
    let mut at = feet + level(hand - feet).clamp_length_max(state.radius(content, row));
    if state.start_falling(content, id) {
        at.y = hand.y;
    }
    state.move_prop(id, at);
    state.answer(command, EventKind::Carry { object: id, by: None });
}

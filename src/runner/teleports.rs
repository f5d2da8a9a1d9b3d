//! Ends the acts that a teleport has pulled apart: an actor from its slot, its object, its partner or its circle.
//!
//! It looks once, after all the Commands of a tick, so what is moved together stays together.

use std::collections::BTreeMap;

use super::{interrupt, suspension};
use crate::base::geometry::{Pose, level};
use crate::base::{ObjectId, Row};
use crate::content::{Content, Phase, Side};
use crate::message::Reason;
use crate::state::{Frame, State, ThreadId};

/// How far from its place an actor can be put and go on, as a multiple of its radius.
const SLACK: f32 = 1.5;
/// An act at any distance ends if a teleport adds this many metres to that.
const JUMP: f32 = 1.0;
/// A member of a line loses its place if a teleport takes it this many metres farther from the object.
const OUT_OF_LINE: f32 = 5.0;

pub(crate) fn end_parted_acts(state: &mut State, content: &Content) {
    if state.scratch.teleported.is_empty() {
        return;
    }
    let before = std::mem::take(&mut state.scratch.teleported);
    let rows: Vec<Row> =
        if before.keys().any(|id| state.objects.get(*id).is_some_and(|it| *it.users > 0)) {
            state.actors.minds.ids().collect()
        } else {
            before.keys().filter_map(|id| state.row(*id)).collect()
        };
    let threads = rows.into_iter().flat_map(|row| {
        // A Goal that is put aside walks back to its place, unless it cannot leave that.
        [Some(row.into()), suspension::anchor(state, content, row)]
    });
    for thread in threads.flatten().collect::<Vec<ThreadId>>() {
        // A cut-scene's steps must all have their effects.
        let goal = state.goal(thread).filter(|goal| goal.plan.role.is_none());
        let (row, Some(goal)) = (thread.row, goal) else { continue };
        let is_parted = |frame: &Frame| is_parted(state, content, row, frame, &before);
        if let Some(depth) = goal.frames.iter().position(is_parted) {
            let ending = interrupt::lost(goal.frames[depth].phase, Reason::Moved);
            interrupt::halt(state, thread, depth, ending);
        }
    }
}

fn is_parted(
    state: &State,
    content: &Content,
    row: Row,
    frame: &Frame,
    before: &BTreeMap<ObjectId, Pose>,
) -> bool {
    let (actor, object, behaviour) =
        (state.id(row), frame.object_id(), &content.behaviours[frame.behaviour]);
    if let Some(place) = frame.line_place.as_deref() {
        // The line would wait for it to come back.
        let moved = before.get(&actor).zip(object.filter(|id| !before.contains_key(id)));
        return place.number.is_some()
            && moved.is_some_and(|(was, id)| {
                let counter = state.objects.pose(id).at;
                state.pose(row).at.distance(counter) > was.at.distance(counter) + OUT_OF_LINE
            });
    }
    let has_begun = frame.phase != Phase::Approach;
    // One who is on the move goes on to wherever its object now is.
    let is_on_the_move =
        state.actors.bodies[row].is_travelling() && !(has_begun && behaviour.partner.is_some());
    if !(before.contains_key(&actor) || object.is_some_and(|id| before.contains_key(&id)))
        || is_on_the_move
        || frame.ending.is_some()
        || frame.crossing.is_some()
    {
        return false;
    }
    let slot = object.zip(frame.slot).and_then(|(id, slot)| {
        Some(state.kind_of(content, id).slots.get(slot as usize)?.at * state.objects[id].scale)
    });
    let circle = frame.circle.and_then(|key| state.circles.get(&key)).filter(|it| it.is_laid_out);
    // A circle does not depend on the actor that it formed beside.
    let object = object.filter(|id| frame.circle.is_none() || state.row(*id).is_none());
    let walked_there = behaviour.walks_to_object || frame.side == Side::Partner || circle.is_some();
    let offset = |pose: &dyn Fn(ObjectId) -> Pose| {
        let place = object.map(pose).map(|it| it.at + it.turned(slot.unwrap_or_default()));
        Some(place.or(circle.map(|circle| circle.centre))? - pose(actor).at)
    };
    let now = |id| state.objects.pose(id);
    let Some((was, is)) =
        offset(&|id| before.get(&id).copied().unwrap_or(now(id))).zip(offset(&now))
    else {
        return false;
    };
    let radius = state.radius(content, row);
    let range = SLACK * radius
        + match (slot, circle, object) {
            (_, Some(circle), _) => circle.spoke.length(),
            (None, _, Some(id)) => {
                radius + state.kind(content, row).reach() + state.radius_of(content, id)
            }
            _ => 0.0,
        };
    let has_left_range = level(was).length() <= range && level(is).length() > range;
    let has_jumped = has_begun && is.length() > was.length() + JUMP;
    (walked_there && has_jumped) || ((walked_there || slot.is_some()) && has_left_range)
}

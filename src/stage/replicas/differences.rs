//! Compares a replica's state with the authority's, to find the changes to send.

use super::mirror::Mirror;
use crate::base::{ObjectId, Row};
use crate::content::Content;
use crate::message::{Event, EventKind};
use crate::state::{Intent, PartChanges, State};
use crate::storage::wire::{Arrival, BodyClips, Change};

/// Metres that a replica's position may be wrong by before it is corrected.
const MAX_DRIFT: f32 = 0.25;
/// The cosine of the largest facing error allowed for an object that stands still.
const MIN_FACING_DOT: f32 = 0.97;

/// Whether the Event is sent to replicas. They run their own reflexes, have no claims, and need no
/// explanations or warnings.
pub(super) fn is_replicated(event: &EventKind) -> bool {
    use EventKind as E;
    // No `_` arm, so that a new Event has to be put on one side.
    match event {
        E::Blink { .. }
        | E::Gaze { .. }
        | E::Shift { .. }
        | E::Claim { .. }
        | E::Release { .. }
        | E::Path { .. }
        | E::Deed { .. }
        | E::Explanation { .. }
        | E::Warning { .. } => false,
        E::Spawn { .. }
        | E::Despawn { .. }
        | E::Goal { .. }
        | E::GoalEnd { .. }
        | E::GoalSuspend { .. }
        | E::GoalResume { .. }
        | E::TimeSkipped { .. }
        | E::Repeat { .. }
        | E::Cancelled { .. }
        | E::Carry { .. }
        | E::Play { .. }
        | E::Say { .. }
        | E::Narration { .. }
        | E::Signal { .. }
        | E::Await { .. }
        | E::Warp { .. }
        | E::Door { .. }
        | E::Queue { .. }
        | E::Shock { .. }
        | E::Harm { .. }
        | E::Learn { .. }
        | E::Act { .. }
        | E::Affection { .. }
        | E::Friendship { .. }
        | E::BreakUp { .. }
        | E::Feud { .. }
        | E::Invitation { .. }
        | E::Avatar { .. }
        | E::Menu { .. }
        | E::Cutscene { .. }
        | E::CutsceneEnd { .. }
        | E::Rejected { .. } => true,
    }
}

pub(super) fn spawn_or_despawn(real: &State, event: &Event) -> Option<Change> {
    match event.kind {
        EventKind::Spawn { object: id, .. } => {
            let (object, pose) = (&real.objects[id], real.objects.pose(id));
            let (name, kind, serial, scale) =
                (object.name.clone(), object.kind, object.serial, object.scale);
            Some(Change::Appear(Box::new(Arrival { id, name, kind, serial, pose, scale })))
        }
        EventKind::Despawn { object, .. } => Some(Change::Vanish(object)),
        _ => None,
    }
}

pub(super) fn of_level(real: &State, shown: &State) -> PartChanges {
    let (real, shown) = (&*real.level_parts, &*shown.level_parts);
    let gone =
        shown.keys().filter(|name| !real.contains_key(*name)).map(|name| (name.clone(), None));
    let new = real.iter().filter(|(name, part)| shown.get(*name) != Some(part));
    gone.chain(new.map(|(name, part)| (name.clone(), Some(part.clone())))).collect()
}

pub(super) fn of_scene(real: &State, shown: &State, content: &Content) -> Vec<Change> {
    let doors = real.closed_doors.iter().zip(shown.closed_doors.iter()).zip(0..);
    let doors = doors.filter(|((real, shown), _)| real != shown);
    let vars =
        content.names.world_vars.iter().filter(|(_, (var, _))| real.vars[*var] != shown.vars[*var]);
    let shifts = real.clock_shifts.iter().filter(|(name, shift)| {
        shown.clock_shifts.get(*name) != Some(shift) && content.names.clocks.contains_key(*name)
    });
    (doors.map(|((is_blocked, _), index)| Change::Blocked(index, *is_blocked)))
        .chain(shifts.map(|(name, shift)| Change::ClockShift(name.clone(), *shift)))
        .chain(vars.map(|(name, (var, _))| Change::Var(name.clone(), real.vars[*var].clone())))
        .collect()
}

/// `rows` are the actor's in each state.
pub(super) fn of_mind(
    real: &State,
    shown: &State,
    content: &Content,
    id: ObjectId,
    rows: (Row, Row),
) -> impl Iterator<Item = Change> + use<> {
    let (is, was) = (Mirror::of(real, content, rows.0), Mirror::of(shown, content, rows.1));
    let (clock, has_goal) = (*real.objects[id].clock, is.goal.is_some());
    let changes = [
        (is.goal != was.goal).then_some(Change::Pursue(id, is.goal)),
        (has_goal && is.phase != was.phase).then_some(Change::Phase(id, is.phase)),
        (has_goal && is.attention != was.attention).then_some(Change::Attend(
            id,
            is.attention.0,
            is.attention.1,
        )),
        (is.clip != was.clip).then_some(Change::Clip(id, is.clip)),
        (is.side_goals != was.side_goals).then_some(Change::SideGoals(id, is.side_goals)),
        (is.partner != was.partner).then_some(Change::Partner(id, is.partner)),
        (is.player != was.player).then_some(Change::Player(id, is.player)),
        (clock != *shown.objects[id].clock).then_some(Change::Clock(id, clock)),
    ];
    changes.into_iter().flatten()
}

/// The body's clips must be sent: a walk's first transition depends on the clips of earlier steps,
/// and replicas do not run steps.
pub(super) fn of_body_clips(
    real: &State,
    shown: &State,
    id: ObjectId,
    rows: (Row, Row),
) -> Option<Change> {
    let body_clips = |state: &State, row: Row| {
        state.actors.bodies[row].clips.as_ref().map_or_else(BodyClips::default, |clips| BodyClips {
            last: clips.last.clone(),
            walking: clips.walking.clone(),
            standing_for: clips.standing_until.max(state.clock(row)) - state.clock(row),
        })
    };
    let is = body_clips(real, rows.0);
    (is != body_clips(shown, rows.1)).then_some(Change::BodyClips(id, is))
}

pub(super) fn of_mount(real: &State, shown: &State, id: ObjectId) -> Option<Change> {
    let parent = |state: &State| state.objects[id].mount.as_ref().map(|mount| mount.on);
    (parent(real) != parent(shown))
        .then(|| Change::Mount(id, real.objects[id].mount.as_deref().cloned()))
}

pub(super) fn of_pose(
    real: &State,
    shown: &State,
    id: ObjectId,
) -> impl Iterator<Item = Change> + use<> {
    let (is, was) = (real.objects.pose(id), shown.objects.pose(id));
    let stands = |state: &State| {
        state.row(id).is_none_or(|row| matches!(*state.actors.bodies[row].intent, Intent::Stand))
    };
    let is_off = is.at.distance_squared(was.at) > MAX_DRIFT * MAX_DRIFT
        || (is.facing.dot(was.facing) < MIN_FACING_DOT && stands(real) && stands(shown));
    let (fall, was_falling) = (real.falling.get(&id).copied(), shown.falling.contains_key(&id));
    let fall_differs = fall.is_some() != was_falling || (is_off && was_falling);
    let is_placed = (is_off || fall_differs) && real.objects[id].mount.is_none();
    [is_placed.then_some(Change::Place(id, is)), fall_differs.then_some(Change::Fall(id, fall))]
        .into_iter()
        .flatten()
}

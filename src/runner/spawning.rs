//! Spawning objects.

use std::collections::BTreeSet;

use thin_vec::ThinVec;

use crate::base::geometry::Pose;
use crate::base::{KindId, Name, ObjectId, Random, Stream, Time, limits};
use crate::content::{Content, number_in, numbered_name};
use crate::message::{Error, ErrorKind, EventKind};
use crate::state::{Clock, Head, Mind, Mount, Object, State};
use crate::{feelings, sense};

pub(crate) struct SpawnRequest {
    /// `None` gives it a numbered name.
    pub(crate) name: Option<Name>,
    pub(crate) kind: KindId,
    pub(crate) pose: Pose,
    pub(crate) scale: f32,
}

/// Adds an object while the story runs. Actors can notice that it has appeared.
pub(crate) fn spawn(
    state: &mut State,
    content: &Content,
    spawn_request: SpawnRequest,
    command: Option<u64>,
) -> Result<ObjectId, Error> {
    spawn_by(state, content, spawn_request, None, command)
}

/// As `spawn`, but the `maker` does not react to the new object.
pub(super) fn spawn_by(
    state: &mut State,
    content: &Content,
    spawn_request: SpawnRequest,
    maker: Option<ObjectId>,
    command: Option<u64>,
) -> Result<ObjectId, Error> {
    spawn_request.name.iter().try_for_each(|name| check_name(state, name))?;
    if state.objects.len() + content.kinds[spawn_request.kind].pieces > limits::OBJECTS {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("a Stage holds at most {} objects", limits::OBJECTS),
        ));
    }
    let id = place(state, content, spawn_request, None, command);
    state.objects.set_appeared(id, state.now);
    state.newcomers.push(id);
    sense::appeared(state, content, id, maker);
    Ok(id)
}

fn check_name(state: &State, name: &Name) -> Result<(), Error> {
    if let Some(why) = Name::unfit_for_object(name) {
        return Err(Error::invalid(format!("`{name}` cannot be an object's name: {why}")));
    }
    if state.objects.is_taken(name) {
        return Err(Error::new(ErrorKind::NameInUse, format!("the name `{name}` is in use")));
    }
    Ok(())
}

/// Adds an object whose name is known to be free.
pub(crate) fn place(
    state: &mut State,
    content: &Content,
    spawn_request: SpawnRequest,
    placement: Option<u32>,
    command: Option<u64>,
) -> ObjectId {
    let id = place_alone(state, content, spawn_request, placement, command);
    state.start_falling(content, id);
    add_parts(state, content, id, command, |_| true);
    id
}

/// As `place`, but adds no parts and does not start a fall.
pub(crate) fn place_alone(
    state: &mut State,
    content: &Content,
    spawn_request: SpawnRequest,
    placement: Option<u32>,
    command: Option<u64>,
) -> ObjectId {
    let SpawnRequest { name, kind, pose, scale } = spawn_request;
    let name = name.unwrap_or_else(|| next_name(state, content, kind));
    if let Some(number) = number_in(&name, &content.kinds[kind].name) {
        let last = state.last_numbers.entry(kind).or_default();
        *last = number.max(*last);
    }
    let (serial, now) = (state.objects.spawned, state.now);
    let mut object = Object {
        name: name.clone(),
        kind,

        row: None,
        serial,
        placement,
        appeared: None,
        is_in_ground: false,
        scale,
        mount: None,
        mounted: ThinVec::new(),
        clock: Clock::default().into(),
        traits: ThinVec::new(),
        drives: Box::default(),
        claims: ThinVec::new(),
        users: 0.into(),
    };
    object.start_drives(content, now);
    let (id, kind) = (state.objects.insert(object, pose), &content.kinds[kind]);
    state.note_moved(id);
    if kind.actor {
        let mut mind = Mind::new(Random::new(state.seed, Stream::Decisions, serial), Time::ZERO);
        mind.relationships_updated = now + feelings::TENDING.scaled(mind.random.unit());
        let head =
            Head::boxed(Random::new(state.seed, Stream::Reflexes, serial), &kind.reflexes, now);
        state.objects[id].row = Some(state.actors.insert(id, mind, head, now + Time::INSTANT));
    }
    state.answer(
        command,
        EventKind::Spawn { object: id, name, kind: kind.name.clone(), at: pose.at.into() },
    );
    id
}

/// Gives an object the parts of its kind that it lacks.
pub(crate) fn add_missing_parts(state: &mut State, content: &Content, whole: ObjectId) {
    let mounts =
        state.objects[whole].mounted.iter().filter_map(|id| state.objects[*id].mount.as_ref());
    let present: BTreeSet<Name> = mounts.filter_map(|mount| mount.part.clone()).collect();
    add_parts(state, content, whole, None, |name| !present.contains(name));
}

/// Adds the object's parts. Each is named `WHOLE/PART`, or numbered if that name is in use.
fn add_parts(
    state: &mut State,
    content: &Content,
    whole: ObjectId,
    command: Option<u64>,
    is_wanted: impl Fn(&Name) -> bool,
) {
    for part in state.kind_of(content, whole).parts.iter().filter(|part| is_wanted(&part.name)) {
        let name = Name::from(format!("{}/{}", state.objects[whole].name, part.name));
        let name = Some(name).filter(|name| !state.objects.is_taken(name));
        let local = Pose { at: part.at, facing: part.facing };
        let most = limits::SCALE as f32;
        let scale = (state.objects[whole].scale * part.scale).clamp(1.0 / most, most);
        let pose = state.objects.pose_on(whole, local);
        let id = place(
            state,
            content,
            SpawnRequest { name, kind: part.kind, pose, scale },
            None,
            command,
        );
        state.mount_in_place(id, Mount { on: whole, pose: local, part: Some(part.name.clone()) });
    }
}

/// `KIND-N`, with an N that this kind has not had before.
fn next_name(state: &mut State, content: &Content, kind: KindId) -> Name {
    let number = state.last_numbers.entry(kind).or_default();
    loop {
        *number += 1;
        let name = numbered_name(&content.kinds[kind].name, *number);
        if !state.objects.is_taken(&name) {
            return name;
        }
    }
}

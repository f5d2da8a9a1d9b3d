//! Entities entering and leaving the Stage, and objects getting and losing their entities.

mod components;
mod rebinding;

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_transform::prelude::Transform;
use drama_princess::{Command, Error, ErrorKind, EventKind, Object, ObjectId, Stage};

pub(crate) use components::Offstage;
pub use components::{OnStage, StageObject};
pub(crate) use rebinding::{after_load, after_reload};

use crate::space::{Pose, frame_of};
use crate::track::Track;
use crate::{Drama, DramaError, GameBody, messages};
use components::{FromSave, Mirrored, Part};

/// What the game has done to its entities since the last tick.
pub(crate) enum Change {
    Enter(Entity),
    Exit(ObjectId),
    /// It has lost this body.
    HandBack(Entity, GameBody),
}

struct Refusal(ErrorKind, String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.kind(), error.to_string())
    }
}

pub(crate) fn admit(world: &mut World) {
    world.resource_mut::<Drama>().has_ticked = false;
    let drama = world.resource::<Drama>();
    let more_may_come = drama.is_loading() || !drama.unsent.is_empty();
    Drama::lend(world, |stage, world| apply_changes(world, stage, more_may_come));
    introduce(world);
}

pub(crate) fn apply_changes(world: &mut World, stage: &mut Stage, more_may_come: bool) {
    for change in std::mem::take(&mut world.resource_mut::<Drama>().changes) {
        match change {
            Change::Enter(entity) if more_may_come && lacks_object(world, stage, entity) => {
                world.resource_mut::<Drama>().expected.push(entity);
            }
            Change::Enter(entity) => enter_or_refuse(world, stage, entity),
            // The story may have removed it first.
            Change::Exit(id) => drop(stage.despawn(id)),
            Change::HandBack(entity, body) => take_back(world, stage, entity, &body),
        }
    }
}

fn lacks_object(world: &World, stage: &Stage, entity: Entity) -> bool {
    let part = world.get::<OnStage>(entity).map(|on_stage| &on_stage.part);
    matches!(part, Some(Part::Existing(name)) if stage.find(name).is_none())
}

fn admit_expected(world: &mut World, stage: &mut Stage) {
    if world.resource::<Drama>().is_loading() {
        return;
    }
    for entity in std::mem::take(&mut world.resource_mut::<Drama>().expected) {
        enter_or_refuse(world, stage, entity);
    }
}

fn enter_or_refuse(world: &mut World, stage: &mut Stage, entity: Entity) {
    if let Err(Refusal(kind, cause)) = enter(world, stage, entity) {
        DramaError::Refused { entity, kind, cause }.raise(world);
    }
}

fn enter(world: &mut World, stage: &mut Stage, entity: Entity) -> Result<(), Refusal> {
    let is_waiting = world.resource::<Drama>().id(entity).is_none();
    let Some(on_stage) = world.get::<OnStage>(entity).filter(|_| is_waiting) else { return Ok(()) };
    let part = match on_stage.part.clone() {
        Part::New { kind, name: Some(name) } if awaits_entity(world, stage, &name, &kind) => {
            Part::Existing(name)
        }
        part => part,
    };
    let id = match part {
        Part::New { kind, name } => {
            let (transform, frame) = whereabouts(world, entity);
            let origin = Pose::of_transform(&transform, frame);
            let pose = world.get::<GameBody>(entity).map_or(origin, |body| body.feet(origin));
            let spawned = match name {
                Some(name) => stage.spawn(name, &kind, pose.at),
                None => stage.spawn_numbered(&kind, pose.at),
            };
            let id = spawned?;
            if stage.object(id).is_ok_and(|object| Pose::of(&object).differs_from(pose)) {
                stage.send(pose.teleport(id));
            }
            world.entity_mut(entity).insert(Track::new(pose, &transform, frame));
            id
        }
        Part::Existing(name) => {
            let object = stage.object(name)?;
            take_over(world, &object, entity)?;
            object.id()
        }
    };
    stage.object(id).into_iter().for_each(|object| bind(world, &object, entity));
    Ok(())
}

fn awaits_entity(world: &World, stage: &Stage, name: &str, kind: &str) -> bool {
    let object = stage.object(name).ok().filter(|object| object.kind() == kind);
    let holder = object.and_then(|object| world.resource::<Drama>().entity(object.id()));
    holder.is_some_and(|holder| world.get::<FromSave>(holder).is_some())
}

fn take_over(world: &mut World, object: &Object, entity: Entity) -> Result<(), Refusal> {
    let holder = world.resource::<Drama>().entity(object.id());
    let is_from_save = holder.is_some_and(|holder| world.get::<FromSave>(holder).is_some());
    if let Some(holder) = holder {
        if world.get::<Mirrored>(holder).is_none() {
            let cause = format!("`{}` is entity {holder} already", object.name());
            return Err(Refusal(ErrorKind::NameInUse, cause));
        }
        world.resource_mut::<Drama>().ids.remove(&holder);
        world.despawn(holder);
    }
    move_to(world, object, entity, is_from_save);
    Ok(())
}

fn move_to(world: &mut World, object: &Object, entity: Entity, is_from_save: bool) {
    let ((mut transform, frame), pose) = (whereabouts(world, entity), Pose::of(object));
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    match entity.get_mut::<GameBody>() {
        Some(mut body) if is_from_save => body.resume(object),
        Some(mut body) => body.is_off_its_mark = true,
        None => pose.within(frame).write_to(&mut transform),
    }
    entity.insert((Track::new(pose, &transform, frame), transform));
}

/// The Stage goes on from the body's feet, which physics will have moved since they were last reported.
fn take_back(world: &mut World, stage: &Stage, entity: Entity, body: &GameBody) {
    let id =
        world.resource::<Drama>().id(entity).filter(|_| world.get::<GameBody>(entity).is_none());
    let Some(object) = id.and_then(|id| stage.object(id).ok()) else { return };
    if object.as_actor().is_some() {
        stage.send(Command::game_body(object.id(), false));
    }
    let (mut transform, frame) = whereabouts(world, entity);
    let pose = body.feet(Pose::of_transform(&transform, frame));
    if pose.differs_from(Pose::of(&object)) {
        stage.send(pose.teleport(object.id()));
    }
    pose.within(frame).write_to(&mut transform);
    world.entity_mut(entity).insert((Track::new(pose, &transform, frame), transform));
}

fn whereabouts(world: &World, entity: Entity) -> (Transform, Affine3A) {
    let transform = world.get::<Transform>(entity).copied().unwrap_or_default();
    (transform, frame_of(entity, |e| world.get(e), |e| world.get(e)))
}

fn bind(world: &mut World, object: &Object, entity: Entity) {
    let mut drama = world.resource_mut::<Drama>();
    drama.entities.insert(object.id(), entity);
    drama.ids.insert(entity, object.id());
    drama.newcomers.push((entity, StageObject::of(object)));
    world.get_entity_mut(entity).into_iter().for_each(|mut entity| _ = entity.remove::<Offstage>());
}

/// [`StageObject`] goes on last, with the Stage back in [`Drama`], so that its observers can read both.
pub(crate) fn introduce(world: &mut World) {
    for (entity, object) in std::mem::take(&mut world.resource_mut::<Drama>().newcomers) {
        if world.resource::<Drama>().id(entity) == Some(object.id())
            && let Ok(mut entity) = world.get_entity_mut(entity)
        {
            entity.insert(object);
        }
    }
}

fn mirror(world: &mut World, object: &Object) {
    if world.resource::<Drama>().entity(object.id()).is_some() {
        return;
    }
    let pose = Pose::of(object);
    let transform = Transform::from_translation(pose.at).with_rotation(pose.rotation());
    let track = Track::new(pose, &transform, Affine3A::IDENTITY);
    let name = Name::new(object.name().to_owned());
    let entity = world.spawn((Mirrored, OnStage::existing(object.name()), name, transform, track));
    let entity = entity.id();
    bind(world, object, entity);
}

pub(crate) fn mirror_scene(world: &mut World, stage: &Stage) {
    stage.objects().for_each(|object| mirror(world, &object));
}

/// Objects get their entities before the Events go out, and lose them after.
pub(crate) fn follow_tick(world: &mut World, stage: &mut Stage) {
    admit_expected(world, stage);
    mirror_spawns(world, stage);
    messages::publish(world, stage);
    mirror_despawns(world, stage);
}

fn mirror_spawns(world: &mut World, stage: &Stage) {
    let spawned = stage.events().iter().filter_map(|event| match event.kind {
        EventKind::Spawn { object, .. } => stage.object(object).ok(),
        _ => None,
    });
    let spawned: Vec<_> = spawned.collect();
    if !spawned.is_empty() {
        rebinding::recall(world, stage, false);
    }
    spawned.iter().for_each(|object| mirror(world, object));
}

fn mirror_despawns(world: &mut World, stage: &Stage) {
    for event in stage.events() {
        let EventKind::Despawn { object, ref name, .. } = event.kind else { continue };
        // It was streamed out and streamed in in one tick.
        if stage.object(object).is_ok() {
            continue;
        }
        let mut drama = world.resource_mut::<Drama>();
        let entity = drama.entities.remove(&object);
        // An entity that left by itself may be back as another object.
        let Some(entity) = entity.filter(|entity| drama.id(*entity) == Some(object)) else {
            continue;
        };
        drama.ids.remove(&entity);
        let kind = world.get::<StageObject>(entity).map_or("", StageObject::kind).to_owned();
        retire(world, entity, name, &kind);
    }
}

/// For an entity whose object has gone.
fn retire(world: &mut World, entity: Entity, name: &str, kind: &str) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    let Some(on_stage) = entity.get::<OnStage>().filter(|it| it.keeps_entity).cloned() else {
        return entity.despawn();
    };
    entity.insert(Offstage { name: name.into(), kind: kind.into(), on_stage }).remove::<OnStage>();
}

/// The plugin's entities go, and the game's wait for the next Stage.
pub(crate) fn dismiss(world: &mut World, cast: &[ObjectId]) {
    let mut drama = world.resource_mut::<Drama>();
    let (entities, ids) = (std::mem::take(&mut drama.entities), std::mem::take(&mut drama.ids));
    let mut changes = Vec::new();
    for id in cast {
        let entity = entities.get(id).filter(|entity| ids.get(*entity) == Some(id));
        let Some(entity) = entity.and_then(|entity| world.get_entity_mut(*entity).ok()) else {
            continue;
        };
        if entity.contains::<Mirrored>() {
            entity.despawn();
        } else {
            changes.push(Change::Enter(entity.id()));
            components::strip(entity);
        }
    }
    let offstage: Vec<_> = world.query_filtered::<Entity, With<Offstage>>().iter(world).collect();
    offstage.into_iter().for_each(|entity| _ = world.entity_mut(entity).remove::<Offstage>());
    let mut drama = world.resource_mut::<Drama>();
    changes.extend(drama.expected.drain(..).map(Change::Enter));
    changes.extend(drama.changes.drain(..).filter(|change| matches!(change, Change::Enter(_))));
    drama.changes = changes;
}

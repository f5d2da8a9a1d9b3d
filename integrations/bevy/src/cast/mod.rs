//! Entities entering and leaving the Stage, and objects getting and losing their entities.

mod components;

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_transform::prelude::Transform;
use drama_princess::{Command, EventKind, Object, ObjectId, Stage};

pub use components::{OnStage, StageObject};

use crate::space::{Pose, frame_of};
use crate::track::Track;
use crate::{Drama, DramaError, GameBody};
use components::{Mirrored, Part};

/// What the game has done to its entities since the last tick.
pub(crate) enum Change {
    Enter(Entity),
    Exit(ObjectId),
    /// It has lost this body.
    HandBack(Entity, GameBody),
}

pub(crate) fn admit(world: &mut World) {
    world.resource_mut::<Drama>().has_ticked = false;
    Drama::lend(world, |stage, world| {
        for change in std::mem::take(&mut world.resource_mut::<Drama>().changes) {
            match change {
                Change::Enter(entity) => {
                    if let Err(cause) = enter(world, stage, entity) {
                        DramaError::Refused { entity, cause }.raise(world);
                    }
                }
                // The story may have removed it first.
                Change::Exit(id) => drop(stage.despawn(id)),
                Change::HandBack(entity, body) => take_back(world, stage, entity, &body),
            }
        }
    });
    introduce(world);
}

fn enter(world: &mut World, stage: &mut Stage, entity: Entity) -> Result<(), String> {
    let is_waiting = world.resource::<Drama>().id(entity).is_none();
    let Some(on_stage) = world.get::<OnStage>(entity).filter(|_| is_waiting) else { return Ok(()) };
    let id = match on_stage.part.clone() {
        Part::New { kind, name } => {
            let (transform, frame) = whereabouts(world, entity);
            let origin = Pose::of_transform(&transform, frame);
            let pose = world.get::<GameBody>(entity).map_or(origin, |body| body.feet(origin));
            let name = name.unwrap_or_else(|| free_name(world, stage, &kind).into());
            let id = stage.spawn(name, &kind, pose.at).map_err(|error| error.to_string())?;
            if stage.object(id).is_ok_and(|object| Pose::of(&object).differs_from(pose)) {
                stage.send(pose.teleport(id));
            }
            world.entity_mut(entity).insert(Track::new(pose, &transform, frame));
            id
        }
        Part::Existing(name) => {
            let object = stage.object(name).map_err(|error| error.to_string())?;
            take_over(world, &object, entity)?;
            object.id()
        }
    };
    stage.object(id).into_iter().for_each(|object| bind(world, &object, entity));
    Ok(())
}

fn take_over(world: &mut World, object: &Object, entity: Entity) -> Result<(), String> {
    if let Some(holder) = world.resource::<Drama>().entity(object.id()) {
        if world.get::<Mirrored>(holder).is_none() {
            return Err(format!("`{}` is entity {holder} already", object.name()));
        }
        world.resource_mut::<Drama>().ids.remove(&holder);
        world.despawn(holder);
    }
    let ((mut transform, frame), pose) = (whereabouts(world, entity), Pose::of(object));
    let Ok(mut entity) = world.get_entity_mut(entity) else { return Ok(()) };
    match entity.get_mut::<GameBody>() {
        Some(mut body) => body.is_off_its_mark = true,
        None => pose.within(frame).write_to(&mut transform),
    }
    entity.insert((Track::new(pose, &transform, frame), transform));
    Ok(())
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

/// `KIND-N`, as the scene and the steps name theirs.
fn free_name(world: &mut World, stage: &Stage, kind: &str) -> String {
    let (mut drama, stem) = (world.resource_mut::<Drama>(), kind.replace('.', "_"));
    let number = drama.last_numbers.entry(stem.clone()).or_default();
    loop {
        *number += 1;
        let name = format!("{stem}-{number}");
        if stage.find(&name).is_none() {
            return name;
        }
    }
}

fn bind(world: &mut World, object: &Object, entity: Entity) {
    let mut drama = world.resource_mut::<Drama>();
    drama.entities.insert(object.id(), entity);
    drama.ids.insert(entity, object.id());
    drama.newcomers.push((entity, StageObject::of(object)));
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

pub(crate) fn mirror_spawns(world: &mut World, stage: &Stage) {
    for event in stage.events() {
        if let EventKind::Spawn { object, .. } = event.kind
            && let Ok(object) = stage.object(object)
        {
            mirror(world, &object);
        }
    }
}

pub(crate) fn mirror_despawns(world: &mut World, stage: &Stage) {
    for event in stage.events() {
        let EventKind::Despawn { object, .. } = event.kind else { continue };
        let mut drama = world.resource_mut::<Drama>();
        let entity = drama.entities.remove(&object);
        // An entity that left by itself may be back as another object.
        let Some(entity) = entity.filter(|entity| drama.id(*entity) == Some(object)) else {
            continue;
        };
        drama.ids.remove(&entity);
        if world.get::<OnStage>(entity).is_some_and(|on_stage| on_stage.keeps_entity) {
            world.entity_mut(entity).remove::<OnStage>();
        } else {
            world.despawn(entity);
        }
    }
}

/// The plugin's entities go, and the game's wait for the next Stage.
pub(crate) fn dismiss(world: &mut World, cast: &[ObjectId]) {
    let mut drama = world.resource_mut::<Drama>();
    let (entities, ids) = (std::mem::take(&mut drama.entities), std::mem::take(&mut drama.ids));
    drama.last_numbers.clear();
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
    let mut drama = world.resource_mut::<Drama>();
    changes.extend(drama.changes.drain(..).filter(|change| matches!(change, Change::Enter(_))));
    drama.changes = changes;
}

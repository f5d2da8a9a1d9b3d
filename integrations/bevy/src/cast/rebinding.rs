//! Finding each entity's object again by its name, when the story has jumped.

use bevy_ecs::prelude::*;
use drama_princess::{Object, Stage};

use super::components::{FromSave, Mirrored};
use super::{Offstage, StageObject, admit_expected, bind, mirror_scene, move_to, retire};
use crate::Drama;

/// Those that have just entered do not have their component yet.
fn cast(world: &mut World) -> Vec<(Entity, String, String)> {
    let mut introduced = world.query::<(Entity, &StageObject)>();
    let drama = world.resource::<Drama>();
    let newcomers = drama.newcomers.iter().map(|(entity, object)| (*entity, object));
    let mut cast: Vec<_> = (introduced.iter(world).chain(newcomers))
        .filter(|(entity, object)| drama.id(*entity) == Some(object.id()))
        .map(|(entity, object)| (entity, object.name().to_owned(), object.kind().to_owned()))
        .collect();
    cast.sort_by(|a, b| a.1.cmp(&b.1));
    cast
}

/// The object of this name and kind, if it has no entity.
fn vacant<'a>(world: &World, stage: &'a Stage, name: &str, kind: &str) -> Option<Object<'a>> {
    let is_free = |object: &Object| world.resource::<Drama>().entity(object.id()).is_none();
    stage.object(name).ok().filter(|object| object.kind() == kind).filter(is_free)
}

pub(crate) fn after_load(world: &mut World, stage: &mut Stage) {
    let cast = cast(world);
    let mut drama = world.resource_mut::<Drama>();
    (drama.entities, drama.ids, drama.newcomers) = Default::default();

    let mut left_out = Vec::new();
    for (entity, name, kind) in cast {
        match vacant(world, stage, &name, &kind) {
            Some(object) => {
                move_to(world, &object, entity, true);
                bind(world, &object, entity);
            }
            None => left_out.push((entity, name, kind)),
        }
    }
    for (entity, name, kind) in left_out {
        retire(world, entity, &name, &kind);
    }
    recall(world, stage, true);
    mirror_scene(world, stage);
    let mirrored: Vec<_> = world.query_filtered::<Entity, With<Mirrored>>().iter(world).collect();
    mirrored.into_iter().for_each(|entity| _ = world.entity_mut(entity).insert(FromSave));
    admit_expected(world, stage);
}

/// A prop that is placed anew is another object, and keeps the game's entity. The plugin's own is
/// replaced, so that it is dressed anew.
pub(crate) fn after_reload(world: &mut World, stage: &Stage) {
    for (entity, name, kind) in cast(world) {
        if let Some(object) = vacant(world, stage, &name, &kind)
            && world.get::<Mirrored>(entity).is_none()
        {
            move_to(world, &object, entity, false);
            bind(world, &object, entity);
        }
    }
}

/// Kept entities take their parts again, if their objects are back.
pub(super) fn recall(world: &mut World, stage: &Stage, is_from_save: bool) {
    let mut query = world.query_filtered::<(Entity, &Offstage), Without<super::OnStage>>();
    let mut waiting: Vec<_> = (query.iter(world))
        .filter(|(_, offstage)| stage.find(&offstage.name).is_some())
        .map(|(entity, offstage)| (entity, offstage.clone()))
        .collect();
    waiting.sort_by(|a, b| a.1.name.cmp(&b.1.name));
    for (entity, Offstage { name, kind, on_stage }) in waiting {
        if let Some(object) = vacant(world, stage, &name, &kind) {
            move_to(world, &object, entity, is_from_save);
            bind(world, &object, entity);
            world
                .get_entity_mut(entity)
                .into_iter()
                .for_each(|mut it| _ = it.insert(on_stage.clone()));
        }
    }
}

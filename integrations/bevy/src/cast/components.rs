//! The components that make an entity an actor or a prop.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::{Component, EntityWorldMut, World};
use bevy_ecs::world::DeferredWorld;
use bevy_transform::prelude::Transform;
use drama_princess::{Name, Object, ObjectId};

use super::Change;
use crate::track::Track;
use crate::{Drama, GameBody};

/// Makes this entity an actor or a prop, from the next tick. Despawning the entity, or removing this, takes
/// it off the Stage and frees all that it held.
///
/// The `Transform` is where its feet are, and -Z is ahead. Setting it teleports the object.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn cast(mut commands: Commands) {
///     commands.spawn((OnStage::new("villager"), Transform::from_xyz(1.0, 0.0, 2.0)));
///     commands.spawn(OnStage::existing("ada"));
/// }
/// # bevy::ecs::system::assert_is_system(cast);
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable, on_insert = enter, on_discard = exit)]
#[require(Transform)]
pub struct OnStage {
    pub(super) part: Part,
    pub(super) keeps_entity: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    New { kind: Name, name: Option<Name> },
    Existing(Name),
}

impl OnStage {
    /// A new object of one of the world's kinds, at the entity's `Transform`. It is named `KIND-N`.
    pub fn new(kind: impl Into<Name>) -> Self {
        Self { part: Part::New { kind: kind.into(), name: None }, keeps_entity: false }
    }

    /// As [`OnStage::new`], with a name that files and Commands can use.
    pub fn named(name: impl Into<Name>, kind: impl Into<Name>) -> Self {
        Self { part: Part::New { kind: kind.into(), name: Some(name.into()) }, keeps_entity: false }
    }

    /// An object that the Stage has already, such as one of the scene's. This entity moves to it, and replaces
    /// the one that the plugin spawns.
    pub fn existing(name: impl Into<Name>) -> Self {
        Self { part: Part::Existing(name.into()), keeps_entity: false }
    }

    /// When the story despawns the object or streams it out, the entity only loses this component, and gets it
    /// again if the object comes back. By default it is despawned.
    #[must_use]
    pub fn keep_entity(self) -> Self {
        Self { keeps_entity: true, ..self }
    }
}

fn enter(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut drama) = world.get_resource_mut::<Drama>() {
        drama.changes.push(Change::Enter(context.entity));
    }
}

fn exit(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut drama) = world.get_resource_mut::<Drama>() else { return };
    if let Some(id) = drama.ids.remove(&entity) {
        drama.changes.push(Change::Exit(id));
    }
    world.commands().queue(move |world: &mut World| {
        world.get_entity_mut(entity).into_iter().for_each(strip);
    });
}

pub(super) fn strip(mut entity: EntityWorldMut) {
    if let Some(mut body) = entity.get_mut::<GameBody>() {
        body.reset();
    }
    entity.remove::<(StageObject, Track, Mirrored, FromSave)>();
}

/// Which object an entity is. The plugin keeps it on every entity that is on the Stage, so observe
/// `On<Add, StageObject>` to give a model to what the scene or a step spawns.
#[derive(Component, Debug, PartialEq)]
#[component(immutable)]
pub struct StageObject {
    id: ObjectId,
    name: Name,
    kind: Name,
    is_actor: bool,
}

impl StageObject {
    pub(super) fn of(object: &Object) -> Self {
        Self {
            id: object.id(),
            name: object.name().into(),
            kind: object.kind().into(),
            is_actor: object.as_actor().is_some(),
        }
    }

    /// Its id on the Stage.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// Its name, which no other object has. This is the stable id by which a save finds its entity.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether it is an actor, and not a prop.
    pub fn is_actor(&self) -> bool {
        self.is_actor
    }
}

/// The plugin spawned this entity, for an object that had none.
#[derive(Component)]
pub(super) struct Mirrored;

/// Its object came with a save, so the game's own entity for it may be yet to come.
#[derive(Component)]
pub(super) struct FromSave;

/// It has outlived its object, and takes its part again if that is streamed in or loaded.
#[derive(Component, Clone)]
pub(crate) struct Offstage {
    pub(crate) name: Name,
    pub(super) kind: Name,
    pub(super) on_stage: OnStage,
}

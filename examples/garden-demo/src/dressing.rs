//! Adds a model to each entity that the plugin spawns.

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::ObjectId;
use bevy_drama_princess::prelude::*;

use crate::bearing::Bearing;
use crate::clay::Kiln;
use crate::creature::Creature;
use crate::dice::Dice;
use crate::figure::{self, Outfit, Skeleton};
use crate::looks::Looks;
use crate::model::Model;

/// On every object that has been given a model.
#[derive(Component)]
pub struct Costume {
    pub id: ObjectId,
    /// The child entity that holds its meshes, unless it uses a glTF model.
    pub root: Entity,
    pub scale: f32,
    /// In metres.
    pub height: f32,
    /// A tree can be an actor too, but the camera and Tab are for those with a face.
    pub has_face: bool,
}

/// A load gives an entity's object another id.
pub fn follow_ids(mut objects: Query<(&StageObject, &mut Costume), Changed<StageObject>>) {
    for (object, mut costume) in &mut objects {
        costume.id = object.id();
    }
}

pub fn dress(
    mut commands: Commands,
    mut kiln: Kiln,
    stage: OpenStage,
    looks: Res<Looks>,
    model: Option<Res<Model>>,
    newcomers: Query<(Entity, &StageObject), Without<Costume>>,
) {
    for (entity, newcomer) in &newcomers {
        let Ok(object) = stage.object(newcomer.id()) else { continue };
        // The scenery draws doors.
        if object.kind() == "scene.door" {
            continue;
        }
        let (look, scale) = looks.of(&object);
        let mut dice = Dice::new(object.name());
        commands.entity(entity).insert(Visibility::Inherited);
        let place = Transform::from_scale(Vec3::splat(scale));
        let root = commands.spawn((ChildOf(entity), place, Visibility::Inherited)).id();

        if let Some(spin) = &look.spin {
            spin.spawn(&mut commands, &mut kiln, root, entity, &mut dice);
        }
        let height = match &look.person {
            Some(wishes) => {
                if !model.as_ref().is_some_and(|model| model.put_on(&mut commands, entity, scale)) {
                    let outfit = Outfit::new(wishes, &mut dice);
                    let skeleton = Skeleton::spawn(&mut commands, &mut kiln, root, &outfit);
                    commands.entity(entity).insert(skeleton);
                }
                figure::HEIGHT
            }
            None => {
                let (creature, height) =
                    Creature::spawn(&mut commands, &mut kiln, root, look, &mut dice);
                commands.entity(entity).insert_if(creature, || newcomer.is_actor());
                height
            }
        };
        commands
            .entity(entity)
            .insert(Costume {
                id: object.id(),
                root,
                scale,
                height: height * scale,
                has_face: look.person.is_some() || look.head.is_some(),
            })
            .insert_if(Bearing::default(), || newcomer.is_actor());
    }
}

//! The components through `Reflect`, as inspectors and scenes use them.

use std::any::{TypeId, type_name};

use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::support::*;

#[test]
fn every_public_component_is_registered() {
    fn assert_registered<C: Component>(play: &Play) {
        let registry = play.resource::<AppTypeRegistry>().read();
        let component = registry.get_type_data::<ReflectComponent>(TypeId::of::<C>());
        assert!(component.is_some(), "{} is not registered", type_name::<C>());
    }

    let play = Play::new("");
    assert_registered::<OnStage>(&play);
    assert_registered::<StageObject>(&play);
    assert_registered::<StagePose>(&play);
    assert_registered::<GameBody>(&play);
    assert_registered::<ActorClip>(&play);
    assert_registered::<ActorMotion>(&play);
    assert_registered::<ActorGaze>(&play);
    assert_registered::<ActorGoal>(&play);
    assert_registered::<ActorLayers>(&play);
    #[cfg(feature = "animation")]
    assert_registered::<Rig>(&play);
}

#[test]
fn an_entity_that_a_scene_restores_enters_as_a_new_object() {
    #[derive(Resource, Default)]
    struct Dressed(Vec<(Entity, String)>);

    let mut play = Play::new("");
    let ada = play.spawn((OnStage::new("person"), GameBody::with_origin_at(1.0))).id();
    play.frames(1);
    let copy = play.copy_by_reflection(ada);
    play.init_resource::<Dressed>();
    play.add_observer(|new: On<Add, StageObject>, drama: Res<Drama>, mut all: ResMut<Dressed>| {
        all.0.extend(drama.object(new.entity).map(|it| (new.entity, it.name().to_owned())));
    });
    play.frames(1);
    assert_eq!(play.resource::<Dressed>().0, [(copy, "person-2".to_owned())]);
    assert!(play.drama().actor(copy).unwrap().has_game_body());
    assert_eq!((play.position(copy).y, play.rejections()), (-1.0, vec![]));
}

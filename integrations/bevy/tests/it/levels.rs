//! Levels from meshes.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_drama_princess::LevelError;
use bevy_drama_princess::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};

use crate::support::*;

fn level_of(play: &mut Play, root: Entity) -> Result<Level, LevelError> {
    play.run_system_once(move |meshes: LevelMeshes| meshes.level([root])).unwrap()
}

#[test]
fn an_actor_climbs_stairs_of_meshes_to_the_seat_above_it() {
    let mut play = Play::of(opening(""), |app| _ = app.init_resource::<Assets<Mesh>>());
    let cube = play.resource_mut::<Assets<Mesh>>().add(Cuboid::new(1.0, 1.0, 1.0));
    // Mirrored, so the stairs are at negative x, and every winding is reversed.
    let house = play.spawn(Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0))).id();
    let mut block = |centre: [f32; 3], size: [f32; 3]| {
        let transform = Transform::from_translation(centre.into()).with_scale(size.into());
        play.spawn((Mesh3d(cube.clone()), transform, ChildOf(house)));
    };
    block([2.0, -0.1, 0.0], [14.0, 0.2, 6.0]);
    block([0.0, 2.4, 0.0], [4.0, 0.2, 4.0]);
    for step in 0..10 {
        let height = 2.5 - 0.25 * step as f32;
        block([2.2 + 0.4 * step as f32, height / 2.0, 0.0], [0.4, height, 2.0]);
    }
    let level = level_of(&mut play, house).unwrap();
    play.insert_resource(opening("").level(level));
    let ada = play.put("person", 0.0, 0.0);
    let seat = play.spawn((OnStage::new("seat"), Transform::from_xyz(0.0, 2.5, 0.0))).id();
    play.tell(ada, |ada| _ = ada.go_to_entity(seat));
    play.frames_last(TICK * 8);
    play.frames(8 * 5);
    assert_eq!(play.endings(ada), []);
    play.frames(8 * 15);
    assert_eq!(play.endings(ada), [DONE]);
    assert_near(play.transform(ada).translation, [-1.4, 2.5, 0.0], 0.7);
}

#[test]
fn a_level_whose_meshes_are_not_there_says_so() {
    let mut play = Play::of(opening(""), |app| _ = app.init_resource::<Assets<Mesh>>());
    let root = play.spawn(Transform::IDENTITY).id();
    assert_eq!(level_of(&mut play, root), Err(LevelError::Empty));
    let late = play.resource::<Assets<Mesh>>().reserve_handle();
    let wall = play.spawn((Mesh3d(late), ChildOf(root))).id();
    assert!(
        matches!(level_of(&mut play, root), Err(LevelError::NotLoaded { entity, .. }) if entity == wall)
    );
}

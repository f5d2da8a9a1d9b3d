//! The fixed timestep, pause and speed, and the order of systems.

use std::time::Duration;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;
use bevy_drama_princess::drama_princess::Stage;
use bevy_drama_princess::prelude::*;

use crate::support::*;

#[test]
fn the_plugin_tells_the_same_story_as_a_bare_stage_at_any_frame_rate() {
    let garden = garden();
    let by_hand = |seed| {
        let mut stage = Stage::new(&garden, seed).unwrap();
        let guest = stage.spawn("guest", "child", [1.0, 0.0, 2.0]).unwrap();
        stage.send(DramaCommand::go_to(guest, [3.0, 0.0, 2.0]));
        let mut events = Vec::new();
        for _ in 0..64 * 30 {
            stage.tick(1.0 / 64.0).unwrap();
            events.extend_from_slice(stage.events());
        }
        (events, stage.hash())
    };
    let (story, hash) = by_hand(7);
    assert!(story.len() > 100);
    assert_ne!(story, by_hand(8).0);

    for (frame_millis, other_entities) in [(12, 0), (200, 57)] {
        let mut play = Play::of(Opening::new(garden.clone()).seed(7), |app| {
            app.world_mut().spawn_batch(vec![Transform::IDENTITY; other_entities]);
            let guest = (OnStage::named("guest", "child"), Transform::from_xyz(1.0, 0.0, 2.0));
            app.world_mut().commands().spawn(guest).go_to(Vec3::new(3.0, 0.0, 2.0));
            app.world_mut().flush();
        });
        play.frames_last(Duration::from_millis(frame_millis.into()));
        play.frames(30_000 / frame_millis);
        assert!(play.events().iter().map(|message| &message.event).eq(&story));
        assert_eq!(play.stage().hash(), hash);
    }
}

#[test]
fn the_stage_ticks_at_the_games_own_rate() {
    let mut play =
        Play::of(opening(""), |app| _ = app.insert_resource(Time::<Fixed>::from_hz(10.0)));
    play.seconds(0.25);
    assert_eq!(play.stage().time(), 0.2);
}

#[test]
fn the_story_obeys_the_pause_and_the_speed_of_virtual_time() {
    let mut play = Play::new("");
    let ada = play.put("person", 0.0, 0.0);
    play.go(ada, 0.0, -20.0);
    play.seconds(1.0);
    play.resource_mut::<Time<Virtual>>().pause();
    let before = play.transform(ada);
    play.seconds(1.0);
    assert_eq!((play.stage().time(), play.transform(ada)), (1.0, before));

    play.resource_mut::<Time<Virtual>>().unpause();
    play.resource_mut::<Time<Virtual>>().set_relative_speed(3.0);
    play.seconds(1.0);
    assert_eq!(play.stage().time(), 4.0);
    assert_near(play.transform(ada).translation, [0.0, 0.0, -4.0], 0.05);
}

#[test]
fn a_run_condition_on_the_tick_holds_everyone_still() {
    #[derive(Resource)]
    struct Menu;

    let mut play = Play::of(opening(""), |app| {
        app.configure_sets(FixedUpdate, DramaSystems::Tick.run_if(not(resource_exists::<Menu>)));
    });
    let (ada, bea) = (play.put("person", 0.0, 0.0), play.put("person", 5.0, 0.0));
    play.entity_mut(bea).insert(GameBody::default());
    play.go(ada, 0.0, -20.0);
    play.go(bea, 5.0, -20.0);
    play.seconds(1.0);
    play.insert_resource(Menu);
    play.frames(1);
    play.frames_last(TICK / 3);
    for _ in 0..10 {
        play.frames(1);
        assert_eq!(play.transform(ada).translation, play.position(ada));
        assert_eq!(play.get::<GameBody>(bea).unwrap().velocity(), Vec3::ZERO);
    }
    assert_eq!(play.stage().time(), 1.0);
}

#[test]
fn no_two_systems_have_an_ambiguous_order() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        DramaPlugin::default(),
    ));
    #[cfg(feature = "animation")]
    app.add_plugins(bevy_animation::AnimationPlugin);
    app.finish();
    let mut schedules = app.world_mut().remove_resource::<Schedules>().unwrap();
    let ignored = schedules.ignored_scheduling_ambiguities.clone();
    app.init_resource::<Schedules>();
    app.world_mut().resource_mut::<Schedules>().ignored_scheduling_ambiguities = ignored;
    for (label, schedule) in schedules.iter_mut() {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
        if let Err(error) = schedule.initialize(app.world_mut()) {
            panic!("{label:?}: {}", error.to_string(schedule.graph(), app.world()));
        }
    }
}

//! Entities entering and leaving.

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::Reason;
use bevy_drama_princess::prelude::*;

use crate::support::*;

const SCENE: &str =
    "[scene]\nspawn = [{ name = 'ada', kind = 'person', at = [2, 0, 3], facing = [1, 0, 0] }]";

#[test]
fn an_entity_enters_where_its_transform_is() {
    let mut play = Play::new("");
    let transform = Transform::from_xyz(1.0, 0.0, 2.0).looking_to(Vec3::X, Vec3::Y);
    let (ada, bea) =
        (play.spawn((OnStage::new("person"), transform)).id(), play.put("person", 9.0, 0.0));
    play.frames(1);
    let actor = play.drama().actor(ada).unwrap();
    assert_eq!((actor.name(), actor.position()), ("person-1", [1.0, 0.0, 2.0]));
    assert_near(actor.facing().into(), Vec3::X, 1e-5);
    assert_eq!(play.get::<StageObject>(bea).unwrap().name(), "person-2");
    assert_eq!(play.drama().entity(actor.id()), Some(ada));
}

#[test]
fn what_the_scene_and_steps_spawn_gets_an_entity_whose_observer_can_read_the_stage() {
    #[derive(Component)]
    struct Radius(f32);

    let tables = format!(
        "[kind.pear]\nradius = 0.07\n[behaviour.drop]\nstay = [{{ spawn = 'pear', at = [5, 0, 5] }}]\n{SCENE}"
    );
    let mut play = Play::of(opening(&tables), |app| {
        app.add_observer(|new: On<Add, StageObject>, drama: Res<Drama>, mut commands: Commands| {
            commands.entity(new.entity).insert(Radius(drama.object(new.entity).unwrap().radius()));
        });
    });
    let ada = play.drama().find("ada").unwrap();
    assert_near(*play.transform(ada).forward(), Vec3::X, 1e-5);
    play.tell(ada, |ada| _ = ada.perform("drop"));
    play.frames(1);
    let pear = play.drama().find("pear-1").unwrap();
    assert_eq!(play.transform(pear).translation, Vec3::new(5.0, 0.0, 5.0));
    assert_eq!([ada, pear].map(|entity| play.get::<Radius>(entity).unwrap().0), [0.3, 0.07]);
}

#[test]
fn the_games_entity_can_take_the_part_of_one_in_the_scene_once() {
    let mut play = Play::new(SCENE);
    let stand_in = play.drama().find("ada").unwrap();
    let [star, rival] = [(); 2].map(|()| play.spawn(OnStage::existing("ada")).id());
    play.frames(2);
    assert_eq!(play.drama().find("ada"), Some(star));
    assert_eq!(play.transform(star).translation, Vec3::new(2.0, 0.0, 3.0));
    assert!(play.get_entity(stand_in).is_err());
    assert_eq!(
        play.errors(),
        [format!("entity {rival} cannot enter the Stage: `ada` is entity {star} already")]
    );
}

#[test]
fn an_entity_that_cannot_enter_is_told_why_and_is_kept() {
    let mut play = Play::new(SCENE);
    let refused = [
        play.put("persn", 0.0, 0.0),
        play.spawn(OnStage::named("ada", "person")).id(),
        play.put("person", f32::NAN, 0.0),
    ];
    play.frames(3);
    let errors = play.errors();
    assert_eq!(errors.len(), 3);
    for ((entity, error), cause) in
        refused.iter().zip(errors).zip(["did you mean `person`", "in use", "not finite"])
    {
        assert!(error.contains(cause), "{error}");
        assert!(!play.entity(*entity).contains::<StageObject>());
    }
}

#[test]
fn despawning_or_removing_the_component_frees_all_that_the_actor_held() {
    for (despawns, frames) in
        [true, false].into_iter().flat_map(|despawns| [1, 30, 200].map(|n| (despawns, n)))
    {
        let mut play = Play::new("");
        let (ada, seat) = (play.put("person", 0.0, 0.0), play.put("seat", 2.0, 0.0));
        play.tell(ada, |ada| _ = ada.perform_with("sit", seat));
        play.frames(frames);
        assert_eq!(play.drama().object(seat).unwrap().claims().count(), 1);
        if despawns {
            play.despawn(ada);
        } else {
            play.entity_mut(ada).remove::<OnStage>();
        }
        play.frames(1);
        assert_eq!(play.drama().object(seat).unwrap().claims().count(), 0);
        assert_eq!(play.stage().objects().count(), 1);
        assert_eq!(play.endings(ada), [(Outcome::Interrupted, Some(Reason::Despawned))]);
        assert_eq!(
            play.get_entity(ada).map(|ada| ada.contains::<StageObject>()).ok(),
            (!despawns).then_some(false)
        );
        assert_eq!((play.errors(), play.rejections()), (vec![], vec![]));
    }
}

#[test]
fn an_entity_that_goes_before_its_first_tick_never_enters() {
    let mut play = Play::new("");
    let ada = play.put("person", 0.0, 0.0);
    play.despawn(ada);
    play.frames(2);
    assert_eq!((play.events(), play.errors()), (&[][..], vec![]));
}

#[test]
fn inserting_the_component_anew_recasts_the_entity_under_the_same_name() {
    let mut play = Play::new("");
    let ada = play.spawn(OnStage::named("ada", "person")).id();
    play.frames(1);
    play.entity_mut(ada).insert(OnStage::named("ada", "apple"));
    play.frames(2);
    assert_eq!(play.get::<StageObject>(ada).unwrap().kind(), "apple");
    assert_eq!((play.stage().objects().count(), play.drama().find("ada")), (1, Some(ada)));
}

#[test]
fn what_the_story_despawns_loses_its_entity_unless_that_is_to_be_kept() {
    let mut play = Play::new("");
    let (ada, eaten) = (play.put("person", 0.0, 0.0), play.put("apple", 1.0, 0.0));
    let kept = play.spawn(OnStage::new("apple").keep_entity()).id();
    for apple in [eaten, kept] {
        play.tell(ada, |ada| _ = ada.perform_with("eat", apple));
        play.frames(2);
    }
    assert!(play.get_entity(eaten).is_err());
    assert!(
        !play.entity(kept).contains::<OnStage>() && !play.entity(kept).contains::<StageObject>()
    );
    let gone = play.events().iter().filter(|event| matches!(event.kind, EventKind::Despawn { .. }));
    assert!(gone.map(|event| event.entity).eq([Some(eaten), Some(kept)]));
}

#[test]
fn the_next_stage_drops_the_plugins_entities_and_takes_in_the_games() {
    let mut play = Play::new(SCENE);
    let (ada, hero) = (play.drama().find("ada").unwrap(), play.put("person", 7.0, 0.0));
    play.seconds(1.0);
    play.close_stage();
    play.frames(2);
    assert!(play.drama().stage().is_none() && play.get_entity(ada).is_err());
    assert!(!play.entity(hero).contains::<StageObject>());

    play.insert_resource(opening(""));
    play.frames(1);
    assert_eq!((play.stage().objects().count(), play.position(hero).x), (1, 7.0));
    assert_eq!(play.stage().time(), 1.0 / 64.0);
}

#[test]
fn a_system_that_reads_the_open_stage_is_skipped_while_there_is_none() {
    #[derive(Resource, Default)]
    struct Times(Vec<f64>);

    let mut play = Play::of(opening(""), |app| {
        let note = |stage: OpenStage, mut times: ResMut<Times>| times.0.push(stage.time());
        app.init_resource::<Times>().add_systems(Update, note);
    });
    play.frames(1);
    play.close_stage();
    play.frames(3);
    assert_eq!(play.resource::<Times>().0, [0.0, 1.0 / 64.0]);
}

#[test]
fn the_parts_of_the_games_prop_get_entities_that_follow_it_and_go_with_it() {
    let mut play = Play::new("[kind.tree]\nparts.fruit = { kind = 'apple', at = [0, 2, 0] }");
    let tree = play.put("tree", 0.0, 0.0);
    play.frames(1);
    let fruit = play.drama().object(tree).unwrap().part("fruit").unwrap();
    let fruit = play.drama().entity(fruit).unwrap();
    play.get_mut::<Transform>(tree).unwrap().translation.x = 5.0;
    play.frames(1);
    assert_near(play.transform(fruit).translation, [5.0, 2.0, 0.0], 1e-4);
    play.despawn(tree);
    play.frames(1);
    assert!(play.get_entity(fruit).is_err());
}

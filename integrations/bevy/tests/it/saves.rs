//! Saving, loading and recording.

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::{Event, Replay};
use bevy_drama_princess::prelude::*;

use crate::support::*;

fn told(events: Vec<DramaEvent>) -> Vec<Event> {
    events.into_iter().map(|event| event.event).collect()
}

/// The garden, with one entity of each sort.
fn peopled(app: &mut App) -> [Entity; 3] {
    let turned = Transform::from_xyz(1.0, 0.0, 2.0).looking_to(Vec3::X, Vec3::Y);
    [OnStage::new("child"), OnStage::named("zoe", "villager"), OnStage::existing("ada")]
        .map(|on_stage| app.world_mut().spawn((on_stage, turned)).id())
}

fn in_the_garden(seed: u64, then: impl FnOnce(&mut World)) -> (Play, [Entity; 3]) {
    let mut own = None;
    let play = Play::of(Opening::new(garden()).seed(seed), |app| {
        own = Some(peopled(app));
        then(app.world_mut());
    });
    (play, own.unwrap())
}

#[test]
fn a_newcomer_after_a_load_gets_the_name_that_it_got_the_first_time() {
    let mut play = Play::new("");
    let gone = play.put("person", 0.0, 0.0);
    play.frames(1);
    play.despawn(gone);
    play.frames(1);
    let save = play.stage().save();
    let names = [(); 2].map(|()| {
        let newcomer = play.put("person", 0.0, 0.0);
        play.frames(1);
        let name = play.drama().object(newcomer).unwrap().name().to_owned();
        play.load_stage(save.clone());
        name
    });
    assert_eq!(names, ["person-2"; 2]);
}

#[test]
fn a_load_in_the_same_app_has_the_same_future_with_the_same_entities() {
    let (mut play, own) = in_the_garden(3, |_| {});
    play.seconds(12.0);
    let (save, places) = (play.stage().save(), own.map(|entity| play.position(entity)));
    let future = play.future(15.0);
    let end = own.map(|entity| play.transform(entity));

    play.go(own[0], 9.0, 9.0);
    play.stage().send(DramaCommand::despawn("ben"));
    play.load_stage(save);
    assert_eq!(own.map(|entity| play.transform(entity).translation), places);
    let again = play.future(15.0);
    let of_own = |events: &[DramaEvent]| {
        events
            .iter()
            .map(|it| own.iter().position(|own| Some(*own) == it.entity))
            .collect::<Vec<_>>()
    };
    assert!(of_own(&future).contains(&Some(0)));
    assert_eq!(of_own(&again), of_own(&future));
    assert_eq!(told(again), told(future));
    assert_eq!(own.map(|entity| play.transform(entity)), end);
    let [StageChange::Opened { .. }, StageChange::Loaded { losses, .. }] = play.changes() else {
        panic!("no load")
    };
    assert_eq!(losses, &[]);
    assert_eq!(play.errors(), [""; 0]);
}

#[test]
fn a_fresh_app_binds_its_entities_by_name_and_has_the_same_future() {
    let (mut first, _) = in_the_garden(3, |_| {});
    first.seconds(5.0);
    let later = [first.put("elder", 3.0, 3.0), first.put("elder", -3.0, 3.0)];
    first.spawn((OnStage::named("yan", "child"), Transform::from_xyz(0.0, 0.0, 7.0)));
    first.seconds(7.0);
    let name = first.get::<StageObject>(later[1]).unwrap().name().to_owned();
    let (save, mut elder) = (first.stage().save(), None);

    let (mut fresh, own) = in_the_garden(99, |world| {
        elder = Some(world.spawn(OnStage::existing(&*name)).id());
        world.load_stage(save);
    });
    assert_eq!(["child-1", "zoe", "ada"].map(|name| fresh.drama().find(name).unwrap()), own);
    assert_eq!(fresh.drama().find(&name), elder);
    assert!(fresh.drama().find("elder-1").is_some());
    assert_eq!(fresh.events(), []);

    let yan = fresh.spawn(OnStage::named("yan", "child")).id();
    for play in [&mut first, &mut fresh] {
        play.put("elder", 5.0, -3.0);
    }
    assert_eq!(told(fresh.future(15.0)), told(first.future(15.0)));
    assert_eq!(fresh.stage().hash(), first.stage().hash());
    assert_eq!(fresh.transform(elder.unwrap()), first.transform(later[1]));
    assert_eq!(fresh.drama().find("yan"), Some(yan));
    assert_eq!(fresh.errors(), [""; 0]);
}

#[test]
fn what_came_since_the_save_goes_and_what_went_comes_back() {
    let mut play = Play::new("");
    let eaten = play.put("apple", 1.0, 0.0);
    let kept =
        play.spawn((OnStage::named("pip", "apple").keep_entity(), Transform::default())).id();
    play.frames(1);
    let save = play.stage().save();
    let newcomers =
        [play.put("seat", 0.0, 0.0), play.spawn(OnStage::new("seat").keep_entity()).id()];
    for apple in [eaten, kept] {
        play.tell(apple, |apple| _ = apple.direct(DramaCommand::despawn));
    }
    play.frames(1);

    play.load_stage(save);
    play.frames(2);
    assert!(play.get_entity(newcomers[0]).is_err());
    assert!(
        play.get::<StageObject>(newcomers[1]).is_none() && play.get_entity(newcomers[1]).is_ok()
    );
    assert_eq!(play.get::<StageObject>(kept).unwrap().name(), "pip");
    assert_eq!(play.transform(play.drama().find("apple-1").unwrap()).translation, Vec3::X);
    assert_eq!((play.stage().objects().count(), play.errors()), (2, Vec::new()));
}

#[test]
fn a_command_after_a_load_is_for_the_loaded_story() {
    let mut first = Play::new("");
    first.spawn(OnStage::named("ann", "person"));
    first.frames(1);
    let mut ann = None;
    let mut fresh = Play::of(opening(""), |app| {
        let mut commands = app.world_mut().commands();
        commands.direct(DramaCommand::despawn("ann"));
        commands.load_stage(first.stage().save());
        ann = Some(commands.spawn(OnStage::existing("ann")).go_to(Vec3::X).id());
        app.world_mut().flush();
    });
    fresh.seconds(2.0);
    assert_near(fresh.position(ann.unwrap()), Vec3::X, 0.01);
}

#[test]
fn a_damaged_save_is_reported_and_the_story_goes_on() {
    let [(mut play, _), (mut twin, _)] = [(); 2].map(|()| in_the_garden(3, |_| {}));
    play.seconds(3.0);
    twin.seconds(3.0);
    let mut save = play.stage().save();
    save[100] ^= 1;
    play.load_stage(save);
    assert_eq!(play.future(5.0), twin.future(5.0));
    assert_eq!(play.errors(), ["this save is damaged: it is cut short or altered"]);
}

#[test]
fn a_load_tells_what_the_files_no_longer_have() {
    let mut old = Play::new("[kind.lamp]");
    old.spawn(OnStage::named("lantern", "lamp"));
    old.frames(1);
    let mut patched = Play::new("");
    patched.load_stage(old.stage().save());
    patched.frames(1);
    let [_, StageChange::Loaded { losses, .. }] = patched.changes() else { panic!("no load") };
    assert!(losses.iter().any(|loss| loss.object() == Some("lantern")));
}

fn walk(time: Res<Time>, mut bodies: Query<(&GameBody, &mut Transform)>) {
    for (body, mut transform) in &mut bodies {
        *transform = body.warp().unwrap_or(*transform);
        transform.translation += body.velocity() * time.delta_secs();
        transform.rotation = body.rotation().unwrap_or(transform.rotation);
    }
}

/// One second into a walk of ten metres, in a body of the game's.
fn on_the_way() -> (Play, Entity) {
    let mut play = Play::of(opening(""), |app| {
        app.add_systems(FixedUpdate, walk.after(DramaSystems::Publish));
    });
    let ann = play.spawn((OnStage::new("person"), GameBody::default())).id();
    play.go(ann, 10.0, 0.0);
    play.seconds(1.0);
    (play, ann)
}

#[test]
fn a_body_that_the_game_puts_back_goes_on_from_there() {
    let (mut play, ann) = on_the_way();
    let (save, transform) = (play.stage().save(), play.transform(ann));
    let (future, end) = (play.future(11.0), play.transform(ann));
    play.load_stage(save);
    play.entity_mut(ann).insert(transform);
    assert_eq!((play.future(11.0), play.transform(ann)), (future, end));
}

#[test]
fn a_body_that_the_game_leaves_is_told_to_warp() {
    let (mut play, ann) = on_the_way();
    let save = play.stage().save();
    play.seconds(5.0);
    play.load_stage(save);
    play.frames(1);
    assert_near(play.transform(ann).translation, Vec3::X, 0.1);
}

#[test]
fn an_actor_that_was_saved_in_a_body_walks_on_by_itself_if_its_entity_has_none() {
    let (first, _) = on_the_way();
    let mut fresh = Play::new("");
    fresh.load_stage(first.stage().save());
    fresh.seconds(10.0);
    assert_near(fresh.position(fresh.drama().find("person-1").unwrap()), [10.0, 0.0, 0.0], 0.01);
}

#[test]
fn an_actor_that_was_saved_without_a_body_is_left_to_the_one_that_its_entity_has() {
    let mut first = Play::new("");
    let ann = first.put("person", 0.0, 0.0);
    first.go(ann, 10.0, 0.0);
    first.seconds(1.0);
    let (mut play, ann) = on_the_way();
    play.load_stage(first.stage().save());
    play.seconds(11.0);
    assert!(play.drama().actor(ann).unwrap().has_game_body());
    assert_near(play.transform(ann).translation, [10.0, 0.0, 0.0], 0.2);
}

#[test]
fn a_garden_on_the_games_bodies_has_the_same_future_after_a_load() {
    fn embody(new: On<Add, StageObject>, drama: Res<Drama>, mut commands: Commands) {
        if drama.actor(new.entity).is_some() {
            commands.entity(new.entity).insert(GameBody::default());
        }
    }
    let mut play = Play::of(Opening::new(garden()).seed(3), |app| {
        app.add_observer(embody).add_systems(FixedUpdate, walk.after(DramaSystems::Publish));
    });
    play.seconds(6.0);
    let mut bodies = play.query_filtered::<(Entity, &Transform), With<GameBody>>();
    let places: Vec<_> = bodies.iter(&play).map(|(entity, place)| (entity, *place)).collect();
    assert!(places.iter().any(|(it, _)| play.drama().actor(*it).unwrap().path().count() > 0));
    let save = play.stage().save();
    let (future, hash) = (told(play.future(8.0)), play.stage().hash());

    play.load_stage(save);
    play.insert_batch(places);
    assert_eq!(told(play.future(8.0)), future);
    assert_eq!(play.stage().hash(), hash);
}

#[test]
fn a_step_that_a_patched_load_cuts_short_reaches_the_entity_of_its_name() {
    #[derive(Component, Default)]
    struct CleanedUp(bool);

    let acting = |tables: &str, names: [&str; 2]| {
        let game = Game::new().step("act", |cue| {
            if cue.moment() == Moment::Interrupted {
                cue.actor_component_mut::<CleanedUp>().unwrap().0 = true;
            }
            Progress::Running
        });
        let mut play = Play::of(opening(tables).game(game), |_| {});
        let cast = names
            .map(|name| play.spawn((OnStage::named(name, "person"), CleanedUp::default())).id());
        (play, cast)
    };
    let (mut old, [ann, _]) = acting("[behaviour.act]\nstay = [{ game.act = 1 }]", ["ann", "bob"]);
    old.tell(ann, |ann| _ = ann.perform("act"));
    old.frames(3);
    let (mut patched, [bob, ann]) =
        acting("[behaviour.act]\nstay = [{ wait = 1 }, { game.act = 2 }]", ["bob", "ann"]);
    patched.load_stage(old.stage().save());
    assert_eq!([ann, bob].map(|it| patched.get::<CleanedUp>(it).unwrap().0), [true, false]);
}

#[test]
fn a_recording_replays_what_entities_did() {
    let (mut play, [child, ..]) = in_the_garden(3, |world| world.record_stage(true));
    play.seconds(2.0);
    let save = play.stage().save();
    play.go(child, 5.0, 5.0);
    play.put("elder", 3.0, 3.0);
    play.seconds(2.0);
    play.load_stage(save);
    play.despawn(child);
    play.seconds(2.0);

    let mut replay = Replay::open(&play.stage().recording().unwrap()).unwrap();
    while replay.tick().unwrap() {}
    assert_eq!(replay.stage().hash(), play.stage().hash());
    play.record_stage(false);
    assert!(play.stage().recording().is_none());
}

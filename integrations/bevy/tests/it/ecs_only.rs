//! A game with a `World` and a `Schedule`, and no `App`.
//!
//! `examples/ecs` builds this file too, without the feature `plugin`, so it uses only `bevy_ecs`.

use bevy_drama_princess::drama_princess::{Event, Stage};
use bevy_drama_princess::glam::Vec3;
use bevy_drama_princess::prelude::*;
use bevy_ecs::message::message_update_system;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};

const DT: f64 = 0.125;

const TOWN: &str = r#"
kind.person = { actor = true, speed = 1 }
kind.seat = {}
behaviour.sit = { approach = [{ go = "object" }], stay = [{ play = "sit", for = 100 }] }
behaviour.wave_twice.stay = [{ play = "wave", for = 1 }, { play = "wave", for = 1 }]
behaviour.hum = { layer = "voice", stay = [{ play = "hum", for = 1 }, { play = "hum", for = 1 }] }
behaviour.stare.stay = [{ look = "object", for = 100 }]
scene.spawn = [{ name = "bench", kind = "seat", at = [3, 0, 0] }]
"#;

#[derive(Resource, Default)]
struct Heard {
    events: Vec<DramaEvent>,
    errors: Vec<DramaError>,
}

fn listen(
    mut heard: ResMut<Heard>,
    mut events: MessageReader<DramaEvent>,
    mut errors: MessageReader<DramaError>,
) {
    heard.events.extend(events.read().cloned());
    heard.errors.extend(errors.read().cloned());
}

struct Loop {
    world: World,
    schedule: Schedule,
}

impl Loop {
    fn closed(mut world: World) -> Self {
        let mut schedule = Schedule::default();
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..ScheduleBuildSettings::default()
        });
        add_drama_systems(&mut world, &mut schedule);
        schedule.add_systems(listen.after(DramaSystems::Publish));
        world.init_resource::<Heard>();
        world.insert_resource(DramaDelta(DT));
        Self { world, schedule }
    }

    /// [`TOWN`], with Ann at the origin. No tick has run.
    fn town() -> (Self, Entity) {
        let mut game = Self::closed(World::new());
        game.world.insert_resource(opening(TOWN));
        let ann = game.world.spawn(OnStage::named("ann", "person")).id();
        (game, ann)
    }

    fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.schedule.run(&mut self.world);
            self.world.clear_trackers();
        }
    }

    fn send(&mut self, command: DramaCommand) {
        self.world.write_message(StageCommand(command));
    }

    fn drama(&self) -> &Drama {
        self.world.resource()
    }

    fn stage(&self) -> &Stage {
        self.drama().stage().unwrap()
    }

    fn heard(&self) -> &Heard {
        self.world.resource()
    }

    #[track_caller]
    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world.get(entity).unwrap()
    }

    /// Checks both the component and the Stage.
    #[track_caller]
    fn assert_at(&self, entity: Entity, expected: [f32; 3]) {
        let position = self.get::<StagePose>(entity).position;
        assert!(position.distance(expected.into()) < 0.15, "it is at {position}");
        assert_eq!(self.drama().object(entity).unwrap().position(), position.to_array());
    }
}

fn opening(text: &str) -> Opening {
    Opening::new(Library::from_text(text).unwrap())
}

#[test]
fn it_tells_the_same_story_as_a_bare_stage_with_the_games_own_dt() {
    let library = Library::from_files("../../behaviours/garden").unwrap();
    let mut stage = Stage::new(&library, 7).unwrap();
    stage.spawn("guest", "child", [1.0, 0.0, 2.0]).unwrap();
    let mut game = Loop::closed(World::new());
    game.world.insert_resource(Opening::new(library).seed(7));
    game.world.spawn((OnStage::named("guest", "child"), StagePose::at([1.0, 0.0, 2.0])));
    let order = DramaCommand::go_to("guest", [3.0, 0.0, 2.0]);
    stage.send(order.clone());
    game.send(order);

    let mut story: Vec<Event> = Vec::new();
    for dt in [0.02, 0.1, 0.0, 0.05].repeat(100) {
        stage.tick(dt).unwrap();
        story.extend_from_slice(stage.events());
        game.world.insert_resource(DramaDelta(dt));
        game.ticks(1);
    }
    assert!(story.len() > 50);
    assert!(game.heard().events.iter().map(|message| &message.event).eq(&story));
    assert_eq!(game.stage().hash(), stage.hash());
    assert_eq!(game.world.query::<&StagePose>().iter(&game.world).len(), stage.objects().count());
}

#[test]
fn components_say_what_an_actor_does() {
    let (mut game, ann) = Loop::town();
    game.send(DramaCommand::perform("ann", "sit").object("bench"));
    game.ticks(8);
    let bench = game.drama().find("bench").unwrap();
    game.assert_at(bench, [3.0, 0.0, 0.0]);
    assert!(game.world.get::<ActorGoal>(bench).is_none());
    let goal = game.get::<ActorGoal>(ann);
    assert_eq!((goal.behaviour.as_deref(), goal.object), (Some("sit"), Some(bench)));
    assert!(game.get::<ActorMotion>(ann).velocity.abs_diff_eq(Vec3::X, 1e-3));
    assert!((game.get::<StagePose>(ann).rotation() * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-3));
    assert_eq!(game.get::<ActorClip>(ann).name, None);

    game.ticks(32);
    assert_eq!(game.get::<ActorClip>(ann).name.as_deref(), Some("sit"));
    game.send(DramaCommand::perform("ann", "stare").object("bench"));
    game.ticks(8);
    assert_eq!(game.get::<ActorGaze>(ann).target, Some(bench));

    game.world.entity_mut(ann).remove::<OnStage>();
    game.ticks(1);
    assert!(game.world.get::<ActorClip>(ann).is_none() && game.stage().find("ann").is_none());
}

#[test]
fn a_clip_is_marked_as_changed_only_when_it_starts_or_ends() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Option<String>>);

    let (mut game, _) = Loop::town();
    let watch = |clips: Query<&ActorClip, Changed<ActorClip>>, mut seen: ResMut<Seen>| {
        seen.0.extend(clips.iter().map(|clip| clip.name.clone()));
    };
    game.world.init_resource::<Seen>();
    game.schedule.add_systems(watch.after(DramaSystems::Publish));
    game.ticks(4);
    game.send(DramaCommand::perform("ann", "wave_twice"));
    game.ticks(32);
    let wave = || Some("wave".to_owned());
    assert_eq!(game.world.resource::<Seen>().0, [None, wave(), wave(), None]);
}

#[test]
fn a_layer_changes_its_own_component_and_not_the_main_clip() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Option<String>>, usize);

    let (mut game, ann) = Loop::town();
    let watch = |actors: Query<(Ref<ActorLayers>, Ref<ActorClip>)>, mut seen: ResMut<Seen>| {
        let (layers, clip) = actors.single().unwrap();
        seen.1 += usize::from(clip.is_changed());
        if layers.is_changed() {
            seen.0.push(layers.get("voice").and_then(|voice| voice.clip.clone()));
        }
    };
    game.world.init_resource::<Seen>();
    game.ticks(4);
    game.schedule.add_systems(watch.after(DramaSystems::Publish));
    game.ticks(1);
    game.send(DramaCommand::perform("ann", "hum"));
    game.ticks(4);
    assert_eq!(game.get::<ActorLayers>(ann).active[0].behaviour, "hum");
    assert_eq!(game.get::<ActorGoal>(ann).behaviour, None);
    game.ticks(28);
    let (Seen(layers, clip_changes), hum) = (game.world.resource(), || Some("hum".to_owned()));
    assert_eq!((&layers[..], *clip_changes), (&[None, hum(), hum(), None][..], 1));
}

#[test]
fn a_skip_of_time_moves_the_entity_and_updates_its_components() {
    let (mut game, ann) = Loop::town();
    game.ticks(1);
    game.send(DramaCommand::perform("ann", "sit").object("bench"));
    game.send(DramaCommand::skip_time(30.0));
    game.ticks(1);
    assert!(game.get::<StagePose>(ann).position.x > 1.5);
    assert_eq!(game.get::<ActorClip>(ann).name.as_deref(), Some("sit"));
}

#[test]
fn setting_a_pose_teleports_and_a_bad_one_is_rejected_once() {
    let (mut game, ann) = Loop::town();
    game.ticks(1);
    let tilted = StagePose { position: Vec3::Z * 9.0, facing: Vec3::new(5.0, 1.0, 0.0) };
    game.world.entity_mut(ann).insert(tilted);
    game.ticks(1);
    game.assert_at(ann, [0.0, 0.0, 9.0]);
    assert!(game.get::<StagePose>(ann).facing.abs_diff_eq(Vec3::X, 1e-5));

    game.world.entity_mut(ann).insert(StagePose::at(Vec3::NAN));
    game.ticks(3);
    game.assert_at(ann, [0.0, 0.0, 9.0]);
    let is_rejection = |event: &&DramaEvent| matches!(event.kind, EventKind::Rejected { .. });
    assert_eq!(game.heard().events.iter().filter(is_rejection).count(), 1);
}

#[test]
fn the_games_own_body_walks_warps_and_is_handed_back() {
    fn obey(mut bodies: Query<(&GameBody, &mut StagePose)>, dt: Res<DramaDelta>) {
        for (body, mut pose) in &mut bodies {
            *pose = body.warp_pose().unwrap_or(*pose);
            pose.position += body.velocity() * dt.0 as f32;
            pose.facing = body.facing().unwrap_or(pose.facing);
        }
    }

    let (mut game, ann) = Loop::town();
    game.schedule.add_systems(obey.after(DramaSystems::Publish));
    game.world.entity_mut(ann).insert((GameBody::with_origin_at(1.0), StagePose::at(Vec3::Y)));
    game.send(DramaCommand::go_to("ann", [0.0, 0.0, -2.0]));
    game.ticks(32);
    assert!(game.drama().actor(ann).unwrap().has_game_body());
    assert!(game.get::<StagePose>(ann).position.distance(Vec3::new(0.0, 1.0, -2.0)) < 0.2);

    game.send(DramaCommand::teleport("ann", [-5.0, 0.0, 0.0]));
    game.ticks(2);
    assert_eq!(game.get::<StagePose>(ann).position, Vec3::new(-5.0, 1.0, 0.0));
    game.world.entity_mut(ann).remove::<GameBody>();
    game.ticks(1);
    game.assert_at(ann, [-5.0, 0.0, 0.0]);
}

#[test]
fn entities_and_messages_wait_for_the_stage_however_long_it_takes() {
    let mut world = World::new();
    let people = [(); 2].map(|()| world.spawn(OnStage::new("person")).id());
    let mut game = Loop::closed(world);
    game.send(DramaCommand::teleport("person-2", [0.0, 0.0, 1.0]));
    game.world.direct(DramaCommand::teleport("person-2", [0.0, 0.0, 2.0]));
    game.send(DramaCommand::teleport("person-1", [0.0, 0.0, 3.0]));
    game.ticks(10);
    game.world.insert_resource(opening(TOWN));
    game.ticks(1);
    game.assert_at(people[0], [0.0, 0.0, 3.0]);
    game.assert_at(people[1], [0.0, 0.0, 2.0]);
}

#[test]
fn messages_last_two_runs_even_if_the_game_updates_its_own() {
    let (mut game, _) = Loop::town();
    game.schedule.add_systems(message_update_system.before(DramaSystems::UpdateMessages));
    game.ticks(1);
    game.send(DramaCommand::go_to("nobody", "bench"));
    game.ticks(2);
    let events = game.world.resource::<Messages<DramaEvent>>();
    let is_rejection = |event: &DramaEvent| matches!(event.kind, EventKind::Rejected { .. });
    assert!(events.get_cursor().read(events).any(is_rejection));

    game.send(DramaCommand::despawn("ann"));
    game.ticks(3);
    assert!(game.world.resource::<Messages<DramaEvent>>().is_empty());
    assert!(game.world.resource::<Messages<StageCommand>>().is_empty());
    assert!(game.world.resource::<Messages<StageChange>>().is_empty());
}

#[test]
fn a_bad_dt_is_an_error_and_loses_no_command() {
    let (mut game, ann) = Loop::town();
    game.send(DramaCommand::teleport("ann", [0.0, 0.0, 4.0]));
    for dt in [f64::NAN, -1.0, DT] {
        game.world.insert_resource(DramaDelta(dt));
        game.ticks(1);
    }
    assert!(matches!(game.heard().errors[..], [DramaError::Tick(_), DramaError::Tick(_)]));
    game.assert_at(ann, [0.0, 0.0, 4.0]);
}

#[test]
fn a_load_restores_the_components_and_drops_earlier_messages() {
    let (mut game, ann) = Loop::town();
    game.send(DramaCommand::perform("ann", "sit").object("bench"));
    game.ticks(8);
    let (save, pose) = (game.stage().save(), *game.get::<StagePose>(ann));
    game.ticks(32);
    let hash = game.stage().hash();

    game.send(DramaCommand::despawn("ann"));
    game.world.load_stage(save);
    assert_eq!((game.get(ann), &game.get::<ActorClip>(ann).name), (&pose, &None));
    game.ticks(32);
    assert_eq!(game.stage().hash(), hash);
}

#[test]
fn a_reload_keeps_the_entities_and_closing_despawns_only_the_scenes() {
    let (mut game, ann) = Loop::town();
    game.ticks(1);
    game.world.reload_stage(Library::from_text(&TOWN.replace("speed = 1", "speed = 2")).unwrap());
    game.send(DramaCommand::go_to("ann", [0.0, 0.0, -9.0]));
    game.ticks(8);
    assert!((game.get::<ActorMotion>(ann).velocity.length() - 2.0).abs() < 1e-3);

    let bench = game.drama().find("bench").unwrap();
    game.world.close_stage();
    game.ticks(1);
    assert!(game.world.get_entity(bench).is_err() && game.world.get_entity(ann).is_ok());
}

#[test]
fn the_games_own_step_reaches_its_components() {
    #[derive(Component)]
    struct Coins(u32);

    let steps = Game::new().step("pay", |cue| match cue.actor_component_mut::<Coins>() {
        Some(mut coins) => {
            coins.0 -= 1;
            Progress::Done
        }
        None => Progress::Failed,
    });
    let (mut game, ann) = Loop::town();
    let shop = format!("{TOWN}behaviour.buy.stay = [{{ game.pay = 1 }}]");
    game.world.insert_resource(opening(&shop).game(steps));
    game.world.commands().entity(ann).insert(Coins(3)).perform("buy");
    game.world.flush();
    game.ticks(4);
    assert_eq!(game.get::<Coins>(ann).0, 2);
}

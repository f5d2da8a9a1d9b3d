//! The same input tells the same story, and no input breaks one.

use drama_princess::{Command, Game};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::support::{SEATS, Story};

fn village(reflexes: bool, seed: u64) -> Story {
    let world = format!(
        r#"{SEATS}
        [kind.person]
        actor = true
        reflexes = {reflexes}
        rest.weight = 0.5
        drives.hunger.rate = 0.05
        tasks = [{{ do = "roam" }}, {{ do = "bake", when = "hunger > 0.5", urgency = 0.5 }}]
        offers = [{{ do = "greet", intimacy = 0.2 }}, {{ do = "hug", intimacy = 0.1 }}]
        [kind.bun]
        offers = [{{ do = "eat", while = "hunger > 0.1", weight = 4 }}]
        [shock.hey]
        urgency = 0.6
        offers = [{{ do = "roam" }}, {{ do = "greet", unique = true }}]
        [behaviour]
        roam.stay = [{{ wander = 5 }}, {{ wait = [0.5, 2] }}, {{ shock = "hey", chance = 0.1 }}]
        bake = {{ enter = [{{ wait = 1 }}], stay = [{{ spawn = "bun" }}], leave = [{{ do = "roam" }}] }}
        eat = {{ approach = [{{ go = "object" }}], stay = [{{ despawn = "object" }}, {{ set = "hunger", to = 0 }}] }}
        greet = {{ approach = [{{ go = "object" }}], stay = [{{ play = "wave", for = [1, 2] }}] }}
        hug = {{ stay = [{{ wait = 1 }}], partner.leave = [{{ wait = 1 }}] }}
        [scene]
        spawn = [{{ kind = "person", count = 8, within = 8 }}, {{ kind = "seat", count = 3, within = 8 }}]
        "#
    );
    let mut story = Story::with(&world, seed, Game::new());
    story.rate = 20.0;
    story
}

#[test]
fn the_same_seed_gives_the_same_events_and_another_seed_others() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut story = village(true, seed);
        (story.run(60.0).stage.hash(), story.events)
    });
    assert!(first == again && first.0 != other.0 && first.1 != other.1);
}

#[test]
fn reading_the_stage_never_changes_the_story() {
    let (mut watched, mut unread) = (village(true, 3), village(true, 3).stage);
    for _ in 0..600 {
        let stage = &watched.tick().stage;
        for actor in stage.actors() {
            let readings =
                (actor.gaze(), actor.drives().count(), actor.steering(), stage.menu(actor.id()));
            let feelings: Vec<_> =
                stage.objects().map(|object| actor.affection(object.id())).collect();
            std::hint::black_box((&readings, feelings));
        }
        unread.tick(0.05).unwrap();
        assert_eq!(stage.events(), unread.events());
    }
    assert_eq!(watched.stage.hash(), unread.hash());
}

#[test]
fn turning_reflexes_off_changes_no_decision() {
    assert_eq!(village(true, 4).run(60.0).goals, village(false, 4).run(60.0).goals);
}

#[test]
fn a_tick_given_as_f32_does_not_drift() {
    let mut stage = Story::new("").stage;
    (0..60 * 600).for_each(|_| stage.tick(1.0_f32 / 60.0).unwrap());
    assert_eq!(stage.time(), 600.0);
}

fn any_command(random: &mut Pcg32) -> Command {
    let mut below = |bound: u32| random.next_u32() % bound;
    let actor = format!("person-{}", 1 + below(8));
    let kind = ["person", "seat", "bun"][below(3) as usize];
    let thing = format!("{kind}-{}", 1 + below(4));
    let point = [below(16) as f32 - 8.0, 0.0, below(16) as f32 - 8.0];
    let behaviour = ["rest", "bake", "eat", "greet", "hug"][below(5) as usize];
    match below(16) {
        0 => Command::go_to(actor, point),
        1 => Command::go_to(actor, thing).at_once(),
        2 => Command::follow_input(actor, point),
        3 | 4 => Command::perform(actor, behaviour).object(thing),
        5 => Command::perform(actor, behaviour).object(thing).at_once(),
        6 => Command::choose(actor, behaviour),
        7 => Command::release(actor),
        8 => Command::shock("hey", thing),
        9 => Command::despawn(thing),
        10 | 11 => Command::spawn(thing, kind, point),
        12 => Command::teleport(thing, point),
        13 => Command::pause(actor),
        14 => Command::resume(actor),
        _ => Command::avatar(actor),
    }
}

/// `Story` holds each tick to the invariants on Goals and claims.
#[test]
fn after_a_storm_of_commands_every_actor_lives_on() {
    for seed in 0..12 {
        let (mut story, mut random) = (village(true, seed), Pcg32::new(seed, 0));
        for _ in 0..500 {
            story.send(any_command(&mut random));
            let dt = [0.0, 0.05, 0.05, 0.4][random.next_u32() as usize % 4];
            story.stage.tick(dt).unwrap();
            story.record();
        }
        let actors: Vec<_> = story.stage.actors().map(|actor| actor.name().to_owned()).collect();
        for actor in &actors {
            story.send(Command::resume(actor.as_str())).send(Command::release(actor.as_str()));
        }
        let calm = story.send(Command::no_avatar()).tick().stage.time();
        story.run(60.0);
        for actor in &actors {
            let last = *story.goals_of(actor).last().unwrap();
            assert!(last.start > calm, "seed {seed}: frozen in {last:?}");
        }
    }
}

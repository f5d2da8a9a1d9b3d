//! Actors keep out of narrow places when they have the choice.

use drama_princess::{Command, Game, Outcome};

use crate::support::{PEOPLE, Story, scene};

/// Two rooms, and a corridor 1 m wide from x = -2 to 2.
const CORRIDOR: &str = "bounds = { min = [-5, -2], max = [5, 2] }
    obstacles = [{ min = [-2, -2], max = [2, -0.5] }, { min = [-2, 0.5], max = [2, 2] }]";

#[test]
fn nobody_wanders_to_a_corridor() {
    let roam = "[behaviour.roam]\nstay = [{ wander = 5 }]";
    let world = [PEOPLE, roam, &scene(&[("a", "person", -3.0, 0.0)]), CORRIDOR].concat();
    let mut story = Story::new(&world);
    for _ in 0..30 {
        story.send(Command::perform("a", "roam")).tick();
        story.run_until(10.0, |story| {
            story.goals.iter().all(|goal| goal.outcome == Some(Outcome::Done))
        });
        assert!(story.at("a")[0].abs() > 2.0, "{:?}", story.at("a"));
    }
}

#[test]
fn an_actor_walks_out_of_a_corridor_to_rest() {
    let lazy = "tasks = [{ do = 'hum', weight = 1e-6 }]\nrest = { weight = 1, for = 60 }
        [behaviour.hum]\nstay = [{ wait = 1 }]";
    let mut story =
        Story::new(&[PEOPLE, lazy, &scene(&[("a", "person", 0.5, 0.0)]), CORRIDOR].concat());
    assert!(story.run(5.0).at("a")[0] > 2.0 && story.goals.is_empty(), "{:?}", story.at("a"));
}

#[test]
fn nobody_starts_a_chat_in_a_corridor_unless_ordered_to() {
    let chat = "[kind.gossip]\nactor = true\ntasks = [{ do = 'chat', object = 'b' }]
        [behaviour.chat]\nstay = [{ emit = 'chat' }, { wait = 50 }]\npartner.stay = [{ wait = 50 }]";
    for (x, is_ordered, chats) in [(0.0, false, 0), (0.0, true, 1), (4.0, false, 1)] {
        let cast = scene(&[("a", "gossip", -3.0, 0.0), ("b", "person", x, 0.0)]);
        let mut story = Story::with(&[PEOPLE, chat, &cast, CORRIDOR].concat(), 1, Game::new());
        if is_ordered {
            story.send(Command::perform("a", "chat").object("b"));
        }
        assert_eq!(story.run(20.0).signals("chat").len(), chats, "{x}: {:?}", story.goals);
    }
}

#[test]
fn one_who_waits_steps_aside_for_a_stick_and_goes_back() {
    let guard = "[behaviour.guard]\nstay = [{ wait = 100 }]";
    let cast = scene(&[("a", "person", -3.0, 0.0), ("b", "person", 0.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, guard, &cast].concat());
    let facing = story.stage.actor("b").unwrap().facing();
    story.send(Command::perform("b", "guard")).send(Command::follow_input("a", [1.0, 0.0, 0.0]));
    story.run_until(4.0, |story| story.at("b")[2].abs() > 0.5).run(5.0);
    assert!(story.at("a")[0] > 3.0 && story.at("b")[2].abs() < 0.05, "{:?}", story.at("b"));
    assert_eq!(
        (story.stage.actor("b").unwrap().facing(), story.goal("b", "guard").end),
        (facing, None)
    );
}

#[test]
fn a_replica_shows_an_idler_walking_out_of_the_way() {
    use drama_princess::{Broadcast, Library, Replica, Stage};
    let cast = scene(&[("a", "person", -4.0, 0.0), ("b", "person", -0.5, 0.0)]);
    let library = Library::from_text(&[PEOPLE, &cast, CORRIDOR].concat()).unwrap();
    let mut stage = Stage::new(&library, 0).unwrap();
    let mut broadcast = Broadcast::new(&stage).unwrap();
    let mut replica = Replica::join(&library, None, &broadcast.welcome()).unwrap();
    stage.send(Command::go_to("a", [4.0, 0.0, 0.0]));
    let mut shown = [-0.5, 0.0, 0.0];
    for _ in 0..600 {
        stage.tick(1.0 / 60.0).unwrap();
        broadcast.follow(&stage).unwrap();
        replica.receive(&broadcast.update()).unwrap();
        assert!(replica.tick().unwrap());
        let now = replica.stage().actor("b").unwrap().position();
        assert!(
            crate::support::distance(std::mem::replace(&mut shown, now), now) < 0.05,
            "it jumps"
        );
    }
    assert!(shown[0].abs() > 2.0, "{shown:?}");
}

#[test]
fn partners_do_not_walk_through_each_other() {
    let stroll =
        "[behaviour.stroll]\nstay = [{ lead = 6 }, { lead = 6 }, { lead = 6 }]\npartner.stay = []";
    for seed in 0..6 {
        let cast = scene(&[("a", "person", -2.0, 0.0), ("b", "person", 0.0, 0.0)]);
        let mut story = Story::with(&[PEOPLE, stroll, &cast].concat(), seed, Game::new());
        story.send(Command::perform("a", "stroll").object("b"));
        for _ in 0..25 * 60 {
            assert!(
                crate::support::distance(story.tick().at("a"), story.at("b")) > 0.58,
                "seed {seed}"
            );
        }
        assert_eq!(story.goal("a", "stroll").outcome, Some(Outcome::Done));
    }
}

#[test]
fn a_companion_who_is_playing_a_clip_lets_the_player_out_and_takes_the_clip_up_again() {
    let idler = "[kind.pal]\nactor = true\ntasks = [{ do = 'muse' }]\nwalks = [{ clip = 'stride' }]
        [behaviour.muse]\nstay = [{ play = 'think', for = 100 }]";
    let cast = scene(&[("a", "person", -1.0, 0.0), ("b", "pal", 0.0, 0.0)]);
    let mut story = Story::new(&[PEOPLE, idler, &cast, CORRIDOR].concat());
    story.run(1.0).send(Command::follow_input("a", [1.0, 0.0, 0.0])).run(10.0);
    assert!(story.at("a")[0] > 4.0, "{:?}", story.at("a"));
    let (strides, thoughts) = (story.plays("b", "stride"), story.plays("b", "think"));
    assert!(thoughts.last() > strides.last() && !strides.is_empty(), "{strides:?} {thoughts:?}");
    assert_eq!(story.goal("b", "muse").end, None);
}

#[test]
fn a_circle_forms_clear_of_a_corridor() {
    let chat = "[behaviour.chat]\ngroup = { least = 3, most = 3 }\nstay = [{ emit = 'chat' }, { wait = 99 }]";
    for (x, z) in [(0.5, 0.0), (1.9, 0.0), (2.4, 0.0), (2.5, 0.7)] {
        let cast = [("a", "person", x, z), ("b", "person", 4.5, 1.5), ("c", "person", 4.5, -1.5)];
        let mut story = Story::new(&[PEOPLE, chat, &scene(&cast), CORRIDOR].concat());
        story.send(Command::perform("a", "chat")).tick();
        ["b", "c"]
            .into_iter()
            .for_each(|it| _ = story.send(Command::perform(it, "chat").object("a")));
        assert_eq!(story.run(10.0).signals("chat").len(), 3, "{x}: {:?}", story.goals);
        for at in ["a", "b", "c"].map(|name| story.at(name)) {
            assert!(
                at[0] > 2.0 && crate::support::distance(at, [2.0, 0.0, 0.0]) > 0.7,
                "{x}: {at:?}"
            );
        }
    }
}

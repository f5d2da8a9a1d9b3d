//! A large crowd looks around on several threads, ahead of each actor's turn.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use drama_princess::{Command, Game, Library, Replay, Stage};

use crate::support::Story;

/// Busy actors with an urgent offer, a layer, a sensor and a mood to look out for.
const FAIR: &str = r#"
[kind.guest]
actor = true
avoids = false
reflexes = false
sight = 6
drives.cheer = { rate = 0.01 }
tasks = [{ do = "stroll" }]
offers = [{ do = "nod", when = "distance < 1.5 and game.mood > 0", cooldown = 3, claim = false }]
[kind.coin]
offers = [{ do = "pocket", when = "distance < 2 and game.mood > 0", urgency = 0.8 }]
[kind.band]
mood = { radius = 8, drives = { cheer = 0.05 } }
[behaviour]
stroll.stay = [{ wander = 5 }, { wait = [1, 4] }]
nod = { layer = "head", stay = [{ play = "nod", for = 0.5 }] }
pocket = { approach = [{ go = "object" }], stay = [{ despawn = "object" }] }
[scene]
spawn = [
  { kind = "guest", count = 1100, within = 70 },
  { kind = "coin", count = 1000, within = 70 },
  { kind = "band", count = 20, within = 70 },
]
"#;

fn fair(threads: usize, game: Game) -> Stage {
    let mut stage = Stage::with_game(&Library::from_text(FAIR).unwrap(), 5, game).unwrap();
    stage.set_threads(threads).unwrap();
    stage
}

fn moody() -> Game {
    Game::new().pure_value("mood", |cue, ()| {
        Some(f64::from(cue.object()?.position()[0]).rem_euclid(3.0) - 1.0)
    })
}

fn live(stage: &mut Stage, ticks: usize) -> u64 {
    (0..ticks).for_each(|_| stage.tick(0.1).unwrap());
    stage.hash()
}

#[test]
fn the_story_is_the_same_with_threads_explanations_a_load_or_a_replay() {
    let mut stage = fair(3, moody());
    stage.start_recording();
    live(&mut stage, 25);
    let (save, hash) = (stage.save(), live(&mut stage, 25));
    assert!(stage.objects().filter(|it| it.is("coin")).count() < 700);

    let mut other = fair(1, moody());
    assert_eq!(live(&mut other, 50), hash);
    other.load(&save).unwrap();
    assert_eq!(live(&mut other, 25), hash);
    let mut replay = Replay::open(&stage.recording().unwrap()).unwrap();
    replay.stage().send(Command::keep_decisions(true));
    while replay.tick().unwrap() {}
    assert_eq!((replay.first_difference(), replay.stage().hash()), (None, hash));
}

/// Each has a long Goal, and looks out for a stool and for a friend to wave to.
fn waiting_room(game: Game) -> Story {
    let world = r#"
        kind.patient = { actor = true, avoids = false, reflexes = false, rest.weight = 0, tasks = [{ do = "wait" }] }
        kind.stool.offers = [{ do = "sit", when = "game.is_called", urgency = 1 }]
        kind.nurse.offers = [{ do = "wave", when = "game.is_called", cooldown = 100, claim = false }]
        behaviour.wait.stay = [{ wait = 100 }]
        behaviour.sit.stay = [{ wait = 100 }]
        behaviour.wave = { layer = "hands", stay = [{ wait = 1 }] }
        scene.spawn = [{ kind = "patient", count = 1100, within = 5 }, { kind = "stool" }, { kind = "nurse" }]"#;
    let mut story = Story::with(world, 0, game);
    story.rate = 10.0;
    story.stage.set_threads(2).unwrap();
    story
}

#[test]
fn all_notice_at_their_next_poll_and_only_the_one_who_gets_the_place_is_interrupted() {
    let game = Game::new().pure_value("is_called", |cue, ()| Some(cue.time() >= 3.0));
    let mut story = waiting_room(game);
    story.run(3.5);
    let begun = |name: &str| story.goals.iter().filter(|it| it.behaviour == name).count();
    assert_eq!(["wait", "sit", "wave"].map(begun), [1100, 1, 1100]);
    let has_left = story.goals.iter().filter(|it| it.behaviour == "wait" && it.end.is_some());
    assert_eq!(has_left.count(), 1);
}

#[test]
fn the_polls_of_busy_actors_leave_the_ticking_thread() {
    let threads = Arc::new(Mutex::new(HashSet::new()));
    let seen = Arc::clone(&threads);
    let mut story = waiting_room(Game::new().pure_value("is_called", move |_, ()| {
        seen.lock().unwrap().insert(std::thread::current().id());
        std::thread::yield_now();
        Some(false)
    }));
    story.run(2.0);
    assert!(story.stage.actors().all(|it| it.goal().is_some()));
    threads.lock().unwrap().clear();
    story.run_until(90.0, |_| threads.lock().unwrap().len() == 2);
}

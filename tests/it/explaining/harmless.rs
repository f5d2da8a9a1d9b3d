//! Asking never changes the story.

use drama_princess::{Command, Event, EventKind, Game, Library, Progress, Replay, Source, Stage};

use super::{assert_sound, explanation};

const DT: f64 = 0.1;
/// That of every question, so that a refusal of one can be told from the story's own Events.
const ASKED: u64 = 99;

fn story(stage: &Stage) -> Vec<&Event> {
    stage.events().iter().filter(|event| event.command_id != Some(ASKED)).collect()
}

/// Each Goal that was decided, and that no `next` step led to, is its actor's last decision.
fn count_explained_goals(stage: &Stage) -> usize {
    let is_explained = |event: &&Event| match &event.kind {
        EventKind::Goal { actor, behaviour, source: Source::Object | Source::Task, .. } => {
            let decision = stage.last_decision(*actor).ok();
            decision.and_then(|it| it.chosen()).is_some_and(|it| it.behaviour == *behaviour)
        }
        _ => false,
    };
    stage.events().iter().filter(is_explained).count()
}

/// Runs both side by side, and asks the second about one actor after another.
fn assert_unmoved(left_alone: &mut Stage, asked: &mut Stage, ticks: usize) {
    [&mut *left_alone, &mut *asked].into_iter().for_each(Stage::start_recording);
    asked.send(Command::keep_decisions(true));
    let (mut answers, mut explained) = (0, 0);
    for tick in 0..ticks {
        let actors: Vec<_> = asked.actors().map(|actor| actor.id()).collect();
        let actor = actors[tick % actors.len()];
        assert_sound(&asked.explain(actor).unwrap());
        asked.send(Command::explain(actor).with_id(ASKED));
        asked.send(Command::last_decision(actor).with_id(ASKED));
        left_alone.tick(DT).unwrap();
        asked.tick(DT).unwrap();
        assert_eq!(story(left_alone), story(asked));
        assert_eq!(left_alone.hash(), asked.hash(), "in tick {tick}");
        answers +=
            asked.events().iter().filter_map(explanation).inspect(|it| assert_sound(it)).count();
        explained += count_explained_goals(asked);
    }
    assert!(answers > ticks && explained > 0, "{answers} answers, {explained} Goals");
    assert!(left_alone.save() == asked.save());
    assert!(left_alone.recording() == asked.recording());
    let mut replay = Replay::open(&asked.recording().unwrap()).unwrap();
    while replay.tick().unwrap() {
        replay.stage().actors().take(1).for_each(|actor| drop(replay.stage().explain(actor.id())));
    }
    assert_eq!((replay.first_difference(), replay.stage().hash()), (None, left_alone.hash()));
}

fn shipped(world: &str) -> [Stage; 2] {
    let library =
        Library::from_files(format!("{}/behaviours/{world}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    [(); 2].map(|()| Stage::new(&library, 3).unwrap())
}

#[test]
fn the_shipped_worlds_tell_the_same_story_when_asked() {
    for world in ["garden", "hamster_cage", "playfarm", "squirrel", "bird"] {
        let [mut left_alone, mut asked] = shipped(world);
        assert_unmoved(&mut left_alone, &mut asked, 400);
    }
}

#[test]
#[cfg(feature = "level-files")]
fn so_does_the_village_whose_layers_are_mostly_idle() {
    let [mut left_alone, mut asked] = shipped("village");
    assert_unmoved(&mut left_alone, &mut asked, 40);
}

#[test]
#[cfg(feature = "threads")]
fn threads_change_neither_the_story_nor_what_is_told_of_it() {
    let ([mut left_alone, mut asked], [mut single, _]) = (shipped("garden"), shipped("garden"));
    asked.set_threads(3).unwrap();
    assert_unmoved(&mut left_alone, &mut asked, 200);
    single.send(Command::keep_decisions(true));
    (0..200).for_each(|_| single.tick(DT).unwrap());
    for actor in single.actors() {
        assert_eq!(single.last_decision(actor.id()), asked.last_decision(actor.id()));
    }
}

const WITH_GAME: &str = r#"
[kind.person]
actor = true
factors = ["game.whim"]
tasks = [
  { do = "ponder", when = "game.luck > 0.3 and game.luck < 2", weight = "game.luck" },
  { do = "hop", when = "game.luck > 0.9", urgency = 0.5 },
  { do = "stand" },
]
[behaviour]
ponder.stay = [{ game.wonder = 1 }, { wait = [0.2, 1] }]
hop.stay = [{ wait = 0.3 }]
stand.stay = [{ wait = 0.5 }]
[scene]
spawn = [{ kind = "person", count = 3, within = 5 }]
"#;

fn with_game(asks_in_steps: bool) -> Stage {
    let game = Game::new()
        .value("luck", |cue| {
            cue.host::<u32>().into_iter().for_each(|calls| *calls += 1);
            Some(cue.time() * 7.3 % 1.0)
        })
        .factor("whim", |cue| 1.0 + cue.time() % 2.0)
        .step("wonder", move |cue| {
            if asks_in_steps {
                cue.send(Command::explain(cue.actor_id()).with_id(ASKED));
            }
            Progress::Done
        });
    Stage::with_game(&Library::from_text(WITH_GAME).unwrap(), 0, game).unwrap()
}

#[test]
fn neither_a_games_values_nor_its_steps_make_asking_count() {
    assert_unmoved(&mut with_game(false), &mut with_game(true), 300);
}

#[test]
fn keeping_decisions_asks_the_game_no_more_often() {
    let calls = [false, true].map(|is_kept| {
        let (mut stage, mut calls) = (with_game(false), 0_u32);
        stage.send(Command::keep_decisions(is_kept));
        (0..100).for_each(|_| stage.tick_with(DT, &mut calls).unwrap());
        calls
    });
    assert!(calls[0] > 100 && calls[0] == calls[1], "{calls:?}");
}

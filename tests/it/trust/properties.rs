//! What holds in any world, whatever it is told. `Story` checks after each tick that every Goal has one
//! end, every claim a live owner, and every pose is finite.

use drama_princess::{Broadcast, Command, Replay, Replica, Stage};

use super::chaos::{Dice, game, library};
use crate::support::{Pursuit, Story, distance};

/// `DRAMA_SEEDS=0..5000 cargo test trust::properties` tries more.
pub fn seeds() -> std::ops::Range<u64> {
    let range = std::env::var("DRAMA_SEEDS").unwrap_or_else(|_| "0..25".to_owned());
    let (from, to) = range.split_once("..").expect("DRAMA_SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

struct Trial {
    dice: Dice,
    texts: Vec<String>,
    story: Story,
}

impl Trial {
    fn new(seed: u64) -> Self {
        // A failed test shows what it printed.
        let mut dice = Dice::new(seed);
        let texts = dice.world();
        println!("seed {seed}\n{}", texts.join("\n"));
        let mut story = Story::of(Stage::with_game(&library(&texts), seed, game()).unwrap());
        story.rate = dice.of(&[4.0, 10.0, 30.0]);
        Self { dice, texts, story }
    }

    /// Gives the Commands that it sent, and the length of the tick.
    fn tick(&mut self) -> (Vec<Command>, f64) {
        let count = self.dice.of(&[0, 0, 0, 0, 0, 0, 1, 1, 3]);
        let commands: Vec<_> = (0..count).map(|_| self.dice.command(&self.story.stage)).collect();
        commands.iter().for_each(|command| self.story.stage.send(command.clone()));
        let dt =
            if self.dice.one_in(40) { self.dice.of(&[0.0, 3.0]) } else { 1.0 / self.story.rate };
        self.story.stage.tick(dt).unwrap();
        commands.iter().for_each(|command| println!("{command:?}"));
        self.story.stage.events().iter().for_each(|it| println!("{:.2} {:?}", it.time, it.kind));
        self.story.record();
        (commands, dt)
    }

    /// Rewrites a behaviour, and now and then the kinds or the scene too.
    fn edit(&mut self) {
        let (other, table) = (self.dice.world(), self.dice.below(self.texts.len()));
        for table in [table, self.dice.below(8)] {
            self.texts[table].clone_from(&other[table]);
        }
    }
}

#[test]
fn saving_and_loading_after_every_tick_changes_nothing() {
    for seed in seeds() {
        let mut trial = Trial::new(seed);
        let mut twin = Stage::with_game(trial.story.stage.library(), seed + 1, game()).unwrap();
        let mut save = trial.story.stage.save();
        for tick in 0..200 {
            assert_eq!(twin.load(&save), Ok(Vec::new()), "tick {tick}");
            assert_eq!(twin.hash(), trial.story.stage.hash(), "tick {tick}");
            let (commands, dt) = trial.tick();
            commands.into_iter().for_each(|command| twin.send(command));
            twin.tick(dt).unwrap();
            assert_eq!(twin.events(), trial.story.stage.events(), "tick {tick}");
            assert_eq!(twin.hash(), trial.story.stage.hash(), "tick {tick}");
            save = twin.save();
        }
    }
}

#[test]
fn nobody_stays_frozen_once_the_game_lets_go() {
    for seed in seeds() {
        let mut trial = Trial::new(seed);
        (0..300).for_each(|_| drop(trial.tick()));
        let story = &mut trial.story;
        story
            .send(Command::stream_in_within([-1e6; 3], [1e6; 3]))
            .send(Command::resume_cutscene("show"));
        story.send(Command::no_avatar()).send(Command::no_avatar().player(1)).tick();
        for id in story.stage.actors().map(|actor| actor.id()).collect::<Vec<_>>() {
            story
                .send(Command::resume(id))
                .send(Command::game_body(id, false))
                .send(Command::release(id));
        }
        story.rate = 5.0;
        let start = story.run(1.0).stage.time();
        let names: Vec<_> = story.stage.actors().map(|actor| actor.name().to_owned()).collect();
        story.run_until(300.0, |story| {
            let is_new = |goal: &Pursuit| goal.start > start && goal.behaviour.starts_with('b');
            let has_moved_on = |name: &String| story.goals_of(name).into_iter().any(is_new);
            names.iter().all(|name| story.stage.find(name).is_none() || has_moved_on(name))
        });
    }
}

#[test]
fn edits_at_any_moment_leave_a_sound_story_that_replays() {
    for seed in seeds() {
        let mut trial = Trial::new(seed);
        trial.story.stage.start_recording();
        for _ in 0..8 {
            (0..25).for_each(|_| drop(trial.tick()));
            let save = trial.story.stage.save();
            trial.edit();
            let edited = library(&trial.texts);
            trial.story.stage.reload(&edited).unwrap();

            let mut patched = Stage::with_game(&edited, 0, game()).unwrap();
            patched.load(&save).unwrap();
            (0..10).for_each(|_| patched.tick(0.2).unwrap());
            assert_eq!(patched.load(&patched.save()), Ok(Vec::new()));
        }
        trial.tick();
        let mut replay = Replay::open(&trial.story.stage.recording().unwrap()).unwrap();
        while replay.tick().unwrap() {}
        assert_eq!(
            (replay.first_difference(), replay.stage().hash()),
            (None, trial.story.stage.hash())
        );
    }
}

#[track_caller]
pub fn assert_same_scene(replica: &Stage, real: &Stage) {
    assert_eq!((replica.time(), replica.objects().count()), (real.time(), real.objects().count()));
    for object in real.objects() {
        let shown = replica.object(object.id()).unwrap();
        assert_eq!((shown.name(), shown.carrier()), (object.name(), object.carrier()));
        let is_mounted = object.carrier().or(object.part_of()).is_some();
        assert!(
            is_mounted || distance(shown.position(), object.position()) <= 0.2501,
            "{shown:?}: {object:?}"
        );
    }
    for actor in real.actors() {
        let shown = replica.actor(actor.id()).unwrap();
        let [shown, actor] = [shown, actor].map(|actor| {
            let goal =
                actor.goal().map(|goal| (goal.behaviour.to_owned(), goal.object, goal.phase));
            let layers = actor.layers().map(|layer| (layer.name, layer.goal.behaviour, layer.clip));
            (goal, layers.collect::<Vec<_>>(), actor.partner(), actor.player(), actor.is_paused())
        });
        assert_eq!(shown, actor);
    }
}

#[test]
fn replicas_show_the_scene_whenever_they_join() {
    for seed in seeds() {
        let mut trial = Trial::new(seed);
        let mut broadcast = Broadcast::new(&trial.story.stage).unwrap();
        let mut replicas: Vec<Replica> = Vec::new();
        for tick in 0..200 {
            if tick % 67 == 0 {
                replicas.push(
                    Replica::join(trial.story.stage.library(), None, &broadcast.welcome()).unwrap(),
                );
            }
            trial.tick();
            broadcast.follow(&trial.story.stage).unwrap();
            if trial.dice.one_in(3) {
                let update = broadcast.update();
                for replica in &mut replicas {
                    replica.receive(&update).unwrap();
                    while replica.tick().unwrap() {}
                    assert_same_scene(replica.stage(), &trial.story.stage);
                }
                let poses = |replica: &Replica| {
                    replica.stage().objects().map(|it| it.position()).collect::<Vec<_>>()
                };
                assert!(replicas.iter().all(|replica| poses(replica) == poses(&replicas[0])));
            }
        }
    }
}

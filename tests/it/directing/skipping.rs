//! Skipping ends where watching would have.

use std::collections::BTreeMap;

use drama_princess::{
    Command, CutsceneOutcome, EventKind, Game, Library, Moment, Outcome, Progress, Stage,
};

use super::{Directed, HUG, assert_near, playing, trio};
use crate::support::{Story, assert_between, distance};

/// How things stand as a scene ends.
#[derive(Debug, Default)]
struct Aftermath {
    /// Each object's position and facing.
    marks: BTreeMap<String, [[f32; 3]; 2]>,
    /// The cast's effects in order, and then the variables.
    facts: Vec<String>,
    ticks: u32,
}

struct Trial<'a> {
    library: Library,
    cutscene: &'a str,
    /// Ticks of life before the scene.
    warm_up: u32,
    cast: &'a [&'a str],
    vars: &'a [&'a str],
}

impl Trial<'_> {
    fn run(&self, skip_at: Option<u32>) -> Aftermath {
        let mut stage = Stage::new(&self.library, 3).unwrap();
        (0..self.warm_up).for_each(|_| stage.tick(0.05).unwrap());
        // Or they would walk off their marks in the tick in which the scene ends.
        for (name, player) in self.cast.iter().zip(0..) {
            if stage.actor(*name).is_ok() {
                stage.send(Command::avatar(*name).player(player));
            }
        }
        // Others stand still in a skip, so one who walks by could block a way only there.
        let others = stage.actors().filter(|actor| !self.cast.contains(&actor.name()));
        others.for_each(|actor| stage.send(Command::pause(actor.id())));
        stage.send(Command::play_cutscene(self.cutscene));
        let mut after = Aftermath::default();
        while after.ticks == 0 || stage.performances().next().is_some() {
            if skip_at == Some(after.ticks) {
                stage.send(Command::skip_cutscene(self.cutscene));
            }
            stage.tick(0.05).unwrap();
            after.ticks += 1;
            let events = stage.events().iter().map(|event| &event.kind);
            let events = events.take_while(|kind| !matches!(kind, EventKind::CutsceneEnd { .. }));
            after.facts.extend(events.filter_map(|kind| self.effect(&stage, kind)));
        }
        after.facts.extend(
            self.vars.iter().map(|var| format!("{var} = {}", stage.world_var(var).unwrap())),
        );
        for name in self.cast {
            let object = stage.object(*name).unwrap();
            after.marks.insert((*name).to_owned(), [object.position(), object.facing()]);
            after.facts.extend(
                object.drives().map(|(drive, value)| format!("{name}.{drive} = {value:.3}")),
            );
        }
        after
    }

    fn effect(&self, stage: &Stage, kind: &EventKind) -> Option<String> {
        let name = |id| stage.name(id).unwrap();
        let (who, what) = match kind {
            EventKind::Signal { actor, name, data, .. } => {
                (actor, format!("emits {name} {data:?}"))
            }
            EventKind::Claim { actor, object, slot, .. } => {
                (actor, format!("claims {} {slot}", name(*object)))
            }
            EventKind::Release { actor, object, .. } => {
                (actor, format!("releases {}", name(*object)))
            }
            EventKind::Act { actor, behaviour, .. } => (actor, format!("is in {behaviour}")),
            EventKind::Spawn { object, .. } => (object, "appears".to_owned()),
            EventKind::Warning { message, .. } => panic!("{message}"),
            _ => return None,
        };
        self.cast.contains(&name(*who)).then(|| format!("{} {what}", name(*who)))
    }

    /// Gives what watching leaves.
    fn skip_at_every_tick(&self) -> Aftermath {
        let watched = self.run(None);
        for tick in 0..watched.ticks {
            let skipped = self.run(Some(tick));
            assert_eq!((skipped.ticks, &skipped.facts), (tick + 1, &watched.facts), "tick {tick}");
            for ((name, found), wanted) in skipped.marks.iter().zip(watched.marks.values()) {
                let is_same = found.iter().zip(wanted).all(|(a, b)| distance(*a, *b) <= 0.001);
                assert!(is_same, "tick {tick}: {name} ends at {found:?}, not {wanted:?}");
            }
        }
        watched
    }
}

const RICH: &str = r#"
[kind.player]
actor = true
speed = 3
drives.thirst = { rate = 0.02 }
offers = [{ do = "hug", intimacy = 0.8, when = "false" }]
[kind.cup]
[kind.bench]
slots = [{ at = [-0.5, 0, -0.7], facing = [0, 0, -1] }, { at = [0.5, 0, -0.7], facing = [0, 0, -1] }]
offers = [{ do = "sit", when = "world.sat == 0 and distance < 2" }]
[behaviour.sit]
approach = [{ go = "object" }]
enter = [{ play = "sink", for = 0.4 }, { add = "world.sat", by = 1 }]
stay = [{ wait = [0.5, 1] }]
leave = [{ play = "rise", for = 0.4 }, { emit = "risen" }]
[behaviour.escort]
stay = [{ lead = [2, 0, -3] }]
partner.stay = [{ play = "stroll" }]

[cutscene.s]
tracks.ada = [
  { go = [-3, 0, 3], via = [[-3, 0, 0]], gait = "run" },
  { set = "world.luck", to = [0, 1] },
  { spawn = "cup" },
  { meet = "ready" },
  { do = "hug", object = "bea" },
  { do = "escort", object = "bea" },
  { meet = "hugged" },
  { wander = 3 },
  { set = "world.last", to = "'ada'" },
]
tracks.bea = [
  { repeat = [{ wait = [0.1, 0.3] }, { add = "world.coins", by = [1, 5], chance = 0.6 }], times = 5 },
  { meet = "ready" },
  { meet = "hugged" },
  { await = "box", limit = 0, default = "world.luck > 0.5" },
  { if = "answer()", then = [{ say = "Yes", for = 0.5 }], else = [{ flee = 3, from = "ada" }] },
  { do = "sit", object = "bench" },
  { emit = "sum", data = { coins = "world.coins", fondness = "affection(self, ada)" } },
]
tracks.cy = [
  { go = "ada", speed = 5 },
  { emit = "caught" },
  { meet = "ready" },
  { repeat = [{ wait = 0.3 }, { emit = "tap" }], until = "thirst > 0.12" },
  { follow = "bea", for = 2 },
  { go = [5, 0, 5], for = 1 },
  { set = "world.last", to = "'cy'" },
]

[scene]
vars = { luck = 0, coins = 0, sat = 0, last = "" }
obstacles = [{ min = [1, 1], max = [2, 3] }]
spawn = [
  { name = "cy", kind = "player", at = [4, 0, 2] },
  { name = "ada", kind = "player" },
  { name = "bea", kind = "player", at = [-1, 0, -5.5] },
  { name = "bench", kind = "bench", at = [-1, 0, -4] },
]
"#;

#[test]
fn skipping_a_rich_scene_at_any_tick_ends_as_watching_does() {
    let watched = Trial {
        library: Library::from_text(&[RICH, HUG].concat()).unwrap(),
        cutscene: "s",
        warm_up: 10,
        cast: &["ada", "bea", "cy", "cup-1"],
        vars: &["luck", "coins", "sat", "last"],
    }
    .skip_at_every_tick();
    for fact in
        ["sat = 2", "cup-1 appears", "bea is in hug", "cy emits caught []", "cy emits tap []"]
    {
        assert!(watched.facts.iter().any(|found| found == fact), "{fact}: {watched:#?}");
    }
}

#[test]
fn skipping_the_gardens_picnic_at_any_tick_ends_as_watching_does() {
    let watched = Trial {
        library: Library::from_files(concat!(env!("CARGO_MANIFEST_DIR"), "/behaviours/garden"))
            .unwrap(),
        cutscene: "picnic",
        warm_up: 0,
        cast: &["ada", "dora", "eli"],
        vars: &[],
    }
    .skip_at_every_tick();
    assert!(watched.ticks > 200);
}

fn skipped(tracks: &str) -> Story {
    let mut story =
        playing(&trio(&format!("[cutscene.s]\n{tracks}"), "vars = { ready = false, n = 0 }"));
    story.run(0.5).send(Command::skip_cutscene("s"));
    assert_eq!(story.curtain(0.0).0, CutsceneOutcome::Skipped);
    story
}

#[test]
fn a_skip_announces_marks_and_signals_but_no_clips_or_lines() {
    let story = skipped(
        "tracks.ada = [{ go = [0, 0, 3] }, { play = 'bow', for = 1 }, { say = 'Hm' }, { await = 'box' }, { go = [3, 0, 3] }, { emit = 'x' }]
        tracks.bea = []",
    );
    assert_eq!(story.warps(), [("ada", None)]);
    assert_eq!(
        story.times(|kind| matches!(kind, EventKind::Signal { skipped: true, .. })).len(),
        1
    );
    assert_eq!(
        story.times(|kind| matches!(
            kind,
            EventKind::Play { .. } | EventKind::Say { .. } | EventKind::Await { .. }
        )),
        [0.0; 0]
    );
}

#[test]
fn a_loop_that_waits_for_the_game_is_left_after_its_lap() {
    let wait = "{ repeat = [{ wait = 1 }, { add = 'world.n', by = 1 }], until = 'world.ready' }";
    let story = skipped(&format!(
        "tracks.ada = [{wait}, {{ set = 'world.ready', to = false }}]\ntracks.bea = [{{ wait = 9 }}, {wait}]"
    ));
    assert_eq!(story.stage.world_var("n"), Some(&2.into()));
}

#[test]
fn a_loop_that_another_track_ends_goes_round_as_often_as_if_watched() {
    let story = skipped(
        "tracks.ada = [{ repeat = [{ wait = 1 }, { emit = 'lap' }], until = 'world.ready' }]
        tracks.bea = [{ wait = 6.5 }, { set = 'world.ready', to = true }]",
    );
    assert_eq!(story.signals("lap").len(), 7);
}

#[test]
fn very_long_and_impossible_walks_are_skipped_to_their_marks() {
    let story = skipped(
        "tracks.ada = [{ go = [0, 0, 900], speed = 0.01 }, { wait = 1e8 }, { emit = 'x' }]\ntracks.bea = [{ go = [4, 9, 4] }]",
    );
    assert_near(story.at("ada"), [0.0, 0.0, 900.0]);
    assert_near(story.at("bea"), [4.0, 9.0, 4.0]);
    assert_eq!(story.signals("x").len(), 1);
}

#[test]
fn a_body_that_the_game_moves_is_told_its_mark_and_effects_keep_their_order() {
    let tables = "[cutscene.s]
        tracks.ada = [{ go = [0, 0, 7], facing = [1, 0, 0] }, { set = 'world.last', to = 1 }]
        tracks.bea = [{ wait = 3 }, { set = 'world.last', to = 2 }]";
    let mut story = playing(&trio(tables, "vars.last = 0"));
    story.send(Command::game_body("ada", true)).tick().send(Command::skip_cutscene("s")).tick();
    assert_eq!(
        (story.warps(), story.stage.world_var("last")),
        (vec![("ada", None)], Some(&1.into()))
    );
    assert_near(story.at("ada"), [0.0, 0.0, 7.0]);
    assert_near(story.facing("ada"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_step_of_the_games_is_told_once_that_it_is_skipped() {
    let game = Game::new().step("pan", |cue| {
        if cue.moment() == Moment::Skipped {
            cue.send(Command::shock("done", [0.0; 3]));
        }
        Progress::Running
    });
    let world =
        trio("[shock.done]\n[cutscene.s]\ntracks.ada = [{ game.pan = {} }, { game.pan = {} }]", "");
    let mut story = Story::with(&world, 0, game);
    story.send(Command::play_cutscene("s")).run(0.5).send(Command::skip_cutscene("s")).run(0.5);
    assert_eq!(story.times(|kind| matches!(kind, EventKind::Shock { .. })).len(), 2);
}

#[test]
fn control_returns_in_the_tick_of_the_skip_and_time_runs_on_as_before() {
    let tables = "[behaviour.nap]\nstay = [{ wait = 2 }]\n[cutscene.s]\ntracks = { ada = [{ wait = 60 }], bea = [] }";
    let mut story = playing(&trio(tables, ""));
    story.run(1.0).send(Command::skip_cutscene("s")).send(Command::perform("ada", "nap"));
    story.send(Command::follow_input("bea", [0.0, 0.0, 1.0])).tick();
    assert!(story.at("bea")[2] > 0.0);
    assert!(story.goals[..2].iter().all(|goal| goal.outcome == Some(Outcome::Done)));
    assert_between(story.run(3.0).goal("ada", "nap").end.unwrap(), 3.0, 3.02);
}

#[test]
fn a_walk_to_where_another_looks_ends_on_the_same_mark() {
    for look in ["{ look = 'cy', for = 1 }", "{ look = 'cy', for = 0.5 }, { look = false }"] {
        let tracks = format!(
            "[cutscene.s]\ntracks.ada = [{look}]\ntracks.bea = [{{ wait = 1 }}, {{ go = 'gaze(ada)' }}]"
        );
        let [mut watched, mut skipped] = [(); 2].map(|()| playing(&trio(&tracks, "")));
        watched.curtain(20.0);
        skipped.send(Command::skip_cutscene("s")).curtain(1.0);
        assert_near(skipped.at("bea"), watched.at("bea"));
        assert_eq!(distance(watched.at("bea"), watched.at("cy")) < 1.5, !look.contains("false"));
    }
}

#[test]
fn a_loop_that_is_left_early_changes_no_later_draw() {
    let tracks = "[cutscene.s]
        tracks.ada = [{ repeat = [{ wait = [0.1, 0.3] }], until = 'world.ready' }, { wander = 3 }]";
    let [mut watched, mut skipped] = [(); 2].map(|()| playing(&trio(tracks, "vars.ready = false")));
    watched.run(3.0).send(Command::set_world("ready", true)).curtain(20.0);
    skipped.send(Command::skip_cutscene("s")).curtain(0.0);
    assert_near(skipped.at("ada"), watched.at("ada"));
}

#[test]
fn sensors_go_on_pushing_drives_through_a_skip() {
    let world = "[kind.person]
        actor = true
        drives.chill = {}
        sensors = [{ when = 'world.wind', drive = 'chill', rate = 0.1 }]
        [cutscene.s]
        tracks.ada = [{ wait = 1 }, { set = 'world.wind', to = true }, { wait = 2 }, { set = 'world.wind', to = false }, { wait = 1 }]
        [scene]
        vars.wind = false
        spawn = [{ name = 'ada', kind = 'person' }]";
    let library = Library::from_text(world).unwrap();
    let trial = Trial { library, cutscene: "s", warm_up: 3, cast: &["ada"], vars: &[] };
    assert_eq!(trial.skip_at_every_tick().facts, ["ada.chill = 0.200"]);
}

#[test]
fn a_skip_in_the_first_tick_or_in_one_of_no_length_counts_as_far_as_watching() {
    let library = Library::from_text(
        r#"kind.person.actor = true
        [cutscene.walk]
        tracks.a = [{ go = [0, 0, 3] }, { set = "world.go", to = true }, { wait = 2 }, { set = "world.seen", to = "world.count" }]
        [cutscene.count]
        when = "world.go"
        tracks.b = [{ repeat = [{ wait = 0.05 }, { add = "world.count", by = 1 }], times = 100 }]
        [scene]
        vars = { go = false, count = 0, seen = 0 }
        spawn = [{ name = "a", kind = "person" }, { name = "b", kind = "person", at = [3, 0, 0] }]"#,
    )
    .unwrap();
    let seen = |skip: Option<(u32, f64)>| {
        let mut stage = Stage::new(&library, 0).unwrap();
        stage.send(Command::play_cutscene("walk"));
        for tick in 0..120 {
            if let Some((_, dt)) = skip.filter(|(at, _)| *at == tick) {
                stage.send(Command::skip_cutscene("walk"));
                stage.tick(dt).unwrap();
            }
            stage.tick(0.05).unwrap();
        }
        stage.world_var("seen").unwrap().as_number().unwrap()
    };
    let watched = seen(None);
    assert_between(watched, 30.0, 40.0);
    for skip in (1..80).map(|at| (at, 0.0)).chain([(0, 0.05)]) {
        assert_eq!(seen(Some(skip)), watched, "{skip:?}");
    }
}

#[test]
fn the_cast_does_not_wait_for_bystanders_who_stand_still_in_a_skip() {
    for seed in 0..12 {
        let mut story = Story::with(
            r#"kind.folk = { actor = true, drives.age = { rate = 1, max = 1e5 }, tasks = [{ do = "stroll" }] }
            behaviour.stroll.stay = [{ wander = 3 }, { wait = [0, 2] }]
            cutscene.tour.tracks.ada = [{ go = [1, 0, 0] }, { go = [0, 0, 2] }, { go = [-2, 0, -1] }, { go = [6, 0, 0] }]
            scene.obstacles = [{ min = [3, -30], max = [3.2, -0.5] }, { min = [3, 0.5], max = [3.2, 30] }]
            scene.spawn = [{ name = "ada", kind = "folk", at = [-4, 0, 0] }, { kind = "folk", count = 25, within = 5 }]"#,
            seed,
            Game::new(),
        );
        story.run(3.0).send(Command::play_cutscene("tour")).tick();
        story.send(Command::skip_cutscene("tour")).tick();
        let age = story.stage.actor("ada").unwrap().var("age").unwrap().as_number().unwrap();
        assert_between(age, 10.0, 45.0);
        assert!(distance(story.at("ada"), [6.0, 0.0, 0.0]) < 0.1, "seed {seed}");
    }
}

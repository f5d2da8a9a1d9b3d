//! The shipped garden, as a player meets it. Properties with margins, so that tuning is free.

mod hours;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use drama_princess::{Command, CutsceneOutcome, EventKind, Library, Outcome, Source, Stage};

use crate::support::{Pursuit, Story, assert_between};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/behaviours/garden");
const SECONDS: f64 = 1800.0;
const CAST: [&str; 10] = ["ada", "ben", "cleo", "dora", "eli", "finn", "gus", "hana", "ivy", "jun"];

fn garden(seed: u64) -> Story {
    let mut story = Story::of(Stage::new(&Library::from_files(FOLDER).unwrap(), seed).unwrap());
    story.rate = 20.0;
    story
}

/// What is left of half an hour, which the tests share.
struct Run {
    goals: Vec<Pursuit>,
    events: Vec<EventKind>,
    /// Each actor's Affection for each other at the end.
    feelings: BTreeMap<(&'static str, &'static str), f32>,
}

static RUNS: LazyLock<[Run; 3]> = LazyLock::new(|| {
    [0, 1, 2].map(|seed| {
        let mut story = garden(seed);
        story.run(SECONDS);
        let feelings = feelings(&story.stage);
        let events = story.events.into_iter().map(|event| event.kind).collect();
        Run { goals: story.goals, events, feelings }
    })
});

fn feelings(stage: &Stage) -> BTreeMap<(&'static str, &'static str), f32> {
    let pairs = CAST.into_iter().flat_map(|a| CAST.map(|b| (a, b))).filter(|(a, b)| a != b);
    let felt = |a: &str, b| stage.actor(a).unwrap().affection(stage.find(b).unwrap()).unwrap();
    pairs.map(|(a, b)| ((a, b), felt(a, b))).collect()
}

impl Run {
    fn goals_of(&self, actor: &str) -> Vec<&Pursuit> {
        self.goals.iter().filter(|goal| goal.actor == actor).collect()
    }

    /// The pairs in which both feel at least 0.4 in this direction.
    fn bonds(&self, sign: f32) -> BTreeSet<(&str, &str)> {
        let is_strong = |a, b| sign * self.feelings[&(a, b)] >= 0.4;
        let pairs = self.feelings.keys().copied();
        pairs.filter(|&(a, b)| a < b && is_strong(a, b) && is_strong(b, a)).collect()
    }
}

fn length(goal: &Pursuit) -> f64 {
    goal.end.unwrap_or(SECONDS) - goal.start
}

fn own_goals() -> impl Iterator<Item = &'static Pursuit> {
    RUNS.iter().flat_map(|run| &run.goals).filter(|goal| goal.source != Source::Invitation)
}

#[test]
fn friendships_and_feuds_grow_from_nothing_and_differ_by_seed() {
    assert!(feelings(&garden(0).stage).values().all(|affection| affection.abs() < 0.2));
    for run in &*RUNS {
        assert_between(run.bonds(1.0).len() as f64, 2.0, 18.0);
        assert_between(run.bonds(-1.0).len() as f64, 1.0, 12.0);
    }
    for sign in [1.0, -1.0] {
        let outcomes: BTreeSet<_> = RUNS.iter().map(|run| run.bonds(sign)).collect();
        assert!(outcomes.len() > 1, "{outcomes:?}");
    }
}

#[test]
fn a_ball_draws_those_who_like_whoever_brought_it_and_frightens_those_who_do_not() {
    let reactions = |affection: f32| {
        let mut reactions = BTreeSet::new();
        for seed in 0..4 {
            let mut story = garden(seed);
            for actor in CAST.into_iter().filter(|actor| *actor != "eli") {
                story.send(Command::set_affection(actor, "eli", affection));
            }
            story.send(Command::perform("eli", "bring_ball")).run(5.0);
            let is_reaction = |goal: &&Pursuit| {
                goal.source == Source::Shock && goal.object.as_deref() == Some("ball-1")
            };
            reactions
                .extend(story.goals.iter().filter(is_reaction).map(|it| it.behaviour.to_string()));
        }
        ["investigate", "shy_away"].map(|name| reactions.contains(name))
    };
    assert_eq!([reactions(0.7), reactions(-0.7)], [[true, false], [false, true]]);
}

#[test]
fn eli_runs_about_and_trips_more_than_anyone() {
    for behaviour in ["run_about", "trip"] {
        let count = |actor| {
            own_goals().filter(|goal| goal.actor == actor && goal.behaviour == behaviour).count()
        };
        let others = CAST.into_iter().filter(|actor| *actor != "eli").map(count);
        assert!(Some(count("eli")) > others.max(), "{behaviour}");
    }
}

#[test]
fn nobody_is_stuck_and_nobody_is_always_busy() {
    for (run, actor) in RUNS.iter().flat_map(|run| CAST.map(|actor| (run, actor))) {
        let mut goals = run.goals_of(actor);
        // It runs in a layer, beside the others.
        goals.retain(|goal| goal.behaviour != "murmur");
        assert_between(goals.iter().map(|goal| length(goal)).sum::<f64>() / SECONDS, 0.35, 0.995);
        assert!(goals.iter().all(|goal| length(goal) < 180.0), "{goals:#?}");
        let ends = [0.0].into_iter().chain(goals.iter().map(|goal| goal.start + length(goal)));
        let starts = goals.iter().map(|goal| goal.start).chain([SECONDS]);
        assert!(ends.zip(starts).all(|(end, start)| start - end < 90.0), "{goals:#?}");
    }
}

#[test]
fn few_goals_fail_and_no_step_warns() {
    for run in &*RUNS {
        let failed = run.goals.iter().filter(|goal| goal.outcome == Some(Outcome::Failed));
        assert_between(failed.count() as f64 / run.goals.len() as f64, 0.0, 0.12);
        assert_eq!(
            run.events.iter().find(|event| matches!(event, EventKind::Warning { .. })),
            None
        );
    }
}

#[test]
fn nobody_cycles_through_the_repertoire() {
    for (run, actor) in RUNS.iter().flat_map(|run| CAST.map(|actor| (run, actor))) {
        let names: Vec<_> =
            run.goals_of(actor).iter().map(|goal| goal.behaviour.as_str()).collect();
        assert!(names.iter().collect::<BTreeSet<_>>().len() >= 8, "{actor}: {names:?}");
        for period in 1..=12 {
            let repeats = names.iter().zip(&names[period..]).filter(|(a, b)| a == b).count();
            assert!(repeats * 5 < names.len() * 2, "{actor}, every {period}: {names:?}");
        }
    }
}

#[test]
fn a_loving_act_and_a_hostile_one_never_follow_each_other() {
    let side = |goal: &Pursuit| match goal.behaviour.as_str() {
        "hug" | "walk_hand_in_hand" | "dance_together" | "share_a_secret" => 1,
        "tease" | "grumble_at" | "snub" | "quarrel" | "shove" => -1,
        _ => 0,
    };
    for run in &*RUNS {
        let mut last = BTreeMap::new();
        for goal in run.goals.iter().filter(|goal| goal.outcome == Some(Outcome::Done)) {
            if let Some(before) = last.insert((&goal.actor, &goal.object), goal) {
                assert!(side(before) * side(goal) >= 0, "{before:?}, then {goal:?}");
            }
        }
    }
}

#[test]
fn each_actor_does_what_its_character_suggests_well_above_the_average() {
    let habits: [(_, &[_]); 10] = [
        ("ada", &["compliment", "hug"]),
        ("ben", &["sit_on_bench", "admire"]),
        ("cleo", &["tease"]),
        ("dora", &["tell_a_story", "compliment"]),
        ("eli", &["run_about"]),
        ("finn", &["grumble_at"]),
        ("gus", &["eat_apple"]),
        ("hana", &["weed"]),
        ("ivy", &["chat", "visit"]),
        ("jun", &["watch_clouds", "twirl"]),
    ];
    // Some habits show only a few times in a run, so this needs more runs than the other tests.
    let more = (3..5).flat_map(|seed| std::mem::take(&mut garden(seed).run(SECONDS).goals));
    let goals: Vec<_> =
        more.filter(|goal| goal.source != Source::Invitation).chain(own_goals().cloned()).collect();
    for (actor, habit) in habits {
        let doers = goals.iter().filter(|goal| habit.contains(&goal.behaviour.as_str()));
        let (own, others): (Vec<_>, Vec<_>) = doers.partition(|goal| goal.actor == actor);
        let (own, average) = (own.len() as f64, others.len() as f64 / 9.0);
        assert!(own > 1.2 * average, "{actor}: {own} against {average}");
    }
}

#[test]
fn the_classic_behaviours_and_every_surprise_happen() {
    let originals = ["stroll", "sit_on_grass", "admire", "visit", "turn_to_face"];
    let company = ["hug", "hang_out", "imitate", "walk_together", "walk_hand_in_hand", "chat"];
    for name in originals.into_iter().chain(company) {
        let is_done =
            |goal: &Pursuit| goal.behaviour == name && goal.outcome == Some(Outcome::Done);
        assert!(own_goals().any(is_done), "{name}");
    }
    // A scandal needs relationships that have had hours to form, so `hours` counts those.
    for name in ["novelty", "mishap"] {
        let is_raised =
            |event: &EventKind| matches!(event, EventKind::Shock { shock, .. } if *shock == name);
        assert!(RUNS.iter().flat_map(|run| &run.events).any(is_raised), "{name}");
    }
}

#[test]
fn the_picnic_plays_to_its_end_whatever_the_cast_was_doing() {
    for (seed, start) in [(0, 5.0), (1, 40.0), (2, 90.0)] {
        let mut story = garden(seed);
        story.run(start).send(Command::play_cutscene("picnic")).tick();
        let first = story.events.len();
        story.run_until(60.0, |story| story.stage.performances().next().is_none());
        let (mut speakers, mut end) = (Vec::new(), None);
        for event in &story.events[first..] {
            match &event.kind {
                EventKind::Say { actor, line: Some(_), .. } => speakers.push(story.name(*actor)),
                EventKind::CutsceneEnd { outcome, .. } => end = Some(*outcome),
                EventKind::Warp { .. } | EventKind::Warning { .. } => panic!("{event:?}"),
                _ => {}
            }
        }
        assert_eq!(speakers, ["dora", "eli", "dora", "ada"]);
        assert_eq!(end, Some(CutsceneOutcome::Done));
        assert_eq!(story.plays("ada", "hug").last(), story.plays("dora", "hug").last());
        assert!(story.plays("ada", "hug").last().is_some_and(|time| *time > start));
    }
}

#[test]
fn the_folder_serves_another_scene() {
    let scene = "[scene]\nspawn = [{ kind = 'villager', count = 8, within = 8 }, { kind = 'child', count = 4, within = 8 }]";
    let mut texts = vec![("scene".to_owned(), scene.to_owned())];
    for entry in walkdir::WalkDir::new(FOLDER) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|end| end == "toml") && !path.ends_with("scene.toml") {
            texts.push((path.display().to_string(), std::fs::read_to_string(path).unwrap()));
        }
    }
    let mut story = Story::of(Stage::new(&Library::from_texts(texts).unwrap(), 0).unwrap());
    story.run(30.0);
    assert!(story.goals.len() > 12, "{:#?}", story.goals);
    assert!(story.times(|event| matches!(event, EventKind::Warning { .. })).is_empty());
}

#[cfg(feature = "cli")]
#[test]
fn the_story_is_told_in_sentences_and_ends_with_who_likes_whom() {
    let story = drama_run(&[FOLDER, "--for", "600", "--rate", "20"]);
    assert!(story.contains("\n  Jun is a dreamer.\n"), "{story}");
    let (told, summary) = story.split_once("Who has become what to whom").unwrap();
    for line in told.lines().filter(|line| !line.is_empty()) {
        assert!(line.ends_with(['.', '"']) && !line.contains(['_', '{', '(']), "{line}");
    }
    assert!(told.contains(" then ") && told.contains("* "), "{told}");
    assert!(
        summary.contains(" are friends ") && summary.lines().any(|line| line.starts_with("    ")),
        "{summary}"
    );
}

#[cfg(feature = "cli")]
fn drama_run(arguments: &[&str]) -> String {
    let mut drama = std::process::Command::new(env!("CARGO_BIN_EXE_drama"));
    String::from_utf8(drama.arg("run").args(arguments).output().unwrap().stdout).unwrap()
}

#[cfg(feature = "cli")]
#[test]
fn the_story_tells_of_the_hug_at_the_picnic() {
    let commands = format!("{FOLDER}/cutscenes/picnic.jsonl");
    let story = drama_run(&[FOLDER, "--for", "30", "--commands", &commands]);
    assert!(story.contains("Ada hugs Dora") && !story.contains("what Ada has done"), "{story}");
}

#[cfg(feature = "cli")]
#[test]
fn the_story_tells_a_deed_before_the_gasp_that_it_draws() {
    let world = r#"
        [kind.person]
        actor = true
        offers = [{ do = "kiss", intimacy = 0.9, when = "is(self, fan) and name(object) == 'bea'" }]
        [kind.fan]
        actor = true
        affection.person = 0.9
        [behaviour]
        kiss = { tell = "{actor} kisses {object}", approach = [{ go = "object" }], stay = [{ wait = 30 }] }
        gasp = { tell = "{actor} gasps", stay = [{ wait = 30 }] }
        [shock.scandal]
        trigger = "odd_act"
        threshold = 0.3
        offers = [{ do = "gasp" }]"#;
    let people =
        [("ada", "fan", 0.0, 2.0), ("bea", "person", 0.0, 0.0), ("cy", "person", 1.0, 5.0)];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.toml");
    std::fs::write(&path, world.to_owned() + &crate::support::scene(&people)).unwrap();
    let story = drama_run(&[path.to_str().unwrap(), "--for", "20"]);
    assert!(story.contains("Ada kisses Bea. Cy gasps."), "{story}");
}

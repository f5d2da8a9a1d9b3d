//! The chances that are told are those by which actors choose.

use std::collections::BTreeMap;

use drama_princess::explain::Occasion;
use drama_princess::{Command, EventKind, Explanation, Game, Library, Stage};

use super::{assert_sound, candidate};

const SEEDS: u64 = 3000;

const WORLD: &str = r#"
[kind.person]
actor = true
rest = { weight = 2, for = 50 }
traits.enthusiasm = 0
affection = { near_tree = 0.6, far_tree = -0.3 }
factors = ["game.whim"]
tasks = [
  { do = "hum", weight = 2 },
  { do = "yawn", weight = 0.5, urgency = 0.2, when = "world.late" },
  { do = "sigh", weight = 1.5, urgency = 0.2, when = "world.late" },
  { do = "sneeze", urgency = 0.3, when = "world.late" },
]
[kind.tree]
offers = [{ do = "hug", intimacy = 0.5 }, { do = "kick", intimacy = -0.4 }, { do = "climb" }]
mood = { radius = 5, tags = { quiet = 1.5 } }
[shock.bang]
radius = 10
urgency = 0.4
fade = 0
offers = [{ do = "duck", weight = 3 }, { do = "stare" }]
[behaviour]
hum = { tags = ["quiet"], stay = [{ wait = 50 }] }
yawn.stay = [{ wait = 50 }]
sigh.stay = [{ wait = 50 }]
sneeze.stay = [{ wait = 50 }]
hug.stay = [{ wait = 50 }]
kick.stay = [{ wait = 50 }]
climb.stay = [{ wait = 50 }]
duck.stay = [{ wait = 50 }]
stare.stay = [{ wait = 50 }]
[scene]
vars.late = true
spawn = [
  { name = "ada", kind = "person" },
  { name = "near_tree", kind = "tree", at = [4, 0, 0] },
  { name = "far_tree", kind = "tree", at = [-16, 0, 0] },
]
"#;

/// A behaviour and its object; or nothing.
type Outcome = Option<(String, Option<String>)>;

fn stages() -> impl Iterator<Item = Stage> {
    let library = Library::from_text(WORLD).unwrap();
    let game =
        Game::new().factor("whim", |cue| if cue.behaviour() == Some("climb") { 0.5 } else { 1.0 });
    (0..SEEDS).map(move |seed| Stage::with_game(&library, seed, game.clone()).unwrap())
}

fn begun(stage: &Stage) -> Outcome {
    stage.events().iter().find_map(|event| match &event.kind {
        EventKind::Goal { behaviour, object, .. } => {
            Some((behaviour.to_string(), object.and_then(|id| stage.name(id)).map(str::to_owned)))
        }
        _ => None,
    })
}

fn chances(why: &Explanation) -> BTreeMap<Outcome, f64> {
    assert_sound(why);
    let each = why.candidates.iter().map(|it| {
        let object = it.object_name.as_deref().map(str::to_owned);
        (Some((it.behaviour.to_string(), object)), it.chance)
    });
    each.chain([(None, why.nothing)]).collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_as_often(outcomes: &[Outcome], chances: &BTreeMap<Outcome, f64>) {
    assert!(outcomes.iter().all(|outcome| chances.contains_key(outcome)));
    let draws = outcomes.len() as f64;
    for (outcome, chance) in chances {
        let share = outcomes.iter().filter(|it| *it == outcome).count() as f64 / draws;
        let slack = 4.0 * (chance * (1.0 - chance) / draws).sqrt();
        assert!((share - chance).abs() <= slack, "{outcome:?}: {share}, and not {chance}");
    }
}

#[test]
fn each_candidate_wins_as_often_as_was_foretold() {
    let foretold = chances(&stages().next().unwrap().explain("ada").unwrap());
    assert_eq!(foretold.values().filter(|chance| **chance > 0.01).count(), 9, "{foretold:?}");
    let decide = |mut stage: Stage| {
        stage.send(Command::keep_decisions(true));
        stage.tick(0.02).unwrap();
        let kept = stage.last_decision("ada").unwrap();
        assert_eq!((kept.occasion, chances(kept)), (Occasion::Next, foretold.clone()));
        assert_eq!(kept.chosen().map(|it| it.behaviour.to_string()), begun(&stage).map(|it| it.0));
        begun(&stage)
    };
    assert_as_often(&stages().map(decide).collect::<Vec<_>>(), &foretold);
}

#[test]
fn a_busy_actor_is_interrupted_as_often_as_is_told() {
    let mut told = Vec::new();
    let startle = |mut stage: Stage| {
        stage.send(Command::set_world("late", false));
        stage.tick(0.02).unwrap();
        stage.send(Command::keep_decisions(true));
        stage.send(Command::set_world("late", true));
        stage.send(Command::shock("bang", [1.0, 0.0, 0.0]));
        stage.tick(0.5).unwrap();
        assert_eq!(stage.last_decision("ada").is_ok(), begun(&stage).is_some());
        if let Ok(kept) = stage.last_decision("ada") {
            assert_eq!(kept.occasion, Occasion::Interruption);
            told.push(chances(kept));
        }
        begun(&stage)
    };
    let outcomes: Vec<_> = stages().map(startle).collect();
    told.dedup();
    assert_eq!(told.len(), 1, "{told:?}");
    assert!((told[0][&None] - 0.6 * 0.7 * 0.8).abs() < 1e-6, "{told:?}");
    assert_as_often(&outcomes, &told[0]);
}

#[test]
fn the_factors_multiply_to_the_tickets() {
    let mut stage = stages().next().unwrap();
    stage.send(Command::set_world("late", false));
    stage.send(Command::avatar("ada"));
    stage.tick(0.0).unwrap();
    let why = stage.explain("ada").unwrap();
    let names = |behaviour, object| -> Vec<_> {
        candidate(&why, behaviour, object).factors.iter().map(|it| it.name.as_str()).collect()
    };
    assert_eq!(names("hum", None), ["weight", "mood"]);
    assert_eq!(names("hug", Some("near_tree")), ["nearness", "weight", "affection", "fit"]);
    assert_eq!(names("climb", Some("far_tree")), ["nearness", "weight", "game.whim", "affection"]);
    for it in why.candidates.iter().filter(|it| it.dropped.is_none()) {
        let tickets: f64 = it.factors.iter().map(|factor| factor.value).product();
        assert!((tickets / 2.0 - it.chance / why.nothing).abs() < 1e-6, "{it:?}");
    }
}

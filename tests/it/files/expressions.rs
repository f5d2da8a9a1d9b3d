//! What expressions give, read through a signal's data.

use drama_princess::{Command, EventKind, Game, Value};

use super::support::{root, sole_problem};
use crate::support::Story;

fn world(expressions: &[&str]) -> String {
    let data: String =
        expressions.iter().zip(0..).map(|(text, n)| format!("{n} = {text:?}, ")).collect();
    format!(
        r#"
        [expression]
        grown = "years >= limit"
        years = "age"
        limit = 18
        dear = "object.price * 2"
        barred = "object.locked"
        [kind.person]
        actor = true
        traits = {{ age = 30, mood = "glad", near = 4 }}
        drives.hunger = 0.25
        [kind.child]
        like = "person"
        traits.age = 8
        [kind.bench]
        traits.wet = true
        [kind.door]
        traits = {{ locked = true, price = 5 }}
        [behaviour.tell]
        stay = [{{ wait = 0.5 }}, {{ emit = "told", data = {{ {data} }} }}]
        [behaviour.hum]
        tags = ["music"]
        stay = [{{ play = "humming", for = 9 }}]
        [scene]
        vars = {{ raining = false, hour = 23 }}
        obstacles = [{{ min = [-4, -9], max = [-3, 9] }}]
        expects = ["ghost"]
        spawn = [
          {{ name = "ada", kind = "person", affection.bea = 0.6 }},
          {{ name = "bea", kind = "child", at = [3, 0, 4], affection.ada = -0.2 }},
          {{ name = "hidden", kind = "person", at = [-8, 0, 0] }},
          {{ kind = "bench", at = [0, 0, -2] }},
        ]
        "#
    )
}

/// As Ada reads them half a second in, with Bea as her object and the avatar.
#[track_caller]
fn values(expressions: &[&str]) -> Vec<Option<Value>> {
    let game = Game::new().value("luck", |_| Some(7)).value("nothing", |_| None::<f64>);
    let mut story = Story::with(&world(expressions), 0, game);
    story.send(Command::avatar("bea")).send(Command::perform("bea", "hum"));
    story.send(Command::perform("ada", "tell").object("bea")).run(1.0);
    let data = story.events.iter().find_map(|event| match &event.kind {
        EventKind::Signal { data, .. } => Some(data),
        _ => None,
    });
    let value = |n: usize| data.unwrap().iter().find(|(key, _)| *key == *n.to_string());
    (0..expressions.len()).map(|n| value(n).map(|(_, value)| value.clone())).collect()
}

#[track_caller]
fn assert_give<V: Into<Value> + Copy>(cases: &[(&str, V)]) {
    let texts: Vec<_> = cases.iter().map(|(text, _)| *text).collect();
    for ((text, expected), value) in cases.iter().zip(values(&texts)) {
        assert_eq!(value, Some((*expected).into()), "{text}");
    }
}

#[test]
fn arithmetic_binds_as_at_school() {
    assert_give(&[
        ("2 + 3 * 4", 14.0),
        ("(2 + 3) * 4", 20.0),
        ("10 - 4 - 3", 3.0),
        ("24 / 4 / 2", 3.0),
        ("7 / 2", 3.5),
        ("2 * 7 % 4", 2.0),
        ("1 + 7 % 4", 4.0),
        ("-1 % 24", 23.0),
        ("2 - -3", 5.0),
        ("-2 + 3", 1.0),
        ("1e-3*1E+3-.5", 0.5),
        ("age-1.5", 28.5),
        ("age-1", 29.0),
        ("age-1.e1", 20.0),
    ]);
}

#[test]
fn not_binds_tighter_than_and_and_that_than_or() {
    assert_give(&[
        ("true or true and false", true),
        ("(true or true) and false", false),
        ("not false and false", false),
        ("not true or true", true),
        ("not 1 > 2", true),
        ("not not true", true),
        ("1 + 1 == 2 and 2 < 1 + 2", true),
    ]);
}

#[test]
fn each_comparison_knows_its_edge() {
    assert_give(&[
        ("1 < 1", false),
        ("1 <= 1", true),
        ("1 > 1", false),
        ("1 >= 1", true),
        ("1 < 2", true),
        ("2 <= 1", false),
        ("2 > 1", true),
        ("1 >= 2", false),
        ("1 != 1.0", false),
        ("mood == 'glad'", true),
        ("mood != 'Glad'", true),
        ("world.raining == false", true),
        ("position(object) == position(bea)", true),
    ]);
}

#[test]
fn a_name_reads_the_actor_another_object_or_the_world() {
    assert_give(&[
        ("age", 30.0),
        ("self.hunger", 0.25),
        ("object.age", 8.0),
        ("avatar.age", 8.0),
        ("bea.age", 8.0),
        ("world.hour", 23.0),
        ("enthusiasm", 0.5),
        ("floor(time * 2)", 1.0),
        ("distance", 5.0),
        ("affection", 0.6),
        ("object.affection", -0.2),
        ("game.luck", 7.0),
        ("near + near(bench, 3)", 5.0),
    ]);
    assert_give(&[("bench-1.wet", true)]);
}

#[test]
fn every_function_gives_its_value() {
    assert_give(&[
        ("min(3, 1, 2)", 1.0),
        ("max(1, 3, 2)", 3.0),
        ("abs(-2)", 2.0),
        ("floor(-1.5)", -2.0),
        ("clamp(-4, 0, 9)", 0.0),
        ("clamp(4, 0, 9)", 4.0),
        ("clamp(age, 0, 9)", 9.0),
        ("distance(self, 'bench-1')", 2.0),
        ("affection(bea, self)", -0.2),
        ("near(person, 4)", 0.0),
        ("near(person, 6)", 1.0),
        ("near(person, 9)", 2.0),
        ("near(child, 9)", 1.0),
    ]);
    assert_give(&[
        ("has(age)", true),
        ("has(object.locked)", false),
        ("is(object, person)", true),
        ("is(self, child)", false),
        ("sees(object)", true),
        ("sees(hidden)", false),
        ("doing(bea, hum)", true),
        ("doing(bea, music)", true),
        ("doing(self, music)", false),
        ("playing(bea, humming)", true),
        ("playing(bea, 'singing')", false),
    ]);
    assert_give(&[("name(object)", "bea"), ("outcome()", "running")]);
    assert_give(&[("position(object)", [3.0, 0.0, 4.0])]);
}

#[test]
fn answer_gives_what_the_game_answered() {
    let mut story = Story::new(
        "kind.k.actor = true
        behaviour.ask.stay = [{ await = 'sum' }, { set = 'world.sum', to = 'answer() + 1' }]
        scene = { vars.sum = 0, spawn = [{ name = 'ada', kind = 'k' }] }",
    );
    story.send(Command::perform("ada", "ask")).tick().send(Command::answer("sum", 4)).tick();
    assert_eq!(story.stage.world_var("sum"), Some(&5.into()));
}

#[test]
fn a_missing_value_spreads_through_arithmetic() {
    let missing = [
        "object.price",
        "object.price + 1",
        "-object.price",
        "max(1, object.price)",
        "dear",
        "1 / 0",
        "0 / 0",
        "1 % 0",
        "1e308 * 10",
        "ghost.age",
        "distance(self, ghost)",
        "name(ghost)",
        "answer()",
        "game.nothing * 2",
    ];
    assert_eq!(values(&missing), vec![None; missing.len()]);
}

#[test]
fn a_missing_value_makes_only_the_innermost_test_false() {
    assert_give(&[
        ("not object.locked", true),
        ("not barred", true),
        ("object.price > 2", false),
        ("object.price <= 2", false),
        ("object.price != 2", false),
        ("object.locked == false", false),
        ("not object.price > 2", true),
        ("object.price > 2 or age > 2", true),
        ("object.locked and true", false),
        ("not sees(ghost)", true),
        ("has(1 / 0)", false),
        ("has(dear)", false),
    ]);
}

#[test]
fn a_named_expression_is_one_term_and_may_use_later_ones() {
    assert_give(&[("grown", true), ("not grown", false), ("limit / years == 0.6", true)]);
}

#[test]
fn a_mistake_in_an_expression_is_pointed_at() {
    for (expression, text, cause) in [
        ("", "", "ends where a value should follow"),
        ("(1 + 2", "", "ends where `)` should follow"),
        ("1 + * 2", "*", "expected a value"),
        ("age 2", "2", "expected an operator"),
        ("age = 2", "=", "write `==`"),
        ("age≥2", "≥", "write `>=`"),
        ("grown && true", "&", "write `and`"),
        ("!grown", "!", "write `not`"),
        ("mood == 'glad", "'", "no closing"),
        ("1.2.3", "1", "`1.2.3` is not a finite number"),
        ("age + mood", "mood", "expected a number, found a text"),
        ("age == 'old'", "'old'", "expected a number, found a text"),
        ("not age", "age", "expected true or false"),
        ("grown + 1", "grown", "expected a number"),
        ("abs(1, 2)", "abs", "is written `abs(a)`, not with 2 arguments"),
        ("min(1)", "min", "is written `min(a, b, …)`"),
        ("carrying(bench)", "carrying", "is written `carrying(WHO, KIND)`"),
        ("name(part(self))", "part", "is written `part(WHO, PART)`"),
        ("name(held(self))", "held", "the finders are `nearest(KIND)`, `carried(WHO)`"),
        ("carried(self).agee > 0", ".agee", "no drive or trait is named `agee`"),
        ("has(carried(self))", "carried(self)", "`has(name(carried(self)))` tests"),
        ("has(tap())", "tap()", "`has(position(tap()))` tests"),
        ("position(self).x", ".x", "expected an operator"),
        (".age", ".age", "expected a value"),
        ("is(self, dragon)", "dragon", "no kind"),
        ("1 < age < 3", "\"1 < age < 3\"", "do not chain"),
    ] {
        assert_eq!(sole_problem(&world(&[expression]), cause).text(), text, "{expression}");
    }
    assert_eq!(sole_problem(&world(&["true AND true"]), "an operator").suggestion(), Some("and"));
}

#[test]
fn a_wrong_number_of_arguments_shows_the_form_that_the_manual_gives() {
    let page = std::fs::read_to_string(root().join("docs/expressions.md")).unwrap();
    let tables = page.split("\n#").find(|part| part.starts_with("# Functions")).unwrap();
    let cells = tables.lines().filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
    let forms: Vec<_> =
        cells.flat_map(|cell| cell.split('`').step_by(2)).filter(|it| !it.is_empty()).collect();
    assert!(forms.len() >= 25, "{forms:?}");
    for form in forms {
        let (name, _) = form.split_once('(').unwrap();
        let arguments = if form.contains('…') { "" } else { "1, max(2, 3), 4, 5" };
        sole_problem(&world(&[&format!("{name}({arguments})")]), &format!("is written `{form}`"));
    }
}

#[test]
fn what_is_advised_in_place_of_a_finder_works() {
    let mut story = Story::new(
        r#"kind.man.actor = true
        kind.mug.traits.ale = 3
        behaviour.peer.stay = [{ emit = "ale", when = "object.ale == 3" }]
        behaviour.drink.stay = [
          { emit = "none", when = "not has(name(carried(self)))" },
          { take = "mug" },
          { do = "peer", object = "carried(self)", when = "has(name(carried(self)))" },
        ]
        scene.spawn = [{ name = "bo", kind = "man" }, { name = "mug", kind = "mug" }]"#,
    );
    story.send(Command::perform("bo", "drink")).run(1.0);
    assert_eq!((story.signals("none").len(), story.signals("ale").len()), (1, 1));
}

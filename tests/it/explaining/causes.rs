//! Each filter says what it dropped, and why.

use drama_princess::explain::{Cause, Filter, Objection};
use drama_princess::{Command, Explanation, Game, Value};

use super::{assert_sound, candidate};
use crate::support::{PEOPLE, SEATS, Story, scene};

const IDLE: &str = "\n[behaviour.idle]\nstay = [{ wait = 100 }]\n";

fn explained(story: &Story) -> Explanation {
    let why = story.stage.explain("ada").unwrap();
    assert_sound(&why);
    why
}

#[track_caller]
fn objection(story: &Story, behaviour: &str, object: Option<&str>) -> Option<Objection> {
    candidate(&explained(story), behaviour, object).dropped.clone()
}

#[track_caller]
fn cause(story: &Story, behaviour: &str, object: Option<&str>) -> Option<Cause> {
    objection(story, behaviour, object).map(|why| why.cause)
}

/// Of a Task with these keys, about a bench.
fn objection_to(keys: &str) -> Objection {
    let world = format!(
        r#"expression.fed = "age > 1 and hunger * 2 < 1"
        {PEOPLE}traits = {{ age = 9, mood = "calm" }}
        drives.hunger.start = 0.75
        tasks = [{{ do = "idle", object = "bench", {keys} }}]
        [kind.bench]
        [kind.door]
        traits.locked = true
        {IDLE}{}vars.raining = true
        clocks.day = {{ period = 100 }}"#,
        scene(&[("ada", "person", 0.0, 0.0), ("bench", "bench", 3.0, 4.0)])
    );
    let game = Game::new().value("luck", |cue| cue.arguments().first().cloned());
    let game = game.factor("never", |_| 0.0).factor("broken", |_| f64::NAN);
    objection(&Story::with(&world, 0, game), "idle", Some("bench")).unwrap()
}

#[test]
fn a_false_condition_gives_its_false_part_and_the_values_in_it() {
    let why = objection_to("when = 'age < 10 and fed and world.raining'");
    assert_eq!((why.cause, why.cause.filter()), (Cause::When, Filter::Condition));
    assert_eq!(why.expression.as_deref(), Some("hunger * 2 < 1"));
    assert_eq!(why.values, [("hunger".into(), Some(Value::Number(0.75)))]);
}

#[test]
fn an_objection_reads_as_a_phrase() {
    for (keys, phrase) in [
        (
            "while = 'not world.raining'",
            "`while` is false: not world.raining (world.raining = true)",
        ),
        ("when = 'object.locked'", "`when` is false: object.locked (object.locked is missing)"),
        (
            "when = \"distance < 2 or mood == 'sad' or distance > 9\"",
            "`when` is false: distance < 2 or mood == 'sad' or distance > 9 (distance = 5, mood = 'calm')",
        ),
        (
            "when = 'game.luck(age) > 10'",
            "`when` is false: game.luck(age) > 10 (game.luck(age) = 9)",
        ),
        ("weight = '0.5 - hunger'", "no weight: 0.5 - hunger (hunger = 0.75)"),
        ("factors = ['game.never']", "no weight (game.never = 0)"),
        ("factors = ['game.broken']", "no weight (game.broken is missing)"),
        ("intimacy = -0.9", "does not fit (intimacy = -0.9, want = "),
    ] {
        let told = objection_to(keys).to_string();
        assert!(told.starts_with(phrase), "{told}");
    }
}

#[test]
fn an_expression_is_quoted_as_it_was_written() {
    for test in [
        "(age + 1) * -(2 - age) % 4 / 2 - (1 - age) > 100",
        "not (age > 1 or age < 0)",
        "age < 1 and age > 0 or not has(age)",
        "if(age > 1, min(age, 2, 3), max(abs(age), floor(time))) >= clamp(age, 3, 4)",
        "affection + object.affection + affection(ada, bench) + distance(avatar, bench) != 0",
        "doing(self, idle) or playing(self, wave) or is(object, door) or carrying(self, door)",
        "near(bench, age / 9) > 0 or sees(nearest(door)) or speed(self) > clock(day) + 99",
        "name(carried(self)) == 'key' or position(tap()) == position(self) or bench.age <= 0",
    ] {
        let why = objection_to(&format!("when = \"{test}\""));
        assert_eq!(why.expression.as_deref(), Some(test));
    }
}

#[test]
fn the_distance_filter_tells_its_causes_apart() {
    let mut things = vec![("ada", "person", 0.0, 0.0), ("bea", "person", 0.0, 1.0)];
    things.extend(
        ["a", "b", "c", "d", "e", "f"]
            .into_iter()
            .zip(2_u8..)
            .map(|(name, x)| (name, "seat", f32::from(x), 0.0)),
    );
    things.extend([("hidden", "seat", -3.0, 0.0), ("distant", "seat", 50.0, 0.0)]);
    let wall = "obstacles = [{ min = [-2, -1], max = [-1, 1] }]";
    let mut story = Story::new(&format!("{PEOPLE}{SEATS}{}{wall}", scene(&things)));
    story.send(Command::avatar("ada")).send(Command::perform("bea", "rest").object("a")).tick();
    let causes = ["a", "b", "e", "f", "distant"].map(|seat| cause(&story, "rest", Some(seat)));
    assert_eq!(causes, [Some(Cause::Full), None, None, Some(Cause::Farther), Some(Cause::Unseen)]);
    if cfg!(feature = "navmesh") {
        assert_eq!(cause(&story, "rest", Some("hidden")), Some(Cause::Unseen));
    }
    story.send(Command::take("bea", "b")).tick();
    assert_eq!(cause(&story, "rest", Some("b")), Some(Cause::Carried));
}

#[test]
#[cfg(feature = "navmesh")]
fn what_has_no_way_to_it_is_unreachable() {
    let things = scene(&[("ada", "person", 0.0, 0.0), ("seat", "seat", 9.0, 0.0)]);
    let bounds = "bounds = { min = [-4, -4], max = [4, 4] }";
    let story = Story::new(&format!("{PEOPLE}{SEATS}{things}{bounds}"));
    assert_eq!(cause(&story, "rest", Some("seat")), Some(Cause::Unreachable));
}

#[test]
fn what_others_do_and_what_went_before_can_drop_a_candidate() {
    let world = format!(
        r#"{PEOPLE}tasks = [
            {{ do = "idle", unique = true }}, {{ do = "doze" }}, {{ do = "hug", object = "avatar" }},
            {{ do = "pat", object = "bea" }}, {{ do = "fumble", when = "world.clumsy", urgency = 1 }},
        ]
        {IDLE}[behaviour]
        doze = {{ parent = "idle", stay = [{{ wait = 1 }}] }}
        hug.stay = [{{ wait = 1 }}]
        pat.partner.stay = [{{ wait = 1 }}]
        fumble.stay = [{{ game.fail = 1 }}]
        {}vars.clumsy = false"#,
        scene(&[("ada", "person", 0.0, 0.0), ("bea", "person", 2.0, 0.0)])
    );
    let mut story =
        Story::with(&world, 0, Game::new().step("fail", |_| drama_princess::Progress::Failed));
    story.send(Command::perform("bea", "idle")).tick();
    assert_eq!(cause(&story, "idle", None), Some(Cause::Unique));
    assert_eq!(cause(&story, "doze", None), Some(Cause::Tree));
    assert_eq!(cause(&story, "hug", None), Some(Cause::NoObject));
    assert_eq!(cause(&story, "pat", Some("bea")), Some(Cause::NoPartner));
    assert_eq!(explained(&story).nothing, 1.0);
    story.send(Command::set_world("clumsy", true)).run(1.0);
    assert_eq!(cause(&story, "fumble", None), Some(Cause::Shunned));
}

#[test]
fn urgency_drops_what_has_faded_or_is_outranked() {
    let world = format!(
        r#"{PEOPLE}tasks = [{{ do = "idle" }}, {{ do = "duck", when = "time > 3", urgency = 1 }}]
        [shock.bang]
        radius = 9
        urgency = 0.9
        offers = [{{ do = "stare" }}, {{ do = "blink", urgency = 0.1 }}]
        {IDLE}[behaviour]
        duck.stay = []
        stare.stay = []
        blink.stay = []
        {}"#,
        scene(&[("ada", "person", 0.0, 0.0)])
    );
    let mut story = Story::new(&world);
    story.send(Command::perform("ada", "idle")).send(Command::shock("bang", [0.0; 3])).run(2.0);
    assert_eq!(cause(&story, "blink", None), Some(Cause::Faded));
    let why = explained(&story);
    let stare = candidate(&why, "stare", None);
    assert_eq!(stare.shock.as_deref(), Some("bang"));
    assert!((stare.chance - 0.85).abs() < 0.01, "{why}");
    story.run(2.0);
    assert_eq!(
        [cause(&story, "stare", None), cause(&story, "idle", None)],
        [Some(Cause::Outranked); 2]
    );
}

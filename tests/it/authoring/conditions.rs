//! Conditions that are never true.

use std::collections::BTreeSet;

use drama_princess::{Command, EventKind, Library, Stage, Value};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::support::{doubted, warnings};

const WORLD: &str = r#"
[game]
performs = ["test"]
sets = ["hunger"]
[expression]
starving = "hunger > 0.9"
hard_mode = false
level = 1
[kind.cat]
actor = true
drives = { hunger = 0, fear = 0 }
traits = { age = 3, mood = "calm", tame = false }
[kind.stone]
[scene]
clocks.day.period = 60
vars = { raining = false, coins = 0 }
spawn = [{ name = "tom", kind = "cat" }, { name = "tib", kind = "cat" }, { name = "flint", kind = "stone" }]
"#;

/// Each Condition emits its place in the list, and has a line of its own.
fn testing(conditions: &[impl AsRef<str>], more: &str) -> String {
    let steps: String = (conditions.iter().enumerate())
        .map(|(n, condition)| format!("{{ emit = '{n}', when = \"{}\" }},\n", condition.as_ref()))
        .collect();
    format!("behaviour.test.stay = [\n{steps}]\n{more}\n{WORLD}")
}

#[test]
fn the_warning_says_why_a_condition_is_never_true() {
    let (range, still, absurd) = ("`hunger` stays from 0 to 1", "`fear` stays at 0", "no values");
    for (condition, cause) in [
        ("hunger > 80", range),
        ("hunger > 1", range),
        ("0 > object.hunger", range),
        ("tame and hunger * 100 - 5 > 95", range),
        ("hunger == 2 or max(hunger, 0.5) < 0.5", range),
        ("fear > 0.5", still),
        ("fear != 0", still),
        ("affection > 50", absurd),
        ("distance < 0", absurd),
        ("clock(day) >= 24", absurd),
        ("clock(day) > 22 and clock(day) < 6", absurd),
        ("starving and hunger < 0.5", absurd),
        ("mood == 'glad' and mood == 'sad'", absurd),
        ("not tame and tame", absurd),
        ("not (time < 5 or time > 2)", absurd),
        ("not time >= 0", absurd),
        ("1 > 2", absurd),
        ("false", absurd),
    ] {
        let found = warnings(&testing(&[condition], ""));
        assert!(found.len() == 1 && found[0].message().contains(cause), "{condition}: {found:?}");
    }
}

#[test]
fn what_a_game_or_an_author_can_make_true_is_no_mistake() {
    let conditions = [
        "hunger >= 1",
        "age > 100",
        "mood == 'furious' and tame",
        "world.raining and world.coins < -3",
        "hunger > 0.8 and object.hunger < 0.2",
        "hunger > 2 or tame",
        "not object.hunger >= 0",
        "not object.age > 2 and not object.age <= 2",
        "answer() != 'b' and not answer() > 2 and answer() == 'a'",
        "game.roll > 5 and game.roll < 2",
        "hard_mode and level > 2",
    ];
    assert_eq!(
        doubted(&testing(&conditions, "kind.k.offers = [{ do = 'test', when = false }]")),
        [""; 0]
    );
}

#[test]
fn a_drive_goes_wherever_any_kind_individual_or_step_takes_it() {
    for (more, warned) in [
        ("", 2),
        ("kind.lion = { like = 'cat', drives.hunger.max = 100 }", 1),
        ("kind.statue.traits.hunger = 0", 1),
        ("kind.hare = { like = 'cat', drives.fear = 0.6 }", 1),
        (
            "kind.cave.mood = { radius = 1, drives.fear = 1 }\nkind.den.mood = { radius = 1, drives.fear = -1 }",
            1,
        ),
        ("cutscene.c.tracks.a = [{ add = 'fear', by = 0.01 }]", 1),
        ("cutscene.c.tracks.a = [{ set = 'fear', to = [0, 0.6] }]", 1),
        ("cutscene.c.tracks.a = [{ set = 'fear', to = 0.5 }, { set = 'hunger', to = 90 }]", 3),
    ] {
        assert_eq!(doubted(&testing(&["hunger > 80", "fear > 0.5"], more)).len(), warned, "{more}");
    }
    let own =
        testing(&["hunger > 80"], "").replace(r#""tib","#, r#""tib", drives.hunger.max = 99,"#);
    assert_eq!(doubted(&own), [""; 0]);
}

#[test]
fn an_opportunity_is_judged_by_the_kinds_that_have_it() {
    let world = |dog: &str, more: &str| {
        format!(
            "kind.cat.drives.hunger = {{ rate = 1, max = 100 }}
            behaviour.eat.stay = [{{ set = 'hunger', to = 0 }}]
            kind.dog = {{ actor = true, {dog} }}\n{more}"
        )
    };
    let task = "tasks = [{ do = 'eat', when = 'hunger > 50' }]";
    let offer = "offers = [{ do = 'eat', when = 'hunger > 50' }]";
    for (dog, cause) in [
        (offer, "no actor kind has `hunger`; a bare name is the actor's"),
        (task, "this kind has no `hunger`"),
        ("offers = [{ do = 'eat', while = 'object.hunger > 50' }]", "this kind has no `hunger`"),
        (&format!("drives.hunger.rate = 1, {task}"), "`hunger` stays from 0 to 1"),
    ] {
        let found = warnings(&world(dog, ""));
        assert!(found.len() == 1 && found[0].message().contains(cause), "{dog}: {found:?}");
    }
    for (dog, more) in [
        (offer, "kind.cat.actor = true"),
        (offer, "game.sets = ['hunger']"),
        (offer, "cutscene.c.tracks.a = [{ set = 'hunger', to = 60 }]"),
        (
            "tasks = [{ do = 'eat', object = 'avatar', when = 'not hunger > 50 and object.hunger > 50' }]",
            "",
        ),
        ("tasks = [{ do = 'eat', when = 'if(has(hunger), hunger, 60) > 50' }]", ""),
        (task, "kind.wolf = { like = 'dog', drives.hunger = { rate = 1, max = 60 } }"),
        (task, "scene.spawn = [{ kind = 'dog', drives.hunger = { rate = 1, max = 60 } }]"),
        (task, "cutscene.c.tracks.a = [{ add = 'hunger', by = 1 }]"),
        (task, "game.sets = ['hunger']"),
    ] {
        assert_eq!(doubted(&world(dog, more)), [""; 0], "{dog} {more}");
    }
}

#[test]
fn every_place_that_takes_a_condition_is_looked_at() {
    let world = "kind.k.actor = true
        kind.k.drives.d = 0
        kind.k.sensors = [{ when = NO, drive = 'd', rate = 0 }]
        kind.k.offers = [{ do = 'b', when = NO, while = NO }]
        kind.heir.like = 'k'
        behaviour.b = { until = NO, stay = [{ wait = 1, when = NO }], partner.when = NO }
        shock.s.when = NO
        scene.expects = ['a']
        cutscene.c = { when = NO, tracks.a = [{ if = NO, then = [] }, { repeat = [{ wait = 1 }], until = NO }] }";
    assert_eq!(doubted(&world.replace("NO", "'time < 0'")).len(), world.matches("NO").count());
}

fn pick<T: Clone>(dice: &mut Pcg32, among: &[T]) -> T {
    among[dice.next_u32() as usize % among.len()].clone()
}

fn number(dice: &mut Pcg32, depth: u32) -> String {
    let plain = ["hunger", "hunger", "object.hunger", "age", "world.coins", "0", "0.5", "1", "2"];
    let forms = ["(A + B)", "(A - B)", "(A * B)", "(A / B)", "(A % B)", "min(A, B)", "max(A, B)"];
    let others = ["abs(A)", "floor(A)", "(-A)", "clamp(A, B, age)", "if(tame, A, B)"];
    if depth == 0 || pick(dice, &[true, true, false]) {
        return pick(dice, &plain).to_owned();
    }
    let form = pick(dice, &[&forms[..], &others].concat());
    form.replace('A', &number(dice, depth - 1)).replace('B', &number(dice, depth - 1))
}

fn condition(dice: &mut Pcg32, depth: u32) -> String {
    match pick(dice, if depth == 0 { &[0, 1, 1, 1][..] } else { &[1, 2, 3, 3, 3, 4] }) {
        0 => pick(dice, &["tame", "object.tame", "mood == 'calm'", "mood != 'calm'"]).to_owned(),
        1 => {
            let sign = pick(dice, &["<", "<=", ">", ">=", "==", "!="]);
            format!("{} {sign} {}", number(dice, 2), number(dice, 2))
        }
        2 => format!("not ({})", condition(dice, depth - 1)),
        3 => format!("({} and {})", condition(dice, depth - 1), condition(dice, depth - 1)),
        _ => format!("({} or {})", condition(dice, depth - 1), condition(dice, depth - 1)),
    }
}

/// The places of the Conditions that held for some values of the variables.
fn ever_true(library: &Library, dice: &mut Pcg32) -> BTreeSet<usize> {
    let (mut stage, mut held) = (Stage::new(library, 0).unwrap(), BTreeSet::new());
    for _ in 0..150 {
        let mut number = || Value::from(pick(dice, &[-2.0, -0.5, 0.0, 0.25, 0.5, 1.0, 2.0, 3.0]));
        stage.send(Command::set_world("coins", number()));
        for (who, var) in [("tom", "hunger"), ("tib", "hunger"), ("tom", "age")] {
            stage.send(Command::set(who, var, number()));
        }
        stage.send(Command::set("tom", "mood", pick(dice, &["calm", "cross"])));
        for who in ["tom", "tib"] {
            stage.send(Command::set(who, "tame", pick(dice, &[true, false])));
        }
        stage.send(Command::perform("tom", "test").object(pick(dice, &["tib", "flint"])));
        stage.tick(0.1).unwrap();
        held.extend(stage.events().iter().filter_map(|event| match &event.kind {
            EventKind::Signal { name, .. } => name.parse::<usize>().ok(),
            _ => None,
        }));
    }
    held
}

#[test]
fn no_random_condition_that_is_warned_of_ever_holds() {
    let (mut dice, mut warned, mut held) = (Pcg32::seed_from_u64(1), 0, 0);
    for _ in 0..10 {
        let conditions: Vec<_> = (0..400).map(|_| condition(&mut dice, 3)).collect();
        let library = Library::from_text(&testing(&conditions, "")).unwrap();
        let (warnings, ever_true) = (library.warnings(), ever_true(&library, &mut dice));
        for place in warnings.iter().map(|warning| warning.line().unwrap() - 2) {
            assert!(!ever_true.contains(&place), "{}", conditions[place]);
        }
        (warned, held) = (warned + warnings.len(), held + ever_true.len());
    }
    assert!(warned > 400 && held > 2000, "{warned} warned of, {held} held");
}

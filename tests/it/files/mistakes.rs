//! Each mistake is one problem, with its file, line, text, cause and likely mend.

use drama_princess::{Game, Library, Progress, Stage};

use super::support::{problems, sole_problem};

const SOUND: &str = r#"
[kind.girl]
actor = true
traits = { age = 9, mood = "calm" }
drives.hunger = 0.5
[behaviour.stroll]
tags = ["idle"]
[shock.bang]
[cutscene.meeting]
tracks.host = []
[scene]
vars = { raining = false }
spawn = [{ name = "ada", kind = "girl" }]
"#;

/// Puts `mistake` on line 3 of a second file, and gives the suggestion.
#[track_caller]
fn refused(mistake: &str, text: &str, cause: &str) -> Option<String> {
    let files =
        [("sound.toml", SOUND.to_owned()), ("bad.toml", format!("# A slip.\n\n{mistake}\n"))];
    let error = Library::from_texts(files).expect_err(mistake);
    let [problem] = error.problems() else { panic!("{mistake} is one mistake, not:\n{error}") };
    assert_eq!(
        (problem.file(), problem.line(), problem.text()),
        ("bad.toml", Some(3), text),
        "{error}"
    );
    assert!(problem.message().contains(cause), "expected `{cause}` in {error}");
    problem.suggestion().map(str::to_owned)
}

fn step(step: &str) -> String {
    format!("behaviour.b.stay = [{{ {step} }}]")
}

fn task(keys: &str) -> String {
    format!("kind.k = {{ actor = true, tasks = [{{ do = 'stroll', {keys} }}] }}")
}

fn spawn(keys: &str) -> String {
    format!("scene.spawn = [{{ kind = 'girl', {keys} }}]")
}

#[test]
fn a_problem_shows_its_place_its_line_and_a_suggestion() {
    let problem = sole_problem("[kind.cat]\n  sped = 2 # fast\n", "unknown key");
    assert_eq!(
        problem.to_string(),
        "world.toml:2:3: unknown key `sped`\n      sped = 2 # fast\n      ^^^^ did you mean `speed`?"
    );
}

#[test]
fn the_marks_stand_under_wide_letters() {
    let shown = sole_problem(r#"kind."猫".like = "犬犬""#, "no kind").to_string();
    assert_eq!(shown.lines().last().unwrap(), format!("{}^^^^^^", " ".repeat(4 + 17)));
}

#[test]
fn a_misspelt_key_gets_its_suggestion() {
    for (mistake, text, meant) in [
        ("[behavior.b]".to_owned(), "behavior", "behaviour"),
        ("kind.k.Speed = 1".into(), "Speed", "speed"),
        ("kind.k.drives.d.rat = 1".into(), "rat", "rate"),
        ("kind.k.reflexes.blnik = 1".into(), "blnik", "blink"),
        ("kind.k.slots = [{ att = [0, 0, 0] }]".into(), "att", "at"),
        ("behaviour.b.aproach = []".into(), "aproach", "approach"),
        ("behaviour.b.partner.stya = []".into(), "stya", "stay"),
        ("shock.s.radus = 1".into(), "radus", "radius"),
        ("scene.obstacle = []".into(), "obstacle", "obstacles"),
        (task("wieght = 1"), "wieght", "weight"),
        (spawn("facng = [1, 0, 0]"), "facng", "facing"),
        (step("play = 'x', fro = 1"), "fro", "for"),
    ] {
        assert_eq!(refused(&mistake, text, "unknown key").as_deref(), Some(meant));
    }
    assert_eq!(refused("shock.s.colour = 1", "colour", "the keys here are `"), None);
}

#[test]
fn a_name_that_nothing_defines_gets_its_suggestion() {
    for (mistake, text, meant) in [
        ("kind.k = { like = 'gril', tasks = [{ do = 'stroll' }] }".to_owned(), "'gril'", "girl"),
        ("kind.k.offers = [{ do = 'strol' }]".into(), "'strol'", "stroll"),
        ("kind.k.affection.adda = 1".into(), "adda", "ada"),
        ("kind.k.mood = { radius = 1, tags.idel = 2 }".into(), "idel", "idle"),
        ("kind.k.mood = { radius = 1, drives.hungr = 2 }".into(), "hungr", "hunger"),
        ("scene.spawn = [{ kind = 'girll' }]".into(), "'girll'", "girl"),
        (task("when = 'age > 1 and hungr > 0'"), "hungr", "hunger"),
        (task("when = 'not world.rainng'"), "world.rainng", "raining"),
        (task("when = 'raining'"), "raining", "world.raining"),
        (task("weight = 'flor(age)'"), "flor", "floor"),
        (task("when = 'doing(self, strol)'"), "strol", "stroll"),
        (task("when = \"outcome() == 'dome'\""), "'dome'", "done"),
        (step("wiat = 1"), "wiat", "wait"),
        (step("to = 0, sett = 'age'"), "sett", "set"),
        (step("go = 'objcet'"), "'objcet'", "object"),
        (step("shock = 'bnag'"), "'bnag'", "bang"),
        (step("spawn = 'gril'"), "'gril'", "girl"),
        (step("set = 'object.agee', to = 1"), "'object.agee'", "age"),
        (step("play_cutscene = 'meeting', cast.hots = 'ada'"), "hots", "host"),
    ] {
        assert_eq!(refused(&mistake, text, " is named `").as_deref(), Some(meant));
    }
    refused(&step("teleport = 1"), "teleport", "the steps are `");
    refused(&step("set = 'mood', to = 'glad'"), "glad", "a text is written \"'glad'\"");
    refused("kind.k.mood = { radius = 1, drives.age = 2 }", "age", "no drive is named");
}

#[test]
fn a_name_defined_twice_is_refused() {
    refused("[kind.girl]", "girl", "defined twice, first at sound.toml:2");
    refused("[behaviour.stroll]", "stroll", "defined twice, first at sound.toml:6");
    refused("[shock.bang]", "bang", "defined twice");
    refused("cutscene.meeting.tracks.a = []", "meeting", "defined twice");
    refused("scene.vars.raining = true", "raining", "defined twice");
    refused("expression.hunger = 1", "hunger", "defined twice");
    refused("kind.k = { speed = 1, speed = 2 }", "speed", "`speed` is defined twice");
    refused("kind.k = { like = 'girl', traits.hunger = 1 }", "hunger", "also a drive");
    refused("kind.k.drives.enthusiasm = 1", "enthusiasm", "also a trait");
    refused(&spawn("drives.age = 1"), "age", "also a trait");
    refused(&spawn("name = 'ada'"), "'ada'", "defined twice");
    refused("behaviour.go_to.stay = []", "go_to", "an override");
}

#[test]
fn a_number_must_be_finite_and_in_range() {
    for number in ["nan", "inf", "-inf", "1e999"] {
        refused(&format!("kind.k.speed = {number}"), number, "finite");
        refused(&format!("kind.k.traits.x = {number}"), number, "finite");
        refused(&spawn(&format!("at = [0, {number}, 0]")), number, "finite");
    }
    refused("kind.k.speed = -1", "-1", "from 0 to");
    refused("kind.k.traits.enthusiasm = 2", "2", "from 0 to 1");
    refused("kind.k.affection.girl = -1.5", "-1.5", "from -1 to 1");
    refused("kind.k.drives.d.start = 2", "d", "must be from its `min`");
    refused("format = 2", "2", "reads format 1");
    refused(&task("urgency = 1.1"), "1.1", "from 0 to 1");
    refused(&task("intimacy = 2"), "2", "from -1 to 1");
    refused(&task("boredom = -0.1"), "-0.1", "from 0 to 1");
    refused(&step("wait = -1"), "-1", "from 0 to");
    refused(&step("wait = 1, chance = 50"), "50", "from 0 to 1");
    refused(&step("repeat = [{ emit = 'x' }], times = 0"), "0", "from 1 to");
    refused(&spawn("count = 1.5"), "1.5", "whole number");
    refused(&spawn("facing = [0, 1, 0]"), "[0, 1, 0]", "along the ground");
}

#[test]
fn a_least_above_a_most_is_refused() {
    refused(&step("wait = [3, 1]"), "[3, 1]", "is above");
    refused(&step("add = 'age', by = [3, 1]"), "[3, 1]", "is above");
    refused(&task("weight = 'clamp(age, 3, 1)'"), "clamp", "is above");
    refused("kind.k.drives.d = { min = 2 }", "{ min = 2 }", "is above");
    refused("behaviour.b.group = { least = 3, most = 2 }", "{ least = 3, most = 2 }", "is above");
    let rect = "{ min = [1, 0], max = [0, 1] }";
    refused(&format!("scene.bounds = {rect}"), rect, "is above");
    refused(&format!("scene.obstacles = [{rect}]"), rect, "is above");
}

#[test]
fn a_value_of_the_wrong_type_says_what_is_wanted() {
    refused("kind.k.speed = '2'", "'2'", "`speed` must be a number, not a text");
    refused("kind.k.actor = 1", "1", "must be true or false");
    refused("kind.k.offers = ['stroll']", "'stroll'", "each entry of `offers` must be a table");
    refused("behaviour.b.stay = { wait = 1 }", "{ wait = 1 }", "must be a list");
    refused(&spawn("at = [1, 2]"), "[1, 2]", "a point [x, y, z]");
    refused(&task("when = 'age'"), "'age'", "must give true or false, not a number");
    refused(&step("set = 'age', to = true"), "true", "must give a number");
    refused(&step("add = 'mood', by = 1"), "'mood'", "needs a number");
    refused(&step("go = 'self.age'"), "'self.age'", "not a name or a point");
    assert_eq!(
        refused(&step("wander = 1, gait = 'rnu'"), "'rnu'", "one of").as_deref(),
        Some("run")
    );
}

#[test]
fn what_could_never_work_is_refused() {
    refused("kind.k.like = 'k'", "'k'", "cycle");
    refused("expression.e = 'e + 1'", "e", "through itself");
    refused("kind.k.tasks = [{ do = 'stroll' }]", "tasks", "add `actor = true`");
    refused(&step("do = 'b'"), "'b'", "cycle");
    refused(&step("repeat = [{ emit = 'x' }]"), "repeat", "takes no time");
    refused("behaviour.b = { stay = [], until = 'age > 9' }", "until", "takes no time");
    refused(&step("meet = 'x'"), "'x'", "no meaning in a behaviour");
    refused(&step("wait = 1, play = 'x'"), "play", "two steps");
    refused(&step("set = 'age'"), "{ set = 'age' }", "`to` is missing");
    let crossed = "cutscene.c.tracks = { a = [{ meet = 'x' }, { meet = 'y' }], b = [{ meet = 'y' }, { meet = 'x' }] }";
    refused(crossed, "'x'", "deadlock");
}

#[test]
fn each_kind_on_a_like_cycle_is_named() {
    let found = problems("kind.a.like = 'b'\nkind.b.like = 'a'");
    assert_eq!(found.iter().filter(|problem| problem.message().contains("cycle")).count(), 2);
}

#[test]
fn reserved_words_and_dots_name_no_object() {
    for name in ["self", "object", "avatar", "world", "game", "a.b"] {
        refused(
            &spawn(&format!("name = '{name}'")),
            &format!("'{name}'"),
            "cannot be an object's name",
        );
    }
    refused("cutscene.c.tracks.self = []", "self", "cannot be a role's name");
    refused("kind.k.traits.time = 1", "time", "word of the expression language");
}

#[test]
fn one_load_lists_the_mistakes_of_every_file_in_order() {
    let error = Library::from_texts([
        ("a.toml", "[scene]\nspawn = [{ kind = 'dog' }]\n[kind.cat]\nsped = 1\nsight = -1"),
        ("b.toml", "[shock.s]\nradius = = 2\n[behaviour.b]\nstay = [{ wiat = 1 }, { go = 'x' }]"),
    ])
    .unwrap_err();
    let places: Vec<_> = error.problems().iter().map(|p| (p.file(), p.line().unwrap())).collect();
    let [a, b] = ["a.toml", "b.toml"];
    assert_eq!(places, [(a, 2), (a, 4), (a, 5), (b, 2), (b, 4), (b, 4)], "{error}");
}

#[test]
fn a_mistake_in_an_expression_of_several_lines_has_its_own_line() {
    let problem = sole_problem("[expression]\nlate = \"\"\"\ntime > 1\nand tiem < 9\"\"\"", "tiem");
    assert_eq!(
        (problem.line(), problem.text(), problem.suggestion()),
        (Some(4), "tiem", Some("time"))
    );
}

#[test]
fn a_problem_is_short_and_has_no_escape_codes() {
    let world = format!("kind.k.like = \"\\u001b[2J{}\"", "x".repeat(100_000));
    let shown = sole_problem(&world, "no kind").to_string();
    assert!(shown.len() < 1000 && !shown.contains('\u{1b}'), "{shown}");
}

#[test]
fn a_name_that_the_game_has_not_registered_is_refused_with_its_line() {
    let library = Library::from_text("\nbehaviour.b.stay = [{ game.fihs = 1 }]").unwrap();
    let error =
        Stage::with_game(&library, 0, Game::new().step("fish", |_| Progress::Done)).unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    assert_eq!((problem.line(), problem.suggestion()), (Some(2), Some("game.fish")));
}

#[test]
fn a_number_that_a_step_would_clamp_is_refused() {
    for (keys, wrong, range, right) in [
        ("harm = 'object', amount = N", "70", "from 0 to 1", "1"),
        ("harm = 'object', amount = N", "-1", "from 0 to 1", "0"),
        ("harm = 'object', amount = [0.5, N]", "2", "from 0 to 1", "1"),
        ("set = 'affection', to = N", "50", "from -1 to 1", "-1"),
        ("set = 'object.affection', to = [N, 0]", "-2", "from -1 to 1", "-1"),
        ("add = 'affection', by = N", "-10", "from -2 to 2", "-2"),
        ("set = 'enthusiasm', to = N", "1.5", "from 0 to 1", "1"),
        ("add = 'ada.faithfulness', by = N", "5", "from -1 to 1", "'age * 5'"),
    ] {
        refused(&step(&keys.replace('N', wrong)), wrong, range);
        let mended = step(&keys.replace('N', right));
        assert!(Library::from_text(&format!("{mended}{SOUND}")).is_ok(), "{mended}");
    }
}

#[test]
fn a_slip_in_the_marker_of_a_clip_is_one_mistake() {
    for (key, limit) in [
        ("until", ", limit = 3"),
        ("until", ""),
        ("marker", ", limit = 3"),
        ("untl_marker", ", limit = 3"),
    ] {
        let meant =
            refused(&step(&format!("play = 'swig', {key} = 'gulp'{limit}")), key, "unknown key");
        assert_eq!(meant.as_deref(), Some("until_marker"));
    }
    refused(&step("play = 'swig', until_marker = 1, limit = 3"), "1", "must be a text");
    sole_problem(&step("play = 'swig', limit = 3"), "`until_marker` with its `limit`");
}

#[test]
fn a_variable_that_holds_no_name_cannot_stand_for_an_object() {
    refused(&step("go = 'carried(self).age'"), "'carried(self).age'", "not a name or a point");
    refused(
        &step("set = 'self.age.age', to = 1"),
        "'self.age.age'",
        "not a name, so it has no `age`",
    );
}

//! `drama explain`, and what `--report` does besides the page, which `tests/report` looks at.

use std::fs;

use serde_json::json;

use crate::files::drama::Desk;
use crate::files::support::{root, write};

const WORLD: &str = r#"
[kind.dog]
actor = true
drives.hunger = { rate = 0.125 }
tasks = [{ do = "sniff", weight = 3, boredom = 0 }, { do = "beg", when = "hunger > 0.4" }]
[behaviour]
sniff.stay = [{ wait = 100 }]
beg.stay = [{ wait = 100 }]
[scene]
spawn = [{ name = "rex", kind = "dog" }]
"#;

#[test]
fn it_explains_a_moment_or_the_last_decision_before_it() {
    let told = |options| Desk::new(WORLD).drama(&format!("explain world.toml rex {options}")).out;
    assert_eq!(
        told("--at 4"),
        "Now: sniff, of its own accord.
At 4.00 s, rex would choose among:
   75.0%  sniff    weight 3
   25.0%  beg      weight 1
    0.0%  nothing
"
    );
    assert_eq!(
        told("--at 4 --rate 2 --last"),
        "Now: sniff, of its own accord.
At 0.50 s, rex chose among:
> 100.0%  sniff    weight 3
    0.0%  nothing
Dropped by the condition filter:
  beg: `when` is false: hunger > 0.4 (hunger = 0.0625)
"
    );
}

#[test]
fn it_says_what_the_actor_is_doing_instead() {
    let desk = Desk::new(&format!("cutscene.bath.tracks.rex = [{{ wait = 9 }}]\n{WORLD}"));
    let orders = r#"{"t": 1, "cmd": "go_to", "actor": "rex", "to": [50, 0, 0]}
        {"t": 3, "cmd": "play_cutscene", "cutscene": "bath"}"#;
    write(desk.0.path(), "orders", orders);
    for (options, now) in [
        ("", "Now: no Goal."),
        ("--at 2 --last", "Now: go_to, by an order."),
        ("--at 4 --last", "Now: bath, a cut-scene."),
    ] {
        let told = desk.drama(&format!("explain world.toml rex --commands orders {options}")).out;
        assert_eq!(told.lines().next(), Some(now));
    }
}

#[test]
fn it_tells_the_clocks_and_why_goals_ended_early() {
    let desk = Desk::new(&format!("{WORLD}clocks.day = {{ period = 24, start = 19.5 }}"));
    write(desk.0.path(), "orders", r#"{"t": 1, "cmd": "go_to", "actor": "rex", "to": [50, 0, 0]}"#);
    let told =
        |more| desk.drama(&format!("explain world.toml rex --commands orders --rate 2 {more}")).out;
    let ending = "At 1.50 s, sniff was interrupted: the game ordered go_to";
    let opening = format!("Now: go_to, by an order.\nClocks: day 21:30.\n{ending}.\n");
    assert!(told("--at 2").starts_with(&opening), "{}", told("--at 2"));
    assert_eq!(told("--at 2 --ended"), format!("{ending}\n"));
    assert_eq!(told("--at 0.5 --ended"), "No Goal of rex has ended early.\n");
    let line: serde_json::Value = serde_json::from_str(&told("--at 2 --ended --json")).unwrap();
    assert_eq!(
        (&line["reason"], &line["cause"]),
        (&json!("replaced"), &json!("the game ordered go_to"))
    );
}

#[test]
fn no_value_is_rounded_so_that_it_seems_to_pass() {
    for (condition, values) in [
        ("h >= 0.6", "(h = 0.5996)"),
        ("h >= 0.9", "(h = 0.6)"),
        ("h * 100 >= 60", "(h = 0.5996)"),
        ("h >= k", "(h = 0.5996, k = 0.5999)"),
        ("gold >= 12346", "(gold = 12345.5)"),
        ("debt <= -1", "(debt = -0.999999999)"),
    ] {
        let traits = "traits = { h = 0.5996, k = 0.5999, gold = 12345.5, debt = -0.999999999 }";
        let world = WORLD.replace("hunger > 0.4", condition);
        let desk = Desk::new(&world.replace("[behaviour]", &format!("{traits}\n[behaviour]")));
        let told = desk.drama("explain world.toml rex").out;
        assert!(told.contains(&format!("{condition} {values}")), "{told}");
    }
}

#[test]
fn its_json_is_that_of_the_event_which_answers_a_command() {
    let (desk, ask) = (Desk::new(WORLD), r#"{"t": 1.5, "cmd": "explain", "actor": "rex"}"#);
    let told = desk.drama("explain world.toml rex --at 2 --rate 2 --json").events();
    assert_eq!(told, desk.with_commands(ask, "--rate 2 --json").all("explanation"));
    let story = desk.with_commands(ask, "--rate 2").out;
    assert!(story.contains("\nAt 2.00 s, rex would choose among:\n"), "{story}");

    let event = &told[0];
    let dropped = json!({
        "filter": "condition", "cause": "when", "expression": "hunger > 0.4", "values": { "hunger": 0.25 },
    });
    assert_eq!(event["candidates"][1]["dropped"], dropped);
    assert_eq!(event["candidates"][0]["factors"], json!([{ "name": "weight", "value": 3.0 }]));
    assert_eq!([&event["candidates"][0]["chance"], &event["nothing"]], [1.0, 0.0]);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let desk = Desk::new(WORLD);
    desk.drama("run world.toml --for 5 --save late.save");
    std::fs::write(
        desk.0.path().join("away.jsonl"),
        r#"{"t": 0, "cmd": "stream_out", "name": "rex"}"#,
    )
    .unwrap();
    for (arguments, cause) in [
        ("explain world.toml rexx", "did you mean `rex`?"),
        ("explain world.toml rex --last", "--at"),
        ("explain world.toml rex --at -1", "from 0 to"),
        ("explain world.toml rex --load late.save --at 2", "before the save, which is at 5 s"),
        ("explain world.toml rex --load late.save --at 6 --last", "`rex` has made no decision"),
        ("explain world.toml rex --commands away.jsonl --at 1", "`rex` is streamed out"),
        ("run world.toml --report nowhere/page.html", "cannot write nowhere/page.html"),
        ("run world.toml --report page.html --watch", "need `--for`"),
    ] {
        desk.drama(arguments).assert_refused(&[cause]);
    }
}

#[test]
fn a_report_changes_no_event_and_is_the_same_each_time() {
    let desk = Desk::new("");
    let run = |options| {
        let mut command = desk.command(&format!("run --for 30 --json {options}"));
        let output = command.arg(root().join("behaviours/garden")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let plain = run("");
    assert!(plain.contains(r#""event":"end""#));
    assert!(plain == run("--report 1.html") && plain == run("--report 2.html --threads 2"));
    let [first, second] =
        ["1.html", "2.html"].map(|page| fs::read(desk.0.path().join(page)).unwrap());
    assert!(first == second && first.starts_with(b"<!doctype html>"));
}

//! `drama check` and `drama run`: options, exit codes and output.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use super::drama::Desk;
use super::support::FAIR;

const STILL: &str =
    "kind.k.actor = true\nscene.spawn = [{ name = 'ada', kind = 'k', at = [1234.56, 0, 2] }]";

#[test]
fn check_counts_what_a_sound_world_has() {
    let run = Desk::new(FAIR).drama("check world.toml");
    let counts = "5 kinds, 7 behaviours, 1 Shock, 1 cut-scene, 1 deed, 4 actors, 1 prop";
    assert_eq!(
        (run.code, run.out, run.err),
        (0, format!("world.toml is sound: {counts}\n"), String::new())
    );
}

#[test]
fn a_bad_world_exits_with_1_and_lists_every_mistake() {
    let desk = Desk::new("[kind.cat]\nsped = 1\nsight = -1");
    for action in ["check world.toml", "run world.toml", "run world.toml --json", "check ."] {
        let parts =
            ["world.toml:2:1", "sped = 1", "did you mean `speed`?", "world.toml:3", "2 errors"];
        desk.drama(action).assert_refused(&parts);
    }
    desk.drama("check absent").assert_refused(&["absent: "]);
    desk.with_commands("{}", "").assert_refused(&["world.toml:2", "commands.jsonl:1"]);
}

#[test]
fn a_bad_option_exits_with_1_and_is_named() {
    let desk = Desk::new(STILL);
    for option in
        ["--rate 0", "--rate nan", "--for -1", "--for inf", "--poses 0", "--seed -1", "--sed 1"]
    {
        desk.drama(&format!("run world.toml {option}"))
            .assert_refused(&[option.split(' ').next().unwrap()]);
    }
    desk.drama("").assert_refused(&["Usage"]);
    desk.drama("run world.toml --commands absent").assert_refused(&["absent: "]);
    assert_eq!(["--help", "run --help", "--version"].map(|option| desk.drama(option).code), [0; 3]);
}

#[test]
fn the_defaults_are_seed_0_for_60_seconds_at_60_ticks() {
    let desk = Desk::new(FAIR);
    let plain = desk.drama("run world.toml --json");
    assert_eq!(plain.out, desk.drama("run world.toml --json --seed 0 --for 60 --rate 60").out);
    assert_ne!(plain.all("end"), desk.drama("run world.toml --json --seed 1").all("end"));
    assert_eq!((plain.times("end"), &*plain.err), (vec![60.0], ""));
}

#[test]
fn without_json_it_tells_a_story() {
    let run = Desk::new(FAIR).drama("run world.toml --for 10");
    assert!(
        run.code == 0 && run.out.contains("buys a bun") && !run.out.contains('{'),
        "{}",
        run.out
    );
}

#[test]
fn a_run_of_no_time_gives_the_scene_and_the_end() {
    let events = Desk::new(STILL).drama("run world.toml --json --for 0").events();
    let at = [1234.56, 0.0, 2.0];
    assert_eq!(
        events[0],
        json!({ "t": 0.0, "event": "spawn", "name": "ada", "kind": "k", "at": at })
    );
    assert_eq!((events.len(), &events[1]["event"]), (2, &json!("end")));
}

#[test]
fn ticks_end_at_n_over_the_rate_and_the_run_rounds_up() {
    let desk = Desk::new(STILL);
    for (options, end) in [
        ("--rate 30 --for 0.1", 0.1),
        ("--rate 4 --for 0.3", 0.5),
        ("--rate 0.5 --for 3", 4.0),
        ("--rate 59.94 --for 100", 100.0),
        ("--rate 13 --for 1000", 1000.0),
    ] {
        assert_eq!(desk.drama(&format!("run world.toml --json {options}")).times("end"), [end]);
    }
}

#[test]
fn poses_come_when_the_clock_reaches_each_multiple() {
    let desk = Desk::new(STILL);
    let poses = |options| desk.drama(&format!("run world.toml --json {options}")).times("pose");
    assert_eq!(poses("--for 0.5 --poses 0.1"), [0.1, 0.2, 0.3, 0.4, 0.5]);
    assert_eq!(poses("--for 1 --poses 0.3 --rate 4"), [0.5, 0.75, 1.0]);
    assert_eq!(poses("--for 1 --poses 0.01 --rate 2"), [0.5, 1.0]);
}

#[test]
fn poses_change_nothing_else() {
    let desk = Desk::new(FAIR);
    let posed = desk.drama("run world.toml --json --for 5 --poses 1");
    assert_eq!(posed.all("pose").len(), 5 * 4);
    let rest: Vec<_> = posed.events().into_iter().filter(|line| line["event"] != "pose").collect();
    assert_eq!(rest, desk.drama("run world.toml --json --for 5").events());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new(FAIR);
    for form in ["", "--json"] {
        let mut command = desk.command(&format!("run world.toml --for 1000000 --poses 0.1 {form}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = Desk::new(STILL).command("run world.toml").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: cannot write the output"));
}

#[test]
fn the_games_names_need_stand_ins() {
    let desk = Desk::new(
        "kind.k = { actor = true, tasks = [{ do = 'fish', when = 'game.tide > 1' }] }
        behaviour.fish.stay = [{ game.cast = {} }, { wait = 9 }]
        scene.spawn = [{ kind = 'k' }]",
    );
    desk.drama("check world.toml").assert_refused(&["`game.tide`", "`game.cast`", "--game NAME"]);
    let goals = |tide| {
        desk.drama(&format!("run world.toml --json --for 2 --game cast --game tide={tide}"))
            .all("goal")
            .len()
    };
    assert_eq!([goals(0), goals(2)], [0, 1]);
}

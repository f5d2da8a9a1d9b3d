//! The JSON form of every Command and Event is the one that the manual gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value as Json, json};

use super::drama::{Desk, Run};
use super::support::{FAIR, FAIR_COMMANDS, root};

const ASIDES: &str = r#"{"t": 0, "cmd": "keep_decisions", "on": true}
{"t": 1, "cmd": "explain", "actor": "ada"}
{"t": 29, "cmd": "last_decision", "actor": "ada"}
"#;

fn commands() -> String {
    [ASIDES, FAIR_COMMANDS].concat()
}

fn fair() -> Run {
    Desk::new(FAIR).with_commands(commands(), "--json --for 30 --poses 10")
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The manual's tables with this first heading: each name, and its fields with whether they are optional.
fn documented(heading: &str) -> BTreeMap<String, BTreeMap<String, bool>> {
    let read = |page| fs::read_to_string(root().join("docs").join(page)).unwrap();
    let page = ["command-line.md", "explain.md"].map(read).join("\n").replace('\r', "");
    let tables = page.split("\n\n").filter(|table| table.starts_with(&format!("| `{heading}` |")));
    let mut rows = BTreeMap::new();
    for row in tables.flat_map(|table| table.lines().skip(2)) {
        let cells: Vec<_> = row.split('|').collect();
        let field = |name: &str| (name.to_owned(), cells[2].contains(&format!("`{name}`?")));
        rows.extend(
            quoted(cells[1]).map(|name| (name.to_owned(), quoted(cells[2]).map(field).collect())),
        );
    }
    rows
}

/// Every row is met, and every line has just its row's fields.
#[track_caller]
fn assert_as_documented(heading: &str, lines: &[Json]) {
    let rows = documented(heading);
    for line in lines {
        let fields = rows.get(line[heading].as_str().unwrap()).unwrap_or_else(|| panic!("{line}"));
        let is_known =
            |key: &String| fields.contains_key(key) || ["t", "id", heading].contains(&&**key);
        assert!(line.as_object().unwrap().keys().all(is_known), "{line}");
        assert!(
            fields.iter().all(|(key, optional)| *optional || line.get(key).is_some()),
            "{line}"
        );
    }
    let met: BTreeSet<_> = lines.iter().map(|line| line[heading].as_str().unwrap()).collect();
    let unmet: Vec<_> = rows.keys().filter(|name| !met.contains(name.as_str())).collect();
    assert!(unmet.is_empty(), "the fair has no {unmet:?}");
}

#[test]
fn every_command_is_documented_and_carried_out() {
    let lines: Vec<Json> =
        commands().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_as_documented("cmd", &lines);

    let refusal = Desk::new("").with_commands(r#"{"t": 0, "cmd": "zzzzzzzz"}"#, "").err;
    let known: BTreeSet<_> = quoted(&refusal).skip(2).map(str::to_owned).collect();
    assert_eq!(known, documented("cmd").into_keys().collect());

    let reason = "no object is named `adda`; did you mean `ada`?";
    let on_purpose = json!({ "t": 22.016667, "event": "rejected", "error": "unknown", "reason": reason, "id": { "any": ["JSON"] } });
    assert_eq!(fair().all("rejected"), [on_purpose]);
}

#[test]
fn every_event_has_its_documented_fields() {
    assert_as_documented("event", &fair().events());
}

#[test]
fn every_kind_of_event_has_a_json_form() {
    let source = fs::read_to_string(root().join("src/message/event.rs")).unwrap();
    let variants = source.split("pub enum EventKind").nth(1).unwrap().lines();
    let variants = variants.filter_map(|line| line.strip_prefix("    ")?.strip_suffix(" {"));
    let variants = variants.map(str::to_lowercase).chain(["pose".into(), "end".into()]);
    let rows: BTreeSet<_> = documented("event").keys().map(|name| name.replace('_', "")).collect();
    assert_eq!(rows, variants.collect());
}

#[test]
fn the_fairs_commands_have_their_effects() {
    let events = fair().events();
    for wanted in [
        json!({ "event": "avatar", "actor": "bea", "player": 1, "id": "avatar" }),
        json!({ "event": "avatar", "actor": null, "player": 1 }),
        json!({ "event": "goal", "actor": "ada", "object": "bea", "source": "override", "id": "perform" }),
        json!({ "event": "goal", "actor": "bea", "behaviour": "shake_hands", "source": "invitation" }),
        json!({ "event": "goal_end", "actor": "visitor-1", "outcome": "failed", "reason": "refused" }),
        json!({ "event": "goal", "behaviour": "go_to", "object": null, "id": 7 }),
        json!({ "event": "goal", "behaviour": "buy", "object": "cart", "source": "choice", "id": "choose" }),
        json!({ "event": "claim", "actor": "bea", "object": "cart", "slot": 0 }),
        json!({ "event": "say", "text": "One, please.", "line": "order", "to": "cart", "for": 0.5 }),
        json!({ "event": "signal", "name": "bowed", "t": 9.516667 }),
        json!({ "event": "spawn", "name": "cart", "kind": "stall", "at": [2.0, 0.0, -2.0], "id": "spawn" }),
        json!({ "event": "despawn", "name": "cart", "id": "despawn" }),
        json!({ "event": "goal_end", "behaviour": "follow_input", "outcome": "done" }),
        json!({ "event": "shock", "shock": "bang", "source": "stall", "to": "ada" }),
        json!({ "event": "harm", "victim": "bea", "by": "ada", "amount": 0.25 }),
        json!({ "event": "affection", "actor": "ada", "toward": "bea", "value": -0.9 }),
        json!({ "event": "cutscene", "cast": { "ada": "ada", "second": "bea" }, "id": "play" }),
        json!({ "event": "cutscene_end", "performance": 1, "outcome": "skipped" }),
        json!({ "event": "cutscene_end", "performance": 2, "outcome": "aborted" }),
        json!({ "event": "goal_end", "actor": "bea", "reason": "stuck" }),
        json!({ "event": "goal_end", "actor": "bea", "reason": "unreachable" }),
        json!({ "event": "goal_end", "actor": "bea", "outcome": "done", "t": 21.616667 }),
        json!({ "event": "pose", "actor": "bea", "at": [-7.1, 0.0, 8.0], "facing": [1.0, 0.0, 0.0] }),
    ] {
        let fits = |line: &Json| {
            wanted.as_object().unwrap().iter().all(|(key, value)| line.get(key) == Some(value))
        };
        assert!(events.iter().any(fits), "no {wanted}");
    }
    let data = &events.iter().find(|line| line["event"] == "signal").unwrap()["data"];
    assert_eq!(
        [&data["mood"], &data["loud"], &data["half"]],
        [&json!("calm"), &json!(true), &json!(0.5)]
    );
    assert_eq!(data["at"].as_array().unwrap().len(), 3);
}

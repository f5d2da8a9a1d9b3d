//! What one actor does by itself and when told: decisions, behaviours, Shocks, reflexes and overrides.

mod claims;
mod decisions;
mod determinism;
mod extending;
mod overrides;
mod phases;
mod promptness;
#[cfg(feature = "threads")]
mod pure_values;
mod reading;
mod reflexes;
mod remote;
mod shocks;
mod stage;
mod steps;
mod teleports;
mod triggers;
mod urgency;
mod weights;

use drama_princess::{EventKind, Outcome, Reason};

use crate::support::{PEOPLE, Pursuit, SEATS, Story, scene};

/// Behaviours that outlast any test, so that the first choice is the only one.
const PASTIMES: &str = r#"
[behaviour]
hum.stay = [{ wait = 1000 }]
read.stay = [{ wait = 1000 }]
nap.stay = [{ wait = 1000 }]
"#;

/// How many the odds are counted over. A share's standard error is then at most 0.016.
const CROWD: usize = 1000;

/// A `CROWD` of `person` at the origin, who have these further keys, among `props` (entries of `spawn`).
#[track_caller]
fn crowd(person: &str, tables: &str, props: &str) -> Story {
    Story::new(&format!(
        "{PASTIMES}{PEOPLE}reflexes = false\navoids = false\n{person}\n{tables}\n[scene]\n\
         vars = {{ on = false }}\nspawn = [{{ kind = 'person', count = {CROWD} }}, {props}]"
    ))
}

/// `ada` at the origin, with these further keys, among `things`. The world has the variables `on` and `n`.
fn world(person: &str, tables: &str, things: &[(&str, &str, f32, f32)]) -> String {
    let scene = scene(&[&[("ada", "person", 0.0, 0.0)], things].concat());
    format!("{PASTIMES}{PEOPLE}{person}\n{tables}{scene}vars = {{ on = false, n = 0 }}\n")
}

#[track_caller]
fn ada(person: &str, tables: &str, things: &[(&str, &str, f32, f32)]) -> Story {
    Story::new(&world(person, tables, things))
}

/// `ada`, who will make for `seat`.
fn by_a_seat() -> Story {
    ada("", SEATS, &[("seat", "seat", 2.0, 0.0)])
}

/// How a Goal ended, and why.
fn ending(goal: &Pursuit) -> (Outcome, Option<Reason>) {
    (goal.outcome.unwrap_or_else(|| panic!("still running: {goal:?}")), goal.reason)
}

/// Allows for three standard errors.
#[track_caller]
fn assert_share(story: &Story, expected: f64, counts: impl Fn(&Pursuit) -> bool) {
    let share = story.goals.iter().filter(|goal| counts(goal)).count() as f64 / CROWD as f64;
    let slack = 3.0 * (expected * (1.0 - expected) / CROWD as f64).sqrt();
    assert!((share - expected).abs() <= slack, "a share of {share}, not {expected}");
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: f64) {
    let value = value.into();
    assert!((value - expected).abs() < 1e-4, "{value}, not {expected}");
}

fn phase(story: &Story) -> Option<&'static str> {
    Some(story.stage.actor("ada").unwrap().goal()?.phase.as_str())
}

fn reach<'s>(story: &'s mut Story, wanted: &str) -> &'s mut Story {
    story.run_until(40.0, |story| phase(story) == Some(wanted))
}

/// Every Goal's behaviour, in order.
fn deeds<'s>(story: &'s Story, actor: &str) -> Vec<&'s str> {
    story.goals_of(actor).iter().map(|goal| goal.behaviour.as_str()).collect()
}

fn warnings(story: &Story) -> Vec<&str> {
    let messages = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Warning { message, .. } => Some(message.as_str()),
        _ => None,
    });
    messages.collect()
}

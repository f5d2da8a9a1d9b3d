//! The hamster cage, and the features that it stands on.

mod cage;
#[cfg(feature = "cli")]
mod commands;
mod encouragement;
mod leaps;
mod succession;
mod tasks;
mod trees;

use drama_princess::{EventKind, Library, Stage};

use crate::support::Story;

/// A world under `behaviours/`, at this many ticks a second.
pub(super) fn shipped(world: &str, seed: u64, rate: f64) -> Story {
    let library = Library::from_files(format!("{}/behaviours/{world}", env!("CARGO_MANIFEST_DIR")));
    let mut story = Story::of(Stage::new(&library.unwrap(), seed).unwrap());
    story.rate = rate;
    story
}

#[track_caller]
pub(super) fn assert_refused(world: &str, cause: &str) {
    let error = Library::from_text(world).expect_err(world).to_string();
    assert!(error.contains(cause), "expected `{cause}` in {error}");
}

/// Within four standard deviations.
#[track_caller]
pub(super) fn assert_share(what: &str, count: usize, of: usize, odds: f64) {
    let (share, margin) =
        (count as f64 / of as f64, 4.0 * (odds * (1.0 - odds) / of as f64).sqrt());
    assert!((share - odds).abs() <= margin, "{what}: {count} of {of}, against odds of {odds}");
}

pub(super) fn warnings(story: &Story) -> Vec<&str> {
    let messages = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Warning { message, .. } => Some(message.as_str()),
        _ => None,
    });
    messages.collect()
}

/// A pet called `pet` at the origin, with these keys in its kind, and a `toy` 3 m along X.
fn pet(kind: &str, tables: &str) -> Story {
    let scene = crate::support::scene(&[("pet", "pet", 0.0, 0.0), ("toy", "toy", 3.0, 0.0)]);
    let toy = if tables.contains("[kind.toy]") { "" } else { "[kind.toy]" };
    let mut story =
        Story::new(&format!("[kind.pet]\nactor = true\n{kind}\n{toy}\n{tables}{scene}"));
    story.rate = 10.0;
    story
}

/// The behaviour of each of the actor's Goals.
fn deeds<'a>(story: &'a Story, actor: &str) -> Vec<&'a str> {
    story.goals_of(actor).iter().map(|goal| goal.behaviour.as_str()).collect()
}

/// What won each of the actor's decisions, and whether that was a repeat.
fn wins<'a>(story: &'a Story, name: &str) -> Vec<(&'a str, bool)> {
    let wins = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Goal { actor, behaviour, .. } => Some((*actor, behaviour, false)),
        EventKind::Repeat { actor, behaviour, .. } => Some((*actor, behaviour, true)),
        _ => None,
    });
    let own = wins.filter(|(actor, ..)| story.name(*actor) == name);
    own.map(|(_, behaviour, is_repeat)| (behaviour.as_str(), is_repeat)).collect()
}

fn claims(story: &Story) -> Vec<f64> {
    story.times(|event| matches!(event, EventKind::Claim { .. }))
}

fn releases(story: &Story) -> Vec<f64> {
    story.times(|event| matches!(event, EventKind::Release { .. }))
}

//! Doing two things, schedules, skipping time, and what dialogue needs.

mod asking;
mod dialogue;
mod layers;
mod numbers;
mod schedules;
mod skipping;
mod suspending;

use drama_princess::{EventKind, Library};

use crate::support::Story;

/// The starts, suspensions and ends of an actor's Goals, in order.
fn history(story: &Story, name: &str) -> Vec<String> {
    let line = |kind: &EventKind| match kind {
        EventKind::Goal { actor, behaviour, .. } => Some((*actor, format!("begin {behaviour}"))),
        EventKind::GoalSuspend { actor, behaviour, .. } => {
            Some((*actor, format!("suspend {behaviour}")))
        }
        EventKind::GoalResume { actor, behaviour, .. } => {
            Some((*actor, format!("resume {behaviour}")))
        }
        EventKind::GoalEnd { actor, behaviour, .. } => Some((*actor, format!("end {behaviour}"))),
        _ => None,
    };
    let lines = story.events.iter().filter_map(|event| line(&event.kind));
    lines.filter(|(actor, _)| story.name(*actor) == name).map(|(_, line)| line).collect()
}

#[track_caller]
fn assert_refused(world: &str, expected: &str) {
    let message = Library::from_text(world).expect_err(world).to_string();
    assert!(message.contains(expected), "{message}");
}

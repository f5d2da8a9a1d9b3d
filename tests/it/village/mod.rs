//! The game in behaviours/village.

mod days;
mod level;
mod player;
mod quest;
mod watch;

use std::sync::LazyLock;

use drama_princess::{Command, EventKind, Library, Name, Stage, Value};

use crate::support::Story;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/behaviours/village");
/// In seconds.
const HOUR: f64 = 60.0;

/// Baked once, for all tests.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let library = Library::from_files(FOLDER).unwrap();
    library.with_bake(library.bake(1, |_, _| {}).unwrap())
});

fn village(seed: u64) -> Story {
    let mut story = Story::of(Stage::new(&LIBRARY, seed).unwrap());
    story.rate = 20.0;
    story
}

/// The village when its clock first shows this hour, with Robin as the avatar.
fn village_at(seed: u64, hour: f64) -> Story {
    let mut story = village(seed);
    let hours = (hour - clock(&story)).rem_euclid(24.0);
    story.send(Command::skip_time(hours * HOUR)).tick().send(Command::avatar("Robin")).tick();
    story
}

fn clock(story: &Story) -> f64 {
    story.stage.clock("day").unwrap()
}

fn number(story: &Story, object: &str, var: &str) -> f64 {
    story.stage.object(object).unwrap().number(var).unwrap()
}

fn text(value: Option<Value>) -> Name {
    match value {
        Some(Value::Text(text)) => text,
        other => panic!("{other:?} is not a text"),
    }
}

fn doing<'s>(story: &'s Story, actor: &str) -> Option<&'s str> {
    story.stage.actor(actor).unwrap().goal().map(|goal| goal.behaviour)
}

/// The ids of the lines that have been said to this actor, each with its speaker.
fn lines_to<'s>(story: &'s Story, listener: &str) -> Vec<(&'s str, &'s str)> {
    let lines = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Say { actor, to: Some(to), line: Some(line), .. }
            if story.name(*to) == listener =>
        {
            Some((story.name(*actor), &**line))
        }
        _ => None,
    });
    lines.collect()
}

/// Warnings, rejected Commands, and cast members who had to be teleported.
fn troubles(story: &Story) -> Vec<&EventKind> {
    let is_trouble = |event: &&EventKind| {
        matches!(
            event,
            EventKind::Warning { .. }
                | EventKind::Rejected { .. }
                | EventKind::Warp { reason: Some(_), .. }
        )
    };
    story.events.iter().map(|event| &event.kind).filter(is_trouble).collect()
}

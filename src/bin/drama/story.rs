//! Prints the story as prose. Reflexes, clips and claims appear only with `--json`.

mod narrator;
mod page;
mod sentences;
mod skipped;
mod summary;
mod words;

use std::io::{self, Write};

use drama_princess::{Actor, EventKind, Stage};

use crate::text::printable;
use narrator::Narrator;
use page::Page;
pub use summary::feelings;
use words::display_name;

/// More actors than this are counted, not named.
const MAX_NAMED: usize = 20;

#[derive(Default)]
pub struct Story {
    narrator: Narrator,
    page: Page,
    /// Whether any feeling has changed.
    pub has_feelings: bool,
}

impl Story {
    /// Takes in the last tick's Events, and writes the paragraphs that are complete.
    pub fn follow(&mut self, stage: &Stage, out: &mut impl Write) -> io::Result<()> {
        self.has_feelings |=
            stage.events().iter().any(|event| matches!(event.kind, EventKind::Affection { .. }));
        for sentence in self.narrator.sentences(stage) {
            self.page.add(stage.time(), sentence);
        }
        for event in stage.events() {
            if let EventKind::Explanation { explanation, .. } = &event.kind {
                self.close(out)?;
                writeln!(out, "{explanation}\n")?;
            }
        }
        self.page.write_until(stage.time(), out)
    }

    pub fn poses(&mut self, stage: &Stage) {
        for actor in stage.actors() {
            let [x, y, z] = actor.position();
            let text =
                format!("{} is at [{x:.2}, {y:.2}, {z:.2}]", display_name(stage, actor.id()));
            self.page.add(stage.time(), page::Sentence::standalone(text));
        }
    }

    /// Writes all buffered paragraphs.
    pub fn close(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.page.write_until(f64::INFINITY, out)
    }
}

/// Names the cast, and introduces those who have the trait `about`.
pub fn opening(stage: &Stage, out: &mut impl Write) -> io::Result<()> {
    let name = |actor: Actor| display_name(stage, actor.id());
    match stage.actors().count() {
        0 => return writeln!(out, "On the stage: nobody.\n"),
        1..=MAX_NAMED => {}
        count => return writeln!(out, "On the stage: {count} actors.\n"),
    }
    writeln!(
        out,
        "On the stage: {}.",
        printable(&words::listed(stage.actors().map(name).collect()))
    )?;
    for actor in stage.actors() {
        if let Some(about) = actor.var("about").as_ref().and_then(|about| about.as_text()) {
            writeln!(out, "  {}", words::sentence(&format!("{} {about}", name(actor))))?;
        }
    }
    writeln!(out)
}

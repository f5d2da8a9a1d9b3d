//! Tells a Stage's Events as prose, as `drama run` does. It is for this project's own tools, and may change.

mod beat;
mod causes;
mod deeds;
mod dialogue;
mod introductions;
mod moment;
mod names;
mod narrator;
pub(crate) mod open_goals;
mod page;
mod paragraph;
mod pronouns;
mod props;
mod reasons;
mod routine;
mod sentence;
mod sentences;
mod skipped;
pub(crate) mod skips;
mod summary;
mod talk;
mod turns;
mod verbs;
mod words;

use std::io::{self, Write};

use crate::base::ObjectId;
use crate::base::printable;
use crate::compile::Library;
use crate::message::{Command, EventKind};
use crate::stage::Stage;
use crate::view::Actor;
use introductions::Introductions;
use moment::Moment;
use names::{display_name, text_trait};
use narrator::Narrator;
use page::Page;
use pronouns::PRONOUNS;
use routine::Routine;
use sentence::Sentence;
pub use words::counted;

/// More actors than this are counted, not named.
const MAX_NAMED: usize = 20;

/// One sentence, for a reader that lays the story out itself.
pub(crate) struct Told {
    pub time: f64,
    pub text: String,
    /// Its subject, and then whom or what else it is about.
    pub cast: Vec<ObjectId>,
    /// Whether the printed story leaves it out.
    pub is_routine: bool,
}

/// A story that is being told.
#[derive(Default)]
pub struct Story {
    /// If this is set, sentences are added to it in order of time, and no paragraphs are written.
    pub(crate) transcript: Option<Vec<Told>>,
    narrator: Narrator,
    routine: Routine,
    page: Page,
    now: Moment,
    /// Whether any feeling has changed.
    has_feelings: bool,
}

impl Story {
    /// With `tells_routine`, it leaves no sentence out.
    pub fn new(tells_routine: bool) -> Self {
        Self { routine: Routine::new(tells_routine), ..Self::default() }
    }

    /// Notes a Command that is sent for the next tick.
    pub fn expect(&mut self, command: &Command) {
        self.narrator.commands.push(command.clone());
    }

    /// Takes in the last tick's Events, and writes the paragraphs that are complete.
    pub fn follow(&mut self, stage: &Stage, out: &mut impl Write) -> io::Result<()> {
        self.has_feelings |=
            stage.events().iter().any(|event| matches!(event.kind, EventKind::Affection { .. }));
        self.now = self.now.next(stage);
        if self.page.people.is_empty() {
            stage.actors().for_each(|actor| self.page.people.note(stage, actor.id()));
            if stage.actors().count() > MAX_NAMED {
                self.page.introductions = Introductions::of(stage);
            }
        }
        let sentences = self.narrator.sentences(stage);
        if !sentences.is_empty() {
            self.routine.actors = stage.actors().take(routine::CAST_SIZES.1).count();
        }
        for sentence in sentences {
            sentence.cast().into_iter().for_each(|id| self.page.people.note(stage, id));
            self.routine.add(self.now, sentence);
        }
        self.narrator.commands.clear();
        for event in stage.events() {
            if let EventKind::Explanation { explanation, .. } = &event.kind {
                self.close(out)?;
                writeln!(out, "{explanation}\n")?;
            }
        }
        self.write_until(stage.time() - routine::DELAY, out)
    }

    /// Adds a sentence with each actor's position.
    pub fn poses(&mut self, stage: &Stage) {
        for actor in stage.actors() {
            let [x, y, z] = actor.position();
            let text =
                format!("{} is at [{x:.2}, {y:.2}, {z:.2}]", display_name(stage, actor.id()));
            self.routine.add(self.now, Sentence::standalone(text));
        }
    }

    /// Writes all buffered paragraphs.
    pub fn close(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.write_until(f64::INFINITY, out)
    }

    /// Writes what comes after the last paragraph. `start` is the same Stage before its first tick.
    pub fn end(&self, start: Option<&Stage>, end: &Stage, out: &mut impl Write) -> io::Result<()> {
        if self.routine.left_out > 0 {
            let count = counted(self.routine.left_out, "sentence");
            writeln!(out, "\nLeft out as routine: {count}. `--all` tells everything.")?;
        }
        match start.filter(|_| self.has_feelings) {
            Some(start) => summary::feelings(start, end, &self.narrator, &self.page.people, out),
            None => Ok(()),
        }
    }

    fn write_until(&mut self, time: f64, out: &mut impl Write) -> io::Result<()> {
        while let Some((moment, sentence)) = self.routine.next_until(time) {
            let time = moment.seconds;
            let is_routine = !sentence.beat.is_told();
            self.page.write_until(time, out)?;
            match &mut self.transcript {
                _ if sentence.text.is_empty() => {}
                Some(transcript) => {
                    let cast = sentence.cast();
                    let text = words::sentence(&sentence.text);
                    transcript.push(Told { time, text, cast, is_routine });
                }
                None if is_routine => {}
                None => self.page.add(moment, sentence),
            }
        }
        self.page.write_until(time, out)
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
        if let Some(about) = text_trait(stage, actor.id(), "about") {
            writeln!(out, "  {}", words::sentence(&format!("{} {about}", name(actor))))?;
        }
    }
    writeln!(out)
}

/// A note about the first `pronoun` that the story cannot use.
pub fn unknown_pronoun(stage: &Stage) -> Option<String> {
    let known = PRONOUNS.map(|forms| forms[0]);
    stage.actors().find_map(|actor| {
        let word = text_trait(stage, actor.id(), "pronoun").filter(|it| !known.contains(&&**it))?;
        let (actor, known) = (actor.name(), known.join("`, `"));
        let note =
            format!("the `pronoun` of `{actor}` is `{word}`, but the story knows only `{known}`");
        Some(printable(&note))
    })
}

/// How long a day lasts, if the scene has a clock of 24 hours.
pub fn day_seconds(library: &Library) -> Option<f64> {
    moment::day_clock(library).map(|(_, period)| period)
}

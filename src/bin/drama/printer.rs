//! What a run prints: the story, or every Event as JSON.

use std::io::{self, Write};

use drama_princess::story::{self, Story};
use drama_princess::{Command, Stage, json};

pub enum Printer {
    Story(Box<Story>),
    Json,
}

impl Printer {
    pub fn new(as_json: bool, tells_routine: bool) -> Self {
        if as_json { Self::Json } else { Self::Story(Box::new(Story::new(tells_routine))) }
    }

    pub fn open(&mut self, stage: &Stage, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Story(_) => {
                story::unknown_pronoun(stage).into_iter().for_each(note);
                story::opening(stage, out)
            }
            Self::Json => self.follow(stage, &json::CommandFile::default(), out),
        }
    }

    /// Notes a Command that is sent for the next tick.
    pub fn expect(&mut self, command: &Command) {
        if let Self::Story(story) = self {
            story.expect(command);
        }
    }

    /// Prints the last tick. `commands` knows the ids of the Commands.
    pub fn follow(
        &mut self,
        stage: &Stage,
        commands: &json::CommandFile,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match self {
            Self::Story(story) => story.follow(stage, out),
            Self::Json => stage
                .events()
                .iter()
                .try_for_each(|event| writeln!(out, "{}", commands.event(stage, event))),
        }
    }

    pub fn poses(&mut self, stage: &Stage, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Story(story) => story.poses(stage),
            Self::Json => {
                for actor in stage.actors() {
                    writeln!(out, "{}", json::pose(stage, &actor))?;
                }
            }
        }
        Ok(())
    }

    /// Writes all buffered text.
    pub fn catch_up(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Self::Story(story) = self {
            story.close(out)?;
        }
        out.flush()
    }

    /// `start` is the same Stage before its first tick, to tell how feelings have changed.
    pub fn close(
        &mut self,
        start: Option<&Stage>,
        end: &Stage,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.catch_up(out)?;
        match self {
            Self::Json => writeln!(out, "{}", json::end(end))?,
            Self::Story(story) => story.end(start, end, out)?,
        }
        out.flush()
    }
}

/// Prints a note to standard error.
pub fn note(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "note: {text}").ok();
}

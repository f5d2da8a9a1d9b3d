//! The story's sentences, and every line that is said.

use std::io;

use serde::Serialize;

use super::cast::Cast;
use super::texts::{Text, Texts};
use super::time::millis;
use crate::message::{Command, EventKind};
use crate::stage::Stage;
use crate::story::Story;

#[derive(Serialize)]
pub struct Script {
    /// The time, the text, whether it is routine, and whom it is about, subject first.
    story: Vec<(u64, Text, u8, Vec<usize>)>,
    /// The time, the speaker, the words, whom they are said to, and how long they last.
    lines: Vec<(u64, usize, Text, Option<usize>, u64)>,
    #[serde(skip)]
    teller: Story,
}

impl Script {
    pub fn new() -> Self {
        let mut teller = Story::new(false);
        teller.transcript = Some(Vec::new());
        Self { story: Vec::new(), lines: Vec::new(), teller }
    }

    pub fn expect(&mut self, command: &Command) {
        self.teller.expect(command);
    }

    pub fn mark_sent(&mut self) {
        self.story.clear();
        self.lines.clear();
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        for event in stage.events() {
            if let EventKind::Say { actor, text, to, seconds, .. } = &event.kind
                && let Some(actor) = cast.number(*actor)
            {
                let (to, lasts) = (to.and_then(|id| cast.number(id)), millis(*seconds));
                self.lines.push((millis(stage.time()), actor, texts.number(text), to, lasts));
            }
        }
        // Writing to a sink cannot fail.
        self.teller.follow(stage, &mut io::sink()).ok();
        self.take_sentences(cast, texts);
    }

    pub fn close(&mut self, cast: &Cast, texts: &mut Texts) {
        self.teller.close(&mut io::sink()).ok();
        self.take_sentences(cast, texts);
        self.add_untold_lines(cast, texts);
    }

    fn take_sentences(&mut self, cast: &Cast, texts: &mut Texts) {
        for told in self.teller.transcript.iter_mut().flat_map(|it| it.drain(..)) {
            let about = told.cast.iter().filter_map(|id| cast.number(*id)).collect();
            self.story.push((
                millis(told.time),
                texts.number(&told.text),
                told.is_routine.into(),
                about,
            ));
        }
    }

    /// The story teller sums some lines up, and drops all once a world narrates. The page has every one.
    fn add_untold_lines(&mut self, cast: &Cast, texts: &mut Texts) {
        let mut untold = Vec::new();
        for &(time, actor, words, to, _) in &self.lines {
            let words = texts.get(words);
            let first = self.story.partition_point(|(told, ..)| *told < time);
            let mut at_once = self.story[first..].iter().take_while(|(told, ..)| *told == time);
            if !at_once.any(|(_, text, ..)| texts.get(*text).contains(words.trim_end_matches('.')))
            {
                let listener = to.map(|to| format!(" to {}", cast.name(to))).unwrap_or_default();
                let text = format!("{} says{listener}, \"{words}\"", cast.name(actor));
                untold.push((
                    time,
                    texts.number(&text),
                    1,
                    [actor].into_iter().chain(to).collect(),
                ));
            }
        }
        self.story.append(&mut untold);
        self.story.sort_by_key(|(time, ..)| *time);
    }
}

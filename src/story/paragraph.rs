//! Joins a paragraph's sentences, and lays them out.

use std::io::{self, Write};

use super::dialogue;
use super::introductions::Introductions;
use super::moment::Moment;
use super::names::definite;
use super::pronouns::People;
use super::sentence::{Link, Sentence};
use super::words::{few, how_often, sentence};

/// A time in the margin stands for this many seconds. A later sentence starts a line with a time of its own.
pub const MARGIN_SECONDS: f64 = 8.0;
/// Lines break between sentences, before this column where they can.
const WIDTH: usize = 100;
/// Ways to join two actions of one actor.
const JOINTS: [&str; 3] = [", then", ", then", ", and then"];

/// A sentence, and the duplicates that were merged into it.
struct Entry {
    moment: Moment,
    sentence: Sentence,
    /// Others who did the same.
    also_done_by: Vec<String>,
    /// How often its subject did it in a row.
    times: usize,
}

impl Entry {
    /// Doing a thing alone twice in a row is only doing it for longer.
    fn repeats(&self) -> String {
        match (self.sentence.others.is_empty(), self.times) {
            (true, 0..=2) => String::new(),
            (true, _) => " again and again".to_owned(),
            (false, times) => how_often(times),
        }
    }

    fn is_simple(&self) -> bool {
        self.repeats().is_empty()
            && self.sentence.followers == 0
            && self.also_done_by.is_empty()
            && self.sentence.predicate().is_some()
    }
}

pub struct Paragraph {
    pub start: Moment,
    /// The entries for each time in the margin.
    parts: Vec<Vec<Entry>>,
}

impl Paragraph {
    pub fn new(start: Moment) -> Self {
        Self { start, parts: Vec::new() }
    }

    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.parts.iter().flatten().map(|entry| &entry.sentence)
    }

    /// Whether it is all about what this sentence's actor does alone.
    pub fn is_alone(&self, sentence: &Sentence) -> bool {
        self.parts.iter().flatten().all(|it| {
            it.sentence.actor() == sentence.actor()
                && it.sentence.others.is_empty()
                && it.also_done_by.is_empty()
        })
    }

    /// Whether its last sentence says the same.
    pub fn ends_with(&self, sentence: &Sentence) -> bool {
        self.parts.iter().flatten().last().is_some_and(|last| {
            last.sentence.text == sentence.text
                && last.sentence.predicate().is_some()
                && last.also_done_by.is_empty()
        })
    }

    pub fn add(&mut self, moment: Moment, sentence: Sentence) {
        let is_repeat = self.ends_with(&sentence);
        let is_in_time =
            |part: &&mut Vec<Entry>| moment.seconds - part[0].moment.seconds < MARGIN_SECONDS;
        let entry = Entry { moment, sentence, also_done_by: Vec::new(), times: 1 };
        let Some(part) = self.parts.last_mut().filter(|part| is_repeat || is_in_time(part)) else {
            return self.parts.push(vec![entry]);
        };
        // Reactions to one thing come in no order that matters, so any two that are alike go together.
        let is_reaction = |it: &Entry| it.sentence.link == Link::Response;
        let reactions = part.iter().rev().take_while(|it| is_reaction(it)).count();
        let reach = if is_reaction(&entry) && !is_repeat { reactions.max(1) } else { 1 };
        let alike = part.iter_mut().rev().take(reach).find(|last| {
            last.sentence.predicate().is_some_and(|it| Some(it) == entry.sentence.predicate())
        });
        match (alike, &entry.sentence.subject) {
            (Some(last), _) if is_repeat => last.times += 1,
            (Some(last), Some((id, name)))
                if last.times == 1
                    && last.sentence.actor() != Some(*id)
                    && !last.also_done_by.contains(name) =>
            {
                last.also_done_by.push(name.clone());
            }
            _ => part.push(entry),
        }
    }

    /// `number` is the paragraph's, and varies the wording.
    pub fn write(
        mut self,
        number: usize,
        people: &People,
        introductions: &mut Introductions,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.make_props_definite();
        let (start, mut before) = (self.start.label(), None);
        for (index, part) in self.parts.iter().enumerate() {
            let label =
                if index == 0 { start.clone() } else { part[0].moment.label_after(self.start) };
            let margin = format!("{label:>0$} ", start.len());
            let mut column = margin.len();
            write!(out, "{margin}")?;
            for text in people.refer(&joined(part, &mut before, number)) {
                let text = sentence(&introductions.added_to(text));
                let length = text.chars().count() + 1;
                if column > margin.len() && column + length > WIDTH {
                    write!(out, "\n{:1$}", "", margin.len())?;
                    column = margin.len();
                }
                write!(out, " {text}")?;
                column += length;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// "A nut" is "the nut" the second time.
    fn make_props_definite(&mut self) {
        let mut seen = Vec::new();
        for Entry { sentence, .. } in self.parts.iter_mut().flatten() {
            let Some((id, name)) = &sentence.prop else { continue };
            if let Some(known) = definite(name).filter(|_| seen.contains(id)) {
                sentence.text = sentence.text.replace(name, &known);
            }
            seen.push(*id);
        }
    }
}

/// `before` is the sentence that the reader saw last.
fn joined<'a>(part: &'a [Entry], before: &mut Option<&'a Sentence>, number: usize) -> Vec<String> {
    let (mut texts, mut entries) = (Vec::new(), part.iter().peekable());
    while let Some(entry) = entries.next() {
        let first = &entry.sentence;
        let mut text = dialogue::worded(first, *before, texts.len())
            .unwrap_or_else(|| first.text.clone() + &entry.repeats());
        let carries_on = |next: &&Entry| {
            entry.is_simple() && next.is_simple() && next.sentence.actor() == first.actor()
        };
        let mut last = first;
        if let Some(next) = entries.next_if(carries_on) {
            last = &next.sentence;
            let predicate = last.predicate().unwrap_or_default();
            let joint = if predicate.starts_with("is ") {
                ", and"
            } else {
                JOINTS[(number + texts.len()) % JOINTS.len()]
            };
            text += &format!("{joint} {predicate}");
        }
        let words = entries.peek().and_then(|next| dialogue::part_of(last, &next.sentence));
        if let Some(words) = words.filter(|_| entry.also_done_by.is_empty()) {
            text += &format!(": \"{words}\"");
            last = entries.next().map_or(last, |next| &next.sentence);
        }
        *before = Some(last);
        texts.push(text);
        if first.followers > 0 {
            texts.push(format!("{} others soon do the same", first.followers));
        }
        let is_state = first.predicate().is_some_and(|it| it.starts_with("is "));
        let verb = match (entry.also_done_by.len(), is_state) {
            (0, _) => continue,
            (1, true) => "is",
            (1, false) => "does",
            (_, true) => "are",
            (_, false) => "do",
        };
        texts.push(format!("so {verb} {}", few(entry.also_done_by.clone())));
    }
    texts
}

//! Groups sentences into paragraphs. Many things happen at once, so strict time order would read like a log. Instead,
//! a sentence joins the latest paragraph about the same actors, and a paragraph is buffered until it can get no more.
//! Each actor's own actions stay in order.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};

use drama_princess::ObjectId;

use super::dialogue;
use super::sentence::{Link, Sentence};
use super::words::{how_often, listed, sentence};

/// Seconds after its start in which a paragraph takes more sentences.
const PARAGRAPH_SECONDS: f64 = 25.0;
/// It takes a new action only for this long, so that there is time for the lines and reactions that follow.
const ACTION_SECONDS: f64 = 15.0;
/// A paragraph with this many entries accepts only responses.
const MAX_ENTRIES: usize = 5;
/// Lines break between sentences, before this column where they can.
const WIDTH: usize = 100;
/// Ways to join two actions of one actor.
const JOINTS: [&str; 3] = [", then", ", then", ", and after that"];

/// A sentence, and the duplicates that were merged into it.
struct Entry {
    sentence: Sentence,
    /// Others who did the same.
    also_done_by: Vec<String>,
    /// How often its subject did it in a row.
    times: usize,
}

impl Entry {
    fn is_simple(&self) -> bool {
        self.times == 1 && self.also_done_by.is_empty() && self.sentence.predicate().is_some()
    }
}

struct Paragraph {
    start: f64,
    entries: Vec<Entry>,
}

#[derive(Default)]
pub struct Page {
    buffered: VecDeque<Paragraph>,
    /// How many paragraphs have been written. It is also the number of the first one in `buffered`.
    written: usize,
    /// The number of the latest paragraph about each object.
    latest: BTreeMap<ObjectId, usize>,
}

impl Page {
    pub fn add(&mut self, time: f64, sentence: Sentence) {
        if sentence.link == Link::Break {
            self.latest.clear();
        }
        let cast: Vec<_> = sentence.actor().into_iter().chain(sentence.others.clone()).collect();
        let number = self.paragraph_for(time, &sentence, &cast).unwrap_or_else(|| {
            self.buffered.push_back(Paragraph { start: time, entries: Vec::new() });
            self.written + self.buffered.len() - 1
        });
        self.latest.extend(cast.into_iter().map(|id| (id, number)));
        self.buffered[number - self.written].add(sentence);
    }

    fn paragraph_for(&self, time: f64, sentence: &Sentence, cast: &[ObjectId]) -> Option<usize> {
        let number = *cast.iter().filter_map(|id| self.latest.get(id)).max()?;
        let Paragraph { start, entries } = self.buffered.get(number.checked_sub(self.written)?)?;
        let belongs = match sentence.link {
            Link::Opening | Link::Standalone | Link::Break => false,
            _ if entries[0].sentence.link == Link::Standalone => false,
            Link::Response => true,
            Link::Action if time - start > ACTION_SECONDS => false,
            // An actor that does something alone does not join a paragraph that involves others.
            Link::Action if sentence.others.is_empty() => {
                entries.len() < MAX_ENTRIES
                    && entries.iter().all(|entry| {
                        entry.sentence.actor() == sentence.actor()
                            && entry.sentence.others.is_empty()
                            && entry.also_done_by.is_empty()
                    })
            }
            Link::Action => entries.len() < MAX_ENTRIES,
        };
        belongs.then_some(number)
    }

    pub fn write_until(&mut self, time: f64, out: &mut impl Write) -> io::Result<()> {
        while let Some(paragraph) =
            self.buffered.pop_front_if(|first| first.start + PARAGRAPH_SECONDS <= time)
        {
            paragraph.write(self.written, out)?;
            self.written += 1;
        }
        Ok(())
    }
}

impl Paragraph {
    fn add(&mut self, sentence: Sentence) {
        let is_alike = |entry: &&mut Entry| {
            entry.sentence.predicate().is_some_and(|first| Some(first) == sentence.predicate())
        };
        let is_repeat = |entry: &Entry| entry.sentence.actor() == sentence.actor();
        match (self.entries.last_mut().filter(is_alike), &sentence.subject) {
            (Some(entry), _) if is_repeat(entry) && entry.also_done_by.is_empty() => {
                entry.times += 1
            }
            (Some(entry), Some((_, name))) if !is_repeat(entry) && entry.times == 1 => {
                entry.also_done_by.push(name.clone());
            }
            _ => self.entries.push(Entry { sentence, also_done_by: Vec::new(), times: 1 }),
        }
    }

    /// `number` is the paragraph's, and varies the wording.
    fn sentences(&self, number: usize) -> Vec<String> {
        let mut texts = Vec::new();
        let (mut entries, mut before) = (self.entries.iter().peekable(), None);
        while let Some(entry) = entries.next() {
            let first = &entry.sentence;
            let mut text = dialogue::worded(first, before, texts.len())
                .unwrap_or_else(|| first.text.clone() + &how_often(entry.times));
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
            if let Some(words) =
                words.filter(|_| entry.also_done_by.is_empty() && std::ptr::eq(first, last))
            {
                text += &format!(": \"{words}\"");
                last = entries.next().map_or(last, |next| &next.sentence);
            }
            before = Some(last);
            texts.push(text);
            match entry.also_done_by.len() {
                0 => {}
                1 => texts.push(format!("so does {}", entry.also_done_by[0])),
                _ => texts.push(format!("so do {}", listed(entry.also_done_by.clone()))),
            }
        }
        texts.iter().map(|text| sentence(text)).collect()
    }

    fn write(&self, number: usize, out: &mut impl Write) -> io::Result<()> {
        let seconds = self.start as u64;
        let margin = match seconds / 3600 {
            0 => format!("{:>3}:{:02} ", seconds / 60, seconds % 60),
            hours => format!("{hours}:{:02}:{:02} ", seconds / 60 % 60, seconds % 60),
        };
        let mut column = margin.len();
        write!(out, "{margin}")?;
        for text in self.sentences(number) {
            let length = text.chars().count() + 1;
            if column > margin.len() && column + length > WIDTH {
                write!(out, "\n{:1$}", "", margin.len())?;
                column = margin.len();
            }
            write!(out, " {text}")?;
            column += length;
        }
        writeln!(out)
    }
}

#[cfg(test)]
mod tests {
    use drama_princess::{Library, Stage};

    use super::*;

    /// Each entry is a time, a text that starts with its subject, its link, and whom else it is about.
    fn written(entries: &[(f64, &str, Link, &[&str])]) -> String {
        let world = "[kind.one]\n[scene]\nspawn = [{ name = 'Al', kind = 'one' }, { name = 'Bo', kind = 'one' }, { name = 'Cy', kind = 'one' }]";
        let stage = Stage::new(&Library::from_text(world).unwrap(), 0).unwrap();
        let (mut page, mut out) = (Page::default(), Vec::new());
        for &(time, text, link, others) in entries {
            page.write_until(time, &mut out).unwrap();
            let subject = stage.find(&text[..2]).map(|id| (id, text[..2].to_owned()));
            let others = others.iter().map(|name| stage.find(name).unwrap()).collect();
            page.add(
                time,
                Sentence { subject, others, link, ..Sentence::standalone(text.to_owned()) },
            );
        }
        page.write_until(f64::INFINITY, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_reaction_stands_next_to_its_cause() {
        let page = written(&[
            (1.0, "Al nods to Bo", Link::Action, &["Bo"]),
            (2.0, "Cy sits", Link::Action, &[]),
            (3.0, "Bo bows", Link::Response, &["Al"]),
            (9.0, "Cy naps", Link::Action, &[]),
            (61.0, "Cy wakes", Link::Action, &[]),
        ]);
        assert_eq!(
            page,
            "  0:01  Al nods to Bo. Bo bows.\n  0:02  Cy sits, then naps.\n  1:01  Cy wakes.\n"
        );
    }

    #[test]
    fn those_who_do_alike_share_a_sentence() {
        let page = written(&[
            (0.0, "Al gasps", Link::Response, &["Bo", "Cy"]),
            (0.0, "Bo gasps", Link::Response, &[]),
            (0.0, "Cy gasps", Link::Response, &[]),
        ]);
        assert_eq!(page, "  0:00  Al gasps. So do Bo and Cy.\n");
    }

    #[test]
    fn a_run_of_repeats_is_counted() {
        let nod = (1.0, "Al nods", Link::Action, &["Bo"][..]);
        assert_eq!(written(&[nod, nod]), "  0:01  Al nods twice.\n");
        let page = written(&[nod, nod, nod, (2.0, "Bo nods", Link::Response, &[])]);
        assert_eq!(page, "  0:01  Al nods three times. Bo nods.\n");
    }

    #[test]
    fn what_follows_an_aside_is_told_after_it() {
        let page = written(&[
            (1.0, "Al sits", Link::Action, &[]),
            (2.0, "the scene is over", Link::Standalone, &["Al"]),
            (3.0, "Al sighs", Link::Response, &[]),
        ]);
        assert_eq!(page, "  0:01  Al sits.\n  0:02  The scene is over.\n  0:03  Al sighs.\n");
    }
}

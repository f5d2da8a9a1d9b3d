//! Groups sentences into paragraphs. Many things happen at once, so strict time order would read like a log. Instead,
//! a sentence joins the paragraph of its cause, or the latest one about the same actors, and a paragraph is buffered
//! until it can get no more.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};

use super::introductions::Introductions;
use super::moment::Moment;
use super::paragraph::{MARGIN_SECONDS, Paragraph};
use super::pronouns::People;
use super::sentence::{Link, Sentence, Worth};
use crate::base::ObjectId;

/// Seconds after its start in which a paragraph takes the lines and reactions that come of it.
const PARAGRAPH_SECONDS: f64 = 25.0;
/// It takes a reply for longer, so as not to part it from its question.
const REPLY_SECONDS: f64 = 40.0;
/// A paragraph with this many sentences takes no new action.
const MAX_SENTENCES: usize = 5;

#[derive(Default)]
pub struct Page {
    pub people: People,
    pub introductions: Introductions,
    buffered: VecDeque<Paragraph>,
    /// How many paragraphs have been written. It is also the number of the first one in `buffered`.
    written: usize,
    /// Paragraphs before this number take nothing more.
    first_open: usize,
    /// The number of the latest paragraph about each object.
    latest: BTreeMap<ObjectId, usize>,
    /// The number of the latest one in which each actor spoke or was spoken to.
    latest_talk: BTreeMap<ObjectId, usize>,
    /// That of the last paragraph that was written.
    day: u64,
}

impl Page {
    pub fn add(&mut self, moment: Moment, sentence: Sentence) {
        let (cast, next) = (sentence.cast(), self.written + self.buffered.len());
        let number = self.scene_of(moment.seconds, &sentence, &cast);
        let number = number.or_else(|| self.sequel_to(moment.seconds, &sentence, &cast));
        let number = number.unwrap_or_else(|| {
            self.buffered.push_back(Paragraph::new(moment));
            next
        });
        match sentence.link {
            Link::Break => self.first_open = next,
            Link::Speech => self.latest_talk.extend(cast.iter().map(|id| (*id, number))),
            Link::Standalone => cast.iter().for_each(|id| _ = self.latest_talk.remove(id)),
            _ => {}
        }
        if matches!(sentence.link, Link::Response | Link::Speech) {
            sentence.cause.iter().for_each(|cause| cause.paragraph().set(Some(number)));
        }
        sentence.beat.paragraph().set(Some(number));
        for id in cast {
            self.latest.entry(id).and_modify(|it| *it = number.max(*it)).or_insert(number);
        }
        self.buffered[number - self.written].add(moment, sentence);
    }

    /// The paragraph, if it can still take this sentence.
    fn open(&self, number: usize, sentence: &Sentence) -> Option<&Paragraph> {
        let index = number.checked_sub(self.written).filter(|_| number >= self.first_open)?;
        let is_last = index + 1 == self.buffered.len();
        (self.buffered.get(index))
            .filter(|it| is_last || sentence.refers_to.is_none_or(|deed| deed < it.start.seconds))
    }

    /// The paragraph with the cause of a reaction, or with the talk that a line is part of.
    fn scene_of(&self, time: f64, sentence: &Sentence, cast: &[ObjectId]) -> Option<usize> {
        let cause = sentence.cause.as_ref().and_then(|cause| cause.paragraph().get());
        let number = match sentence.link {
            Link::Response => cause,
            Link::Speech => {
                let mut talks = cast.iter().map(|id| self.latest_talk.get(id).copied());
                let own = talks.next().flatten();
                own.filter(|_| cause.is_some() || talks.all(|it| it == own)).max(cause)
            }
            _ => None,
        };
        let age = time - self.open(number?, sentence)?.start.seconds;
        number.filter(|_| age < PARAGRAPH_SECONDS || matches!(sentence.worth, Worth::Sequel))
    }

    /// The latest paragraph about the same actors, if the sentence follows on from it.
    fn sequel_to(&self, time: f64, sentence: &Sentence, cast: &[ObjectId]) -> Option<usize> {
        let number = *cast.iter().filter_map(|id| self.latest.get(id)).max()?;
        let paragraph = self.open(number, sentence)?;
        let belongs = match sentence.link {
            Link::Opening | Link::Standalone | Link::Break => false,
            _ if paragraph.sentences().next()?.link == Link::Standalone => false,
            _ if paragraph.ends_with(sentence) => {
                time - paragraph.start.seconds < PARAGRAPH_SECONDS
            }
            _ if time - paragraph.start.seconds >= MARGIN_SECONDS => false,
            Link::Response | Link::Speech => true,
            Link::Action if paragraph.sentences().count() >= MAX_SENTENCES => false,
            Link::Action => !sentence.others.is_empty() || paragraph.is_alone(sentence),
        };
        belongs.then_some(number)
    }

    pub fn write_until(&mut self, time: f64, out: &mut impl Write) -> io::Result<()> {
        while let Some(paragraph) =
            self.buffered.pop_front_if(|first| first.start.seconds + REPLY_SECONDS <= time)
        {
            let day = paragraph.start.day();
            if std::mem::replace(&mut self.day, day) != day {
                writeln!(out, "\nDay {}", day + 1)?;
            }
            paragraph.write(self.written, &self.people, &mut self.introductions, out)?;
            self.written += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::compile::Library;
    use crate::stage::Stage;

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
                Moment::at(time),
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

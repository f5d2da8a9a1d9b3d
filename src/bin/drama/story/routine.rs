//! Leaves routine out. No behaviour is routine by its name: it becomes so by being told, and the more often it has
//! been told, the longer it must wait to be told again.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::sentence::{Sentence, Worth};

/// So many sentences at the start are all told, which is the whole of a short story.
const OPENING_SENTENCES: usize = 40;
/// Seconds for which a sentence is held back, in case something worth telling comes of it.
pub const DELAY: f64 = 20.0;
/// Seconds before a topic is told a second time. Each telling doubles it.
const FIRST_WAIT: f64 = 30.0;
const LONGEST_WAIT: f64 = 3600.0;
/// What adds to something that is told anyway waits this fraction as long.
const DETAIL_WAIT: f64 = 0.25;
/// Names and filled-in lines can differ without end, so topics are forgotten beyond this many.
const MAX_TOPICS: usize = 20_000;

#[derive(Default)]
pub struct Routine {
    tells_all: bool,
    held: VecDeque<(f64, Sentence)>,
    /// When each topic was last told, and the wait that this earned it.
    topics: FxHashMap<String, (f64, f64)>,
    sentences: usize,
    pub left_out: usize,
}

impl Routine {
    pub fn new(tells_all: bool) -> Self {
        Self { tells_all, ..Self::default() }
    }

    pub fn add(&mut self, time: f64, sentence: Sentence) {
        self.sentences += 1;
        let is_free = self.tells_all || self.sentences <= OPENING_SENTENCES;
        let is_fresh = match &sentence.worth {
            Worth::Always => true,
            Worth::Lead(topic) => self.take_turn(topic, time, 1.0),
            Worth::Detail(topic) => {
                !self.topics.contains_key(topic) && self.take_turn(topic, time, 1.0)
            }
        };
        if is_free || is_fresh {
            sentence.beat.tell();
        }
        self.held.push_back((time, sentence));
    }

    /// The next sentence to tell of those up to `time`.
    pub fn next_until(&mut self, time: f64) -> Option<(f64, Sentence)> {
        loop {
            let (time, sentence) = self.held.pop_front_if(|(start, _)| *start <= time)?;
            let has_context = sentence.beat.take_cause().is_some_and(|cause| cause.is_told());
            if let Worth::Detail(topic) = &sentence.worth
                && has_context
                && !sentence.beat.is_told()
                && self.take_turn(topic, time, DETAIL_WAIT)
            {
                sentence.beat.tell();
            }
            if sentence.beat.is_told() {
                return Some((time, sentence));
            }
            self.left_out += 1;
        }
    }

    /// Whether the topic has waited this share of its wait. If so, it counts as told.
    fn take_turn(&mut self, topic: &str, time: f64, share: f64) -> bool {
        let wait = match self.topics.get(topic) {
            // Time runs backwards when a replay goes back to a save.
            Some(&(last, wait)) if (0.0..wait * share).contains(&(time - last)) => return false,
            Some((_, wait)) => (wait * 2.0).min(LONGEST_WAIT),
            None => FIRST_WAIT,
        };
        if self.topics.len() >= MAX_TOPICS {
            self.topics.clear();
        }
        self.topics.insert(topic.to_owned(), (time, wait));
        true
    }
}

//! Leaves routine out. No behaviour is routine by its name: it becomes so by being told, and the more often it has
//! been told, the longer it must wait to be told again.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::sentence::{Sentence, Worth};

/// So many sentences at the start are all told, which is the whole of a short story.
const OPENING_SENTENCES: usize = 40;
/// Seconds for which a sentence is held back, in case something worth telling comes of it.
pub const DELAY: f64 = 20.0;
/// Seconds before a topic is told again: the first time, and at most. Each telling doubles it.
const LEAD_WAITS: (f64, f64) = (30.0, 3600.0);
const DETAIL_WAITS: (f64, f64) = (5.0, 900.0);
const REMARK_WAITS: (f64, f64) = (900.0, 7200.0);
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
            Worth::Detail(topic) | Worth::Remark(topic) if self.topics.contains_key(topic) => false,
            worth => self.take_turn(worth, time),
        };
        if is_free || is_fresh {
            sentence.beat.tell();
        }
        self.held.push_back((time, sentence));
    }

    /// The next sentence of those up to `time`. Its beat says whether to tell it.
    pub fn next_until(&mut self, time: f64) -> Option<(f64, Sentence)> {
        let (time, sentence) = self.held.pop_front_if(|(start, _)| *start <= time)?;
        let has_context = sentence.beat.take_cause().is_some_and(|cause| cause.is_told());
        let is_detail = matches!(sentence.worth, Worth::Detail(_) | Worth::Remark(_));
        if is_detail
            && has_context
            && !sentence.beat.is_told()
            && self.take_turn(&sentence.worth, time)
        {
            sentence.beat.tell();
        }
        self.left_out += usize::from(!sentence.beat.is_told());
        Some((time, sentence))
    }

    /// Whether its topic has waited long enough. If so, it counts as told.
    fn take_turn(&mut self, worth: &Worth, time: f64) -> bool {
        let (topic, (first, longest)) = match worth {
            Worth::Always => return true,
            Worth::Lead(topic) => (topic, LEAD_WAITS),
            Worth::Detail(topic) => (topic, DETAIL_WAITS),
            Worth::Remark(topic) => (topic, REMARK_WAITS),
        };
        let wait = match self.topics.get(topic) {
            // Time runs backwards when a replay goes back to a save.
            Some(&(last, wait)) if (0.0..wait).contains(&(time - last)) => return false,
            Some((_, wait)) => (wait * 2.0).min(longest),
            None => first,
        };
        if self.topics.len() >= MAX_TOPICS {
            self.topics.clear();
        }
        self.topics.insert(topic.to_owned(), (time, wait));
        true
    }
}

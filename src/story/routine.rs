//! Leaves routine out. No behaviour is routine by its name: it becomes so by being told, and the more often it has
//! been told, the longer it must wait to be told again.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::moment::Moment;
use super::sentence::{Sentence, Worth};

/// So many sentences at the start are all told, which is the whole of a short story.
const OPENING_SENTENCES: usize = 40;
/// With more actors than this, those sentences would not even be one for each, so the start is told like the rest.
const MAX_ACTORS_FOR_OPENING: usize = 20;
/// Seconds for which a sentence is held back, in case something worth telling comes of it.
pub const DELAY: f64 = 45.0;
/// Seconds after a sentence in which all that comes of it is told too.
const SCENE_SECONDS: f64 = 45.0;
/// Before a topic is told again: the first wait, in seconds for each actor, and what each telling multiplies it by.
/// More actors do the same thing more often, so they wait longer.
const LEAD_WAITS: (f64, f64) = (30.0, 3.0);
const HABIT_WAITS: (f64, f64) = (30.0, 6.0);
const REMARK_WAITS: (f64, f64) = (360.0, 4.0);
/// Seconds for each actor between any two remarks, but for those in what was ordered.
const REMARK_GAP: f64 = 15.0;
/// The same between lines that are told only for being new.
const LINE_GAP: f64 = 3.0;
/// So many others who do the same are worth counting.
const MIN_FOLLOWERS: usize = 4;
/// A wait grows this many times.
const GROWTH_STEPS: usize = 3;
/// A cast counts as no smaller and no larger than this.
pub const CAST_SIZES: (usize, usize) = (2, 60);
/// Names and filled-in lines can differ without end, so topics are forgotten beyond this many.
const MAX_TOPICS: usize = 20_000;

#[derive(Default)]
pub struct Routine {
    tells_all: bool,
    held: VecDeque<(Moment, Sentence)>,
    /// When each topic was last told, and the wait that this earned it.
    topics: FxHashMap<String, (f64, f64)>,
    /// When the next remark may be told.
    remarks_from: f64,
    /// When a line may next be told only for being new.
    lines_from: f64,
    sentences: usize,
    pub actors: usize,
    pub left_out: usize,
}

impl Routine {
    pub fn new(tells_all: bool) -> Self {
        Self { tells_all, ..Self::default() }
    }

    pub fn add(&mut self, moment: Moment, sentence: Sentence) {
        self.sentences += 1;
        let is_opening =
            self.sentences <= OPENING_SENTENCES && self.actors <= MAX_ACTORS_FOR_OPENING;
        let is_fresh = match &sentence.worth {
            Worth::Detail(topic) | Worth::FirstLine(topic) if self.topics.contains_key(topic) => {
                false
            }
            worth @ (Worth::FirstLine(_) | Worth::Aside(_)) if !is_opening => {
                let is_told =
                    self.lines_from <= moment.seconds && self.take_turn(worth, moment.seconds);
                if is_told {
                    self.lines_from = moment.seconds + LINE_GAP * (self.cast_size() - 1.0);
                }
                is_told
            }
            Worth::Remark(_) | Worth::Sequel if !is_opening => false,
            worth => self.take_turn(worth, moment.seconds),
        };
        sentence.beat.is_vital().set(matches!(sentence.worth, Worth::Always));
        if self.tells_all || is_opening || is_fresh {
            sentence.beat.tell();
        }
        self.held.push_back((moment, sentence));
    }

    /// The next sentence of those up to `time`. Its beat says whether to tell it.
    pub fn next_until(&mut self, time: f64) -> Option<(Moment, Sentence)> {
        let (moment, mut sentence) = self.held.pop_front_if(|(start, _)| start.seconds <= time)?;
        let (beat, time) = (&sentence.beat, moment.seconds);
        beat.take_cause();
        beat.scene_start().set(time);
        if let Some(cause) = sentence.cause.as_ref().filter(|it| it.is_told() && !beat.is_told()) {
            let start = cause.scene_start().get();
            let follows = match &sentence.worth {
                Worth::Detail(_) if time - start <= SCENE_SECONDS => true,
                Worth::FirstLine(topic) if time - start <= SCENE_SECONDS => {
                    self.topics.entry(topic.clone()).or_insert((time, 0.0));
                    true
                }
                worth @ (Worth::Detail(_) | Worth::FirstLine(_) | Worth::Sequel) => {
                    self.take_turn(worth, time)
                }
                worth @ Worth::Remark(_) if self.remarks_from <= time || cause.is_vital().get() => {
                    let is_told = self.take_turn(worth, time);
                    if is_told {
                        self.remarks_from = time + REMARK_GAP * self.cast_size();
                    }
                    is_told
                }
                _ => false,
            };
            if follows {
                beat.tell();
                beat.scene_start().set(start);
            }
        }
        self.left_out += usize::from(!beat.is_told());
        if beat.is_told() && matches!(sentence.worth, Worth::Habit(_)) {
            sentence.followers = self.followers(&sentence);
        }
        Some((moment, sentence))
    }

    /// How many others do the same in the sentences that are held and will be left out, if they are many.
    fn followers(&self, sentence: &Sentence) -> usize {
        let later = self.held.iter().map(|(_, it)| it).filter(|it| !it.beat.is_told());
        let alike = later.filter(|it| it.act.is_some() && it.act == sentence.act);
        let others: BTreeSet<_> =
            alike.map(Sentence::actor).filter(|it| *it != sentence.actor()).collect();
        if others.len() >= MIN_FOLLOWERS && self.actors > MAX_ACTORS_FOR_OPENING {
            others.len()
        } else {
            0
        }
    }

    fn cast_size(&self) -> f64 {
        self.actors.clamp(CAST_SIZES.0, CAST_SIZES.1) as f64
    }

    /// Whether its topic has waited long enough. If so, it counts as told.
    fn take_turn(&mut self, worth: &Worth, time: f64) -> bool {
        let (topic, (each, growth)) = match worth {
            Worth::Always | Worth::Sequel => return true,
            Worth::Lead(topic) | Worth::Detail(topic) | Worth::FirstLine(topic) => {
                (topic, LEAD_WAITS)
            }
            Worth::Habit(topic) | Worth::Aside(topic) => (topic, HABIT_WAITS),
            Worth::Remark(topic) => (topic, REMARK_WAITS),
        };
        let first = each * self.cast_size();
        let wait = match self.topics.get(topic) {
            // Time runs backwards when a replay goes back to a save.
            Some(&(last, wait)) if (0.0..wait).contains(&(time - last)) => return false,
            Some((_, wait)) => {
                (wait * growth).clamp(first, first * [growth; GROWTH_STEPS].iter().product::<f64>())
            }
            None => first,
        };
        if self.topics.len() >= MAX_TOPICS {
            self.topics.clear();
        }
        self.topics.insert(topic.to_owned(), (time, wait));
        true
    }
}

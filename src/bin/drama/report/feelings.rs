//! What each actor felt for each other one, over time.

use std::collections::BTreeMap;

use drama_princess::{EventKind, ObjectId, Stage};
use serde::{Serialize, Serializer};

use super::cast::Cast;
use super::time::millis;
use crate::skips;

/// Decay and forgetting emit no Event, so all Affections are sampled this many times in a run.
const SAMPLES: f64 = 100.0;
/// With more actors than this, only the relationships that an actor remembers are sampled.
const MAX_ACTORS_FOR_ALL_PAIRS: usize = 200;

pub struct Feelings {
    /// For each pair, every change as a time and the new Affection in hundredths. It is 0 before the first change.
    pairs: BTreeMap<(usize, usize), Vec<(u64, i8)>>,
    interval: f64,
    sampled: f64,
}

impl Feelings {
    pub fn new(stage: &Stage, cast: &Cast, seconds: f64) -> Self {
        let mut feelings =
            Self { pairs: BTreeMap::new(), interval: seconds / SAMPLES, sampled: 0.0 };
        feelings.sample(stage, cast);
        feelings
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast) {
        for event in stage.events() {
            if let EventKind::Affection { actor, toward, .. } = event.kind {
                self.read(stage, cast, actor, toward);
            }
        }
        let has_skipped = !skips::split(stage.events()).0.is_empty();
        if has_skipped || stage.time() >= self.sampled + self.interval {
            self.sample(stage, cast);
        }
    }

    pub fn sample(&mut self, stage: &Stage, cast: &Cast) {
        self.sampled = stage.time();
        let everyone: Vec<_> = stage.actors().map(|actor| actor.id()).collect();
        for actor in stage.actors() {
            let remembered: Vec<_> = actor.affections().map(|(other, _)| other).collect();
            let others =
                if everyone.len() <= MAX_ACTORS_FOR_ALL_PAIRS { &everyone } else { &remembered };
            others.iter().for_each(|other| self.read(stage, cast, actor.id(), *other));
        }
    }

    fn read(&mut self, stage: &Stage, cast: &Cast, actor: ObjectId, toward: ObjectId) {
        let (Ok(feeler), Ok(_)) = (stage.actor(actor), stage.actor(toward)) else { return };
        let Some(pair) = cast.number(actor).zip(cast.number(toward)) else { return };
        let value = (100.0 * feeler.affection(toward).unwrap_or(0.0)).round() as i8;
        let last = self.pairs.get(&pair).and_then(|changes| changes.last());
        if actor != toward && value != last.map_or(0, |(_, value)| *value) {
            self.pairs.entry(pair).or_default().push((millis(stage.time()), value));
        }
    }
}

impl Serialize for Feelings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.pairs)
    }
}

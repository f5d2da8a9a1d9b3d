//! What each actor felt for each other one, over time.

use std::collections::BTreeMap;

use drama_princess::{EventKind, ObjectId, Stage};
use serde::{Serialize, Serializer};

use super::cast::Cast;
use super::influences::Influences;
use super::texts::Texts;
use super::time::millis;
use crate::skips;

/// Decay and forgetting emit no Event, so all Affections are sampled this many times in a run.
const SAMPLES: f64 = 100.0;
/// With more actors than this, only the relationships that an actor remembers are sampled.
const MAX_ACTORS_FOR_ALL_PAIRS: usize = 200;

/// Every change as a time and the new Affection in hundredths, which is 0 before the first; and what lay behind it.
#[derive(Default, Serialize)]
struct History(Vec<(u64, i8)>, Influences);

pub struct Feelings {
    pairs: BTreeMap<(usize, usize), History>,
    interval: f64,
    sampled: f64,
}

impl Feelings {
    pub fn new(stage: &Stage, cast: &Cast, texts: &mut Texts, seconds: f64) -> Self {
        let mut feelings =
            Self { pairs: BTreeMap::new(), interval: seconds / SAMPLES, sampled: 0.0 };
        feelings.sample(stage, cast, texts);
        feelings
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        for event in stage.events() {
            if let EventKind::Affection { actor, toward, .. } = event.kind {
                self.read(stage, cast, texts, actor, toward);
            }
        }
        let has_skipped = !skips::split(stage.events()).0.is_empty();
        if has_skipped || stage.time() >= self.sampled + self.interval {
            self.sample(stage, cast, texts);
        }
    }

    pub fn sample(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        self.sampled = stage.time();
        let everyone: Vec<_> = stage.actors().map(|actor| actor.id()).collect();
        for actor in stage.actors() {
            let remembered: Vec<_> = actor.affections().map(|(other, _)| other).collect();
            let others =
                if everyone.len() <= MAX_ACTORS_FOR_ALL_PAIRS { &everyone } else { &remembered };
            others.iter().for_each(|other| self.read(stage, cast, texts, actor.id(), *other));
        }
    }

    fn read(
        &mut self,
        stage: &Stage,
        cast: &Cast,
        texts: &mut Texts,
        actor: ObjectId,
        toward: ObjectId,
    ) {
        let (Ok(feeler), Ok(_)) = (stage.actor(actor), stage.actor(toward)) else { return };
        let Some(pair) = cast.number(actor).zip(cast.number(toward)) else { return };
        let value = (100.0 * feeler.affection(toward).unwrap_or(0.0)).round() as i8;
        if actor == toward || (value == 0 && !self.pairs.contains_key(&pair)) {
            return;
        }
        let (History(changes, influences), now) =
            (self.pairs.entry(pair).or_default(), millis(stage.time()));
        if value != changes.last().map_or(0, |(_, value)| *value) {
            changes.push((now, value));
        }
        if let Ok(opinion) = stage.explain_feeling(actor, toward) {
            influences.follow(&opinion, now, texts);
        }
    }
}

impl Serialize for Feelings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.pairs)
    }
}

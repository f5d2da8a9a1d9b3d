//! What each actor felt for each other one, over time.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cast::Cast;
use super::influences::{Entry, Influences};
use super::texts::{Text, Texts};
use super::time::millis;
use crate::base::ObjectId;
use crate::message::EventKind;
use crate::stage::Stage;
use crate::story::skips;

/// Decay and forgetting emit no Event, so all Affections are sampled this many times in a run.
const SAMPLES: f64 = 100.0;
/// With more actors than this, only the relationships that an actor remembers are sampled.
const MAX_ACTORS_FOR_ALL_PAIRS: usize = 200;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Feelings {
    /// The time, the actor, for whom, and the new Affection in hundredths, which is 0 before the first.
    affections: Vec<(u64, usize, usize, i8)>,
    /// The time of a pair's first change, the pair, and the Affection that the files start it with, in thousandths.
    starts: Vec<(u64, usize, usize, i16)>,
    influences: Vec<Entry>,
    /// The time, the actor, for whom, and the name of the Event.
    standings: Vec<(u64, usize, usize, Text)>,
    #[serde(skip)]
    pairs: BTreeMap<(usize, usize), (i8, Influences)>,
    #[serde(skip)]
    interval: f64,
    #[serde(skip)]
    sampled: f64,
}

impl Feelings {
    pub fn new(stage: &Stage, cast: &Cast, texts: &mut Texts, seconds: f64) -> Self {
        let mut feelings = Self { interval: seconds / SAMPLES, ..Self::default() };
        feelings.sample(stage, cast, texts);
        feelings
    }

    pub fn mark_sent(&mut self) {
        self.affections.clear();
        self.starts.clear();
        self.influences.clear();
        self.standings.clear();
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        for event in stage.events() {
            let (actor, toward, standing) = match event.kind {
                EventKind::Affection { actor, toward, .. } => (actor, toward, None),
                EventKind::Friendship { actor, toward, .. } => (actor, toward, Some("friendship")),
                EventKind::BreakUp { actor, toward, .. } => (actor, toward, Some("break_up")),
                EventKind::Feud { actor, toward, .. } => (actor, toward, Some("feud")),
                _ => continue,
            };
            self.read(stage, cast, texts, actor, toward);
            if let (Some(actor), Some(toward), Some(standing)) =
                (cast.number(actor), cast.number(toward), standing)
            {
                self.standings.push((millis(stage.time()), actor, toward, texts.number(standing)));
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
        let (Ok(opinion), now) = (stage.explain_feeling(actor, toward), millis(stage.time()))
        else {
            return;
        };
        let (last, influences) = self.pairs.entry(pair).or_insert_with(|| {
            self.starts.push((now, pair.0, pair.1, (opinion.start * 1e3).round() as i16));
            Default::default()
        });
        if std::mem::replace(last, value) != value {
            self.affections.push((now, pair.0, pair.1, value));
        }
        influences.follow(&opinion, (now, pair.0, pair.1), &mut self.influences, texts);
    }
}

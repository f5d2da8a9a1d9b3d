//! Each deed, and who came to know of it from whom.

use drama_princess::{EventKind, ObjectId, Stage};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cast::Cast;
use super::texts::{Text, Texts};
use super::time::millis;

/// Once so many deeds and learners are stored, later ones are only counted.
const BUDGET: usize = 200_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    deeds: Vec<Deed>,
    left_out: usize,
    #[serde(skip)]
    stored: usize,
    /// The index in `deeds` for each deed's number.
    #[serde(skip)]
    places: FxHashMap<u64, usize>,
}

#[derive(Serialize)]
struct Deed {
    time: u64,
    text: Text,
    /// There is none if it was planted, or done before the run.
    doer: Option<usize>,
    /// The time, who learnt of it, and who told that one.
    learners: Vec<(u64, usize, Option<usize>)>,
}

impl News {
    /// Starts with what the actors of a save know already.
    pub fn new(stage: &Stage, cast: &Cast, texts: &mut Texts) -> Self {
        let mut news = Self::default();
        for actor in stage.actors() {
            for it in actor.recollections() {
                let learner = (actor.id(), it.from.map(|(id, _)| id));
                news.learn(stage, cast, (it.number, texts.number(&it.text)), learner);
            }
        }
        news
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        for event in stage.events() {
            match &event.kind {
                EventKind::Deed { .. } | EventKind::Learn { .. } if self.stored >= BUDGET => {
                    self.left_out += 1
                }
                EventKind::Deed { number, doer, text, .. } => {
                    self.deed(stage, (*number, texts.number(text))).doer = cast.number(*doer);
                }
                EventKind::Learn { actor, number, from, text, .. } => {
                    self.learn(stage, cast, (*number, texts.number(text)), (*actor, *from));
                }
                _ => {}
            }
        }
    }

    fn deed(&mut self, stage: &Stage, (number, text): (u64, Text)) -> &mut Deed {
        self.stored += 1;
        let place = *self.places.entry(number).or_insert_with(|| {
            self.deeds.push(Deed {
                time: millis(stage.time()),
                text,
                doer: None,
                learners: Vec::new(),
            });
            self.deeds.len() - 1
        });
        &mut self.deeds[place]
    }

    fn learn(
        &mut self,
        stage: &Stage,
        cast: &Cast,
        deed: (u64, Text),
        (actor, from): (ObjectId, Option<ObjectId>),
    ) {
        let teller = from.and_then(|id| cast.number(id));
        let learner = cast.number(actor).map(|actor| (millis(stage.time()), actor, teller));
        self.deed(stage, deed).learners.extend(learner);
    }
}

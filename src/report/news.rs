//! Each deed, and who came to know of it from whom.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cast::Cast;
use super::log::Log;
use super::texts::{Text, Texts};
use super::time::millis;
use crate::base::ObjectId;
use crate::message::EventKind;
use crate::stage::Stage;

/// Once so many deeds and learners are stored, later ones are only counted.
const BUDGET: usize = 200_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    /// The time, the text and the doer. There is none if the deed was planted, or done before the run.
    deeds: Log<(u64, Text, Option<usize>)>,
    /// The time, the deed, who learnt of it, and who told that one.
    learnings: Log<(u64, usize, usize, Option<usize>)>,
    news_left_out: usize,
    /// The index in `deeds` for each deed's number.
    #[serde(skip)]
    places: FxHashMap<u64, usize>,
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

    pub fn mark_sent(&mut self) {
        self.deeds.mark_sent();
        self.learnings.mark_sent();
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        for event in stage.events() {
            match &event.kind {
                EventKind::Deed { .. } | EventKind::Learn { .. }
                    if self.deeds.len() + self.learnings.len() >= BUDGET =>
                {
                    self.news_left_out += 1
                }
                EventKind::Deed { number, doer, text, .. } => {
                    let deed = self.deed(stage, (*number, texts.number(text)));
                    self.deeds[deed].2 = cast.number(*doer);
                }
                EventKind::Learn { actor, number, from, text, .. } => {
                    self.learn(stage, cast, (*number, texts.number(text)), (*actor, *from));
                }
                _ => {}
            }
        }
    }

    fn deed(&mut self, stage: &Stage, (number, text): (u64, Text)) -> usize {
        *self.places.entry(number).or_insert_with(|| {
            self.deeds.push((millis(stage.time()), text, None));
            self.deeds.len() - 1
        })
    }

    fn learn(
        &mut self,
        stage: &Stage,
        cast: &Cast,
        deed: (u64, Text),
        (actor, from): (ObjectId, Option<ObjectId>),
    ) {
        let (deed, teller) = (self.deed(stage, deed), from.and_then(|id| cast.number(id)));
        let learning = cast.number(actor).map(|actor| (millis(stage.time()), deed, actor, teller));
        self.learnings.extend(learning);
    }
}

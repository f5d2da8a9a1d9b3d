//! What a Stage keeps for explanations after `keep_decisions`. Nothing in the story reads it.

use std::collections::BTreeMap;

use super::memory::KeptInfluence;
use crate::base::{LayerId, Name, ObjectId, Row, Time};
use crate::message::{Call, Candidate, Explanation, GoalEnding, Objection, Reason, Tally};

#[derive(Clone, Default)]
pub(crate) struct Journal {
    /// The last decision of each actor, and of each of its layers.
    pub(crate) decisions: BTreeMap<(Row, Option<LayerId>), Explanation>,
    pub(crate) tallies: BTreeMap<Name, Tally>,
    /// Why Goals were told to end, by actor and the Goal's seed. A Goal may take long to leave.
    pub(crate) causes: BTreeMap<(ObjectId, u64), Vec<EndCause>>,
    /// Stands in for `Memory::influences` in a world with no deeds. Each list has its owner.
    pub(crate) influences: BTreeMap<Row, (ObjectId, Vec<KeptInfluence>)>,
    pub(crate) this_tick: TickNotes,
    pub(crate) last_tick: TickNotes,
}

#[derive(Clone)]
pub(crate) struct EndCause {
    pub(crate) reason: Option<Reason>,
    pub(crate) time: Time,
    pub(crate) text: String,
    pub(crate) by: Option<ObjectId>,
}

#[derive(Clone, Default)]
pub(crate) struct TickNotes {
    pub(crate) endings: Vec<GoalEnding>,
    pub(crate) calls: Vec<Call>,
}

impl Journal {
    pub(crate) fn end_tick(&mut self) {
        self.last_tick = std::mem::take(&mut self.this_tick);
    }

    pub(crate) fn count(&mut self, candidate: &Candidate) {
        let tally = self.tallies.entry(candidate.behaviour.clone()).or_default();
        let Some(objection) = &candidate.dropped else {
            tally.possible += 1;
            tally.chosen += u64::from(candidate.chosen);
            tally.best_chance = tally.best_chance.max(candidate.chance);
            return;
        };
        let is_alike = |first: &Objection| {
            first.cause == objection.cause && first.expression == objection.expression
        };
        match tally.dropped.iter_mut().find(|(first, _)| is_alike(first)) {
            Some((_, count)) => *count += 1,
            None => tally.dropped.push((objection.clone(), 1)),
        }
    }
}

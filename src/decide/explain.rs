//! Builds an Explanation from the filters' trace, and stores each actor's latest one.

use super::candidate::{Candidate, Candidates};
use super::urgency::levels;
use super::weigh::{Weighed, rest_weight};
use crate::base::{LayerId, Row};
use crate::game::Env;
use crate::message::{self, Cause, Error, Explanation, Objection, Occasion};
use crate::state::{Lane, State, ThreadId};

/// The odds if the actor were to choose its next Goal now, and then those in each layer.
pub(crate) fn explain(state: &State, env: &Env, row: Row) -> Explanation {
    let explain = |lane| {
        let (thread, mut weighed) = (ThreadId { row, lane }, Weighed::default());
        weighed.weigh_traced(state, env, thread, true);
        let resting = rest_weight(state, env.content, thread);
        let odds = Odds::new(weighed.trace, &weighed.candidates, Some(resting));
        odds.into_explanation(state, row, Occasion::Asked)
    };
    let mut explanation = explain(Lane::Main);
    let layers = env.content.layers.ids().map(Lane::Layer);
    explanation.candidates.extend(layers.flat_map(|lane| explain(lane).candidates));
    explanation
}

pub(crate) fn last_decision(
    state: &State,
    row: Row,
    layer: Option<LayerId>,
) -> Result<&Explanation, Error> {
    let id = state.id(row);
    let kept = state.scratch.journal.as_ref().and_then(|kept| kept.decisions.get(&(row, layer)));
    // The row may have belonged to another actor when the decision was stored.
    kept.filter(|decision| decision.actor == id).ok_or_else(|| {
        let name = &state.objects[id].name;
        let cause = match state.scratch.journal {
            Some(_) => "it has made none since `keep_decisions`",
            None => "send `keep_decisions` before it decides",
        };
        Error::not_now(format!("no decision of `{name}` is kept: {cause}"))
    })
}

/// The trace of a decision just before the draw, with every probability filled in.
pub(super) struct Odds {
    entries: Vec<message::Candidate>,
    nothing: f64,
}

impl Odds {
    /// `resting` is the weight of doing nothing in the final draw, which happens if no Urgency level wins. `None`
    /// means that there is no final draw.
    #[cold]
    pub(super) fn new(
        mut entries: Vec<message::Candidate>,
        candidates: &Candidates,
        resting: Option<f64>,
    ) -> Self {
        // Divides `probability` among the candidates of one level, or of all. Returns the share of `spare`.
        let mut share_out = |probability: f64, level: Option<f32>, spare: f64| {
            let entrants = candidates.iter().filter(|it| level.is_none_or(|u| it.urgency == u));
            let total = entrants.clone().map(|it| it.weight).sum::<f64>() + spare;
            entrants.for_each(|it| {
                entries[it.entry as usize].chance += probability * (it.weight / total);
            });
            if total > 0.0 { probability * (spare / total) } else { probability }
        };
        let mut untaken = 1.0;
        for level in levels(candidates) {
            share_out(untaken * f64::from(level), Some(level), 0.0);
            untaken *= 1.0 - f64::from(level);
        }
        let nothing = resting.map_or(untaken, |resting| share_out(untaken, None, resting));
        for entry in entries.iter_mut().filter(|entry| entry.chance == 0.0) {
            let cause = if untaken == 0.0 { Cause::Outranked } else { Cause::Weight };
            entry.dropped.get_or_insert(Objection::new(cause));
            entry.factors = Vec::new();
        }
        Self { entries, nothing }
    }

    #[cold]
    pub(super) fn keep(
        mut self,
        state: &mut State,
        thread: ThreadId,
        occasion: Occasion,
        winner: Option<&Candidate>,
    ) {
        if let Some(winner) = winner {
            self.entries[winner.entry as usize].chosen = true;
        }
        let decision = self.into_explanation(state, thread.row, occasion);
        let Some(journal) = &mut state.scratch.journal else { return };
        decision.candidates.iter().for_each(|candidate| journal.count(candidate));
        // A draw that failed to interrupt would hide the decision behind the running Goal.
        if winner.is_some() || occasion != Occasion::Interruption {
            journal.decisions.insert((thread.row, thread.lane.layer()), decision);
        }
    }

    fn into_explanation(self, state: &State, row: Row, occasion: Occasion) -> Explanation {
        let (Self { entries: mut candidates, nothing }, actor) = (self, state.id(row));
        candidates.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let (actor_name, time) = (state.objects[actor].name.clone(), state.now.seconds());
        Explanation { actor, actor_name, time, occasion, candidates, nothing }
    }
}

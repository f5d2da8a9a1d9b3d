//! How each behaviour has fared in all decisions, and in skipped time.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::Name;
use crate::message::Filter;
use crate::stage::Stage;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    behaviour: String,
    possible: u64,
    chosen: u64,
    best_chance: f64,
    /// For each cause and expression: the first objection, and how many there were. The most telling comes first.
    dropped: Vec<(String, u64)>,
    /// How often it ran in skipped time.
    unseen_goals: u64,
    unseen_steps: u64,
}

pub fn of(stage: &Stage, goals: &BTreeMap<Name, u64>, steps: &BTreeMap<Name, u64>) -> Vec<Usage> {
    let usage = |behaviour: &str| {
        let mut tally = stage.tally(behaviour).cloned().unwrap_or_default();
        // Most objects are far away at any time, which says little.
        tally.dropped.sort_by_key(|(why, count)| {
            (why.cause.filter() == Filter::Distance, std::cmp::Reverse(*count))
        });
        Usage {
            behaviour: behaviour.to_owned(),
            possible: tally.possible,
            chosen: tally.chosen,
            best_chance: tally.best_chance,
            dropped: tally.dropped.iter().map(|(why, count)| (why.to_string(), *count)).collect(),
            unseen_goals: goals.get(behaviour).copied().unwrap_or(0),
            unseen_steps: steps.get(behaviour).copied().unwrap_or(0),
        }
    };
    stage.library().behaviours().map(usage).collect()
}

//! Explanations, as the page holds them. The longer the run, the fewer candidates each lists.

use serde::ser::Error;
use serde::{Serialize, Serializer};

use super::texts::{Text, Texts};
use super::time::millis;
use crate::message::{Candidate, Filter, Objection, Occasion};
use crate::message::{Explanation, Source};

/// The most candidates in a page: those that could win, and those that were dropped. Each decision may still list
/// `MIN_LISTED` of each.
const MAX_POSSIBLE: usize = 250_000;
const MAX_DROPPED: usize = 600_000;
const MIN_LISTED: usize = 3;

/// A behaviour, what it is about, its chance, its Urgency, its factors and its motives.
type Possible = (Text, Text, f32, f32, Vec<Text>, Vec<Text>);
/// A behaviour, what it is about, the filter and its objection.
type Dropped = [Text; 4];

pub struct Decisions {
    /// How many came before those in `heads`.
    sent: usize,
    heads: Vec<Head>,
    /// The winner comes first.
    possible: Lists<Possible>,
    dropped: Lists<Dropped>,
}

/// A decision's time, whether it interrupted, the chance that nothing wins, how many candidates could win, and how
/// many each filter dropped.
type Head = (u64, u8, f32, usize, Vec<(Text, usize)>);

/// Each is JSON inside a string, so that the page parses only those that are looked at.
impl Serialize for Decisions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lists = self.possible.lists.iter().zip(&self.dropped.lists);
        let packed = self.heads.iter().zip(lists).map(|(head, (possible, dropped))| {
            let (time, interrupts, nothing, count, tallies) = head;
            serde_json::to_string(&(time, interrupts, nothing, count, tallies, possible, dropped))
        });
        packed.collect::<Result<Vec<_>, _>>().map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl Default for Decisions {
    fn default() -> Self {
        Self {
            sent: 0,
            heads: Vec::new(),
            possible: Lists::new(MAX_POSSIBLE),
            dropped: Lists::new(MAX_DROPPED),
        }
    }
}

impl Decisions {
    pub fn mark_sent(&mut self) {
        *self = Self { sent: self.sent + self.heads.len(), ..Self::default() };
    }

    /// `time` is that of the decision, not counting skipped time.
    pub fn add(&mut self, decision: &Explanation, time: f64, texts: &mut Texts) -> usize {
        let mut possible: Vec<_> =
            decision.candidates.iter().filter(|it| it.dropped.is_none()).collect();
        possible.sort_by_key(|it| !it.chosen);
        let mut dropped: Vec<_> =
            decision.candidates.iter().filter_map(|it| Some((it, it.dropped.as_ref()?))).collect();
        dropped.sort_by_key(|(it, why)| sort_key(it, why, decision));

        let mut tallies: Vec<(Filter, usize)> = Vec::new();
        for filter in dropped.iter().map(|(_, why)| why.cause.filter()) {
            match tallies.iter_mut().find(|(known, _)| *known == filter) {
                Some((_, count)) => *count += 1,
                None => tallies.push((filter, 1)),
            }
        }
        self.heads.push((
            millis(time),
            u8::from(decision.occasion == Occasion::Interruption),
            rounded(decision.nothing),
            possible.len(),
            tallies.iter().map(|(filter, count)| (texts.number(filter.as_str()), *count)).collect(),
        ));
        self.possible.push(possible.iter().map(|it| {
            let factors =
                it.factors.iter().map(|factor| texts.number(&factor.to_string())).collect();
            let motives = it.motives.iter().map(|it| texts.number(&it.to_string())).collect();
            let urgency = rounded(it.urgency.into());
            (
                texts.number(&it.behaviour),
                about(it, texts),
                rounded(it.chance),
                urgency,
                factors,
                motives,
            )
        }));
        self.dropped.push(dropped.iter().map(|(it, why)| {
            let (filter, why) = (why.cause.filter().as_str(), why.to_string());
            [
                texts.number(&it.behaviour),
                about(it, texts),
                texts.number(filter),
                texts.number(&why),
            ]
        }));
        self.sent + self.heads.len() - 1
    }
}

fn rounded(share: f64) -> f32 {
    ((share * 1e4).round() / 1e4) as f32
}

fn about(candidate: &Candidate, texts: &mut Texts) -> Text {
    texts.number(candidate.object_name.as_deref().or(candidate.shock.as_deref()).unwrap_or(""))
}

/// Sort key for dropped candidates, most useful first: other uses of the chosen object lead, and what the Distance
/// filter dropped comes last.
fn sort_key(candidate: &Candidate, why: &Objection, decision: &Explanation) -> u8 {
    let chosen = decision.chosen().and_then(|chosen| chosen.object);
    match candidate.source {
        _ if chosen.is_some() && candidate.object == chosen => 0,
        Source::Task | Source::Shock => 1,
        _ if why.cause.filter() != Filter::Distance => 2,
        _ => 3,
    }
}

/// Lists with a shared maximum length, which shrinks to keep their total within a budget.
struct Lists<T> {
    lists: Vec<Vec<T>>,
    longest: usize,
    total: usize,
    budget: usize,
}

impl<T> Lists<T> {
    fn new(budget: usize) -> Self {
        Self { lists: Vec::new(), longest: 1024, total: 0, budget }
    }

    fn push(&mut self, items: impl Iterator<Item = T>) {
        let list: Vec<_> = items.take(self.longest).collect();
        self.total += list.len();
        self.lists.push(list);
        while self.total > self.budget && self.longest > MIN_LISTED {
            self.longest = (self.longest * 7 / 8).max(MIN_LISTED);
            for list in &mut self.lists {
                list.truncate(self.longest);
                list.shrink_to_fit();
            }
            self.total = self.lists.iter().map(Vec::len).sum();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Lists, MIN_LISTED};

    #[test]
    fn lists_keep_their_heads_and_their_budget() {
        let mut lists = Lists::new(1000);
        (0..100).for_each(|_| lists.push(0..50));
        assert!(lists.lists.iter().all(|list| *list == lists.lists[0] && list[0] == 0));
        assert!((8..=10).contains(&lists.lists[0].len()));
        (0..1000).for_each(|_| lists.push(0..50));
        assert!(lists.lists.iter().all(|list| list.len() == MIN_LISTED));
    }
}

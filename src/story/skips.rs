//! Finds the part of a tick that `skip_time` took, which can hold hours of Events.

use std::collections::BTreeMap;

use crate::base::Name;
use crate::message::{Event, EventKind, Outcome};

/// A tick's Events up to the end of its last skip, and those after it. No Event marks where a skip begins.
pub fn split(events: &[Event]) -> (&[Event], &[Event]) {
    let last = events.iter().rposition(|it| matches!(it.kind, EventKind::TimeSkipped { .. }));
    events.split_at(last.map_or(0, |last| last + 1))
}

/// How much time these Events skip.
pub fn seconds(events: &[Event]) -> f64 {
    let length = |event: &Event| match event.kind {
        EventKind::TimeSkipped { seconds, .. } => seconds,
        _ => 0.0,
    };
    events.iter().map(length).sum()
}

/// How many Goals of each behaviour were done, the most first.
pub fn goals_done(events: &[Event]) -> Vec<(&Name, usize)> {
    let mut counts = BTreeMap::new();
    for event in events {
        if let EventKind::GoalEnd { behaviour, outcome: Outcome::Done, .. } = &event.kind {
            *counts.entry(behaviour).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts
}

//! The sentence that stands for all that happened in skipped time.

use super::sentence::{Link, Sentence};
use super::skips;
use super::words::{self, how_often, listed, spaced};
use crate::message::{Event, EventKind};

/// The other behaviours are only counted.
const MAX_NAMED: usize = 4;

/// Only says how long it was.
pub fn passing(seconds: f64) -> Sentence {
    Sentence {
        link: Link::Break,
        ..Sentence::standalone(format!("time skips ahead by {}", span(seconds)))
    }
}

/// `unseen` are the Events of the skip.
pub fn summary(unseen: &[Event]) -> Vec<Sentence> {
    let mut sentence = passing(skips::seconds(unseen));
    let done = skips::goals_done(unseen);
    let (named, others) = done.split_at(done.len().min(MAX_NAMED));
    let named = named.iter().map(|(behaviour, count)| spaced(behaviour) + &how_often(*count));
    let others = counted(others.iter().map(|(_, count)| count).sum(), "other Goal");
    if !done.is_empty() {
        sentence.text += &format!(". Done meanwhile: {}", listed(named.chain(others).collect()));
    }

    let count = |is_it: fn(&EventKind) -> bool| unseen.iter().filter(|it| is_it(&it.kind)).count();
    let changes = [
        counted(count(|it| matches!(it, EventKind::Friendship { .. })), "new friendship"),
        counted(count(|it| matches!(it, EventKind::BreakUp { .. })), "break-up"),
        counted(count(|it| matches!(it, EventKind::Feud { .. })), "feud"),
    ];
    let changes = listed(changes.into_iter().flatten().collect());
    let changes =
        (!changes.is_empty()).then(|| Sentence::standalone(format!("* Meanwhile: {changes}")));
    [sentence].into_iter().chain(changes).collect()
}

fn counted(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| words::counted(count, noun))
}

/// "2.5 s", or "1 h 20 min".
fn span(seconds: f64) -> String {
    if seconds < 60.0 {
        return format!("{} s", (seconds * 1e3).round() / 1e3);
    }
    let whole = seconds.round() as u64;
    let parts = [(whole / 3600, "h"), (whole / 60 % 60, "min"), (whole % 60, "s")];
    let parts = parts.iter().filter(|(count, _)| *count > 0);
    parts.map(|(count, unit)| format!("{count} {unit}")).collect::<Vec<_>>().join(" ")
}

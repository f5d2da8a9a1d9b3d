//! The sentences for a relationship that turns: a friendship, a break-up or a feud.

use std::collections::BTreeMap;

use drama_princess::{EventKind, ObjectId, Stage};

use super::causes::{Reason, reasons};
use super::sentence::Sentence;
use super::words::{display_name, filled};

/// A turn is put down to what tipped it, so a reason that is this many seconds old counts half.
const HALF_AGE: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Friendship,
    BreakUp,
    Feud,
}

/// For each `Turn`: the wordings that take turns, and the one for a feeling that is now returned.
const WORDINGS: [([&str; 3], &str); 3] = [
    (
        [
            "{actor} now counts {object} as a friend",
            "{actor} has grown fond of {object}",
            "{actor} has found a friend in {object}",
        ],
        "{actor} returns {object}'s friendship",
    ),
    (
        [
            "{actor} no longer counts {object} as a friend",
            "{actor} has cooled toward {object}",
            "{actor} has drifted away from {object}",
        ],
        "{actor} gives up on {object} too",
    ),
    (
        [
            "{actor} can no longer stand {object}",
            "{actor} has had enough of {object}",
            "{actor} has turned against {object}",
        ],
        "{actor} now dislikes {object} just as much",
    ),
];

#[derive(Default)]
pub struct Turns {
    /// Each actor's last turn toward each other, and whether it was ever that one's friend.
    latest: BTreeMap<(ObjectId, ObjectId), (Turn, bool)>,
    told: [usize; 3],
}

impl Turns {
    pub fn were_friends(&self, a: ObjectId, b: ObjectId) -> bool {
        [(a, b), (b, a)].iter().all(|pair| self.latest.get(pair).is_some_and(|(_, was)| *was))
    }

    pub fn sentence(&mut self, stage: &Stage, event: &EventKind) -> Option<Sentence> {
        let (turn, actor, toward) = match *event {
            EventKind::Friendship { actor, toward, .. } => (Turn::Friendship, actor, toward),
            EventKind::BreakUp { actor, toward, .. } => (Turn::BreakUp, actor, toward),
            EventKind::Feud { actor, toward, .. } => (Turn::Feud, actor, toward),
            _ => return None,
        };
        let own = self.latest.entry((actor, toward)).or_insert((turn, false));
        *own = (turn, own.1 || turn != Turn::Feud);

        let (wordings, returned) = WORDINGS[turn as usize];
        let wording = if self.latest.get(&(toward, actor)).is_some_and(|(last, _)| *last == turn) {
            returned
        } else {
            self.told[turn as usize] += 1;
            wordings[(self.told[turn as usize] - 1) % wordings.len()]
        };
        let (name, other) = (display_name(stage, actor), display_name(stage, toward));
        let sign = if turn == Turn::Friendship { 1.0 } else { -1.0 };
        let fresh = |it: &Reason| f64::from(it.weight) / (1.0 + it.seconds_ago / HALF_AGE);
        let best = reasons(stage, actor, toward, sign)
            .into_iter()
            .max_by(|a, b| fresh(a).total_cmp(&fresh(b)));
        let text = match best {
            Some(reason) => explained(wording, &reason.clause, &name, &other),
            None => filled(wording, &name, &other),
        };
        Some(Sentence { others: vec![actor, toward], ..Sentence::standalone(format!("* {text}")) })
    }
}

/// Joins the reason with "who" where that saves repeating a name.
fn explained(wording: &str, reason: &str, name: &str, other: &str) -> String {
    let of = |subject: &str| reason.strip_prefix(subject).filter(|rest| rest.starts_with(' '));
    match (of(name), of(other)) {
        (Some(rest), _) if rest.starts_with(" saw ") || rest.starts_with(" heard ") => {
            filled(wording, &format!("{name}, who{rest},"), other)
        }
        (_, Some(rest)) if wording.ends_with("{object}") => {
            format!("{}, who{rest}", filled(wording, name, other))
        }
        _ => format!("{}, because {reason}", filled(wording, name, other)),
    }
}

//! The sentences for a relationship that turns: a friendship, a break-up or a feud.

use std::collections::BTreeMap;

use super::beat::Beat;
use super::causes::Causes;
use super::names::display_name;
use super::reasons::{Reason, reasons};
use super::sentence::{Link, Sentence};
use super::words::filled;
use crate::base::ObjectId;
use crate::message::EventKind;
use crate::stage::Stage;

/// A turn that is returned within so many seconds goes in the same paragraph, with no reason of its own.
const TOGETHER_SECONDS: f64 = 20.0;
/// A turn is put down to what tipped it, so a reason that is this many seconds old counts half.
const HALF_AGE: f64 = 60.0;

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
            "{actor} is no longer close to {object}",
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

struct Latest {
    turn: Turn,
    time: f64,
    beat: Beat,
    was_ever_friend: bool,
}

#[derive(Default)]
pub struct Turns {
    /// Each actor's last turn toward each other.
    latest: BTreeMap<(ObjectId, ObjectId), Latest>,
    told: [usize; 3],
}

impl Turns {
    pub fn were_friends(&self, a: ObjectId, b: ObjectId) -> bool {
        [(a, b), (b, a)]
            .iter()
            .all(|pair| self.latest.get(pair).is_some_and(|it| it.was_ever_friend))
    }

    /// `scene` gives what is going on between two actors, which is then told too.
    pub fn sentence(
        &mut self,
        stage: &Stage,
        event: &EventKind,
        causes: &Causes,
        scene: impl Fn(ObjectId, ObjectId) -> Option<Beat>,
    ) -> Option<Sentence> {
        let (turn, actor, toward) = match *event {
            EventKind::Friendship { actor, toward, .. } => (Turn::Friendship, actor, toward),
            EventKind::BreakUp { actor, toward, .. } => (Turn::BreakUp, actor, toward),
            EventKind::Feud { actor, toward, .. } => (Turn::Feud, actor, toward),
            _ => return None,
        };
        let (wordings, returned) = WORDINGS[turn as usize];
        let theirs = self.latest.get(&(toward, actor)).filter(|it| it.turn == turn);
        let wording = if theirs.is_some() {
            returned
        } else {
            self.told[turn as usize] += 1;
            wordings[(self.told[turn as usize] - 1) % wordings.len()]
        };
        let (name, other) = (display_name(stage, actor), display_name(stage, toward));
        let sentence = match theirs.filter(|it| stage.time() - it.time <= TOGETHER_SECONDS) {
            Some(theirs) => {
                let text = filled(wording, &name, &other);
                Sentence { link: Link::Response, ..Sentence::standalone(text) }
                    .after(Some(theirs.beat.clone()))
            }
            None => {
                let sign = if turn == Turn::Friendship { 1.0 } else { -1.0 };
                let fresh = |it: &Reason| f64::from(it.weight) / (1.0 + it.seconds_ago / HALF_AGE);
                let reasons = reasons(
                    stage,
                    causes,
                    (actor, toward),
                    sign,
                    self.latest.contains_key(&(actor, toward)),
                )
                .into_iter();
                let text = match reasons.max_by(|a, b| fresh(a).total_cmp(&fresh(b))) {
                    Some(Reason { own_part: Some(doing), .. }) => {
                        format!("{} after {doing}", filled(wording, &name, &other))
                    }
                    Some(reason) => explained(wording, &reason.clause, &name, &other),
                    None => filled(wording, &name, &other),
                };
                Sentence::standalone(format!("* {text}")).after(scene(actor, toward))
            }
        };
        let own = self.latest.get(&(actor, toward));
        let was_ever_friend = turn != Turn::Feud || own.is_some_and(|it| it.was_ever_friend);
        let (time, beat) = (stage.time(), sentence.beat.clone());
        self.latest.insert((actor, toward), Latest { turn, time, beat, was_ever_friend });
        Some(Sentence { others: vec![actor, toward], ..sentence })
    }
}

/// Joins the reason with "who" where that saves repeating a name.
fn explained(wording: &str, reason: &str, name: &str, other: &str) -> String {
    let of = |subject: &str| reason.strip_prefix(subject).filter(|rest| rest.starts_with(' '));
    match (of(name), of(other)) {
        (Some(rest), _) if !rest.starts_with(" and ") => {
            filled(wording, &format!("{name}, who{rest},"), other)
        }
        (_, Some(rest)) if wording.ends_with("{object}") && !rest.starts_with(" and ") => {
            format!("{}, who{rest}", filled(wording, name, other))
        }
        _ => format!("{}, because {reason}", filled(wording, name, other)),
    }
}

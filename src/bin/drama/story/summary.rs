//! Who has become what to whom, and why.

use std::collections::BTreeSet;
use std::io::{self, Write};

use drama_princess::{ObjectId, Stage};

use super::causes::reasons;
use super::turns::Turns;
use super::words::{display_name, sentence};
use crate::text::counted;

/// The least change from the start that is worth telling.
const MIN_CHANGE: f32 = 0.1;
/// From this strength on, one likes or dislikes the other, and is not just warming to it or wary of it.
const STRONG_AFFECTION: f32 = 0.35;
/// Two who both feel this strongly are friends, or enemies.
const MUTUAL_AFFECTION: f32 = 0.5;
/// The other relationships are only counted.
const MAX_PAIRS: usize = 16;
const MAX_REASONS: usize = 3;

/// What one actor felt for another at the start, and feels now.
#[derive(Clone, Copy)]
struct Side {
    actor: ObjectId,
    toward: ObjectId,
    before: f32,
    now: f32,
}

impl Side {
    fn change(self) -> f32 {
        self.now - self.before
    }

    fn has_changed(self) -> bool {
        self.change().abs() >= MIN_CHANGE
    }
}

/// `start` is the same Stage before its first tick.
pub fn feelings(start: &Stage, end: &Stage, turns: &Turns, out: &mut impl Write) -> io::Result<()> {
    let mut pairs = changed_pairs(start, end, turns);
    if pairs.is_empty() {
        return writeln!(
            out,
            "\nNobody has come to like or dislike anyone yet. That takes some minutes: try `--for 600`."
        );
    }
    let others = pairs.split_off(pairs.len().min(MAX_PAIRS));
    pairs.sort_by(|a, b| (b[0].now + b[1].now).total_cmp(&(a[0].now + a[1].now)));
    writeln!(out, "\nWho has become what to whom, and why (Affection, from -1 to 1):")?;
    for sides in pairs {
        writeln!(out, "  {}", sentence(&standing(end, sides, turns)))?;
        for reason in why(end, sides, has_parted(sides, turns)) {
            writeln!(out, "    - {}", sentence(&reason))?;
        }
    }
    if !others.is_empty() {
        writeln!(out, "  Less has changed for {}.", counted(others.len(), "other pair"))?;
    }
    Ok(())
}

/// The greatest change first. In each pair, the first side is the stronger of those that have changed.
fn changed_pairs(start: &Stage, end: &Stage, turns: &Turns) -> Vec<[Side; 2]> {
    let side = |actor, toward| {
        let felt = |stage: &Stage| {
            stage.actor(actor).ok().and_then(|it| it.affection(toward)).unwrap_or(0.0)
        };
        Side { actor, toward, before: felt(start), now: felt(end) }
    };
    let all = end.actors().flat_map(|actor| {
        actor.affections().map(move |(other, _)| (actor.id().min(other), actor.id().max(other)))
    });
    let all: BTreeSet<_> =
        all.filter(|(a, b)| end.actor(*a).is_ok() && end.actor(*b).is_ok()).collect();
    let mut pairs: Vec<_> = all.into_iter().map(|(a, b)| [side(a, b), side(b, a)]).collect();
    pairs.retain(|sides| sides.iter().any(|side| side.has_changed()) || has_parted(*sides, turns));
    for sides in &mut pairs {
        let rank = |side: Side| (side.has_changed(), side.now.abs());
        if rank(sides[1]) > rank(sides[0]) {
            sides.swap(0, 1);
        }
    }
    // The gap between the two counts as well, since a feeling that is not returned is a story.
    let weight = |sides @ [a, b]: &[Side; 2]| {
        let gap = (a.change() - b.change()).abs();
        a.change().abs() + b.change().abs() + 1.5 * gap + f32::from(has_parted(*sides, turns))
    };
    pairs.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    pairs
}

/// Whether two who became friends in this story no longer are.
fn has_parted([a, b]: [Side; 2], turns: &Turns) -> bool {
    turns.were_friends(a.actor, b.actor) && a.now.max(b.now) < STRONG_AFFECTION
}

fn standing(stage: &Stage, [first, second]: [Side; 2], turns: &Turns) -> String {
    let (a, b) = (display_name(stage, first.actor), display_name(stage, second.actor));
    let (there, back) = (first.now, second.now);
    let shared = if there * back > 0.0 { there.abs().min(back.abs()) } else { 0.0 };
    let were_friends = turns.were_friends(first.actor, second.actor)
        || first.before.min(second.before) >= MUTUAL_AFFECTION;
    let once = if were_friends { ", once friends," } else { "" };
    let both = match (shared, there > 0.0) {
        (MUTUAL_AFFECTION.., true) => Some(" are friends".to_owned()),
        (MUTUAL_AFFECTION.., false) => Some(format!("{once} are enemies")),
        (STRONG_AFFECTION.., true) => Some(" get on well".to_owned()),
        (STRONG_AFFECTION.., false) => Some(format!("{once} do not get on")),
        _ if were_friends && there.abs() < STRONG_AFFECTION => {
            Some(format!("{once} have drifted apart"))
        }
        _ => None,
    };
    if let Some(both) = both {
        return format!("{a} and {b}{both} ({there:.2} and {back:.2})");
    }
    let verb = match there {
        _ if first.change() * there <= 0.0 || there.abs() < MIN_CHANGE => {
            "feels less strongly about"
        }
        STRONG_AFFECTION.. => "has come to like",
        0.0.. => "is warming to",
        _ if there <= -STRONG_AFFECTION => "has come to dislike",
        _ => "is wary of",
    };
    let answer = match (back.abs() < MIN_CHANGE, there * back > 0.0, back > 0.0) {
        (true, ..) if there < STRONG_AFFECTION => return format!("{a} {verb} {b} ({there:.2})"),
        (true, ..) => "who does not return it".to_owned(),
        (_, true, _) if back.abs() < there.abs() - MIN_CHANGE => "who feels it less".to_owned(),
        (_, true, _) => "who feels the same".to_owned(),
        (_, false, true) => format!("who likes {a} all the same"),
        (_, false, false) => format!("who dislikes {a}"),
    };
    format!("{a} {verb} {b} ({there:.2}), {answer} ({back:.2})")
}

/// The best reasons of both sides. Both take part in an act, and it is given once.
fn why(stage: &Stage, sides: [Side; 2], has_parted: bool) -> Vec<String> {
    let changed = sides.into_iter().filter(|side| side.has_changed() || has_parted);
    let sign = |side: Side| if has_parted { -1.0 } else { side.change().signum() };
    let mut all: Vec<_> =
        changed.flat_map(|it| reasons(stage, it.actor, it.toward, sign(it))).collect();
    all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut seen = BTreeSet::new();
    all.retain(|reason| seen.insert(reason.name.clone()));
    all.into_iter().take(MAX_REASONS).map(|reason| reason.clause).collect()
}

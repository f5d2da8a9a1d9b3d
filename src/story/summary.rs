//! Who has become what to whom, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::names::{display_name, few_listed};
use super::narrator::Narrator;
use super::pronouns::People;
use super::reasons::{Reason, reasons};
use super::turns::Turns;
use super::words::counted;
use super::words::sentence;
use crate::base::{Name, ObjectId};
use crate::stage::Stage;

/// The least change from the start that is worth telling.
const MIN_CHANGE: f32 = 0.1;
/// From this strength on, one likes or dislikes the other, and is not just warming to it or wary of it.
const STRONG_AFFECTION: f32 = 0.35;
/// Two who both feel this strongly are friends, or enemies.
const MUTUAL_AFFECTION: f32 = 0.5;
/// A feeling is one-sided if it is this much stronger than what is felt in return.
const ONE_SIDED_GAP: f32 = 0.25;
/// The other relationships are only counted.
const MAX_PAIRS: usize = 12;
/// When there are more, a feeling weaker than this is only counted.
const SLIGHT_AFFECTION: f32 = 0.2;
/// So many who feel the same for one deed share a line.
const MIN_CROWD: usize = 4;
const MAX_REASONS: usize = 2;

/// In the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Warm,
    OneSided,
    Parted,
    Cold,
}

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
pub fn feelings(
    start: &Stage,
    end: &Stage,
    narrator: &Narrator,
    people: &People,
    out: &mut impl Write,
) -> io::Result<()> {
    let turns = &narrator.turns;
    let mut pairs = changed_pairs(start, end, turns);
    if pairs.is_empty() {
        let hint =
            if end.time() < 600.0 { " That takes some minutes: try `--for 600`." } else { "" };
        return writeln!(out, "\nNobody has come to like or dislike anyone yet.{hint}");
    }
    writeln!(out, "\nWho has become what to whom, and why (Affection, from -1 to 1):")?;
    let are_many = pairs.len() > MAX_PAIRS;
    let crowds = take_crowds(end, narrator, &mut pairs);
    let count = pairs.len();
    let is_slight =
        |sides: &[Side; 2]| sides[0].now.abs() < SLIGHT_AFFECTION && !has_parted(*sides, turns);
    if are_many && !(crowds.is_empty() && pairs.iter().all(is_slight)) {
        pairs.retain(|sides| !is_slight(sides));
    }
    // The sorts take turns, so that many friendships do not crowd out the rest.
    let mut counts = BTreeMap::<_, usize>::new();
    pairs.sort_by_cached_key(|sides| {
        let count = counts.entry(sort(*sides, turns)).or_default();
        *count += 1;
        *count
    });
    pairs.truncate(MAX_PAIRS);
    let others = count - pairs.len();
    pairs.sort_by_key(|sides| sort(*sides, turns));
    for [feeling, reason] in crowds {
        writeln!(out, "  {}\n    - {}", sentence(&feeling), sentence(&reason))?;
    }
    let (worded, mut given) = (|text| sentence(&people.refer(&[text])[0]), BTreeMap::new());
    for sides in pairs {
        writeln!(out, "  {}", worded(standing(end, sides, turns)))?;
        for reason in why(end, sides, narrator, &mut given) {
            writeln!(out, "    - {}", worded(reason))?;
        }
    }
    if others > 0 {
        writeln!(out, "  Less has changed for {}.", counted(others, "other pair"))?;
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

/// Takes out those whom one deed has turned the same way, and gives the feeling and the reason of each such crowd.
fn take_crowds(stage: &Stage, narrator: &Narrator, pairs: &mut Vec<[Side; 2]>) -> Vec<[String; 2]> {
    let mut crowds = BTreeMap::<_, Vec<Side>>::new();
    for &[side, back] in pairs.iter() {
        if side.change() * side.now > 0.0 && !back.has_changed() {
            let pair = (side.actor, side.toward);
            let reasons = reasons(stage, &narrator.causes, pair, side.now.signum(), true);
            if let Some(deed) = reasons.into_iter().next().and_then(|best| best.deed) {
                crowds.entry((side.toward, side.now > 0.0, deed)).or_default().push(side);
            }
        }
    }
    crowds.retain(|_, sides| sides.len() >= MIN_CROWD);
    let taken: BTreeSet<_> = crowds.values().flatten().map(|it| (it.actor, it.toward)).collect();
    pairs.retain(|[side, _]| !taken.contains(&(side.actor, side.toward)));
    let worded = |((toward, is_warm, deed), sides): ((_, _, String), Vec<Side>)| {
        let who = few_listed(stage, &sides.iter().map(|it| it.actor).collect::<Vec<_>>());
        let mean = sides.iter().map(|it| it.now).sum::<f32>() / sides.len() as f32;
        let verb = match (is_warm, mean.abs() >= STRONG_AFFECTION) {
            (true, true) => "have come to like",
            (true, false) => "are warming to",
            (false, true) => "have come to dislike",
            (false, false) => "are wary of",
        };
        let other = display_name(stage, toward);
        [format!("{who} {verb} {other} (about {mean:.2})"), format!("they know that {deed}")]
    };
    crowds.into_iter().map(worded).collect()
}

/// Whether two who became friends in this story no longer are.
fn has_parted([a, b]: [Side; 2], turns: &Turns) -> bool {
    turns.were_friends(a.actor, b.actor) && a.now.max(b.now) < STRONG_AFFECTION
}

fn sort(sides @ [first, second]: [Side; 2], turns: &Turns) -> Sort {
    if has_parted(sides, turns) {
        Sort::Parted
    } else if first.now.abs() >= STRONG_AFFECTION
        && (first.now - second.now) * first.now.signum() >= ONE_SIDED_GAP
    {
        Sort::OneSided
    } else if first.now > 0.0 {
        Sort::Warm
    } else {
        Sort::Cold
    }
}

fn standing(stage: &Stage, [first, second]: [Side; 2], turns: &Turns) -> String {
    let (a, b) = (display_name(stage, first.actor), display_name(stage, second.actor));
    let (there, back) = (first.now, second.now);
    let shared = if there * back > 0.0 { there.abs().min(back.abs()) } else { 0.0 };
    let were_friends = turns.were_friends(first.actor, second.actor)
        || first.before.min(second.before) >= MUTUAL_AFFECTION;
    let once = if were_friends { ", once friends," } else { "" };
    let both = match (shared, there > 0.0) {
        (MIN_CHANGE.., is_warm) if sort([first, second], turns) == Sort::OneSided => {
            let verb = if is_warm { "likes" } else { "dislikes" };
            return format!("{a} {verb} {b} more than {b} {verb} {a} ({there:.2} and {back:.2})");
        }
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

/// The best reasons of both sides. Both take part in an act, and it is given once. `given` counts how often each has
/// been a reason so far, so that what sets this pair apart comes first.
fn why(
    stage: &Stage,
    sides @ [first, second]: [Side; 2],
    narrator: &Narrator,
    given: &mut BTreeMap<Option<Name>, f32>,
) -> Vec<String> {
    let sort = sort(sides, &narrator.turns);
    let has_swung = narrator.turns.were_friends(first.actor, first.toward);
    let of =
        |it: Side, sign| reasons(stage, &narrator.causes, (it.actor, it.toward), sign, has_swung);
    let changed = sides.into_iter().filter(|side| side.has_changed() || sort == Sort::Parted);
    let is_opposed = sort != Sort::Parted && first.change() * second.change() < 0.0;
    let changed = changed.filter(|side| !is_opposed || side.actor == first.actor);
    let sign = |side: Side| if sort == Sort::Parted { -1.0 } else { side.change().signum() };
    let mut all: Vec<_> = changed.flat_map(|it| of(it, sign(it))).collect();
    let weight = |it: &Reason| it.weight / (1.0 + given.get(&it.name).unwrap_or(&0.0));
    all.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let mut seen = BTreeSet::new();
    all.retain(|reason| seen.insert(reason.name.clone()));
    all.truncate(MAX_REASONS);
    // Why the other holds back.
    let mut held_back = of(second, -first.now.signum()).into_iter();
    let held_back = held_back.find(|it| {
        it.weight >= MIN_CHANGE && it.name.is_some() && all.iter().all(|told| told.name != it.name)
    });
    let held_back = held_back.filter(|_| sort == Sort::OneSided || is_opposed);
    all.extend(held_back.map(|it| Reason { clause: format!("but {}", it.clause), ..it }));
    all.iter().for_each(|reason| *given.entry(reason.name.clone()).or_default() += 1.0);
    all.into_iter().map(|reason| reason.clause).collect()
}

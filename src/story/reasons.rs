//! Puts the acts and deeds behind a feeling into words.

use super::causes::Causes;
use super::deeds::{clause, knowing};
use super::names::{display_name, mentions, retold};
use super::verbs::{gerund, past};
use super::words::{filled, how_often, spaced};
use crate::base::{Name, ObjectId};
use crate::message::{Influence, InfluenceKind};
use crate::stage::Stage;

/// The least change that is given as a reason.
const MIN_CHANGE: f32 = 0.01;
/// The least Affection at the start that is given as a reason.
const MIN_START: f32 = 0.1;

/// An influence in words.
#[derive(Clone)]
pub struct Reason {
    pub clause: String,
    /// The behaviour, deed or Shock. A deed between the two goes by the behaviour in which it is done.
    pub name: Option<Name>,
    /// How well it explains the feeling, beside the others.
    pub weight: f32,
    pub seconds_ago: f64,
    /// For an act for two that the actor began itself, the words for doing it: "taking a walk with Bo".
    pub own_part: Option<String>,
    /// For a deed, its clause alone.
    pub deed: Option<String>,
}

/// What has moved the actor's feeling this way, the best reason first. If it `has_swung` the other way in between, how
/// it began is no reason.
pub fn reasons(
    stage: &Stage,
    causes: &Causes,
    (actor, toward): (ObjectId, ObjectId),
    sign: f32,
    has_swung: bool,
) -> Vec<Reason> {
    let Ok(opinion) = stage.explain_feeling(actor, toward) else { return Vec::new() };
    let (name, other) = (display_name(stage, actor), display_name(stage, toward));
    let weighed = |it: &Influence| {
        let (clause, interest) = reason(stage, causes, it, (actor, toward))?;
        let is_between_them =
            it.text.as_ref().is_some_and(|text| mentions(&retold(stage, text), &name));
        let act = it.name.as_ref().filter(|_| is_between_them).and_then(|deed| causes.act_of(deed));
        Some(Reason {
            clause,
            name: act.or(it.name.as_ref()).cloned(),
            weight: interest * it.change.abs(),
            seconds_ago: it.seconds_ago,
            deed: it.text.as_ref().and_then(|text| super::deeds::clause(stage, text, toward)),
            own_part: (it.name.as_ref())
                .filter(|act| it.kind == InfluenceKind::Did && causes.is_shared(act))
                .and_then(|act| gerund(stage.library().tell(act)?.strip_prefix("{actor} ")?))
                .map(|doing| filled(&doing, &name, &other)),
        })
    };
    let helping = opinion.influences.iter().filter(|it| it.change * sign >= MIN_CHANGE);
    let mut reasons: Vec<_> = helping.filter_map(weighed).collect();
    if opinion.start * sign >= MIN_START && !has_swung {
        let adverb = if sign > 0.0 { "always" } else { "never" };
        let clause = format!("{name} has {adverb} liked {other}");
        let (weight, seconds_ago) = (0.3 * opinion.start.abs(), stage.story_time());
        reasons.push(Reason {
            clause,
            name: None,
            weight,
            seconds_ago,
            own_part: None,
            deed: None,
        });
    }
    reasons.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    reasons
}

/// The clause, and how much it tells a reader.
fn reason(
    stage: &Stage,
    causes: &Causes,
    influence: &Influence,
    (actor, toward): (ObjectId, ObjectId),
) -> Option<(String, f32)> {
    let (name, other) = (display_name(stage, actor), display_name(stage, toward));
    let told =
        |act: &str, doer: &str, object: &str| habit(stage, act, influence.times, doer, object);
    match (influence.kind, &influence.name, &influence.text) {
        (_, _, Some(text)) => Some(match clause(stage, text, toward) {
            Some(clause) if mentions(&clause, &name) => (clause, 3.0),
            _ => (format!("{name} {}", knowing(stage, influence, toward)?), 2.0),
        }),
        (InfluenceKind::Received, Some(act), _) => Some(told(act, &other, &name)),
        (InfluenceKind::Did, Some(act), _) if causes.is_shared(act) => {
            Some(told(act, &name, &other)).map(|(clause, interest)| (clause, 0.2 * interest))
        }
        (InfluenceKind::Did, Some(act), _) if !names_object(stage, act) => {
            let theirs = stage.explain_feeling(toward, actor).ok()?.influences;
            theirs.iter().find(|it| it.kind == InfluenceKind::Did && it.name == influence.name)?;
            let tell = stage.library().tell(act)?.strip_prefix("{actor} ")?;
            let verb = past(tell).filter(|it| !it.starts_with("was "))?;
            Some((format!("{name} and {other} both {}", filled(&verb, &name, &other)), 0.3))
        }
        // What an actor does of its own accord comes of its feeling, and is no reason for it. Being upset is one.
        (InfluenceKind::Did, Some(act), _) if causes.is_reaction(act) && influence.change < 0.0 => {
            Some(told(act, &name, &other))
        }
        (InfluenceKind::Shock, ..) if influence.change < 0.0 => {
            Some((format!("{name} did not like what {other} did"), 0.2))
        }
        (InfluenceKind::Neglect, ..) => Some((format!("{name} has seen little of {other}"), 1.0)),
        (InfluenceKind::CrowdedOut, ..) if influence.change < 0.0 => {
            Some((format!("{name} has closer friends now"), 0.1))
        }
        (InfluenceKind::Set, None, _) => Some(("a Command set it".to_owned(), 0.2)),
        // A step does not say which of the two took it.
        _ => None,
    }
}

fn names_object(stage: &Stage, act: &str) -> bool {
    stage.library().tell(act).is_some_and(|tell| tell.contains("{object}"))
}

/// "Ada often hugged Bo", or "Ada hugged Bo twice". It tells little if it does not name both.
fn habit(stage: &Stage, act: &str, times: u32, doer: &str, object: &str) -> (String, f32) {
    let tell = stage.library().tell(act).filter(|tell| !tell.is_empty());
    let unnamed = format!("{{actor}} chooses to {} ({{object}})", spaced(act));
    let tell = tell.unwrap_or(&unnamed).trim_end_matches('.');
    let told = match (tell.strip_prefix("{actor} ").and_then(past), times) {
        (Some(rest), 3..) if rest.starts_with("was ") => {
            format!("{{actor}} was often{}", &rest[3..])
        }
        (Some(rest), 3..) => format!("{{actor}} often {rest}"),
        (Some(rest), _) => format!("{{actor}} {rest}{}", how_often(times as usize)),
        (None, _) => tell.to_owned(),
    };
    (filled(&told, doer, object), if names_object(stage, act) { 1.0 } else { 0.1 })
}

//! Puts the acts and deeds behind a feeling into words.

use drama_princess::explain::{Influence, InfluenceKind};
use drama_princess::{EventKind, Feeling, Name, ObjectId, Stage};
use rustc_hash::FxHashMap;

use super::sentence::{Sentence, Worth};
use super::words::{display_name, filled, how_often, mentions, respelt, spaced};

/// A deed is given as a cause if it has moved the Affection by this much, and by this share of the whole.
const MIN_CHANGE: f32 = 0.04;
const MIN_SHARE: f32 = 0.1;
/// Seconds after which a deed no longer explains one act.
const MAX_AGE: f64 = 1800.0;

#[derive(Default)]
pub struct Causes {
    /// The deed that was last given as the cause for each actor and object.
    given: FxHashMap<(ObjectId, ObjectId), String>,
    /// Whether each act that has happened has ever pleased its doer. One that has not is taken to be hostile.
    is_kind: FxHashMap<Name, bool>,
}

impl Causes {
    pub fn forget(&mut self, object: ObjectId) {
        self.given.retain(|(actor, other), _| *actor != object && *other != object);
    }

    pub fn follow(&mut self, stage: &Stage) {
        for event in stage.events() {
            if let EventKind::Act { behaviour, initiated: true, feeling, .. } = &event.kind
                && *feeling != Feeling::Unmoved
            {
                *self.is_kind.entry(behaviour.clone()).or_default() |= *feeling == Feeling::Pleased;
            }
        }
    }

    /// Adds its cause to the sentence for an act, if a deed lies behind it. Each cause is given once.
    pub fn add_to(&mut self, stage: &Stage, sentence: &mut Sentence) -> Option<()> {
        let (actor, name) = sentence.subject.clone()?;
        let other = *sentence.others.first()?;
        let sign = if *self.is_kind.get(sentence.act.as_ref()?)? { 1.0 } else { -1.0 };
        let opinion =
            stage.explain_feeling(actor, other).ok().filter(|it| it.affection * sign > 0.0)?;
        let least = MIN_CHANGE.max(MIN_SHARE * opinion.affection.abs());
        let deed = (opinion.influences.iter()).find(|it| {
            it.text.is_some() && it.change * sign >= least && it.seconds_ago <= MAX_AGE
        })?;
        let (text, predicate) = (deed.text.as_deref()?, sentence.predicate()?);
        if self.given.insert((actor, other), text.to_owned()).is_some_and(|last| last == text) {
            return None;
        }
        sentence.text = match clause(stage, text, other) {
            Some(clause) if mentions(stage, text, actor) => {
                format!("{clause}, and now {name} {predicate}")
            }
            _ => format!("{name}, who {}, {predicate}", knowing(stage, deed, other)?),
        };
        sentence.worth = Worth::Always;
        Some(())
    }
}

/// An influence in words.
pub struct Reason {
    pub clause: String,
    /// The behaviour, deed or Shock.
    pub name: Option<Name>,
    /// How well it explains the feeling, beside the others.
    pub weight: f32,
    pub seconds_ago: f64,
}

/// What has moved the actor's feeling this way, the best reason first.
pub fn reasons(stage: &Stage, actor: ObjectId, toward: ObjectId, sign: f32) -> Vec<Reason> {
    let Ok(opinion) = stage.explain_feeling(actor, toward) else { return Vec::new() };
    let names = [actor, toward].map(|id| display_name(stage, id));
    let weighed = |it: &Influence| {
        let clause = reason(stage, it, actor, toward)?;
        let interest = match it.kind {
            InfluenceKind::Saw | InfluenceKind::Heard => 3.0,
            // A `tell` that leaves out the object does not say what it has to do with these two.
            _ if !names.iter().all(|name| clause.contains(name)) => 0.2,
            // What the other did is more of a cause than what the actor did itself.
            InfluenceKind::Did => 0.5,
            _ => 1.0,
        };
        Some(Reason {
            clause,
            name: it.name.clone(),
            weight: interest * it.change.abs(),
            seconds_ago: it.seconds_ago,
        })
    };
    let helping = opinion.influences.iter().filter(|it| it.change * sign > 0.0);
    let mut reasons: Vec<_> = helping.filter_map(weighed).collect();
    reasons.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    reasons
}

fn reason(
    stage: &Stage,
    influence: &Influence,
    actor: ObjectId,
    toward: ObjectId,
) -> Option<String> {
    let (name, other) = (display_name(stage, actor), display_name(stage, toward));
    match (influence.kind, &influence.name, &influence.text) {
        (_, _, Some(text)) => match clause(stage, text, toward) {
            Some(clause) if mentions(stage, text, actor) => Some(clause),
            _ => Some(format!("{name} {}", knowing(stage, influence, toward)?)),
        },
        (InfluenceKind::Did, Some(act), _) => {
            Some(habit(stage, act, influence.times, &name, &other))
        }
        (InfluenceKind::Received, Some(act), _) => {
            Some(habit(stage, act, influence.times, &other, &name))
        }
        (InfluenceKind::Shock, Some(shock), _) => {
            Some(format!("{name} minds {other}'s {}", spaced(shock)))
                .filter(|_| influence.change < 0.0)
        }
        (InfluenceKind::Neglect, ..) => {
            Some(format!("{name} and {other} have had little to do with each other"))
        }
        (InfluenceKind::Set, None, _) => Some("a Command set it".to_owned()),
        // A step does not say which of the two took it.
        _ => None,
    }
}

/// "Ada often hugs Bo", or "Ada hugs Bo twice".
fn habit(stage: &Stage, act: &str, times: u32, doer: &str, object: &str) -> String {
    let told = match stage.library().tell(act) {
        Some(tell) if !tell.is_empty() => filled(tell, doer, object),
        _ => format!("{doer} chooses to {} ({object})", spaced(act)),
    };
    match told.strip_prefix(doer).filter(|rest| times > 2 && rest.starts_with(' ')) {
        Some(rest) if rest.starts_with(" is ") => format!("{doer} is often{}", &rest[3..]),
        Some(rest) => format!("{doer} often{rest}"),
        None => told + &how_often(times as usize),
    }
}

/// "saw that Sly stole a pie", or "heard from Ada that Sly stole a pie".
fn knowing(stage: &Stage, deed: &Influence, doer: ObjectId) -> Option<String> {
    let text = deed.text.as_deref()?;
    let (clause, text) = (clause(stage, text, doer), retold(stage, text));
    let Some(teller) = &deed.told_by else {
        return Some(clause.map_or(format!("saw this: \"{text}\""), |it| format!("saw that {it}")));
    };
    if let Some(clause) = clause.as_ref().filter(|_| stage.name(doer) == Some(teller)) {
        return Some(format!("heard at first hand that {clause}"));
    }
    let teller = stage.find(teller).map_or(teller.to_string(), |id| display_name(stage, id));
    Some(clause.map_or(format!("heard {teller} say \"{text}\""), |it| {
        format!("heard from {teller} that {it}")
    }))
}

/// A deed's text as part of a longer sentence, if it is one sentence that starts with its doer.
pub fn clause(stage: &Stage, text: &str, doer: ObjectId) -> Option<String> {
    let text = text.trim_end_matches(['.', '!']);
    let is_plain = text.starts_with(stage.name(doer)?) && !text.contains(['.', '!', '?']);
    is_plain.then(|| retold(stage, text))
}

/// A deed's text, in the story's spelling.
pub fn retold(stage: &Stage, text: &str) -> String {
    respelt(stage, text, |_| true)
}

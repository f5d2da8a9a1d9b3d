//! Learns from the Events what sort of thing each behaviour is, and gives an act the deed that lies behind it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::deeds::{clause, knowing};
use super::names::{display_name, mentions, retold};
use super::sentence::{Link, Sentence, Worth};
use crate::base::{Name, ObjectId};
use crate::message::{EventKind, Feeling, Source};
use crate::stage::Stage;

/// A deed is given as a cause if it has moved the Affection by this much, and by this share of the whole.
const MIN_CHANGE: f32 = 0.04;
const MIN_SHARE: f32 = 0.25;
/// Seconds after which a deed no longer explains one act.
const MAX_AGE: f64 = 1800.0;

#[derive(Default)]
pub struct Causes {
    /// The deeds that have been given as the cause for each actor and object.
    given: FxHashMap<(ObjectId, ObjectId), BTreeSet<Name>>,
    /// Whether each act that has happened has ever pleased its doer. One that has not is taken to be hostile.
    is_kind: FxHashMap<Name, bool>,
    /// The behaviours that an actor has been invited to, and those with which one has reacted to a Shock.
    shared: FxHashSet<Name>,
    reactions: FxHashSet<Name>,
    /// The behaviour in which each deed was last done.
    acts: FxHashMap<Name, Name>,
}

impl Causes {
    pub fn forget(&mut self, object: ObjectId) {
        self.given.retain(|(actor, other), _| *actor != object && *other != object);
    }

    pub fn follow(&mut self, stage: &Stage) {
        for event in stage.events() {
            match &event.kind {
                EventKind::Act { behaviour, initiated: true, feeling, .. }
                    if *feeling != Feeling::Unmoved =>
                {
                    *self.is_kind.entry(behaviour.clone()).or_default() |=
                        *feeling == Feeling::Pleased;
                }
                EventKind::Goal { behaviour, source: Source::Invitation, .. } => {
                    self.shared.insert(behaviour.clone());
                }
                EventKind::Goal { behaviour, source: Source::Shock, .. } => {
                    self.reactions.insert(behaviour.clone());
                }
                _ => {}
            }
        }
    }

    pub fn note_deed(&mut self, deed: &Name, behaviour: &Name) {
        self.acts.insert(deed.clone(), behaviour.clone());
    }

    pub fn is_shared(&self, act: &Name) -> bool {
        self.shared.contains(act)
    }

    pub fn is_reaction(&self, act: &Name) -> bool {
        self.reactions.contains(act)
    }

    pub fn act_of(&self, deed: &Name) -> Option<&Name> {
        self.acts.get(deed)
    }

    /// Adds its cause to the sentence for an act, if the actor chose to do it to someone for that one's deed. Each cause
    /// is given once.
    pub fn add_to(&mut self, stage: &Stage, sentence: &mut Sentence) -> Option<()> {
        let ((actor, name), act) = (sentence.subject.clone()?, sentence.act.as_ref()?);
        let other = *sentence.others.first().filter(|_| sentence.link == Link::Action)?;
        let sign = if *self.is_kind.get(act)? { 1.0 } else { -1.0 };
        let predicate = sentence.predicate().filter(|it| mentions(it, &display_name(stage, other)));
        let predicate = predicate?.to_owned();
        let opinion =
            stage.explain_feeling(actor, other).ok().filter(|it| it.affection * sign > 0.0)?;
        let least = MIN_CHANGE.max(MIN_SHARE * opinion.affection.abs());
        let deed = (opinion.influences.iter()).find(|it| {
            it.text.is_some() && it.change * sign >= least && it.seconds_ago <= MAX_AGE
        })?;
        let (text, kind) = (deed.text.as_deref()?, deed.name.as_ref()?);
        // People are friendly all day long, so it takes a kindness to oneself to account for that.
        (sign < 0.0 || mentions(&retold(stage, text), &name)).then_some(())?;
        self.given.entry((actor, other)).or_default().insert(kind.clone()).then_some(())?;
        sentence.worth = Worth::Lead(format!("cause {kind} {act}"));
        sentence.refers_to = Some(stage.time() - deed.seconds_ago);
        sentence.text = match clause(stage, text, other) {
            Some(clause) if mentions(&clause, &name) => {
                format!("{clause}, and now {name} {predicate}")
            }
            _ => format!("{name}, who {}, {predicate}", knowing(stage, deed, other)?),
        };
        Some(())
    }
}

//! Decides when each Event is told. A Goal that an actor chose is told when the actor arrives, so that a reaction is
//! printed next to its cause. A Goal that is abandoned on the way is not told.

use std::collections::{BTreeMap, BTreeSet};

use super::beat::Beat;
use super::causes::Causes;
use super::names::display_name;
use super::open_goals::OpenGoals;
use super::props::Newcomers;
use super::sentence::{Link, Sentence, Worth};
use super::skips;
use super::talk::{self, Talk};
use super::turns::Turns;
use super::{sentences, skipped};
use crate::base::{Name, ObjectId};
use crate::content::Phase;
use crate::message::{Command, Event, EventKind, Outcome, PerformanceId, Source};
use crate::stage::Stage;

/// A Goal that began longer ago than this is out of the reader's mind, so going back to it is not told.
const RECALL_SECONDS: f64 = 120.0;

struct Goal {
    began: f64,
    behaviour: Name,
    /// With its display name, in case it despawns.
    object: Option<(ObjectId, String)>,
    is_track: bool,
    /// That of its sentence, or for a Goal without one, that of its cause.
    beat: Option<Beat>,
    /// Whether its sentence is a `tell`, which says what is done and not only what was decided.
    has_tell: bool,
    /// Its sentence, if it was put aside while the actor was still on its way.
    untold: Option<Sentence>,
}

impl Goal {
    fn is_in_mind(&self, stage: &Stage) -> bool {
        stage.time() - self.began <= RECALL_SECONDS && self.beat.as_ref().is_some_and(Beat::is_told)
    }

    fn is_about(&self, object: Option<ObjectId>) -> bool {
        self.object.as_ref().map(|(id, _)| *id) == object
    }
}

#[derive(Default)]
pub struct Narrator {
    /// The sentence of each actor who is still on its way.
    pending: BTreeMap<ObjectId, Sentence>,
    goals: OpenGoals<Goal>,
    casts: BTreeMap<PerformanceId, Vec<ObjectId>>,
    newcomers: Newcomers,
    /// The beat of each actor's last main Goal that ended. Going back to one that was put aside follows from it.
    ended: BTreeMap<ObjectId, Beat>,
    /// Set once the world narrates for a player. From then on, only narration, skips, rejections and warnings
    /// are told.
    is_narrated: bool,
    pub causes: Causes,
    talk: Talk,
    /// Each actor's last `Await` Event.
    questions: BTreeMap<ObjectId, EventKind>,
    pub turns: Turns,
    /// Those that were sent for the last tick.
    pub commands: Vec<Command>,
}

impl Narrator {
    /// The sentences for the last tick.
    pub fn sentences(&mut self, stage: &Stage) -> Vec<Sentence> {
        let is_narration = |event: &Event| matches!(event.kind, EventKind::Narration { .. });
        self.is_narrated |= stage.events().iter().any(is_narration);
        if self.is_narrated {
            let is_told = |event: &&Event| {
                use EventKind::{Rejected, TimeSkipped, Warning};
                is_narration(event)
                    || matches!(event.kind, Rejected { .. } | Warning { .. } | TimeSkipped { .. })
            };
            let events = stage.events().iter().filter(is_told);
            return events.filter_map(|event| sentences::other(stage, &event.kind)).collect();
        }
        self.causes.follow(stage);
        let (unseen, seen) = skips::split(stage.events());
        let mut told = if unseen.is_empty() { Vec::new() } else { self.skip(stage, unseen) };
        self.questions.retain(|_, asking| {
            let answer = sentences::answered(stage, asking, &self.commands);
            answer.map(|it| told.push(it)).is_none()
        });
        // The deeds that were done in this tick, unlike those that the game planted.
        let mut known = BTreeSet::new();
        for (index, event) in seen.iter().enumerate() {
            let begun = self.doer(stage, &event.kind).and_then(|actor| self.pending.remove(&actor));
            told.extend(begun.map(|sentence| self.with_cause(stage, sentence)));
            let rest = &seen[index + 1..];
            match &event.kind {
                EventKind::Say { actor, to, .. } => {
                    // The Event does not say which of the actor's Goals speaks.
                    let main = self.goals.running(*actor);
                    let mut layers = self.goals.layers(*actor);
                    let layer = layers
                        .find(|it| it.is_about(*to) || !main.is_some_and(|it| it.is_about(*to)));
                    let cause = layer.or(main).and_then(|it| it.beat.clone());
                    told.extend(self.talk.said(stage, &event.kind, cause, rest));
                }
                EventKind::Deed { deed, doer, number, .. } => {
                    let is_ordered = talk::is_ordered(stage, event, &self.commands);
                    known.insert(*number);
                    let goal = self.goals.running(*doer).filter(|it| it.has_tell && !is_ordered);
                    goal.iter().for_each(|it| self.causes.note_deed(deed, &it.behaviour));
                    told.extend(talk::done(
                        stage,
                        &event.kind,
                        goal.and_then(|it| it.beat.clone()),
                        rest,
                    ));
                }
                EventKind::Learn { actor, number, from, text, .. }
                    if !known.contains(number) && !is_gossip(&seen[..index], *from) =>
                {
                    told.push(talk::planted(stage, *actor, text, *from));
                }
                _ => told.extend(self.sentence(stage, event)),
            }
        }
        let arrivals = self.pending.extract_if(.., |actor, _| has_arrived(stage, *actor));
        let arrivals: Vec<_> = arrivals.map(|(_, sentence)| sentence).collect();
        told.extend(arrivals.into_iter().map(|sentence| self.with_cause(stage, sentence)));
        told
    }

    fn with_cause(&mut self, stage: &Stage, mut sentence: Sentence) -> Sentence {
        self.causes.add_to(stage, &mut sentence);
        sentence
    }

    /// What the actor's lines, and the reactions to it, follow from.
    fn beat(&self, actor: ObjectId) -> Option<Beat> {
        self.goals.running(actor)?.beat.clone()
    }

    /// Sums up a skip. The Goals that outlast it are left pending, so that the story goes on from them.
    fn skip(&mut self, stage: &Stage, unseen: &[Event]) -> Vec<Sentence> {
        use EventKind as E;
        let (mut told, mut notices) = (skipped::summary(unseen), BTreeSet::new());
        for event in unseen {
            let Some(sentence) = self.sentence(stage, event) else { continue };
            match event.kind {
                E::Goal { actor, layer: None, .. } if sentence.link == Link::Action => {
                    self.pending.insert(actor, sentence);
                }
                E::Rejected { .. }
                | E::Warning { .. }
                | E::Avatar { .. }
                | E::CutsceneEnd { .. } => {
                    told.extend(notices.insert(sentence.text.clone()).then_some(sentence));
                }
                _ => {}
            }
        }
        told
    }

    fn sentence(&mut self, stage: &Stage, event: &Event) -> Option<Sentence> {
        // An Event shows that it answers a Command only if that had an id.
        let may_be_ordered = event.command_id.is_some() || !self.commands.is_empty();
        let event = &event.kind;
        match event {
            EventKind::Goal { actor, behaviour, object, source, layer, .. } => {
                let is_response = matches!(source, Source::Shock | Source::Invitation);
                let cause = object
                    .filter(|_| is_response)
                    .and_then(|other| self.beat(other).or_else(|| self.newcomers.beat(other)));
                let sentence =
                    sentences::goal(stage, *actor, behaviour, *object, *source).map(|mut it| {
                        if let (Worth::Detail(topic), None) = (&it.worth, &cause) {
                            it.worth = Worth::Lead(topic.clone());
                        }
                        it.after(cause.clone())
                    });
                let goal = Goal {
                    began: stage.time(),
                    behaviour: behaviour.clone(),
                    object: object.map(|id| (id, display_name(stage, id))),
                    is_track: *source == Source::Cutscene,
                    beat: sentence.as_ref().map(|it| it.beat.clone()).or(cause),
                    has_tell: stage.library().tell(behaviour).is_some_and(|tell| !tell.is_empty()),
                    untold: None,
                };
                self.goals.begin(*actor, behaviour.clone(), layer.clone(), goal);
                let mut sentence = sentence?;
                // It must come after the sentence for that one's coming.
                sentence.others.extend(object.filter(|id| self.newcomers.beat(*id).is_some()));
                // With no `tell`, the sentence is about the decision. A layer has no way to go.
                if sentence.link != Link::Action
                    || stage.library().tell(behaviour).is_none()
                    || layer.is_some()
                {
                    return Some(sentence);
                }
                self.pending.insert(*actor, sentence);
                None
            }
            EventKind::GoalSuspend { actor, behaviour, .. } => {
                let untold = self.pending.remove(actor);
                self.goals.set_suspended(*actor, behaviour, true)?.untold = untold;
                None
            }
            EventKind::GoalResume { actor, behaviour, .. } => {
                let goal = self.goals.set_suspended(*actor, behaviour, false);
                let is_in_mind = goal.as_ref().is_some_and(|it| it.is_in_mind(stage));
                let (untold, object) = goal.map(|it| (it.untold.take(), it.object.clone())).unzip();
                let Some(untold) = untold.flatten() else {
                    let sentence =
                        sentences::resumed(stage, *actor, behaviour, object.flatten(), true);
                    return Some(sentence?.after(self.ended.remove(actor).filter(|_| is_in_mind)));
                };
                self.pending.insert(*actor, untold);
                None
            }
            EventKind::GoalEnd { actor, behaviour, outcome, reason, layer, aside, .. } => {
                let is_aside = layer.is_none() && self.goals.is_suspended(*actor, behaviour);
                if let Some(place) = aside.or(is_aside.then_some(0)) {
                    let goal = self.goals.end_aside(*actor, behaviour, place)?;
                    let cause = self.beat(*actor).or_else(|| self.ended.get(actor).cloned());
                    let cause = cause.filter(|_| goal.is_in_mind(stage));
                    let sentence = sentences::resumed(stage, *actor, behaviour, goal.object, false);
                    return Some(sentence.filter(|_| goal.untold.is_none())?.after(cause));
                }
                let (object, beat) =
                    self.goals.end(*actor, behaviour, layer).map(|it| (it.object, it.beat)).unzip();
                if layer.is_none() {
                    self.questions.remove(actor);
                    self.ended.insert(*actor, beat.flatten().unwrap_or_default());
                }
                if self.goals.running(*actor).is_none() {
                    self.pending.remove(actor);
                }
                sentences::ending(stage, *actor, behaviour, object.flatten(), *outcome, *reason)
            }
            // Acts in a track have no Goal Event, so tell them from the Act Event.
            EventKind::Act { actor, behaviour, other, initiated: true, .. }
                if self.goals.running(*actor).is_some_and(|goal| goal.is_track) =>
            {
                let sentence =
                    sentences::goal(stage, *actor, behaviour, Some(*other), Source::Task)?;
                Some(Sentence { link: Link::Response, ..sentence.worth(Worth::Always) })
            }
            EventKind::Spawn { object, .. } => self.newcomers.spawned(stage, *object, |maker| {
                self.goals.running(maker).filter(|it| it.has_tell && !may_be_ordered)?.beat.clone()
            }),
            EventKind::Despawn { object, name, .. } => {
                self.causes.forget(*object);
                self.talk.forget(*object);
                self.ended.remove(object);
                self.questions.remove(object);
                let users = || self.goals.values().filter(|goal| goal.is_about(Some(*object)));
                let known = users().filter_map(|goal| goal.object.as_ref()).min();
                let gone = self.newcomers.despawned(*object, name, known.map(|it| it.1.as_str()));
                (may_be_ordered || !users().any(|goal| goal.has_tell)).then_some(gone)
            }
            EventKind::Await { actor, .. } => {
                self.questions.insert(*actor, event.clone());
                sentences::other(stage, event)
            }
            // Actors open doors all day long.
            EventKind::Door { .. } if !may_be_ordered => {
                Some(sentences::other(stage, event)?.worth(Worth::Remark("door".to_owned())))
            }
            EventKind::Cutscene { performance, cast, .. } => {
                self.casts.insert(*performance, cast.iter().map(|(_, player)| *player).collect());
                sentences::other(stage, event)
            }
            EventKind::CutsceneEnd { performance, .. } => {
                let others = self.casts.remove(performance).unwrap_or_default();
                Some(Sentence { others, ..sentences::other(stage, event)? })
            }
            EventKind::Harm { victim, .. } => {
                Some(sentences::other(stage, event)?.after(self.beat(*victim)))
            }
            event => {
                let toward = |a, b| self.goals.running(a).filter(|it| it.is_about(Some(b)));
                let scene = |a, b| toward(b, a).or(toward(a, b))?.beat.clone();
                let turn = self.turns.sentence(stage, event, &self.causes, scene);
                turn.or_else(|| sentences::other(stage, event))
            }
        }
    }

    /// The actor whose pending sentence must be told now, because this Event shows that it has begun to act.
    fn doer(&self, stage: &Stage, event: &EventKind) -> Option<ObjectId> {
        match event {
            // A layer can speak while the actor is on its way.
            EventKind::Say { actor, .. } | EventKind::Await { actor, .. } => {
                (!self.goals.has_layer(*actor) || has_arrived(stage, *actor)).then_some(*actor)
            }
            EventKind::GoalEnd { actor, outcome: Outcome::Done, layer: None, .. } => Some(*actor),
            EventKind::Goal { object, behaviour, source: Source::Invitation, .. } => {
                object.filter(|_| stage.library().tell(behaviour).is_none())
            }
            EventKind::Shock { source, to: Some(_), .. } => *source,
            // Witnesses react in the same tick in which the act begins.
            EventKind::Shock { source, .. } => source.filter(|source| has_arrived(stage, *source)),
            EventKind::Act { actor, initiated: true, .. } => Some(*actor),
            EventKind::Harm { by: None, victim, .. } if has_arrived(stage, *victim) => {
                Some(*victim)
            }
            EventKind::Harm { by, .. } => *by,
            EventKind::Deed { doer, .. } => Some(*doer).filter(|doer| has_arrived(stage, *doer)),
            _ => None,
        }
    }
}

fn has_arrived(stage: &Stage, actor: ObjectId) -> bool {
    let goal = stage.actor(actor).ok().and_then(|actor| actor.goal());
    goal.is_some_and(|goal| goal.phase != Phase::Approach)
}

/// Whether the teller has just spoken, in one of these `earlier` Events.
fn is_gossip(earlier: &[Event], teller: Option<ObjectId>) -> bool {
    earlier
        .iter()
        .rev()
        .any(|event| matches!(&event.kind, EventKind::Say { actor, .. } if Some(*actor) == teller))
}

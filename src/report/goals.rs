//! Every Goal of a run, with the decision behind it and the cause of its end. Those that begin and end in skipped time
//! are only counted.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cast::Cast;
use super::decisions::Decisions;
use super::log::Log;
use super::texts::{Text, Texts};
use super::time::millis;
use crate::base::{Name, ObjectId};
use crate::message::{Call, GoalEnding};
use crate::message::{Event, EventKind, Outcome, Source};
use crate::stage::Stage;
use crate::story::open_goals::OpenGoals;
use crate::story::skips;

#[derive(Default, Serialize)]
pub struct Goals {
    goals: Log<Goal>,
    /// The times at which a Goal was put aside or taken up again.
    pauses: Vec<(u64, usize)>,
    ends: Vec<End>,
    decisions: Decisions,
    skips: Vec<Skip>,
    /// The index of each in `goals`.
    #[serde(skip)]
    open: OpenGoals<usize>,
    /// The last Goal that each actor began with each behaviour and layer.
    #[serde(skip)]
    latest: FxHashMap<(ObjectId, Name, Option<Name>), usize>,
    /// For each actor and layer, the story time of the last decision that was already matched to a Goal.
    #[serde(skip)]
    matched: FxHashMap<(ObjectId, Option<Name>), f64>,
    /// The story time at the end of the last tick with a skip.
    #[serde(skip)]
    skipped_to: Option<f64>,
    /// How many Goals of each behaviour began and ended in skipped time.
    #[serde(skip)]
    pub unseen: BTreeMap<Name, u64>,
}

/// The time, the actor, the behaviour, the object, the source, the layer and the decision.
type Goal = (u64, usize, Text, Option<usize>, Text, Option<Text>, Option<usize>);
/// The time, the Goal, the outcome, the reason, the cause, and who brought it about.
type End = (u64, usize, Text, Option<Text>, Option<Text>, Option<usize>);
/// When it was, how long it was, how many Goals of each behaviour were done in it, and how many failed.
type Skip = (u64, u64, Vec<(Text, usize)>, usize);
/// A Goal's actor, behaviour, object, source and layer.
type GoalStart<'a> = (ObjectId, &'a str, Option<ObjectId>, Source, Option<&'a str>);

impl Goals {
    /// Starts with the Goals that are already there, as they are after a load.
    pub fn new(stage: &Stage, cast: &Cast, texts: &mut Texts) -> Self {
        let mut goals = Self::default();
        for actor in stage.actors() {
            let mut begin = |goals: &mut Self, goal: crate::view::Goal, layer| {
                let start = (actor.id(), goal.behaviour, goal.object, goal.source, layer);
                goals.begin(stage, cast, texts, start, None);
            };
            for goal in actor.suspended_goals().collect::<Vec<_>>().into_iter().rev() {
                begin(&mut goals, goal, None);
                goals.set_suspended(stage, actor.id(), goal.behaviour, true);
            }
            actor.goal().into_iter().for_each(|goal| begin(&mut goals, goal, None));
            actor.layers().for_each(|layer| begin(&mut goals, layer.goal, Some(layer.name)));
        }
        goals
    }

    /// The number of the Goal that makes this call.
    pub fn latest(&self, call: &Call) -> Option<usize> {
        self.latest.get(&(call.actor, call.goal.clone(), call.layer.clone())).copied()
    }

    pub fn mark_sent(&mut self) {
        self.goals.mark_sent();
        self.decisions.mark_sent();
        self.pauses.clear();
        self.ends.clear();
        self.skips.clear();
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        let unseen = skips::split(stage.events()).0;
        let is_left_out =
            if unseen.is_empty() { Vec::new() } else { self.skip(stage, texts, unseen) };
        let mut endings = stage.endings().iter().peekable();
        for (index, event) in stage.events().iter().enumerate() {
            let ending = endings.next_if(|it| {
                matches!(&event.kind, EventKind::GoalEnd { actor, behaviour, .. }
                    if (*actor, behaviour) == (it.actor, &it.behaviour))
            });
            if is_left_out.get(index) != Some(&true) {
                self.note(stage, cast, texts, &event.kind, ending);
            }
        }
    }

    /// Returns, for each Event, whether it is of a Goal that begins and ends in the skip.
    fn skip(&mut self, stage: &Stage, texts: &mut Texts, unseen: &[Event]) -> Vec<bool> {
        let done = skips::goals_done(unseen).into_iter();
        let done = done.map(|(behaviour, count)| (texts.number(behaviour), count)).collect();
        let has_failed =
            |it: &&Event| matches!(it.kind, EventKind::GoalEnd { outcome: Outcome::Failed, .. });
        let failed = unseen.iter().filter(has_failed).count();
        self.skips.push((millis(stage.time()), millis(skips::seconds(unseen)), done, failed));
        self.skipped_to = Some(stage.story_time());

        // For each Event, the index of the one that began its Goal, if that is in the skip.
        let (mut open, mut is_over) = (OpenGoals::default(), vec![false; unseen.len()]);
        let mut start_of = |(index, event): (usize, &Event)| match &event.kind {
            EventKind::Goal { actor, behaviour, layer, .. } => {
                open.begin(*actor, behaviour.clone(), layer.clone(), index);
                Some(index)
            }
            EventKind::GoalSuspend { actor, behaviour, .. } => {
                open.set_suspended(*actor, behaviour, true).copied()
            }
            EventKind::GoalResume { actor, behaviour, .. } => {
                open.set_suspended(*actor, behaviour, false).copied()
            }
            EventKind::GoalEnd { actor, behaviour, layer, aside, .. } => {
                let start = match aside {
                    Some(place) => open.end_aside(*actor, behaviour, *place),
                    None => open.end(*actor, behaviour, layer),
                }?;
                *self.unseen.entry(behaviour.clone()).or_default() += 1;
                is_over[start] = true;
                Some(start)
            }
            _ => None,
        };
        let starts: Vec<_> = unseen.iter().enumerate().map(&mut start_of).collect();
        starts.into_iter().map(|start| start.is_some_and(|start| is_over[start])).collect()
    }

    fn note(
        &mut self,
        stage: &Stage,
        cast: &Cast,
        texts: &mut Texts,
        event: &EventKind,
        ending: Option<&GoalEnding>,
    ) {
        match event {
            EventKind::Goal { actor, behaviour, object, source, layer, .. } => {
                let start = (*actor, &**behaviour, *object, *source, layer.as_deref());
                let decision = self.decision(stage, texts, start);
                self.begin(stage, cast, texts, start, decision);
            }
            EventKind::Repeat { actor, behaviour, .. } => {
                let decision = stage.last_decision(*actor).ok();
                let own =
                    decision.filter(|it| it.chosen().is_some_and(|it| it.behaviour == *behaviour));
                self.matched.extend(own.map(|decision| ((*actor, None), decision.time)));
            }
            EventKind::GoalSuspend { actor, behaviour, .. } => {
                self.set_suspended(stage, *actor, behaviour, true)
            }
            EventKind::GoalResume { actor, behaviour, .. } => {
                self.set_suspended(stage, *actor, behaviour, false)
            }
            EventKind::GoalEnd { actor, behaviour, outcome, reason, layer, aside, .. } => {
                let number = match aside {
                    Some(place) => self.open.end_aside(*actor, behaviour, *place),
                    None => self.open.end(*actor, behaviour, layer),
                };
                let Some(number) = number else { return };
                self.ends.push((
                    millis(stage.time()),
                    number,
                    texts.number(outcome.as_str()),
                    reason.map(|reason| texts.number(reason.as_str())),
                    ending.and_then(|it| Some(texts.number(it.cause.as_ref()?))),
                    ending.and_then(|it| cast.number(it.by?)),
                ));
            }
            _ => {}
        }
    }

    fn set_suspended(&mut self, stage: &Stage, actor: ObjectId, behaviour: &str, to: bool) {
        if let Some(number) = self.open.set_suspended(actor, behaviour, to) {
            self.pauses.push((millis(stage.time()), *number));
        }
    }

    /// Stores the decision that led to this Goal, if there was one.
    fn decision(&mut self, stage: &Stage, texts: &mut Texts, start: GoalStart) -> Option<usize> {
        let (actor, behaviour, object, source, layer) = start;
        let decision = match layer {
            Some(layer) => stage.last_decision_in(actor, layer).ok()?,
            None => stage.last_decision(actor).ok()?,
        };
        let (chosen, key) = (decision.chosen()?, (actor, layer.map(Name::from)));
        let is_match =
            (&*chosen.behaviour, chosen.object, chosen.source) == (behaviour, object, source);
        (is_match && self.matched.insert(key, decision.time) != Some(decision.time))
            .then_some(())?;
        // The page's time leaves skips out, so a decision within one is at the end of that tick.
        let story_time = decision.time.max(self.skipped_to.unwrap_or(0.0));
        Some(self.decisions.add(decision, stage.time() - (stage.story_time() - story_time), texts))
    }

    fn begin(
        &mut self,
        stage: &Stage,
        cast: &Cast,
        texts: &mut Texts,
        (actor, behaviour, object, source, layer): GoalStart,
        decision: Option<usize>,
    ) {
        let Some(number) = cast.number(actor) else { return };
        self.open.begin(actor, behaviour.into(), layer.map(Name::from), self.goals.len());
        self.latest.insert((actor, behaviour.into(), layer.map(Name::from)), self.goals.len());
        self.goals.push((
            millis(stage.time()),
            number,
            texts.number(behaviour),
            object.and_then(|id| cast.number(id)),
            texts.number(source.as_str()),
            layer.map(|layer| texts.number(layer)),
            decision,
        ));
    }
}

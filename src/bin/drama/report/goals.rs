//! Every Goal of a run, with the decision behind it. Those that begin and end in skipped time are only counted.

use drama_princess::{Event, EventKind, Name, ObjectId, Source, Stage};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::cast::Cast;
use super::decisions::Decisions;
use super::texts::{Text, Texts};
use super::time::millis;
use crate::open_goals::OpenGoals;
use crate::skips;

#[derive(Default, Serialize)]
pub struct Goals {
    list: Vec<Goal>,
    decisions: Decisions,
    skips: Vec<Skip>,
    /// The index of each in `list`.
    #[serde(skip)]
    open: OpenGoals<usize>,
    /// For each actor, the story time of the last decision that was already matched to a Goal.
    #[serde(skip)]
    matched: FxHashMap<ObjectId, f64>,
    /// The story time at the end of the last tick with a skip.
    #[serde(skip)]
    skipped_to: Option<f64>,
}

/// When it was, how long it was, and how many Goals of each behaviour were done in it.
type Skip = (u64, u64, Vec<(Text, usize)>);

struct Goal {
    actor: usize,
    behaviour: Text,
    object: Option<usize>,
    source: Text,
    start: u64,
    /// The end time, the outcome and the reason.
    end: Option<(u64, Text, Option<Text>)>,
    decision: Option<usize>,
    layer: Option<Text>,
    /// The times at which it was put aside and taken up again, alternating.
    pauses: Vec<u64>,
}

/// Serialized as an array to save space, since there are tens of thousands.
impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { actor, behaviour, object, source, start, end, decision, layer, pauses } = self;
        (actor, behaviour, object, source, start, end, decision, layer, pauses)
            .serialize(serializer)
    }
}

/// A Goal's actor, behaviour, object, source and layer.
type GoalStart<'a> = (ObjectId, &'a str, Option<ObjectId>, Source, Option<&'a str>);

impl Goals {
    /// Starts with the Goals that are already there, as they are after a load.
    pub fn new(stage: &Stage, cast: &Cast, texts: &mut Texts) -> Self {
        let mut goals = Self::default();
        for actor in stage.actors() {
            let mut begin = |goals: &mut Self, goal: drama_princess::Goal, layer| {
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

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts) {
        let (unseen, seen) = skips::split(stage.events());
        if !unseen.is_empty() {
            self.skip(stage, cast, texts, unseen);
        }
        seen.iter().for_each(|event| self.note(stage, cast, texts, &event.kind));
    }

    fn skip(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts, unseen: &[Event]) {
        let done = skips::goals_done(unseen).into_iter();
        let done = done.map(|(behaviour, count)| (texts.number(behaviour), count)).collect();
        self.skips.push((millis(stage.time()), millis(skips::seconds(unseen)), done));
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
            EventKind::GoalEnd { actor, behaviour, layer, .. } => {
                open.end(*actor, behaviour, layer).inspect(|start| is_over[*start] = true)
            }
            _ => None,
        };
        let starts: Vec<_> = unseen.iter().enumerate().map(&mut start_of).collect();
        for (event, start) in unseen.iter().zip(starts) {
            if !start.is_some_and(|start| is_over[start]) {
                self.note(stage, cast, texts, &event.kind);
            }
        }
    }

    fn note(&mut self, stage: &Stage, cast: &Cast, texts: &mut Texts, event: &EventKind) {
        match event {
            EventKind::Goal { actor, behaviour, object, source, layer, .. } => {
                let start = (*actor, &**behaviour, *object, *source, layer.as_deref());
                let decision = self.decision(stage, texts, start);
                self.begin(stage, cast, texts, start, decision);
            }
            // A layer's Goal repeats too, but its decisions are not kept.
            EventKind::Repeat { actor, behaviour, .. } => {
                let decision = stage.last_decision(*actor).ok();
                let own =
                    decision.filter(|it| it.chosen().is_some_and(|it| it.behaviour == *behaviour));
                self.matched.extend(own.map(|decision| (*actor, decision.time)));
            }
            EventKind::GoalSuspend { actor, behaviour, .. } => {
                self.set_suspended(stage, *actor, behaviour, true)
            }
            EventKind::GoalResume { actor, behaviour, .. } => {
                self.set_suspended(stage, *actor, behaviour, false)
            }
            EventKind::GoalEnd { actor, behaviour, outcome, reason, layer, .. } => {
                let Some(number) = self.open.end(*actor, behaviour, layer) else { return };
                let reason = reason.map(|reason| texts.number(reason.as_str()));
                self.list[number].end =
                    Some((millis(stage.time()), texts.number(outcome.as_str()), reason));
            }
            _ => {}
        }
    }

    fn set_suspended(&mut self, stage: &Stage, actor: ObjectId, behaviour: &str, to: bool) {
        if let Some(number) = self.open.set_suspended(actor, behaviour, to) {
            self.list[*number].pauses.push(millis(stage.time()));
        }
    }

    /// Stores the decision that led to this Goal, if there was one.
    fn decision(&mut self, stage: &Stage, texts: &mut Texts, start: GoalStart) -> Option<usize> {
        let (actor, behaviour, object, source, _) = start;
        let decision = stage.last_decision(actor).ok()?;
        let chosen = decision.chosen()?;
        let is_match =
            (&*chosen.behaviour, chosen.object, chosen.source) == (behaviour, object, source);
        (is_match && self.matched.insert(actor, decision.time) != Some(decision.time))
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
        self.open.begin(actor, behaviour.into(), layer.map(Name::from), self.list.len());
        self.list.push(Goal {
            actor: number,
            behaviour: texts.number(behaviour),
            object: object.and_then(|id| cast.number(id)),
            source: texts.number(source.as_str()),
            start: millis(stage.time()),
            end: None,
            decision,
            layer: layer.map(|layer| texts.number(layer)),
            pauses: Vec::new(),
        });
    }
}

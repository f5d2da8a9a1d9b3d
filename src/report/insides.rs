//! What happens inside Goals: the behaviours that they call, and what the cast of a cut-scene does.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cast::Cast;
use super::goals::Goals;
use super::log::Log;
use super::texts::{Text, Texts};
use super::time::millis;
use crate::base::{Name, ObjectId};
use crate::message::Call;
use crate::message::{EventKind, PerformanceId};
use crate::stage::Stage;
use crate::story::skips;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Insides {
    /// The time, the Goal, the behaviour, its object and its depth.
    steps: Log<(u64, usize, Text, Option<usize>, usize)>,
    /// The time, the step and its outcome.
    step_ends: Vec<(u64, usize, Text)>,
    /// The time, the name and the cast.
    cutscenes: Log<(u64, Text, Vec<usize>)>,
    /// The time, the cut-scene and its outcome.
    cutscene_ends: Vec<(u64, usize, Text)>,
    /// The time, the actor, and what it does in a cut-scene or asks of the game.
    moments: Vec<(u64, usize, Text)>,
    /// The index in `steps` of each call that is not over, by Goal and depth.
    #[serde(skip)]
    open: FxHashMap<(usize, usize), usize>,
    #[serde(skip)]
    playing: BTreeMap<PerformanceId, usize>,
    /// The members of a cast who are walking.
    #[serde(skip)]
    walkers: Vec<ObjectId>,
    /// How often each behaviour was called in skipped time.
    #[serde(skip)]
    pub unseen: BTreeMap<Name, u64>,
}

impl Insides {
    /// Starts with the cut-scenes that are playing, as they are after a load.
    pub fn new(stage: &Stage, cast: &Cast, texts: &mut Texts) -> Self {
        let mut insides = Self::default();
        for performance in stage.performances() {
            let players = stage.actors().map(|it| it.id());
            let players = players.filter(|id| performance_of(stage, *id) == Some(performance.id));
            let players = players.filter_map(|id| cast.number(id)).collect();
            insides.playing.insert(performance.id, insides.cutscenes.len());
            insides.cutscenes.push((
                millis(stage.time()),
                texts.number(performance.cutscene),
                players,
            ));
        }
        insides
    }

    pub fn mark_sent(&mut self) {
        self.steps.mark_sent();
        self.cutscenes.mark_sent();
        self.step_ends.clear();
        self.cutscene_ends.clear();
        self.moments.clear();
    }

    pub fn follow(&mut self, stage: &Stage, cast: &Cast, goals: &Goals, texts: &mut Texts) {
        let (now, is_skip) = (millis(stage.time()), !skips::split(stage.events()).0.is_empty());
        let calls =
            if is_skip { self.outlasting(stage.calls()) } else { stage.calls().iter().collect() };
        for call in calls {
            let Some(goal) = goals.latest(call) else { continue };
            match call.outcome {
                None => {
                    let (behaviour, object) =
                        (texts.number(&call.behaviour), call.object.and_then(|id| cast.number(id)));
                    self.open.insert((goal, call.depth), self.steps.len());
                    self.steps.push((now, goal, behaviour, object, call.depth));
                }
                Some(outcome) => {
                    let step = self.open.remove(&(goal, call.depth));
                    self.step_ends.extend(step.map(|it| (now, it, texts.number(outcome.as_str()))));
                }
            }
        }
        stage.events().iter().for_each(|event| self.note_cutscene(now, &event.kind, cast, texts));
        let events = skips::split(stage.events()).1.iter();
        let mut moments: Vec<_> = events.filter_map(|event| moment(stage, &event.kind)).collect();
        moments.extend(self.new_walks(stage));
        for (actor, text) in moments {
            self.moments.extend(cast.number(actor).map(|actor| (now, actor, texts.number(&text))));
        }
    }

    /// Counts the calls that begin and end in a skip, and returns the others.
    fn outlasting<'a>(&mut self, calls: &'a [Call]) -> Vec<&'a Call> {
        let (mut begun, mut kept) = (FxHashMap::default(), Vec::<Option<&Call>>::new());
        for call in calls {
            let key = (call.actor, &call.goal, &call.layer, call.depth);
            if call.outcome.is_none() {
                begun.insert(key, kept.len());
            } else if let Some(start) = begun.remove(&key) {
                *self.unseen.entry(call.behaviour.clone()).or_default() += 1;
                kept[start] = None;
                continue;
            }
            kept.push(Some(call));
        }
        kept.into_iter().flatten().collect()
    }

    fn note_cutscene(&mut self, now: u64, event: &EventKind, cast: &Cast, texts: &mut Texts) {
        match event {
            EventKind::Cutscene { cutscene, performance, cast: roles, .. } => {
                let players = roles.iter().filter_map(|(_, id)| cast.number(*id)).collect();
                self.playing.insert(*performance, self.cutscenes.len());
                self.cutscenes.push((now, texts.number(cutscene), players));
            }
            EventKind::CutsceneEnd { performance, outcome, .. } => {
                let number = self.playing.remove(performance);
                self.cutscene_ends
                    .extend(number.map(|it| (now, it, texts.number(outcome.as_str()))));
            }
            _ => {}
        }
    }

    /// No Event tells of a walk.
    fn new_walks(&mut self, stage: &Stage) -> Vec<(ObjectId, String)> {
        let before = std::mem::take(&mut self.walkers);
        if self.playing.is_empty() {
            return Vec::new();
        }
        let mut walks = Vec::new();
        for actor in stage.actors().filter(|it| performance_of(stage, it.id()).is_some()) {
            let Some([x, y, z]) = actor.steering().destination else { continue };
            self.walkers.push(actor.id());
            if !before.contains(&actor.id()) {
                walks.push((actor.id(), format!("walks to [{x:.1}, {y:.1}, {z:.1}]")));
            }
        }
        walks
    }
}

fn performance_of(stage: &Stage, actor: ObjectId) -> Option<PerformanceId> {
    stage.actor(actor).ok()?.goal()?.performance
}

fn moment(stage: &Stage, event: &EventKind) -> Option<(ObjectId, String)> {
    let (actor, text) = match event {
        EventKind::Await { actor, name, options, .. } => {
            let texts: Vec<_> = options.iter().filter_map(|it| it.text.as_deref()).collect();
            let offered =
                if texts.is_empty() { String::new() } else { format!(": {}", texts.join(" / ")) };
            return Some((*actor, format!("waits for the answer {name}{offered}")));
        }
        EventKind::Play { actor, clip, .. } => (*actor, format!("plays the clip {clip}")),
        EventKind::Signal { actor, name, .. } => (*actor, format!("emits {name}")),
        EventKind::Carry { object, by: Some(actor), .. } => {
            (*actor, format!("now carries {}", stage.name(*object)?))
        }
        EventKind::Warp { actor, reason, .. } => {
            let why = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
            (*actor, format!("is put on its mark{why}"))
        }
        _ => return None,
    };
    performance_of(stage, actor).map(|_| (actor, text))
}

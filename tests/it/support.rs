//! Runs a Stage, keeps what it tells, and holds every tick to the invariants.

use std::collections::BTreeMap;

use drama_princess::{
    Command, Event, EventKind, Game, Library, Name, ObjectId, Outcome, Reason, Source, Stage,
};

/// A world's first tables. A test adds its own, and then a scene.
pub const PEOPLE: &str = "[kind.person]\nactor = true\n";

pub const SEATS: &str = r#"
[kind.seat]
slots = [{ at = [0, 0, -0.7] }]
offers = [{ do = "rest" }]
[behaviour.rest]
approach = [{ go = "object" }]
enter = [{ play = "sink", for = 1 }]
stay = [{ play = "lounge", for = 20 }]
leave = [{ play = "rise", for = 1 }]
"#;

/// A scene that spawns each `(name, kind, x, z)`. More keys of `[scene]` can follow it.
pub fn scene(things: &[(&str, &str, f32, f32)]) -> String {
    let entry = |(name, kind, x, z): &(&str, &str, f32, f32)| {
        format!("{{ name = '{name}', kind = '{kind}', at = [{x}, 0, {z}] }}")
    };
    format!("\n[scene]\nspawn = [{}]\n", things.iter().map(entry).collect::<Vec<_>>().join(", "))
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

#[track_caller]
pub fn assert_between(value: impl Into<f64>, least: f64, most: f64) {
    let value = value.into();
    assert!((least..=most).contains(&value), "{value} is outside {least}..={most}");
}

/// One Goal, from its start to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Pursuit {
    pub actor: String,
    pub behaviour: Name,
    pub object: Option<String>,
    pub source: Source,
    pub start: f64,
    pub end: Option<f64>,
    pub outcome: Option<Outcome>,
    pub reason: Option<Reason>,
}

pub struct Story {
    pub stage: Stage,
    pub rate: f64,
    pub events: Vec<Event>,
    pub goals: Vec<Pursuit>,
    names: BTreeMap<ObjectId, String>,
    /// By actor and layer.
    running: BTreeMap<(ObjectId, Option<Name>), usize>,
    /// The latest last.
    suspended: BTreeMap<ObjectId, Vec<usize>>,
    claims: BTreeMap<(ObjectId, usize), ObjectId>,
}

impl Story {
    /// With seed 0, at 60 ticks a second.
    #[track_caller]
    pub fn new(world: &str) -> Self {
        Self::with(world, 0, Game::new())
    }

    #[track_caller]
    pub fn with(world: &str, seed: u64, game: Game) -> Self {
        Self::of(Stage::with_game(&Library::from_text(world).unwrap(), seed, game).unwrap())
    }

    pub fn of(stage: Stage) -> Self {
        let names = stage.objects().map(|object| (object.id(), object.name().to_owned())).collect();
        let (events, goals, running, suspended, claims) = Default::default();
        Self { stage, rate: 60.0, events, goals, names, running, suspended, claims }
    }

    pub fn send(&mut self, command: Command) -> &mut Self {
        self.stage.send(command);
        self
    }

    pub fn tick(&mut self) -> &mut Self {
        self.stage.tick(1.0 / self.rate).unwrap();
        self.record()
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds * self.rate).round() as u64).fold(self, |story, _| story.tick())
    }

    /// Ticks until it holds, and fails if that takes longer than `limit` seconds.
    #[track_caller]
    pub fn run_until(&mut self, limit: f64, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let end = self.stage.time() + limit;
        while !holds(self) {
            assert!(
                self.stage.time() < end,
                "not within {limit} s: {:#?}",
                self.stage.actors().collect::<Vec<_>>()
            );
            self.tick();
        }
        self
    }

    /// Takes in the last tick's Events. Call it after ticking `stage` by hand.
    pub fn record(&mut self) -> &mut Self {
        for event in self.stage.events().to_vec() {
            assert!(self.events.last().is_none_or(|last| last.time <= event.time), "{event:?}");
            self.follow(&event);
            self.events.push(event);
        }
        for (&(object, _), holder) in &self.claims {
            assert!(
                self.stage.object(object).is_ok(),
                "{} is gone, but claimed",
                self.name(object)
            );
            assert!(
                self.running.contains_key(&(*holder, None)) || self.suspended.contains_key(holder),
                "{} claims with no Goal",
                self.name(*holder)
            );
        }
        for actor in self.stage.actors() {
            let (id, name) = (actor.id(), |goal: &usize| &*self.goals[*goal].behaviour);
            let layers = self.running.range((id, None)..).take_while(|(key, _)| key.0 == id);
            let layers = layers.filter(|(key, _)| key.1.is_some()).map(|it| name(it.1));
            assert!(actor.layers().map(|layer| layer.goal.behaviour).eq(layers), "{actor:?}");
            // One that ends while it is aside runs its `leave` without resuming.
            let suspended = self.suspended.get(&id).into_iter().flatten().rev();
            let stack = self.running.get(&(id, None)).into_iter().chain(suspended).map(name);
            let goals = actor.goal().into_iter().chain(actor.suspended_goals());
            assert!(goals.map(|goal| goal.behaviour).eq(stack), "{actor:?}");
            assert!(
                actor.position().iter().chain(&actor.facing()).all(|x| x.is_finite()),
                "{actor:?}"
            );
        }
        assert!(
            (self.running.keys().map(|(id, _)| id).chain(self.suspended.keys()))
                .all(|id| self.stage.actor(*id).is_ok()),
            "a Goal outlives its actor"
        );
        self
    }

    fn follow(&mut self, event: &Event) {
        match event.kind.clone() {
            EventKind::Spawn { object, name, .. } => {
                drop(self.names.insert(object, name.to_string()))
            }
            EventKind::Goal { actor, behaviour, object, source, layer, .. } => {
                assert_eq!(
                    self.running.insert((actor, layer), self.goals.len()),
                    None,
                    "two Goals: {event:?}"
                );
                let (actor, object) =
                    (self.names[&actor].clone(), object.map(|id| self.names[&id].clone()));
                let (start, end, outcome, reason) = (event.time, None, None, None);
                self.goals.push(Pursuit {
                    actor,
                    behaviour,
                    object,
                    source,
                    start,
                    end,
                    outcome,
                    reason,
                });
            }
            EventKind::GoalSuspend { actor, behaviour, .. } => {
                let goal = self.running.remove(&(actor, None)).expect("nothing to suspend");
                assert_eq!(self.goals[goal].behaviour, behaviour);
                self.suspended.entry(actor).or_default().push(goal);
            }
            EventKind::GoalResume { actor, behaviour, .. } => {
                let goal = self.take_suspended(actor, None);
                assert_eq!(self.goals[goal].behaviour, behaviour);
                assert_eq!(self.running.insert((actor, None), goal), None, "two Goals: {event:?}");
            }
            EventKind::GoalEnd { actor, behaviour, outcome, reason, layer, aside, .. } => {
                let running =
                    aside.is_none().then(|| self.running.remove(&(actor, layer))).flatten();
                let goal = running.unwrap_or_else(|| self.take_suspended(actor, aside));
                assert_eq!(self.goals[goal].behaviour, behaviour);
                let goal = &mut self.goals[goal];
                (goal.end, goal.outcome, goal.reason) = (Some(event.time), Some(outcome), reason);
            }
            EventKind::Claim { actor, object, slot, .. } => {
                assert_eq!(
                    self.claims.insert((object, slot), actor),
                    None,
                    "claimed twice: {event:?}"
                );
            }
            EventKind::Release { actor, object, slot, .. } => {
                assert_eq!(self.claims.remove(&(object, slot)), Some(actor), "not held: {event:?}");
            }
            _ => {}
        }
    }

    /// With no `place`, the latest.
    fn take_suspended(&mut self, actor: ObjectId, place: Option<usize>) -> usize {
        let goals = self.suspended.get_mut(&actor).expect("it never began");
        let goal = goals.remove(place.unwrap_or(goals.len() - 1));
        self.suspended.retain(|_, goals| !goals.is_empty());
        goal
    }

    /// Also of an object that has despawned.
    pub fn name(&self, id: ObjectId) -> &str {
        &self.names[&id]
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> [f32; 3] {
        self.stage.object(name).unwrap().position()
    }

    pub fn goals_of(&self, actor: &str) -> Vec<&Pursuit> {
        self.goals.iter().filter(|goal| goal.actor == actor).collect()
    }

    /// The actor's first Goal of this behaviour.
    #[track_caller]
    pub fn goal(&self, actor: &str, behaviour: &str) -> &Pursuit {
        let found =
            self.goals.iter().find(|goal| goal.actor == actor && goal.behaviour == behaviour);
        found.unwrap_or_else(|| panic!("{actor} never began {behaviour}: {:#?}", self.goals))
    }

    /// When each Event that matches happened.
    pub fn times(&self, matches: impl Fn(&EventKind) -> bool) -> Vec<f64> {
        self.events.iter().filter(|event| matches(&event.kind)).map(|event| event.time).collect()
    }

    /// When the actor began this clip.
    pub fn plays(&self, name: &str, wanted: &str) -> Vec<f64> {
        self.times(|event| matches!(event, EventKind::Play { actor, clip, .. } if self.name(*actor) == name && *clip == wanted))
    }

    pub fn signals(&self, wanted: &str) -> Vec<f64> {
        self.times(|event| matches!(event, EventKind::Signal { name, .. } if *name == wanted))
    }

    /// The reason of each rejected Command.
    pub fn rejections(&self) -> Vec<String> {
        let reason = |event: &Event| match &event.kind {
            EventKind::Rejected { reason, .. } => Some(reason.to_string()),
            _ => None,
        };
        self.events.iter().filter_map(reason).collect()
    }
}

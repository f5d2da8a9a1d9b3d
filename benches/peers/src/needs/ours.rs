//! Drama Princess, compiled from TOML.

use drama_princess::{Command, EventKind, Library, Outcome, Stage};
use glam::Vec3;

use super::fixed_places::PLACES;
use super::props::SIGHT;
use super::rules::{Need, Person, SPEED, STAY_SECONDS, THRESHOLD};
use crate::measure::TICKS_A_SECOND;
use crate::rounds::Simulation;
use crate::{Fallible, scene};

const NEEDS: [&str; 4] = ["thirst", "hunger", "boredom", "tiredness"];

/// What other parts of a game might define: offers, one that is urgent, one in a layer, moods, a solid
/// prop, a giant, a watcher, a Shock and a deed.
pub const OTHER_CONTENT: &str = r#"
    kind.bench.offers = [{ do = "sit", when = "tiredness > 0.3" }]
    kind.pit.offers = [{ do = "step_back", when = "distance < 2", urgency = 1 }]
    kind.boulder.solid = true
    kind.giant = { actor = true, radius = 5, run_speed = 30 }
    kind.storm.mood = { radius = 200, drives = { tiredness = 0.01 } }
    kind.campfire.mood = { radius = 6, drives = { tiredness = 0.01 } }

    [kind.sentry]
    actor = true
    watches.person = {}
    offers = [{ do = "salute", when = "distance < 5", cooldown = 30 }]

    [behaviour]
    sit = { approach = [{ go = "object" }], stay = [{ wait = 5 }] }
    step_back.stay = [{ wander = 3 }]
    salute = { layer = "hands", stay = [{ play = "salute", for = 1 }, { deed = "salute" }] }

    [shock.alarm]
    offers = [{ do = "step_back" }]

    [deed.salute]
"#;

pub const FAR_AWAY: &str = r#"scene.spawn = [
    { kind = "bench", count = 100, at = [1000, 0, 0], within = 50 },
    { kind = "pit", count = 100, at = [0, 0, 1000], within = 50 },
    { kind = "campfire", count = 100, at = [-1000, 0, 0], within = 50 },
    { kind = "boulder", count = 100, at = [1000, 0, 1000], within = 50 },
    { kind = "giant", at = [-1000, 0, 1000] },
    { kind = "storm", at = [-1000, 0, -1000] },
    { kind = "sentry", at = [0, 0, -1000] },
]"#;

pub struct Ours {
    stage: Stage,
    actions: u64,
}

impl Ours {
    pub fn needs(people: impl Iterator<Item = Person>, more: &[&str]) -> Fallible<Self> {
        let tasks = NEEDS.into_iter().zip(PLACES).map(|(need, place)| {
            format!("[[kind.person.tasks]]\n{}", serving(need, "1", &place.to_string()))
        });
        Self::new(people, tasks.collect(), more)
    }

    pub fn smart_objects(
        people: impl Iterator<Item = Person>,
        props: impl Iterator<Item = (Need, Vec3)>,
    ) -> Fallible<Self> {
        let kinds = NEEDS.map(|need| {
            // A decision is a weighted draw. This weight falls so steeply that the nearest nearly always wins.
            let offer = serving(need, "1 / (squared * squared * squared + 0.001)", "'object'");
            format!(
                "[kind.for_{need}]
                radius = 0
                slots = [{{ at = [0, 0, 0] }}]
                [[kind.for_{need}.offers]]
                {offer}"
            )
        });
        let mut ours =
            Self::new(people, kinds.concat(), &["expression.squared = 'distance * distance'"])?;
        for (need, position) in props {
            ours.stage.spawn_numbered(&format!("for_{}", NEEDS[usize::from(need)]), position)?;
        }
        Ok(ours)
    }

    /// The scene has a `spawn` entry for each pace. Commands then put each person where the peers have it.
    fn new(people: impl Iterator<Item = Person>, ways: String, more: &[&str]) -> Fallible<Self> {
        let people: Vec<_> = people.collect();
        let entries: Vec<_> = people.chunk_by(|a, b| a.rates == b.rates).map(spawn_entry).collect();
        let texts = more.iter().map(|&text| text.to_owned()).chain([person_kind() + &ways]);
        let files = texts.enumerate().map(|(number, text)| (format!("{number}.toml"), text));
        let stage = Stage::new(&Library::from_texts(files.chain(scene::spawning(&entries)))?, 0)?;
        for (number, person) in (1..).zip(people) {
            let id = stage.actor(format!("person-{number}").as_str())?.id();
            stage.send(Command::teleport(id, person.position));
            for (need, level) in NEEDS.into_iter().zip(person.levels) {
                stage.send(Command::set(id, need, f64::from(level)));
            }
        }
        Ok(Self { stage, actions: 0 })
    }
}

/// Like the peers' actors, these are points that turn at once.
fn person_kind() -> String {
    let drives = NEEDS.map(|need| format!("{need} = 0")).join(", ");
    format!(
        "[kind.person]
        actor = true
        reflexes = false
        avoids = false
        radius = 0
        sight = {SIGHT}
        speed = {SPEED}
        turn_speed = 1e6
        drives = {{ {drives} }}
        "
    )
}

/// The keys of an Opportunity to serve this need, and its behaviour.
fn serving(need: &str, weight: &str, place: &str) -> String {
    let all = NEEDS.join(", ");
    format!(
        r#"do = "serve_{need}"
        when = "{need} > {THRESHOLD}"
        weight = "if({need} >= max({all}), {weight}, 0)"
        boredom = 0

        [behaviour.serve_{need}]
        approach = [{{ go = {place} }}]
        stay = [{{ wait = {STAY_SECONDS} }}, {{ set = "{need}", to = 0 }}]
        "#
    )
}

fn spawn_entry(alike: &[Person]) -> String {
    let drives = [0, 1, 2, 3].map(|n| format!("{}.rate = {}", NEEDS[n], alike[0].rates[n]));
    format!("{{ kind = 'person', count = {}, drives = {{ {} }} }}", alike.len(), drives.join(", "))
}

impl Simulation for Ours {
    fn tick(&mut self) -> Fallible<()> {
        self.stage.tick(1.0 / f64::from(TICKS_A_SECOND))?;
        for event in self.stage.events() {
            if let EventKind::GoalEnd { outcome: Outcome::Done, .. } = event.kind {
                self.actions += 1;
            }
        }
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.actions
    }
}

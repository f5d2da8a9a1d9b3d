//! Drama Princess, compiled from TOML.

use drama_princess::{EventKind, Library, Outcome, Stage};

use super::Simulation;
use super::rules::{PLACES, Person, SPEED, STAY_SECONDS, THRESHOLD};
use crate::measure::TICKS_A_SECOND;
use crate::{Fallible, scene};

const NEEDS: [&str; 4] = ["thirst", "hunger", "boredom", "tiredness"];

pub struct Ours {
    stage: Stage,
    actions: u64,
}

impl Ours {
    pub fn new(people: impl Iterator<Item = Person>) -> Fallible<Self> {
        Ok(Self { stage: Stage::new(&library(people)?, 0)?, actions: 0 })
    }
}

pub fn library(people: impl Iterator<Item = Person>) -> Fallible<Library> {
    // Like the peers' actors, these are points that turn at once.
    let mut world = format!(
        "[kind.person]
        actor = true
        reflexes = false
        avoids = false
        radius = 0
        speed = {SPEED}
        turn_speed = 1e6
        drives = {{ {} }}
        ",
        NEEDS.map(|need| format!("{need} = 0")).join(", ")
    );
    let all = NEEDS.join(", ");
    for (need, place) in NEEDS.into_iter().zip(PLACES) {
        world += &format!(
            r#"
            [[kind.person.tasks]]
            do = "serve_{need}"
            when = "{need} > {THRESHOLD}"
            weight = "if({need} >= max({all}), 1, 0)"
            boredom = 0

            [behaviour.serve_{need}]
            approach = [{{ go = {place} }}]
            stay = [{{ wait = {STAY_SECONDS} }}, {{ set = "{need}", to = 0 }}]
            "#
        );
    }
    let entries: Vec<_> = people.map(spawn_entry).collect();
    Ok(Library::from_texts(scene::spawning(&entries).chain([("needs.toml".into(), world)]))?)
}

fn spawn_entry(Person { position, levels, rates }: Person) -> String {
    let drives = [0, 1, 2, 3]
        .map(|n| format!("{} = {{ start = {}, rate = {} }}", NEEDS[n], levels[n], rates[n]));
    format!(r#"{{ kind = "person", at = {position}, drives = {{ {} }} }}"#, drives.join(", "))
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

//! A hand-written state machine in a `Vec`: the floor for any library.

use super::Simulation;
use super::rules::{DT, Need, Person, STAY_SECONDS};
use crate::Fallible;

#[cfg_attr(feature = "peers", derive(bevy::prelude::Component))]
pub enum State {
    Idle,
    Walking(Need),
    Staying(Need, f32),
}

impl State {
    /// Says whether an action was completed.
    #[inline]
    pub fn advance(&mut self, person: &mut Person) -> bool {
        match *self {
            Self::Idle => {
                if let Some(need) = person.pressing_need() {
                    *self = Self::Walking(need);
                }
            }
            Self::Walking(need) => {
                if person.walk_to(need) {
                    *self = Self::Staying(need, STAY_SECONDS);
                }
            }
            Self::Staying(need, left) if left > DT => *self = Self::Staying(need, left - DT),
            Self::Staying(need, _) => {
                person.satisfy(need);
                *self = Self::Idle;
                return true;
            }
        }
        false
    }
}

pub struct Machines {
    actors: Vec<(Person, State)>,
    actions: u64,
}

impl Machines {
    pub fn new(people: impl Iterator<Item = Person>) -> Self {
        Self { actors: people.map(|person| (person, State::Idle)).collect(), actions: 0 }
    }
}

impl Simulation for Machines {
    fn tick(&mut self) -> Fallible<()> {
        for (person, state) in &mut self.actors {
            person.grow_needs();
            self.actions += u64::from(state.advance(person));
        }
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.actions
    }
}

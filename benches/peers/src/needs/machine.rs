//! A hand-written state machine in a `Vec`: the floor for any library.

use super::rules::{DT, Person, Places, STAY_SECONDS};
use crate::Fallible;
use crate::rounds::Simulation;

#[cfg_attr(feature = "peers", derive(bevy::prelude::Component))]
pub struct State<P: Places> {
    phase: Phase,
    seconds_left: f32,
    errand: P::Errand,
}

enum Phase {
    Idle,
    Walking,
    Staying,
}

impl<P: Places> State<P> {
    pub fn idle() -> Self {
        Self { phase: Phase::Idle, seconds_left: 0.0, errand: P::Errand::default() }
    }

    /// Sets off, if there is a place for that need.
    #[cfg(feature = "peers")]
    pub fn begin(&mut self, person: &Person, need: super::rules::Need, places: &mut P) {
        if places.choose(person, need, &mut self.errand) {
            self.phase = Phase::Walking;
        }
    }

    /// Says whether an action was completed.
    #[inline]
    pub fn advance(&mut self, person: &mut Person, places: &mut P) -> bool {
        match self.phase {
            Phase::Idle => {
                if places.choose_if_in_need(person, &mut self.errand) {
                    self.phase = Phase::Walking;
                }
            }
            Phase::Walking => {
                if person.walk_to(P::destination(&self.errand)) {
                    (self.phase, self.seconds_left) = (Phase::Staying, STAY_SECONDS);
                }
            }
            Phase::Staying if self.seconds_left > DT => self.seconds_left -= DT,
            Phase::Staying => {
                places.finish(person, &self.errand);
                self.phase = Phase::Idle;
                return true;
            }
        }
        false
    }
}

pub struct Machines<P: Places> {
    actors: Vec<(Person, State<P>)>,
    places: P,
    actions: u64,
}

impl<P: Places> Machines<P> {
    pub fn new(people: impl Iterator<Item = Person>, places: P) -> Self {
        Self { actors: people.map(|person| (person, State::idle())).collect(), places, actions: 0 }
    }
}

impl<P: Places> Simulation for Machines<P> {
    fn tick(&mut self) -> Fallible<()> {
        for (person, state) in &mut self.actors {
            person.grow_needs();
            self.actions += u64::from(state.advance(person, &mut self.places));
        }
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.actions
    }
}

//! The same state machine as components, run by one system of bevy_ecs.

use bevy::ecs::prelude::*;

use super::Simulation;
use super::machine::State;
use super::rules::Person;
use crate::Fallible;

#[derive(Resource, Default)]
struct Actions(u64);

pub struct Ecs {
    world: World,
    schedule: Schedule,
}

impl Ecs {
    pub fn new(people: impl Iterator<Item = Person>) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        world.init_resource::<Actions>();
        world.spawn_batch(people.map(|person| (person, State::Idle)));
        schedule.add_systems(live);
        Self { world, schedule }
    }
}

fn live(mut actors: Query<(&mut Person, &mut State)>, mut actions: ResMut<Actions>) {
    actors.iter_mut().for_each(|(mut person, mut state)| {
        person.grow_needs();
        if state.advance(&mut person) {
            actions.0 += 1;
        }
    });
}

impl Simulation for Ecs {
    fn tick(&mut self) -> Fallible<()> {
        self.schedule.run(&mut self.world);
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.world.resource::<Actions>().0
    }
}

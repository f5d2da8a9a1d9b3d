//! The same state machine as components, run by one system of bevy_ecs.

use bevy::ecs::prelude::*;

use super::machine::State;
use super::rules::{Person, Places};
use crate::Fallible;
use crate::rounds::Simulation;

#[derive(Resource, Default)]
struct Actions(u64);

#[derive(Resource)]
struct Shared<P: Places>(P);

pub struct Ecs {
    world: World,
    schedule: Schedule,
}

impl Ecs {
    pub fn new<P: Places>(people: impl Iterator<Item = Person>, places: P) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        world.init_resource::<Actions>();
        world.insert_resource(Shared(places));
        world.spawn_batch(people.map(|person| (person, State::<P>::idle())));
        schedule.add_systems(live::<P>);
        Self { world, schedule }
    }
}

fn live<P: Places>(
    mut actors: Query<(&mut Person, &mut State<P>)>,
    mut places: ResMut<Shared<P>>,
    mut actions: ResMut<Actions>,
) {
    let places = &mut places.0;
    actors.iter_mut().for_each(|(mut person, mut state)| {
        person.grow_needs();
        if state.advance(&mut person, places) {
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

//! big-brain: a scorer and an action for each need. One action both walks and stays, which spares the
//! entities of `Steps`.

// Bevy's derives name the crate `bevy`, and here that must be the one that big-brain is built on.
use bevy_0_15 as bevy;
use bevy_0_15::prelude::*;
use big_brain::prelude::*;

use super::Simulation;
use super::machine::State;
use super::rules::{Need, Person, THRESHOLD};
use crate::Fallible;

#[derive(Resource, Default)]
struct Actions(u64);

#[derive(Component)]
struct Body(Person);

#[derive(Component, Clone, Debug)]
struct Pressure(Need);

impl ScorerBuilder for Pressure {
    fn build(&self, commands: &mut Commands, scorer: Entity, _actor: Entity) {
        commands.entity(scorer).insert(self.clone());
    }
}

#[derive(Debug)]
struct Serve(Need);

#[derive(Component)]
struct Progress(State);

impl ActionBuilder for Serve {
    fn build(&self, commands: &mut Commands, action: Entity, _actor: Entity) {
        commands.entity(action).insert(Progress(State::Walking(self.0)));
    }
}

pub struct Thinkers(App);

impl Thinkers {
    pub fn new(people: impl Iterator<Item = Person>) -> Self {
        let mut app = App::new();
        app.add_plugins(BigBrainPlugin::new(PreUpdate))
            .init_resource::<Actions>()
            .add_systems(PreUpdate, (grow_needs, score).chain().in_set(BigBrainSet::Scorers))
            .add_systems(PreUpdate, serve.in_set(BigBrainSet::Actions));
        let thinker = Thinker::build().picker(HighestToScore::new(THRESHOLD));
        let thinker = (0..4).fold(thinker, |it, need| it.when(Pressure(need), Serve(need)));
        app.world_mut().spawn_batch(people.map(|person| (Body(person), thinker.clone())));
        Self(app)
    }
}

fn grow_needs(mut bodies: Query<&mut Body>) {
    bodies.iter_mut().for_each(|mut body| body.0.grow_needs());
}

fn score(mut scorers: Query<(&Actor, &Pressure, &mut Score)>, bodies: Query<&Body>) {
    for (Actor(actor), Pressure(need), mut score) in &mut scorers {
        if let Ok(Body(person)) = bodies.get(*actor) {
            score.set(person.levels[usize::from(*need)]);
        }
    }
}

fn serve(
    mut running: Query<(&Actor, &mut Progress, &mut ActionState)>,
    mut bodies: Query<&mut Body>,
    mut actions: ResMut<Actions>,
) {
    for (Actor(actor), mut progress, mut state) in &mut running {
        match *state {
            ActionState::Requested => *state = ActionState::Executing,
            // An actor finishes what it has begun, even if another need has grown higher.
            ActionState::Executing | ActionState::Cancelled => {
                let Ok(mut body) = bodies.get_mut(*actor) else { continue };
                if progress.0.advance(&mut body.0) {
                    *state = ActionState::Success;
                    actions.0 += 1;
                }
            }
            _ => {}
        }
    }
}

impl Simulation for Thinkers {
    fn tick(&mut self) -> Fallible<()> {
        self.0.update();
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.0.world().resource::<Actions>().0
    }
}

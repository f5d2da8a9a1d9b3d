//! big-brain: a scorer and an action for each need. One action both walks and stays, which spares the
//! entities of `Steps`.

use std::fmt::Debug;
use std::marker::PhantomData;

// Bevy's derives name the crate `bevy`, and here that must be the one that big-brain is built on.
use bevy_0_15 as bevy;
use bevy_0_15::prelude::*;
use big_brain::prelude::*;

use super::machine::State;
use super::rules::{Need, Person, Places, THRESHOLD};
use crate::Fallible;
use crate::rounds::Simulation;

#[derive(Resource, Default)]
struct Actions(u64);

#[derive(Resource)]
struct Shared<P: Places>(P);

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
struct Serve<P>(Need, PhantomData<P>);

#[derive(Component)]
struct Progress<P: Places>(Need, State<P>);

impl<P: Places + Debug> ActionBuilder for Serve<P> {
    fn build(&self, commands: &mut Commands, action: Entity, _actor: Entity) {
        commands.entity(action).insert(Progress(self.0, State::<P>::idle()));
    }
}

pub struct Thinkers(App);

impl Thinkers {
    pub fn new<P: Places + Debug>(people: impl Iterator<Item = Person>, places: P) -> Self {
        let mut app = App::new();
        app.add_plugins(BigBrainPlugin::new(PreUpdate))
            .init_resource::<Actions>()
            .insert_resource(Shared(places))
            .add_systems(PreUpdate, (grow_needs, score).chain().in_set(BigBrainSet::Scorers))
            .add_systems(PreUpdate, serve::<P>.in_set(BigBrainSet::Actions));
        let thinker = Thinker::build().picker(HighestToScore::new(THRESHOLD));
        let thinker =
            (0..4).fold(thinker, |it, need| it.when(Pressure(need), Serve::<P>(need, PhantomData)));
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

fn serve<P: Places>(
    mut running: Query<(&Actor, &mut Progress<P>, &mut ActionState)>,
    mut bodies: Query<&mut Body>,
    mut places: ResMut<Shared<P>>,
    mut actions: ResMut<Actions>,
) {
    for (Actor(actor), mut progress, mut state) in &mut running {
        let Ok(mut body) = bodies.get_mut(*actor) else { continue };
        let Progress(need, progress) = &mut *progress;
        match *state {
            ActionState::Requested => {
                progress.begin(&body.0, *need, &mut places.0);
                *state = ActionState::Executing;
            }
            // An actor finishes what it has begun, even if another need has grown higher.
            ActionState::Executing | ActionState::Cancelled => {
                let is_done = progress.advance(&mut body.0, &mut places.0);
                actions.0 += u64::from(is_done);
                if is_done {
                    *state = ActionState::Success;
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

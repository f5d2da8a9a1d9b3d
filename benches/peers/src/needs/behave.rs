//! bevy_behave: a tree for each actor, which sleeps while a task entity waits or walks for it.

use std::time::Duration;

use bevy::prelude::*;
use bevy_behave::prelude::*;

use super::rules::{DT, Person, Places, STAY_SECONDS};
use crate::Fallible;
use crate::rounds::Simulation;

#[derive(Resource, Default)]
struct Actions(u64);

#[derive(Resource)]
struct Shared<P: Places>(P);

#[derive(Component)]
struct Serving<P: Places>(P::Errand);

#[derive(Component, Clone)]
struct AwaitNeed;

#[derive(Component, Clone)]
struct Walk;

#[derive(Clone)]
struct Satisfy;

pub struct Trees(App);

impl Trees {
    pub fn new<P: Places>(people: impl Iterator<Item = Person>, places: P) -> Self {
        let mut app = App::new();
        app.add_plugins(BehavePlugin::new(PreUpdate))
            .init_resource::<Time>()
            .init_resource::<Actions>()
            .insert_resource(Shared(places))
            .add_systems(Update, (grow_needs, await_need::<P>, walk::<P>).chain())
            .add_observer(satisfy::<P>);
        let life = behave! {
            Behave::Forever => {
                Behave::Sequence => {
                    Behave::spawn(AwaitNeed),
                    Behave::spawn(Walk),
                    Behave::Wait(STAY_SECONDS),
                    Behave::trigger(Satisfy),
                }
            }
        };
        for person in people {
            app.world_mut()
                .spawn((person, Serving::<P>(P::Errand::default())))
                .with_child(BehaveTree::new(life.clone()));
        }
        Self(app)
    }
}

fn grow_needs(mut people: Query<&mut Person>) {
    people.iter_mut().for_each(|mut person| person.grow_needs());
}

fn await_need<P: Places>(
    tasks: Query<&BehaveCtx, With<AwaitNeed>>,
    mut people: Query<(&Person, &mut Serving<P>)>,
    mut places: ResMut<Shared<P>>,
    mut commands: Commands,
) {
    for task in &tasks {
        if let Ok((person, mut serving)) = people.get_mut(task.target_entity())
            && places.0.choose_if_in_need(person, &mut serving.0)
        {
            commands.trigger(task.success());
        }
    }
}

fn walk<P: Places>(
    tasks: Query<&BehaveCtx, With<Walk>>,
    mut people: Query<(&mut Person, &Serving<P>)>,
    mut commands: Commands,
) {
    for task in &tasks {
        if let Ok((mut person, serving)) = people.get_mut(task.target_entity())
            && person.walk_to(P::destination(&serving.0))
        {
            commands.trigger(task.success());
        }
    }
}

fn satisfy<P: Places>(
    trigger: On<BehaveTrigger<Satisfy>>,
    mut people: Query<(&mut Person, &Serving<P>)>,
    mut places: ResMut<Shared<P>>,
    mut actions: ResMut<Actions>,
    mut commands: Commands,
) {
    let task = trigger.event().ctx();
    if let Ok((mut person, serving)) = people.get_mut(task.target_entity()) {
        places.0.finish(&mut person, &serving.0);
        actions.0 += 1;
    }
    commands.trigger(task.success());
}

impl Simulation for Trees {
    fn tick(&mut self) -> Fallible<()> {
        self.0.world_mut().resource_mut::<Time>().advance_by(Duration::from_secs_f32(DT));
        self.0.update();
        Ok(())
    }

    fn actions(&self) -> u64 {
        self.0.world().resource::<Actions>().0
    }
}

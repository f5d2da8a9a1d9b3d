//! bevy_behave: a tree for each actor, which sleeps while a task entity waits or walks for it.

use std::time::Duration;

use bevy::prelude::*;
use bevy_behave::prelude::*;

use super::Simulation;
use super::rules::{DT, Need, Person, STAY_SECONDS};
use crate::Fallible;

#[derive(Resource, Default)]
struct Actions(u64);

#[derive(Component)]
struct Serving(Need);

#[derive(Component, Clone)]
struct AwaitNeed;

#[derive(Component, Clone)]
struct Walk;

#[derive(Clone)]
struct Satisfy;

pub struct Trees(App);

impl Trees {
    pub fn new(people: impl Iterator<Item = Person>) -> Self {
        let mut app = App::new();
        app.add_plugins(BehavePlugin::new(PreUpdate))
            .init_resource::<Time>()
            .init_resource::<Actions>()
            .add_systems(Update, (grow_needs, await_need, walk).chain())
            .add_observer(satisfy);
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
            app.world_mut().spawn((person, Serving(0))).with_child(BehaveTree::new(life.clone()));
        }
        Self(app)
    }
}

fn grow_needs(mut people: Query<&mut Person>) {
    people.iter_mut().for_each(|mut person| person.grow_needs());
}

fn await_need(
    tasks: Query<&BehaveCtx, With<AwaitNeed>>,
    mut people: Query<(&Person, &mut Serving)>,
    mut commands: Commands,
) {
    for task in &tasks {
        if let Ok((person, mut serving)) = people.get_mut(task.target_entity())
            && let Some(need) = person.pressing_need()
        {
            serving.0 = need;
            commands.trigger(task.success());
        }
    }
}

fn walk(
    tasks: Query<&BehaveCtx, With<Walk>>,
    mut people: Query<(&mut Person, &Serving)>,
    mut commands: Commands,
) {
    for task in &tasks {
        if let Ok((mut person, serving)) = people.get_mut(task.target_entity())
            && person.walk_to(serving.0)
        {
            commands.trigger(task.success());
        }
    }
}

fn satisfy(
    trigger: On<BehaveTrigger<Satisfy>>,
    mut people: Query<(&mut Person, &Serving)>,
    mut actions: ResMut<Actions>,
    mut commands: Commands,
) {
    let task = trigger.event().ctx();
    if let Ok((mut person, serving)) = people.get_mut(task.target_entity()) {
        person.satisfy(serving.0);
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

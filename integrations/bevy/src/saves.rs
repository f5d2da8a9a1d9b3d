//! What needs the Stage to itself, between two ticks: loads, new content and recording.

use bevy_ecs::prelude::*;
use drama_princess::{Cutscene, Error, Library, Loss, Object, Stage};

use crate::{Drama, DramaError, Opening, StageChange, cast, reloading};

pub(crate) enum Job {
    Load(Vec<u8>),
    Reload(Library),
    AddCutscene(Cutscene),
    Record(bool),
}

pub(crate) fn ask(world: &mut World, job: Job) {
    let mut drama = world.get_resource_or_insert_with(Drama::empty);
    let earlier_commands = drama.unsent.len();
    drama.jobs.push((job, earlier_commands));
    catch_up(world);
}

/// Does the jobs that have been asked for, unless their Stage is yet to come.
pub(crate) fn catch_up(world: &mut World) {
    loop {
        let drama = world.resource::<Drama>();
        let is_ready = drama.stage().is_some() && !drama.is_closing;
        if drama.jobs.is_empty() || !is_ready || world.contains_resource::<Opening>() {
            return;
        }
        let (job, earlier_commands) = world.resource_mut::<Drama>().jobs.remove(0);
        Drama::lend(world, |stage, world| match job {
            Job::Load(save) => load(world, stage, &save, earlier_commands),
            Job::Reload(library) => reloading::reload(world, stage, &library),
            Job::AddCutscene(cutscene) => {
                if let Err(error) = stage.add_cutscene(&cutscene) {
                    DramaError::World(error).raise(world);
                }
            }
            Job::Record(true) => stage.start_recording(),
            Job::Record(false) => stage.stop_recording(),
        });
        cast::introduce(world);
    }
}

fn load(world: &mut World, stage: &mut Stage, save: &[u8], earlier_commands: usize) {
    // Entities that are waiting enter first, which gives them the names to be bound by.
    cast::apply_changes(world, stage, true);
    // What has been sent to this story must not reach the saved one.
    match stage.tick_with(0.0, world).and_then(|()| replace_story(world, stage, save)) {
        Ok(losses) => {
            let drama = world.resource_mut::<Drama>().into_inner();
            drama.is_just_loaded = true;
            drama.unsent.drain(..earlier_commands.min(drama.unsent.len()));
            drama
                .jobs
                .iter_mut()
                .for_each(|(_, unsent)| *unsent = unsent.saturating_sub(earlier_commands));
            cast::after_load(world, stage);
            StageChange::Loaded { losses }.announce(world);
        }
        Err(error) => {
            cast::follow_tick(world, stage);
            DramaError::Save(error).raise(world);
        }
    }
}

fn replace_story(world: &mut World, stage: &mut Stage, save: &[u8]) -> Result<Vec<Loss>, Error> {
    let mut drama = world.resource_mut::<Drama>();
    let named = |object: Object| Some((object.name().to_owned(), drama.entity(object.id())?));
    let cast = stage.objects().filter_map(named).collect();
    drama.cast_by_name = Some(cast);
    let losses = stage.load_with(save, world);
    world.resource_mut::<Drama>().cast_by_name = None;
    losses
}

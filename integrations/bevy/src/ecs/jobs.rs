//! Work between two ticks: loading a save, reloading content, adding a cut-scene, editing the level and recording.

use bevy_ecs::prelude::*;
use drama_princess::{Error, Library, Loss, Object, Stage};

use super::drama::{Drama, Job};
use super::messages::{DramaError, StageChange};
use super::{binding, rebinding};

/// Does the first queued job. Returns false if there is none, or no Stage to do it on.
pub(super) fn run_next(world: &mut World) -> bool {
    let drama = world.resource::<Drama>();
    if drama.jobs.is_empty() || drama.stage().is_none() || drama.is_closing {
        return false;
    }
    let (job, earlier_commands) = world.resource_mut::<Drama>().jobs.remove(0);
    Drama::stage_scope(world, |stage, world| match job {
        Job::Load(save) => load(world, stage, &save, earlier_commands),
        Job::Reload(library) => reload(world, stage, &library),
        Job::AddCutscene(cutscene) => {
            if let Err(error) = stage.add_cutscene(&cutscene) {
                DramaError::World(error).log_and_write(world);
            }
        }
        Job::EditLevel(edit) => {
            if let Err(error) = stage.edit_level(edit) {
                DramaError::LevelEdit(error).log_and_write(world);
            }
        }
        Job::Record(true) => stage.start_recording(),
        Job::Record(false) => stage.stop_recording(),
    });
    binding::insert_components(world);
    true
}

pub(super) fn reload(world: &mut World, stage: &mut Stage, library: &Library) {
    match stage.reload_with(library, world) {
        Ok(losses) => {
            rebinding::after_reload(world, stage);
            StageChange::Reloaded { losses }.log_and_write(world);
        }
        Err(error) => DramaError::World(error).log_and_write(world),
    }
}

fn load(world: &mut World, stage: &mut Stage, save: &[u8], earlier_commands: usize) {
    // Waiting entities enter first. That gives them names, by which they are bound to the saved objects.
    binding::apply_changes(world, stage, true);
    // The empty tick uses up the Commands that the Stage has queued, so that they do not reach the loaded story.
    match stage.tick_with(0.0, world).and_then(|()| replace_story(world, stage, save)) {
        Ok(losses) => {
            let drama = world.resource_mut::<Drama>().into_inner();
            drama.is_just_loaded = true;
            drama.commands.drain(..earlier_commands.min(drama.commands.len()));
            for (_, count) in &mut drama.jobs {
                *count = count.saturating_sub(earlier_commands);
            }
            rebinding::after_load(world, stage);
            StageChange::Loaded { losses }.log_and_write(world);
        }
        Err(error) => {
            rebinding::after_tick(world, stage);
            DramaError::Save(error).log_and_write(world);
        }
    }
}

fn replace_story(world: &mut World, stage: &mut Stage, save: &[u8]) -> Result<Vec<Loss>, Error> {
    let mut drama = world.resource_mut::<Drama>();
    let named = |object: Object| Some((object.name().to_owned(), drama.entity(object.id())?));
    let entities = stage.objects().filter_map(named).collect();
    drama.entities_by_name = Some(entities);
    let losses = stage.load_with(save, world);
    world.resource_mut::<Drama>().entities_by_name = None;
    losses
}

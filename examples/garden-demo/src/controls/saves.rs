//! Saving and loading.

use std::fs;

use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::hud::status::Notice;
use crate::options::Options;

pub fn save(stage: OpenStage, options: Res<Options>, mut notices: MessageWriter<Notice>) {
    let path = options.save();
    notices.write(Notice(match stage.save_to(&path) {
        Ok(()) => format!("Saved to {}.", path.display()),
        Err(error) => format!("Not saved: {error}"),
    }));
}

pub fn load(mut commands: Commands, options: Res<Options>, mut notices: MessageWriter<Notice>) {
    let path = options.save();
    match fs::read(&path) {
        Ok(save) => commands.load_stage(save),
        Err(error) => _ = notices.write(Notice(format!("Cannot load {}: {error}", path.display()))),
    }
}

pub fn report(
    mut changes: MessageReader<StageChange>,
    mut errors: MessageReader<DramaError>,
    mut notices: MessageWriter<Notice>,
) {
    if has_loaded(&mut changes) {
        notices.write(Notice("Loaded.".into()));
    }
    notices.write_batch(errors.read().map(|error| Notice(error.to_string())));
}

/// After a load, ids have changed, and whatever was remembered from Events is out of date.
pub fn has_loaded(changes: &mut MessageReader<StageChange>) -> bool {
    changes.read().filter(|change| matches!(change, StageChange::Loaded { .. })).count() > 0
}

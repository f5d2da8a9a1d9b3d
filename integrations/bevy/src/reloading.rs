//! Taking edited files while the story runs.

use std::task::Poll;

use bevy_asset::AssetEvent;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use drama_princess::{Library, Stage};

use crate::assets::{WorldAssets, WorldFile};
use crate::{Drama, DramaError, StageChange, cast};

/// The files of the running Stage, if they came from the asset server.
#[derive(Resource)]
pub(crate) struct Watch {
    files: WorldAssets,
    edits: MessageCursor<AssetEvent<WorldFile>>,
    is_reading: bool,
}

impl Watch {
    pub(crate) fn new(files: WorldAssets) -> Self {
        Self { files, edits: MessageCursor::default(), is_reading: false }
    }

    fn poll(&mut self, world: &World) -> Option<Result<Library, DramaError>> {
        let events = self.edits.read(world.get_resource()?);
        let edits = events
            .filter(|event| matches!(event, AssetEvent::Modified { id } if self.files.has(*id)));
        if edits.count() > 0 {
            self.files.start_over();
            self.is_reading = true;
        }
        let Poll::Ready(library) = self.is_reading.then(|| self.files.poll(world))? else {
            return None;
        };
        self.is_reading = false;
        Some(library)
    }
}

pub(crate) fn watch(world: &mut World) {
    match world.try_resource_scope(|world, mut watch: Mut<Watch>| watch.poll(world)).flatten() {
        Some(Ok(library)) => {
            Drama::lend(world, |stage, world| reload(world, stage, &library));
            cast::introduce(world);
        }
        Some(Err(error)) => error.raise(world),
        None => {}
    }
}

pub(crate) fn reload(world: &mut World, stage: &mut Stage, library: &Library) {
    match stage.reload_with(library, world) {
        Ok(losses) => {
            cast::after_reload(world, stage);
            StageChange::Reloaded { losses }.announce(world);
        }
        Err(error) => DramaError::World(error).raise(world),
    }
}

//! Opening a Stage, and closing the one before.

use std::task::Poll;

use bevy_asset::AssetPath;
use bevy_ecs::prelude::*;
use drama_princess::{Game, Level, Library, Stage};

use crate::assets::WorldAssets;
use crate::reloading::Watch;
use crate::{Drama, DramaError, StageChange, cast, messages};

/// Which world to run. Insert it as a resource, at the start or at any time; the plugin removes it when the
/// Stage has opened, or has failed to.
///
/// A Stage that is running goes on until the new one is ready, and for good if that fails: see
/// [`Drama::error`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn enter_the_village(mut commands: Commands) {
///     commands.insert_resource(Opening::from_asset("village").seed(7));
/// }
/// # bevy::ecs::system::assert_is_system(enter_the_village);
/// ```
#[derive(Resource, Debug)]
#[must_use = "an Opening does nothing until it is inserted as a resource"]
pub struct Opening {
    source: Source,
    seed: u64,
    threads: usize,
    game: Game,
    level: Option<Level>,
}

#[derive(Debug)]
enum Source {
    Ready(Library),
    Assets(WorldAssets),
}

impl Opening {
    /// A world that is already compiled.
    pub fn new(library: Library) -> Self {
        Self::of(Source::Ready(library))
    }

    /// A world from the asset server: one file, or every `.toml` file in a folder at any depth.
    pub fn from_asset(path: impl Into<AssetPath<'static>>) -> Self {
        Self::from_assets([path])
    }

    /// One world from several files or folders, in this order. The web cannot list a folder, so name its files.
    pub fn from_assets(paths: impl IntoIterator<Item = impl Into<AssetPath<'static>>>) -> Self {
        Self::of(Source::Assets(WorldAssets::new(paths.into_iter().map(Into::into).collect())))
    }

    fn of(source: Source) -> Self {
        Self { source, seed: 0, threads: 1, game: Game::new(), level: None }
    }

    /// Which of the world's stories to tell. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads share a tick, as in `Stage::set_threads`. More than the default 1 need the feature `threads`.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The game's own steps, Condition values and factors. They reach components through
    /// [`WorldCue`](crate::WorldCue).
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// The triangles that actors walk on. They are baked in the frame in which the Stage opens.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    fn library(&mut self, world: &World) -> Poll<Result<Library, DramaError>> {
        match &mut self.source {
            Source::Ready(library) => Poll::Ready(Ok(library.clone())),
            Source::Assets(assets) => assets.poll(world),
        }
    }

    fn stage(self, library: &Library) -> Result<(Stage, Source), DramaError> {
        let game = self.level.into_iter().fold(self.game, Game::level);
        let mut stage = Stage::with_game(library, self.seed, game).map_err(DramaError::World)?;
        stage.set_threads(self.threads).map_err(DramaError::Threads)?;
        Ok((stage, self.source))
    }
}

pub(crate) fn open(world: &mut World) {
    if world.resource::<Drama>().is_closing {
        close(world);
    }
    let polled =
        world.try_resource_scope(|world, mut opening: Mut<Opening>| opening.library(world));
    let Some(Poll::Ready(library)) = polled else { return };
    let Some(opening) = world.remove_resource::<Opening>() else { return };
    match library.and_then(|library| opening.stage(&library)) {
        Ok((stage, source)) => {
            close(world);
            if let Source::Assets(files) = source {
                world.insert_resource(Watch::new(files));
            }
            world.resource_mut::<Drama>().error = None;
            Drama::put_stage(world, Box::new(stage));
            cast::admit(world);
            Drama::lend(world, |stage, world| cast::mirror_scene(world, stage));
            cast::introduce(world);
            StageChange::Opened.announce(world);
        }
        Err(error) => {
            let mut drama = world.resource_mut::<Drama>();
            drama.error = Some(error.clone());
            // They were meant for the world that has failed, and not for the one that is running.
            drama.jobs.clear();
            error.raise(world);
        }
    }
}

fn close(world: &mut World) {
    world.resource_mut::<Drama>().is_closing = false;
    world.remove_resource::<Watch>();
    let Some(mut stage) = Drama::take_stage(world) else { return };
    let cast: Vec<_> = stage.objects().map(|object| object.id()).collect();
    wind_up(world, &mut stage);
    cast::dismiss(world, &cast);
}

/// Empties the Stage, so that the game's steps can clean up and every Goal and cut-scene gets its end.
fn wind_up(world: &mut World, stage: &mut Stage) {
    // Commands that are still queued would be rejected once their objects have gone.
    settle(world, stage);
    // Actors go first, or their Goals would end for the loss of a prop.
    let mut everyone: Vec<_> =
        stage.objects().map(|object| (object.as_actor().is_none(), object.id())).collect();
    everyone.sort();
    everyone.into_iter().for_each(|(_, id)| drop(stage.despawn(id)));
    settle(world, stage);
}

fn settle(world: &mut World, stage: &mut Stage) {
    if stage.tick_with(0.0, world).is_ok() {
        messages::publish(world, stage);
    }
}

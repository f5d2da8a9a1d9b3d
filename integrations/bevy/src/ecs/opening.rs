//! Opening a Stage, and closing the one before.

use std::fmt::Debug;
use std::task::Poll;

use bevy_ecs::prelude::*;
use drama_princess::{Game, Level, Library, Stage};

use super::drama::Drama;
use super::messages::{DramaError, StageChange};
use super::{binding, events, jobs};

/// Which world to run. Insert it as a resource, at the start or at any time. It is removed when the
/// Stage has opened, or has failed to.
///
/// A Stage that is running continues until the new one is ready. If the new one fails, the old one keeps
/// running, and [`Drama::error`] says why.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn enter_the_village(mut commands: Commands) -> Result {
///     commands.insert_resource(Opening::new(Library::from_files("village")?).seed(7));
///     Ok(())
/// }
/// # Schedule::default().add_systems(enter_the_village);
/// ```
#[derive(Resource, Debug)]
#[must_use = "an Opening does nothing until it is inserted as a resource"]
pub struct Opening {
    loader: Box<dyn LibraryLoader>,
    seed: u64,
    threads: usize,
    game: Game,
    level: Option<Level>,
}

/// Where a world comes from. The plugin implements this for the asset server.
pub(crate) trait LibraryLoader: Debug + Send + Sync {
    /// Called each frame until the world is ready.
    fn poll(&mut self, world: &World) -> Poll<Result<Library, DramaError>>;

    /// Called each frame while the Stage runs. Returns the new world after its files have changed.
    fn poll_edits(&mut self, world: &World) -> Option<Result<Library, DramaError>>;

    /// Called if the game has its own triangles, so that the scene's `level` file is not needed.
    fn skip_level_files(&mut self) {}
}

impl LibraryLoader for Library {
    fn poll(&mut self, _: &World) -> Poll<Result<Library, DramaError>> {
        Poll::Ready(Ok(self.clone()))
    }

    fn poll_edits(&mut self, _: &World) -> Option<Result<Library, DramaError>> {
        None
    }
}

/// The loader of the running Stage, kept for hot reload.
#[derive(Resource)]
struct CurrentLoader(Box<dyn LibraryLoader>);

impl Opening {
    /// A world that is already compiled.
    pub fn new(library: Library) -> Self {
        Self::from_loader(library)
    }

    pub(crate) fn from_loader(loader: impl LibraryLoader + 'static) -> Self {
        Self { loader: Box::new(loader), seed: 0, threads: 1, game: Game::new(), level: None }
    }

    /// The random seed. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads share a tick, as in `Stage::set_threads`. More than the default 1 need the feature `threads`.
    /// As many bake the level.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The game's own steps, Condition values and factors. They reach components through
    /// [`WorldCue`](crate::WorldCue).
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// The triangles that actors walk on. They are baked in the frame in which the Stage opens. They replace
    /// the scene's `level` file.
    pub fn level(mut self, level: Level) -> Self {
        self.loader.skip_level_files();
        Self { level: Some(level), ..self }
    }

    fn build(self, library: &Library) -> Result<(Stage, CurrentLoader), DramaError> {
        let game = self.level.into_iter().fold(self.game, Game::level);
        let game = if self.threads > 1 { game.bake_threads(self.threads) } else { game };
        let mut stage = Stage::with_game(library, self.seed, game).map_err(DramaError::World)?;
        stage.set_threads(self.threads).map_err(DramaError::Threads)?;
        Ok((stage, CurrentLoader(self.loader)))
    }
}

pub(super) fn open_or_close(world: &mut World) {
    if Drama::with_messages_queued(world).is_closing {
        close(world);
    }
    let polled =
        world.try_resource_scope(|world, mut opening: Mut<Opening>| opening.loader.poll(world));
    let Some(Poll::Ready(library)) = polled else { return };
    let Some(opening) = world.remove_resource::<Opening>() else { return };
    match library.and_then(|library| opening.build(&library)) {
        Ok((stage, loader)) => {
            close(world);
            world.insert_resource(loader);
            world.resource_mut::<Drama>().error = None;
            Drama::put_stage(world, Box::new(stage));
            binding::update_entities(world);
            Drama::stage_scope(world, |stage, world| binding::spawn_missing_entities(world, stage));
            binding::insert_components(world);
            StageChange::Opened.log_and_write(world);
        }
        Err(error) => {
            let mut drama = world.resource_mut::<Drama>();
            drama.error = Some(error.clone());
            // These jobs were meant for the world that failed to open, not for the one that is running.
            drama.jobs.clear();
            error.log_and_write(world);
        }
    }
}

/// Does the queued jobs, unless they are waiting for a Stage to open.
pub(super) fn run_jobs(world: &mut World) {
    // A callback during one job can insert an `Opening`, so check before each.
    while !world.contains_resource::<Opening>() && jobs::run_next(world) {}
}

pub(super) fn reload_edited_files(world: &mut World) {
    let edited = world
        .try_resource_scope(|world, mut loader: Mut<CurrentLoader>| loader.0.poll_edits(world));
    match edited.flatten() {
        Some(Ok(library)) => {
            Drama::stage_scope(world, |stage, world| jobs::reload(world, stage, &library));
            binding::insert_components(world);
        }
        Some(Err(error)) => error.log_and_write(world),
        None => {}
    }
}

fn close(world: &mut World) {
    world.resource_mut::<Drama>().is_closing = false;
    world.remove_resource::<CurrentLoader>();
    let Some(mut stage) = Drama::take_stage(world) else { return };
    let objects: Vec<_> = stage.objects().map(|object| object.id()).collect();
    despawn_all_objects(world, &mut stage);
    binding::unbind_all(world, &objects);
}

/// Lets the game's steps clean up, and gives every Goal and cut-scene its ending Event.
fn despawn_all_objects(world: &mut World, stage: &mut Stage) {
    // Apply queued Commands first. They would be rejected once their objects are gone.
    flush(world, stage);
    // Actors go first, or their Goals would end as failed because a prop is gone.
    let mut everyone: Vec<_> =
        stage.objects().map(|object| (object.as_actor().is_none(), object.id())).collect();
    everyone.sort();
    everyone.into_iter().for_each(|(_, id)| drop(stage.despawn_with(id, world)));
    flush(world, stage);
}

/// Applies Commands and writes Events, with no time passing.
fn flush(world: &mut World, stage: &mut Stage) {
    if stage.tick_with(0.0, world).is_ok() {
        events::publish(world, stage);
    }
}

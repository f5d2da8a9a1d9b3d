//! Opens a world from the asset server, and reloads it when its files change.

use std::convert::Infallible;
use std::task::{Poll, ready};
use std::time::Duration;

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{
    AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, AssetServerMode, Assets, Handle,
    LoadContext,
};
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::World;
use bevy_reflect::TypePath;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{IoTaskPool, Task};
use bevy_time::{Real, Time};
use drama_princess::Library;

use super::asset_files::{
    FileWatch, IS_WEB, LevelFile, WorldFile, read_all, read_level_files, unreadable,
};
use crate::ecs::{DramaError, LibraryLoader, Opening};

/// How often processed files are read again, while Bevy watches for changes.
const CHECK_EVERY: Duration = Duration::from_millis(500);

/// The result of reading all of a world's files once.
#[derive(Debug, PartialEq)]
struct Contents {
    texts: Result<Vec<WorldFile>, DramaError>,
    level_files: Vec<LevelFile>,
}

/// Bevy finds it by its asset type. It claims no extension, so the game can have its own loader for `toml`.
#[derive(TypePath)]
struct FileWatchLoader;

impl AssetLoader for FileWatchLoader {
    type Asset = FileWatch;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<FileWatch, Infallible> {
        Ok(FileWatch)
    }
}

pub(super) fn register(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<FileWatch>>() {
        app.init_asset::<FileWatch>().register_asset_loader(FileWatchLoader);
    }
}

impl Opening {
    /// A world from the asset server: one file, or every `.toml` file in a folder at any depth. With the feature
    /// `level-files`, the scene's `level` and its stored bake come from the asset server too.
    ///
    /// Android cannot list subfolders, and the web cannot list any folder. For those, put a file `world-files.txt`
    /// in the folder, with the relative path of one file on each line.
    pub fn from_asset(path: impl Into<AssetPath<'static>>) -> Self {
        Self::from_assets([path])
    }

    /// One world from several files or folders, in this order.
    pub fn from_assets(paths: impl IntoIterator<Item = impl Into<AssetPath<'static>>>) -> Self {
        let roots = paths.into_iter().map(Into::into).collect();
        Self::from_loader(WorldAssets { roots, ..WorldAssets::default() })
    }
}

#[derive(Debug, Default)]
struct WorldAssets {
    roots: Vec<AssetPath<'static>>,
    /// The files that the scene's `level` needs, as far as we know them.
    level_paths: Vec<AssetPath<'static>>,
    /// Set if the game has its own triangles.
    skips_level_files: bool,
    /// The read that is in progress.
    reading: Option<Task<Contents>>,
    /// For the files of the last read that succeeded.
    watches: Vec<Handle<FileWatch>>,
    edits: MessageCursor<AssetEvent<FileWatch>>,
    /// Only for processed assets: the last read, to compare the next one with.
    previous: Option<Contents>,
    /// The real time at which the last read ended.
    read_at: Duration,
}

impl LibraryLoader for WorldAssets {
    fn poll(&mut self, world: &World) -> Poll<Result<Library, DramaError>> {
        let contents = ready!(self.read(world));
        self.compile(world, contents)
    }

    fn poll_edits(&mut self, world: &World) -> Option<Result<Library, DramaError>> {
        if self.was_edited(world) {
            // A read that is in progress may have missed this edit.
            self.reading = None;
        } else if self.reading.is_none() && !self.is_check_due(world) {
            return None;
        }
        let Poll::Ready(contents) = self.read(world) else { return None };
        if self.previous.as_ref() == Some(&contents) {
            return None;
        }
        let Poll::Ready(library) = self.compile(world, contents) else { return None };
        Some(library)
    }

    fn skip_level_files(&mut self) {
        self.skips_level_files = true;
    }
}

impl WorldAssets {
    fn was_edited(&mut self, world: &World) -> bool {
        let Some(events) = world.get_resource() else { return false };
        let is_edit = |event: &&AssetEvent<_>| self.watches.iter().any(|it| event.is_modified(it));
        self.edits.read(events).filter(is_edit).count() > 0
    }

    /// A processed file cannot be loaded as a [`FileWatch`] (see `asset_files`), so we look for edits on a timer.
    fn is_check_due(&self, world: &World) -> bool {
        self.previous.is_some() && real_time(world) >= self.read_at + CHECK_EVERY
    }

    /// Starts to read every file, or continues to.
    fn read(&mut self, world: &World) -> Poll<Contents> {
        let is_registered = world.contains_resource::<Assets<FileWatch>>();
        let Some(server) = world.get_resource::<AssetServer>().filter(|_| is_registered) else {
            let path = self.roots.first().map(ToString::to_string).unwrap_or_default();
            let error = unreadable(path, "add Bevy's `AssetPlugin` to read a world");
            return Poll::Ready(Contents { texts: Err(error), level_files: Vec::new() });
        };
        let Some(reading) = &mut self.reading else {
            self.start_reading(server, None);
            return Poll::Pending;
        };
        let Some(contents) = check_ready(reading) else { return Poll::Pending };
        (self.reading, self.read_at) = (None, real_time(world));
        Poll::Ready(contents)
    }

    /// What is `known` is not read again.
    fn start_reading(&mut self, server: &AssetServer, known: Option<Contents>) {
        let (reader, roots) = (server.clone(), self.roots.clone());
        let (texts, mut level_files) =
            known.map(|it| (Some(it.texts), it.level_files)).unwrap_or_default();
        let mut paths = self.level_paths.clone();
        paths.retain(|path| level_files.iter().all(|file| file.path != *path));
        // Not `AssetServer::add_async`: it needs a future that is `Send`, and a fetch on the web is not.
        self.reading = Some(IoTaskPool::get().spawn(async move {
            let texts = match texts {
                Some(texts) => texts,
                None => read_all(&reader, &roots).await,
            };
            level_files.extend(read_level_files(&reader, paths).await);
            Contents { texts, level_files }
        }));
    }

    /// Also watches the files. It does so even if they have mistakes, since the next edit may fix those.
    /// If the level needs a file that has not been read, it starts another read and returns `Pending`.
    fn compile(&mut self, world: &World, contents: Contents) -> Poll<Result<Library, DramaError>> {
        let library = self.library(&contents);
        if let Some(server) = world.get_resource::<AssetServer>() {
            if library.is_pending() {
                // Elsewhere a file may have been edited meanwhile, and is cheap to read.
                self.start_reading(server, IS_WEB.then_some(contents));
            } else {
                self.watch(server, contents);
            }
        }
        library
    }

    fn library(&mut self, contents: &Contents) -> Poll<Result<Library, DramaError>> {
        let files = contents.texts.as_ref().map_err(Clone::clone)?;
        let texts = files.iter().map(|file| Ok((file.path.to_string(), file.text()?)));
        let texts = texts.collect::<Result<Vec<_>, DramaError>>()?;
        let library = Library::from_texts(texts).map_err(DramaError::World)?;
        self.level_paths.clear();
        if self.skips_level_files {
            return Poll::Ready(Ok(library));
        }
        #[cfg(feature = "level-files")]
        let library = {
            let (read, wanted) = (&contents.level_files, &mut self.level_paths);
            ready!(super::level_files::add_level(library, files, read, wanted))?
        };
        Poll::Ready(Ok(library))
    }

    fn watch(&mut self, server: &AssetServer, mut contents: Contents) {
        contents.level_files.retain(|file| self.level_paths.contains(&file.path));
        if server.mode() == AssetServerMode::Processed {
            self.previous = server.watching_for_changes().then_some(contents);
        } else if IS_WEB && !server.watching_for_changes() {
            // A watch would download each file again, and ask for its `.meta` file too.
        } else if let Ok(texts) = &contents.texts {
            let level_files = contents.level_files.iter().filter_map(|file| match file.bytes {
                Ok(_) => Some(server.load(&file.path)),
                // Loading a missing file would log an error. Keep an earlier watch, since the file may come back.
                Err(_) => server.get_handle(&file.path),
            });
            self.watches =
                texts.iter().map(|file| server.load(&file.path)).chain(level_files).collect();
        }
    }
}

fn real_time(world: &World) -> Duration {
    world.get_resource::<Time<Real>>().map_or(Duration::ZERO, Time::elapsed)
}

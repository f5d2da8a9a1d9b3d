//! A Library's level: handing it over, and baking it ahead of time.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
#[cfg(feature = "level-files")]
use std::{io, path::Path};

#[cfg(feature = "level-files")]
use super::level_reading::read_level;
use super::library::Library;
use super::{warnings, world};
use crate::base::KindId;
use crate::content::{Content, Problem, WorldError};
use crate::navigation::{BakedLevel, Level};

#[cfg(feature = "level-files")]
impl Level {
    /// Reads an OBJ, glTF or GLB file through `read`, which is given this path, and then that of each buffer that a
    /// `.gltf` names. For the disk, pass `|path| std::fs::read(path)`.
    ///
    /// It needs the feature `level-files`.
    ///
    /// # Errors
    /// If a file cannot be read or is broken. The error names it.
    pub fn from_file(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, WorldError> {
        let path = path.as_ref();
        crate::navigation::level_file::read(path, &mut read)
            .map_err(|why| Problem::in_file(path.display().to_string(), why).into())
    }
}

impl Library {
    /// The path of the scene's `level` file, from the folder of the world's file that names it.
    pub fn level_file(&self) -> Option<PathBuf> {
        self.0.scene.level.as_ref().map(|file| self.0.path_of(file))
    }

    /// Returns this world with its `level` file read through `read`, for a game whose files are not on a disk. That
    /// is given [`Library::level_file`], and then the path of each buffer that a `.gltf` names.
    /// [`Library::from_files`] has done this already.
    ///
    /// It needs the feature `level-files`.
    ///
    /// # Errors
    /// If a file cannot be read or is broken. The error names it.
    #[cfg(feature = "level-files")]
    pub fn with_level_files(
        &self,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, WorldError> {
        Ok(read_level(&self.0, &mut read)?
            .map_or_else(|| self.clone(), |level| self.with_level(level)))
    }

    /// Returns this world on the game's own triangles, in place of any `level` file.
    #[must_use]
    pub fn with_level(&self, level: Level) -> Self {
        // These files have compiled before.
        let content = world::compile(self.0.sources.clone()).ok();
        content.map_or_else(
            || self.clone(),
            |it| Self(Arc::new(Content { level: Some(Arc::new(level)), ..it })),
        )
    }

    /// Bakes the level for every size of actor in the world, on this many threads. `progress` is told how many
    /// tiles are done and how many there are. Keep the result for [`Library::with_bake`].
    ///
    /// ```
    /// # use drama_princess::*;
    /// let floor = Level::new([[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]], [[0, 1, 2]]);
    /// let library = Library::from_text("kind.dog.actor = true")?.with_level(floor);
    /// let bake = library.bake(2, |done, all| println!("{done} of {all}"))?;
    /// let stage = Stage::new(&library.with_bake(bake), 0)?;
    /// assert!(stage.ground_near([2.0, 0.0, 2.0], 0.0, 0.3).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the world has no level, or that cannot be baked.
    pub fn bake(
        &self,
        threads: usize,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Vec<u8>, WorldError> {
        let level = match (&self.0.level, &self.0.scene.level) {
            (Some(level), _) => Arc::clone(level),
            (None, Some(file)) => return Err(self.0.unread_level(file).into()),
            (None, None) => {
                return Err(Problem::in_file("the scene", "it has no `level` to bake").into());
            }
        };
        let bake = BakedLevel::with_parts(level, [], threads, &[])
            .and_then(|level| level.store(&self.0.walker_radii(), &progress));
        Ok(bake.map_err(|error| self.0.ground_problem(error))?)
    }

    /// Returns this world with a stored bake. A Stage uses that in place of baking, if it fits. The story is the
    /// same either way.
    #[must_use]
    pub fn with_bake(&self, bake: impl Into<Vec<u8>>) -> Self {
        let Some(level) = self.0.level.as_deref() else { return self.clone() };
        self.with_level(Level { stored_bake: Some(bake.into().into()), ..level.clone() })
    }

    /// A warning for each of these kinds, at its `passage`.
    pub(crate) fn passage_warnings(&self, messages: &BTreeMap<KindId, String>) -> Vec<Problem> {
        world::with_tables(&self.0.sources, |tables, diagnostics| {
            for (kind, message) in messages {
                warnings::warn_at_passage(tables, &self.0, *kind, message);
            }
            diagnostics.problems()
        })
    }

    /// Whether it has a stored bake that is damaged, or does not fit the level, its settings or the sizes of actor.
    pub fn has_stale_bake(&self) -> bool {
        self.0
            .level
            .as_ref()
            .is_some_and(|level| BakedLevel::is_stale(level, &self.0.walker_radii()))
    }
}

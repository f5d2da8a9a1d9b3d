//! [`Library`], the public handle to a compiled world.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::builder::Cutscene;
#[cfg(feature = "level-files")]
use super::level_reading::from_disk;
use super::world;
use crate::base::{Name, composed};
use crate::content::{Content, Problem, SourceFile, WorldError};
use crate::reader::files;

/// A world that has been checked and compiled. It is always valid.
///
/// Clones share the same data. Any number of [`Stage`](crate::Stage)s can use it, on any thread.
///
/// ```
/// use drama_princess::Library;
///
/// let library = Library::from_text("kind.dog.actor = true")?;
/// let library = library.with_texts([("pups.toml", "kind.pup.like = 'dog'")])?;
/// assert!(library.kinds().eq(["dog", "pup"]));
/// assert!(Library::from_text("kind.dog.actr = true").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Library(pub(crate) Arc<Content>);

fn sources(
    texts: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
) -> Vec<SourceFile> {
    texts
        .into_iter()
        .map(|(name, text)| SourceFile { name: name.into(), text: text.into() })
        .collect()
}

/// A Stage reports the level that could not be read.
#[cfg(not(feature = "level-files"))]
fn from_disk(content: Content) -> Result<Content, WorldError> {
    Ok(content)
}

impl Library {
    /// Reads one TOML file, or every `.toml` file in a folder at any depth. It also reads the scene's `level`.
    ///
    /// # Errors
    /// Lists every problem in the world, each with its file and line.
    pub fn from_files(path: impl AsRef<Path>) -> Result<Self, WorldError> {
        Ok(Self(Arc::new(from_disk(world::compile(files::read(path.as_ref())?)?)?)))
    }

    /// Compiles a world from one text. Problems name it `world.toml`.
    ///
    /// # Errors
    /// As [`Library::from_files`].
    pub fn from_text(text: &str) -> Result<Self, WorldError> {
        Self::from_texts([("world.toml", text)])
    }

    /// Compiles a world from `(name, text)` pairs, as if each were a file of one folder.
    ///
    /// # Errors
    /// As [`Library::from_files`].
    pub fn from_texts(
        texts: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<Self, WorldError> {
        Self::compile(sources(texts))
    }

    /// Returns this world plus the files at `path`, for [`Stage::reload`](crate::Stage::reload).
    /// The new files can use all the names that this world defines.
    ///
    /// # Errors
    /// As [`Library::from_files`].
    pub fn with_files(&self, path: impl AsRef<Path>) -> Result<Self, WorldError> {
        Ok(Self(Arc::new(from_disk(self.extended(files::read(path.as_ref())?)?)?)))
    }

    /// As [`Library::with_files`], from `(name, text)` pairs.
    ///
    /// # Errors
    /// As [`Library::from_files`].
    pub fn with_texts(
        &self,
        texts: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<Self, WorldError> {
        self.with_sources(sources(texts))
    }

    pub(crate) fn with_sources(&self, more: Vec<SourceFile>) -> Result<Self, WorldError> {
        Ok(Self(Arc::new(self.extended(more)?)))
    }

    fn extended(&self, more: Vec<SourceFile>) -> Result<Content, WorldError> {
        let content = world::compile(self.0.sources.iter().cloned().chain(more).collect())?;
        Ok(Content { level: self.0.level.clone(), ..content })
    }

    /// Returns this world plus one cut-scene, which is checked like a cut-scene in a file.
    ///
    /// # Errors
    /// As [`Library::from_files`].
    pub fn with_cutscene(&self, cutscene: &Cutscene) -> Result<Self, WorldError> {
        self.with_sources(vec![cutscene.source()])
    }

    pub(crate) fn compile(sources: Vec<SourceFile>) -> Result<Self, WorldError> {
        world::compile(sources).map(|content| Self(Arc::new(content)))
    }

    /// What is allowed but probably a mistake, in the order of the files: a behaviour that nothing offers, a
    /// Condition that is never true, a role that nobody can play, a drive that nothing resets.
    ///
    /// The result is not cached. Each call takes about as long as compiling the world.
    ///
    /// ```
    /// let library = drama_princess::Library::from_text("[behaviour.nap]")?;
    /// let warnings = library.warnings();
    /// assert_eq!((warnings[0].line(), warnings[0].text()), (Some(1), "nap"));
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn warnings(&self) -> Vec<Problem> {
        world::warnings(&self.0.sources)
    }

    /// The JSON Schema (draft 7) of a world's files. Editors use it for completion, help and
    /// validation.
    ///
    /// It needs the feature `schema`.
    #[cfg(feature = "schema")]
    pub fn schema() -> String {
        super::schema::text()
    }

    /// The names of the kinds, sorted.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.names.kinds.keys().map(Name::as_str)
    }

    /// The names of the behaviours, sorted.
    pub fn behaviours(&self) -> impl Iterator<Item = &str> {
        self.0.names.behaviours.keys().map(Name::as_str)
    }

    /// The names of the Shocks, sorted.
    pub fn shocks(&self) -> impl Iterator<Item = &str> {
        self.0.names.shocks.keys().map(Name::as_str)
    }

    /// The names of the deeds, sorted.
    pub fn deeds(&self) -> impl Iterator<Item = &str> {
        self.0.names.deeds.keys().map(Name::as_str)
    }

    /// The names of the speeches, sorted.
    pub fn speeches(&self) -> impl Iterator<Item = &str> {
        self.0.names.speeches.keys().map(Name::as_str)
    }

    /// The names of the scene's clocks, sorted.
    pub fn clocks(&self) -> impl Iterator<Item = &str> {
        self.0.names.clocks.keys().map(Name::as_str)
    }

    /// A clock's `period` in seconds, and its `hours`.
    pub fn clock_cycle(&self, name: &str) -> Option<(f64, f64)> {
        let clock = self.0.names.clocks.get(&*composed(name))?;
        Some((clock.period.seconds(), clock.hours))
    }

    /// The names of the cut-scenes, sorted.
    pub fn cutscenes(&self) -> impl Iterator<Item = &str> {
        self.0.names.cutscenes.keys().map(Name::as_str)
    }

    /// Every clip that the world can play, sorted: the animations that the game must supply.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.0.clips.keys().map(Name::as_str)
    }

    /// The scene's `rate`, if it has one: the ticks per second that it was written for.
    pub fn rate(&self) -> Option<f64> {
        self.0.scene.rate
    }

    /// A behaviour's `tell`: a sentence for a narrator, with `{actor}` and `{object}` to fill in.
    /// It is empty if the behaviour has `tell = false`.
    pub fn tell(&self, behaviour: &str) -> Option<&str> {
        self.0.behaviours[*self.0.names.behaviours.get(&*composed(behaviour))?].tell.as_deref()
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<_> = self.0.sources.iter().map(|source| &source.name).collect();
        f.debug_struct("Library").field("files", &files).finish_non_exhaustive()
    }
}

//! Saving, loading, and reloading edited files.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::patch::{Loss, Outcome, Patch, Version};
use super::{Stage, ground_upkeep};
use crate::compile::{Library, successors};
use crate::content::{Content, Problem, WorldError};
use crate::encoding::{FORMAT, Reader};
use crate::message::{Error, ErrorKind, EventKind};
use crate::navigation::Ground;
use crate::state::State;
use crate::storage::envelope::{self, SAVE};
use crate::storage::files;
use crate::storage::recording::Input;
use crate::storage::save::{self, Restored};

impl Stage {
    /// The whole story so far. Commands that have been sent since the last tick are not part of it.
    pub fn save(&self) -> Vec<u8> {
        SAVE.seal(&self.save_contents(true))
    }

    /// As [`Stage::save`], to a file. The write is atomic: after a crash, the file holds either the
    /// whole new save or its old contents.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        envelope::write(path.as_ref(), &self.save())
    }

    /// Replaces the story with a saved one, including its seed, time and ids. No Events are sent
    /// for the loaded objects, so query the Stage for them. Returns what was dropped because the
    /// files have changed since the save.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.tick(2.0)?;
    /// let save = stage.save();
    /// stage.tick(2.0)?;
    ///
    /// let losses = stage.load(&save)?;
    /// assert_eq!((stage.time(), losses.len()), (2.0, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the save is damaged, or from a later version. Nothing changes.
    pub fn load(&mut self, save: &[u8]) -> Result<Vec<Loss>, Error> {
        self.load_with(save, &mut ())
    }

    /// As [`Stage::load`], and passes the game's own state to the steps that are interrupted.
    ///
    /// # Errors
    /// As [`Stage::load`].
    pub fn load_with(&mut self, save: &[u8], host: &mut dyn Any) -> Result<Vec<Loss>, Error> {
        let earlier = self.earlier_library(save)?.and_then(|library| {
            let (restored, ground) = self.open_save(&library.0, save).ok()?;
            Some((
                restored.state,
                Version { bindings: self.game.bind_earlier(&library.0), library, ground },
            ))
        });
        let (restored, ground) = self.open_save(&self.library.0, save)?;
        let event_count = restored.state.events.len();
        let mut patch = self.patch_to(Version { ground, ..self.version() }, host);
        let mut state = match earlier {
            Some((mut state, old)) => {
                state.hide_streamed_out();
                patch.apply(state, &old).map_err(|damage| Error::damaged("save", damage))?
            }
            None => {
                let is_edited = restored.world != self.library.0.identity.whole ^ self.level;
                patch.adapt(restored, is_edited)
            }
        };
        // The game reads the rest from the Stage, but it must still act on these.
        let later = state.events.split_off(event_count.min(state.events.len())).into_iter();
        state.events.extend(later.filter(|it| {
            matches!(it.kind, EventKind::Signal { .. } | EventKind::CutsceneEnd { .. })
        }));
        let Patch { new, outcome: Outcome { losses, answers }, .. } = patch;
        self.switch_to(new, state);
        self.events.clear();
        self.record(answers, || Input::Load(save.to_vec()));
        Ok(losses)
    }

    fn version(&self) -> Version {
        Version {
            library: self.library.clone(),
            bindings: self.bindings.clone(),
            ground: self.ground.clone(),
        }
    }

    fn patch_to<'a>(&'a self, new: Version, host: &'a mut dyn Any) -> Patch<'a> {
        Patch { new, host, is_recorded: self.recorder.is_some(), outcome: Outcome::default() }
    }

    fn switch_to(&mut self, Version { library, bindings, ground }: Version, state: State) {
        self.level = ground_upkeep::level_fingerprint(&ground);
        (self.library, self.bindings, self.ground, self.state) = (library, bindings, ground, state);
        self.state_resets += 1;
    }

    /// The world that the save was made with, if it has a copy of its files and they differ from the Stage's.
    pub(super) fn earlier_library(&self, save: &[u8]) -> Result<Option<Library>, Error> {
        let files = SAVE.open(save, &self.library.0, files::read_earlier)?;
        Ok(files.and_then(|files| Library::compile(files).ok()))
    }

    fn save_contents(&self, has_files: bool) -> Vec<u8> {
        save::write(
            &self.state,
            &self.library.0,
            self.library.0.identity.whole ^ self.level,
            has_files,
        )
    }

    /// A save for a reader who has the same files.
    pub(super) fn save_without_files(&self) -> Vec<u8> {
        SAVE.seal(&self.save_contents(false))
    }

    /// The state, as if it were saved and then loaded with this content.
    pub(super) fn resaved(&self, content: &Content) -> Result<Restored, Error> {
        save::read(&mut Reader::file(content, FORMAT, &self.save_contents(false)), None)
            .map_err(|damage| Error::damaged("story", damage))
    }

    pub(super) fn open_save(
        &self,
        content: &Content,
        save: &[u8],
    ) -> Result<(Restored, Arc<Ground>), Error> {
        let mut restored = SAVE.open(save, content, |reader| {
            if reader.format == 1 {
                reader.successors = successors::of_format_1(content);
            }
            save::read(reader, None)
        })?;
        let level = self.ground.level().map(|baked| &baked.level);
        let mut ground = ground_upkeep::build(
            content,
            level,
            &restored.state.level_parts,
            self.game.bake_threads,
            Some(&self.ground),
        )
        .map_err(|error| Error::new(ErrorKind::Incompatible, error.to_string()))?;
        ground_upkeep::fit(&mut ground, &mut restored.state, content);
        Ok((restored, ground))
    }

    /// As [`Stage::load`], from a file.
    ///
    /// # Errors
    /// As [`Stage::load`], or if the file cannot be read. The error names it.
    pub fn load_from(&mut self, path: impl AsRef<Path>) -> Result<Vec<Loss>, Error> {
        self.load_from_with(path, &mut ())
    }

    /// As [`Stage::load_with`], from a file.
    ///
    /// # Errors
    /// As [`Stage::load_from`].
    pub fn load_from_with(
        &mut self,
        path: impl AsRef<Path>,
        host: &mut dyn Any,
    ) -> Result<Vec<Loss>, Error> {
        let path = path.as_ref();
        self.load_with(&envelope::read(path)?, host).map_err(|error| envelope::naming(path, error))
    }

    /// Continues the story with edited files. Ids, feelings, drives and unchanged Goals are kept. A
    /// Goal whose behaviour has changed ends at once, with the effects of its old `leave`. The next
    /// tick's Events report that, and any spawns and despawns. Returns what was dropped.
    ///
    /// ```
    /// # use drama_princess::*;
    /// let world = "kind.dog.actor = true\nscene.spawn = [{ name = 'rex', kind = 'dog' }]";
    /// let mut stage = Stage::new(&Library::from_text(world)?, 0)?;
    /// let losses = stage.reload(&Library::from_text("kind.cat.actor = true")?)?;
    /// assert_eq!(losses[0].object(), Some("rex"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Stage::with_game`]. Nothing changes.
    pub fn reload(&mut self, library: &Library) -> Result<Vec<Loss>, WorldError> {
        self.reload_with(library, &mut ())
    }

    /// As [`Stage::reload`], and passes the game's own state to the steps that are interrupted.
    ///
    /// # Errors
    /// As [`Stage::reload`].
    pub fn reload_with(
        &mut self,
        library: &Library,
        host: &mut dyn Any,
    ) -> Result<Vec<Loss>, WorldError> {
        let (mut added, files) = (self.added.clone(), library.0.identity.whole);
        added.retain(|(name, _)| !library.0.names.cutscenes.contains_key(name));
        let library = match &added[..] {
            [] => library.clone(),
            _ => library.with_sources(added.iter().map(|(_, source)| source.clone()).collect())?,
        };
        let level = ground_upkeep::level_of(&self.game, &library.0)?.cloned();
        let ground = ground_upkeep::build(
            &library.0,
            level.as_ref(),
            &self.state.level_parts,
            self.game.bake_threads,
            Some(&self.ground),
        )?;
        let has_new_level = ground_upkeep::level_fingerprint(&ground) != self.level;
        if library.0.identity.whole == self.library.0.identity.whole && !has_new_level {
            return Ok(Vec::new());
        }
        let bindings = self.game.bind(&library.0)?;
        let mut patch = self.patch_to(Version { library, bindings, ground }, host);
        let state = (patch.apply(self.state.clone(), &self.version()))
            .map_err(|damage| Problem::in_file("the Stage", Error::damaged("story", damage)))?;
        let Patch { new, outcome: Outcome { losses, answers }, .. } = patch;
        let sources = new.library.clone();
        if has_new_level {
            self.record(Vec::new(), || Input::Level(level.as_deref().cloned()));
        }
        self.record(answers, || Input::Reload(sources.0.sources.clone()));
        self.switch_to(new, state);
        (self.added, self.files) = (added, files);
        Ok(losses)
    }
}

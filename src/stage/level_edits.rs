//! Adding parts to the level and removing them while the story runs.

use std::sync::Arc;

use super::{Stage, ground_upkeep};
use crate::base::Name;
use crate::message::Error;
use crate::navigation::{BakedLevel, GroundError, Level, LevelPart};
use crate::state::{LevelParts, PartChanges};
use crate::storage::recording::Input;

/// Parts to add to a Stage's level and to remove from it, for [`Stage::edit_level`].
#[derive(Clone, Debug, Default)]
#[must_use = "a LevelEdit does nothing until it is given to `Stage::edit_level`"]
pub struct LevelEdit {
    changes: PartChanges,
    radii: Vec<f32>,
    /// The result of [`Stage::bake_ahead`].
    baked: Option<Arc<BakedLevel>>,
}

impl LevelEdit {
    /// An edit that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds these triangles, in place of any part of that name. They are baked with the settings of the Stage's
    /// level, and not with their own.
    pub fn add(mut self, name: impl Into<Name>, triangles: Level) -> Self {
        self.changes.push((name.into(), Some(LevelPart::new(triangles))));
        self
    }

    /// Removes the part of that name.
    pub fn remove(mut self, name: impl Into<Name>) -> Self {
        self.changes.push((name.into(), None));
        self
    }

    /// Also bakes the level for actors of this radius, so that spawning one causes no pause. It changes no story.
    pub fn bake_for(mut self, radius: f32) -> Self {
        self.radii.push(radius);
        self
    }
}

impl Stage {
    /// Adds parts to the level and removes them now, ahead of any Commands that are queued. Only the tiles that they
    /// touch are baked, and the walkers concerned search again. Saves, snapshots, recordings and replicas have the parts.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # if cfg!(not(feature = "navmesh")) { return Ok(()); }
    /// let field = |x: f32| Level::new([[x, 0.0, 0.0], [x, 0.0, 9.0], [x + 9.0, 0.0, 9.0], [x + 9.0, 0.0, 0.0]], [[0, 1, 2], [0, 2, 3]]);
    /// let mut stage = Stage::new(&Library::from_text("kind.dog.actor = true")?.with_level(field(0.0)), 0)?;
    /// let rex = stage.spawn("rex", "dog", [2.0, 0.0, 2.0])?;
    /// assert!(stage.path(rex, [15.0, 0.0, 2.0])?.is_none());
    ///
    /// stage.edit_level(LevelEdit::new().add("east", field(9.0)))?;
    /// assert!(stage.path(rex, [15.0, 0.0, 2.0])?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the Stage has no level, a part to remove is not there, or the triangles cannot be baked. Nothing changes.
    pub fn edit_level(&mut self, edit: LevelEdit) -> Result<(), Error> {
        self.change_level(&edit.changes, &edit.radii, edit.baked.as_deref())?;
        edit.radii.iter().for_each(|radius| self.ground.prepare(*radius));
        self.record(Vec::new(), || Input::LevelParts(edit.changes));
        Ok(())
    }

    /// Gives a job that does the baking for an edit, and can run on any thread while the story goes on. It returns
    /// the edit, for which [`Stage::edit_level`] then bakes only the tiles that other edits have changed meanwhile.
    /// The story is the same with it or without it.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # if cfg!(not(feature = "navmesh")) { return Ok(()); }
    /// # let field = |x: f32| Level::new([[x, 0.0, 0.0], [x, 0.0, 9.0], [x + 9.0, 0.0, 9.0]], [[0, 1, 2]]);
    /// # let mut stage = Stage::new(&Library::from_text("")?.with_level(field(0.0)), 0)?;
    /// let baking = std::thread::spawn(stage.bake_ahead(LevelEdit::new().add("east", field(9.0))));
    /// stage.tick(0.1)?;
    /// stage.edit_level(baking.join().unwrap()?)?;
    /// assert!(stage.level_parts().eq(["east"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The job fails as [`Stage::edit_level`] would.
    pub fn bake_ahead(
        &self,
        edit: LevelEdit,
    ) -> impl FnOnce() -> Result<LevelEdit, Error> + Send + use<> {
        let (level, parts) = (self.ground.level().cloned(), (*self.state.level_parts).clone());
        let radii = [self.library.0.walker_radii(), edit.radii.clone()].concat();
        move || {
            let baked = bake(level.as_deref(), parts, &edit.changes, &radii, None)?;
            Ok(LevelEdit { baked: Some(baked), ..edit })
        }
    }

    /// The names of the parts that have been added to the level, sorted.
    pub fn level_parts(&self) -> impl Iterator<Item = &str> {
        self.state.level_parts.keys().map(Name::as_str)
    }

    /// `ready` is a level whose tiles are taken where they fit.
    pub(super) fn change_level(
        &mut self,
        changes: &PartChanges,
        more_radii: &[f32],
        ready: Option<&BakedLevel>,
    ) -> Result<(), Error> {
        let radii = [&self.library.0.walker_radii(), more_radii].concat();
        let (level, parts) =
            (self.ground.level().map(|it| &**it), (*self.state.level_parts).clone());
        let baked = bake(level, parts, changes, &radii, ready)?;
        Arc::make_mut(&mut self.ground).set_level(baked);
        self.state.change_level_parts(&self.library.0, changes);
        Ok(())
    }
}

fn bake(
    level: Option<&BakedLevel>,
    mut parts: LevelParts,
    changes: &PartChanges,
    radii: &[f32],
    ready: Option<&BakedLevel>,
) -> Result<Arc<BakedLevel>, Error> {
    let why = "the Stage has no level to edit: give it one, which may have no triangles";
    let level = level.ok_or_else(|| Error::not_now(why))?;
    let unfit = |what: String, error: GroundError| Error::invalid(format!("{what}: {error}"));
    for (name, part) in changes {
        if let Some(part) = part {
            part.level.check().map_err(|error| unfit(format!("the part `{name}`"), error))?;
            parts.insert(name.clone(), part.clone());
        } else if parts.remove(name).is_none() {
            return Err(Error::unknown("part of the level", name, parts.keys().map(Name::as_str)));
        }
    }
    let earlier = Vec::from_iter(ready.into_iter().chain([level]));
    ground_upkeep::bake(&level.level, &parts, radii, level.threads, &earlier).map_err(|error| {
        let names: Vec<_> = changes.iter().map(|(name, _)| format!("`{name}`")).collect();
        unfit(format!("the level cannot be baked with its edit of {}", names.join(", ")), error)
    })
}

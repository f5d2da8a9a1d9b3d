//! The command line.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_drama_princess::prelude::Library;
use clap::Parser;
use serde::de::DeserializeOwned;

use crate::looks::Looks;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// Shows a Drama Princess world in 3D, and lets you be anyone in it.
#[derive(Parser, Resource)]
pub struct Options {
    /// A world's file or folder [default: behaviours/village]
    #[arg(long, value_name = "PATH")]
    world: Option<PathBuf>,
    /// How its kinds look [default: the file of the world's name in the demo's looks folder]
    #[arg(long, value_name = "FILE.toml")]
    looks: Option<PathBuf>,
    /// A rigged character to show in place of every person
    #[arg(long, value_name = "FILE.glb", requires = "clips")]
    pub model: Option<PathBuf>,
    /// The model's clip map; the demo's clips folder has examples
    #[arg(long, value_name = "FILE.toml", requires = "model")]
    pub clips: Option<PathBuf>,
    /// Which of the world's stories to tell
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The file that F5 writes and F9 reads [default: the world's name, with .save, in the current folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// No shadows and no anti-aliasing, for a machine without a GPU
    #[arg(long)]
    pub plain: bool,
}

impl Options {
    pub fn world(&self) -> PathBuf {
        self.world.clone().unwrap_or_else(|| Path::new(HERE).join("../../behaviours/village"))
    }

    fn world_name(&self) -> PathBuf {
        self.world().file_stem().unwrap_or("story".as_ref()).into()
    }

    pub fn save(&self) -> PathBuf {
        self.save.clone().unwrap_or_else(|| self.world_name().with_added_extension("save"))
    }

    pub fn looks(&self, library: &Library) -> Result<Looks, String> {
        let shipped = Path::new(HERE).join("looks").join(self.world_name()).with_extension("toml");
        let Some(path) = self.looks.as_ref().or(shipped.exists().then_some(&shipped)) else {
            return Ok(Looks::default());
        };
        let mut looks: Looks = read_toml(path)?;
        looks.check(library).map_err(|error| format!("{}: {error}", path.display()))?;
        for piece in &mut looks.level {
            piece.model = asset_path(&path.with_file_name(&piece.model))?;
        }
        Ok(looks)
    }
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    toml::from_str(&text).map_err(|error| format!("{}: {error}", path.display()))
}

/// The asset server would look for a relative path in its own folder.
pub fn asset_path(path: &Path) -> Result<PathBuf, String> {
    path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))
}

//! Large scenes, written as TOML.

use std::fs;
use std::path::{Path, PathBuf};

use toml::Table;
use walkdir::WalkDir;

use crate::Fallible;

/// A file's name and its text.
pub type File = (String, String);

/// Keeps each file well below the largest that a Library takes.
const ENTRIES_A_FILE: usize = 10_000;

/// The folder of one of the project's worlds.
pub fn folder(world: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../behaviours").join(world)
}

/// Each file of that world, with its name.
pub fn read_world(world: &str) -> Fallible<Vec<(String, Table)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder(world)).sort_by_file_name() {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "toml") {
            let table = fs::read_to_string(entry.path())?.parse()?;
            files.push((format!("{}_{}", files.len(), entry.file_name().display()), table));
        }
    }
    Ok(files)
}

/// Files that spawn these inline tables.
pub fn spawning(entries: &[String]) -> impl Iterator<Item = File> {
    entries.chunks(ENTRIES_A_FILE).enumerate().map(|(number, entries)| {
        (format!("spawn_{number:04}.toml"), format!("scene.spawn = [\n{}\n]", entries.join(",\n")))
    })
}

//! Large scenes, written as TOML.

/// A file's name and its text.
pub type File = (String, String);

/// Keeps each file well below the largest that a Library takes.
const ENTRIES_A_FILE: usize = 10_000;

/// Files that spawn these inline tables.
pub fn spawning(entries: &[String]) -> impl Iterator<Item = File> {
    entries.chunks(ENTRIES_A_FILE).enumerate().map(|(number, entries)| {
        (format!("spawn_{number:04}.toml"), format!("scene.spawn = [\n{}\n]", entries.join(",\n")))
    })
}

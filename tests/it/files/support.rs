//! What the tests of files share.

use std::fs;
use std::path::{Path, PathBuf};

use drama_princess::{Event, Library, Problem, Stage};

use crate::support::Story;

/// Uses every table and nearly every key.
pub const FAIR: &str = include_str!("fair.toml");
/// Uses every Command, on [`FAIR`].
#[cfg(feature = "cli")]
pub const FAIR_COMMANDS: &str = include_str!("fair.jsonl");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file with this extension below a folder of the repository, with its text.
pub fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let entries = walkdir::WalkDir::new(root().join(folder)).sort_by_file_name().into_iter();
    (entries.map(|entry| entry.unwrap().into_path()))
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// Ten seconds' Events, and the state at their end.
pub fn told(library: &Library) -> (Vec<Event>, u64) {
    let mut story = Story::of(Stage::new(library, 7).unwrap());
    story.run(10.0);
    assert!(!story.goals.is_empty());
    (story.events, story.stage.hash())
}

#[track_caller]
pub fn problems(world: &str) -> Vec<Problem> {
    Library::from_text(world).expect_err(&format!("it loads: {world:.300}")).problems().to_vec()
}

/// The world has one problem and no other, and its message holds `cause`.
#[track_caller]
pub fn sole_problem(world: &str, cause: &str) -> Problem {
    let mut problems = problems(world);
    assert!(
        problems.len() == 1 && problems[0].message().contains(cause),
        "expected `{cause}` alone in {world:.300}\n{problems:#?}"
    );
    problems.remove(0)
}

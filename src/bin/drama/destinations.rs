//! The files that a run writes. None takes the place of an input or of another, and none is left half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::args::{Premise, Run};
use crate::failure::Failure;

/// Links may lead in a circle.
const MOST_LINKS: usize = 40;

/// Call before the first tick, so that a long run does not end in a refusal.
pub fn check(run: &Run) -> Result<(), Failure> {
    let mut taken = inputs(&run.premise);
    reserve("--save", &run.save, &mut taken)?;
    // Only now, since a story may go on in its own save.
    taken.extend(
        run.premise.load.as_deref().map(|path| input(path, "the save that `--load` reads")),
    );
    reserve("--record", &run.record, &mut taken)?;
    reserve("--report", &run.report, &mut taken)
}

fn reserve(
    option: &str,
    path: &Option<PathBuf>,
    taken: &mut Vec<(PathBuf, String)>,
) -> Result<(), Failure> {
    let Some(path) = path.as_deref().filter(|path| !is_stream(path)) else { return Ok(()) };
    let place = resolved(path);
    if let Some((_, what)) = taken.iter().find(|(other, _)| *other == place) {
        let path = path.display();
        let message = format!("`{option} {path}` would overwrite {what}: name another file");
        return Err(Failure::Refused(vec![message]));
    }
    try_out(&place).map_err(|error| unwritable(path, &error))?;
    taken.push((place, format!("what `{option}` writes")));
    Ok(())
}

/// Writes beside the file and then renames, so the old one stays whole until the new one is.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    let place = resolved(path);
    let (draft, mut file) = draft_for(&place)?;
    if let Ok(old) = place.metadata() {
        file.set_permissions(old.permissions()).ok();
    }
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &place)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Refused(vec![format!("cannot write {}: {error}", path.display())])
}

/// The world's files and the Commands, and what to call each.
fn inputs(premise: &Premise) -> Vec<(PathBuf, String)> {
    let entries = WalkDir::new(&premise.world.path).follow_links(true).into_iter();
    let shown = entries.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let world = shown.flatten().filter(|entry| {
        let is_toml = entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        entry.file_type().is_file() && (is_toml || entry.depth() == 0)
    });
    world
        .map(|entry| input(entry.path(), "a file of the world"))
        .chain(premise.commands.as_deref().map(|path| input(path, "the file of Commands")))
        .collect()
}

fn input(path: &Path, what: &str) -> (PathBuf, String) {
    (resolved(path), format!("{what}, {}", path.display()))
}

/// A device or a pipe, which holds nothing to lose.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The one name of a file, which need not exist yet. Hard links can differ: a rename leaves the others alone.
fn resolved(path: &Path) -> PathBuf {
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    let unborn = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unborn).unwrap_or(path)
}

fn draft_for(place: &Path) -> io::Result<(PathBuf, File)> {
    let draft = place.with_added_extension(format!("{}.part", std::process::id()));
    File::create(&draft).map(|file| (draft, file))
}

/// Fails as writing would, and changes nothing.
fn try_out(place: &Path) -> io::Result<()> {
    if place.exists() {
        File::options().append(true).open(place)?;
    }
    let (draft, file) = draft_for(place)?;
    drop(file);
    fs::remove_file(draft)
}

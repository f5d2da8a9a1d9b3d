//! Writing a file so that it is whole and new, or else as it was, whenever the program stops.
//!
//! The crates for this bring a random generator and system bindings into every game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Links may lead in a circle.
const MOST_LINKS: usize = 40;

/// Writes beside the file and then renames. A link stays one.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    let place = resolved(path);
    let (draft, mut file) = draft_for(&place)?;
    // Not every file system has permissions.
    place.metadata().and_then(|old| file.set_permissions(old.permissions())).ok();
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &place)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// A new file, which no other writer has.
pub(crate) fn draft_for(place: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 0_u64;
    loop {
        let draft = place.with_added_extension(format!("{number}.part"));
        match File::create_new(&draft) {
            // A path with no file name takes no extension.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && draft != place => {
                number += 1
            }
            created => return created.map(|file| (draft, file)),
        }
    }
}

/// A device or a pipe, which holds nothing to lose.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The one name of a file, which need not exist yet. Hard links can differ: a rename leaves the others alone.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    let unborn = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unborn).unwrap_or(path)
}

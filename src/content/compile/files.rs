//! Finds and reads a world's files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use crate::base::limits;
use crate::content::problem::{Problem, SourceFile, WorldError};

pub(in crate::content) fn read(path: &Path) -> Result<Vec<SourceFile>, WorldError> {
    let (mut sources, mut problems, mut bytes) = (Vec::new(), Vec::new(), 0);
    // Hidden entries are editors' backups and version control, never content.
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        let source = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry)
                if entry.depth() > 0 && !(entry.file_type().is_file() && is_toml(entry.path())) =>
            {
                continue;
            }
            Ok(entry) => read_file(entry.path()),
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => continue,
            Err(error) => {
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                Err(Problem::in_file(error.path().unwrap_or(path).display(), cause))
            }
        };
        match source {
            Ok(source) => {
                bytes += source.text.len();
                check_total(&source, bytes)?;
                sources.push(source);
            }
            Err(problem) => problems.push(problem),
        }
    }
    if sources.is_empty() && problems.is_empty() {
        problems.push(Problem::in_file(path.display(), "this folder holds no `.toml` file"));
    }
    if problems.is_empty() { Ok(sources) } else { Err(WorldError::new(problems)) }
}

/// Holds texts from anywhere to the limits, and drops byte-order marks and carriage returns, which would
/// otherwise be part of a text that spans lines.
pub(super) fn prepare(sources: &mut [SourceFile]) -> Result<(), Problem> {
    let mut bytes = 0;
    for source in sources {
        check_size(&source.name, source.text.len())?;
        bytes += source.text.len();
        check_total(source, bytes)?;
        if source.text.starts_with('\u{feff}') {
            source.text.remove(0);
        }
        if source.text.contains('\r') {
            source.text = source.text.replace("\r\n", "\n").replace('\r', "\n");
        }
    }
    Ok(())
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn read_file(path: &Path) -> Result<SourceFile, Problem> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::in_file(&name, error))?;
    check_size(&name, bytes.len())?;
    if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
        return Err(Problem::in_file(format!("{name}:1"), "this file is UTF-16: save it as UTF-8"));
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok(SourceFile { name, text }),
        Err(error) => {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = sound.iter().filter(|byte| **byte == b'\n').count() + 1;
            Err(Problem::in_file(
                format!("{name}:{line}"),
                "this is not UTF-8: save the file as UTF-8",
            ))
        }
    }
}

fn check_size(name: &str, bytes: usize) -> Result<(), Problem> {
    if bytes > limits::FILE_BYTES {
        let message = format!("a file may have at most {} MiB", limits::FILE_BYTES >> 20);
        return Err(Problem::in_file(name, message));
    }
    Ok(())
}

fn check_total(last: &SourceFile, bytes: usize) -> Result<(), Problem> {
    if bytes > limits::WORLD_BYTES {
        let message = format!("a world may have at most {} MiB", limits::WORLD_BYTES >> 20);
        return Err(Problem::in_file(&last.name, message));
    }
    Ok(())
}

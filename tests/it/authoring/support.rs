//! What the tests of authoring share.

use std::fs;

use drama_princess::{Library, Problem};

use crate::files::support::root;

#[track_caller]
pub fn warnings(world: &str) -> Vec<Problem> {
    Library::from_text(world).unwrap().warnings()
}

/// The text that each warning points at.
#[track_caller]
pub fn doubted(world: &str) -> Vec<String> {
    warnings(world).iter().map(|warning| warning.text().to_owned()).collect()
}

pub fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace('\r', "")
}

/// Each block of a page: the prose before it, its fence's label, and its text.
#[cfg(feature = "schema")]
pub fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let pieces: Vec<_> = page.split("\n```").collect();
    let blocks = pieces.chunks_exact(2).map(|pair| (pair[0], pair[1].split_once('\n').unwrap()));
    blocks.map(|(prose, (label, text))| (prose, label, text)).collect()
}

//! Small checks on text and file names.

use std::path::Path;

/// Replaces control characters, so that text from a file cannot control the terminal or break a line.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

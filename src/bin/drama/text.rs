//! Small checks on text and file names.

use std::path::Path;

/// Replaces control characters, so that text from a file cannot control the terminal or break a line.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// "1 deed", or "2 speeches".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

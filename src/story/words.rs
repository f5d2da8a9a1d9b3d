//! Lists and punctuation.

use crate::base::printable;

/// More actors than this in one sentence are counted.
const MAX_LISTED: usize = 4;

/// A behaviour's `tell`, filled in.
pub fn filled(tell: &str, actor: &str, object: &str) -> String {
    tell.trim_end_matches('.').replace("{actor}", actor).replace("{object}", object)
}

pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// Texts that differ only in a number are the same topic.
pub fn unnumbered(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn has_end_punctuation(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '"'])
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    capitalised(&printable(text)) + if has_end_punctuation(text) { "" } else { "." }
}

/// A suffix such as " twice". It is empty for once.
pub fn how_often(times: usize) -> String {
    const WORDS: [&str; 7] = ["three", "four", "five", "six", "seven", "eight", "nine"];
    match times {
        0 | 1 => String::new(),
        2 => " twice".to_owned(),
        3..=9 => format!(" {} times", WORDS[times - 3]),
        _ => format!(" {times} times"),
    }
}

pub fn listed(mut items: Vec<String>) -> String {
    match (items.pop(), items.is_empty()) {
        (Some(last), false) => format!("{} and {last}", items.join(", ")),
        (last, _) => last.unwrap_or_default(),
    }
}

/// "Ada and Bo", or "Ada, Bo, Cy and 5 others".
pub fn few(mut names: Vec<String>) -> String {
    if names.len() > MAX_LISTED {
        let others = names.split_off(MAX_LISTED - 1);
        names.push(format!("{} others", others.len()));
    }
    listed(names)
}

/// "1 deed", or "2 speeches".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

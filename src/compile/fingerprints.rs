//! Hashes of definitions as they are written, whatever the spacing and comments.

use std::collections::BTreeMap;

use toml::de::DeValue;
use xxhash_rust::xxh3::Xxh3Default;

use crate::content::Behaviour;
use crate::reader::Node;

/// Editing these keys does not stop a running behaviour.
pub(super) const COSMETIC_KEYS: [&str; 5] = ["label", "icon", "tell", "tags", "was"];
/// Editing these keys does not stop a running cut-scene.
pub(super) const STARTING_KEYS: [&str; 4] = ["when", "once", "limit", "cast"];
/// These keys of a step hold what is said.
pub(super) const WORDING_KEYS: [&str; 4] = ["say", "narrate", "line", "text"];

/// Hashes all of a definition, with its name and the order of its keys.
pub(super) fn of_text(node: Node) -> u64 {
    Hasher::new(Style::Everything).with(node).finish()
}

/// The fingerprint that saves have for a running behaviour or cut-scene. It is a stored format, and must not change.
pub(super) fn stored<'c>(entry: Node, compiled: impl IntoIterator<Item = &'c Behaviour>) -> u64 {
    Hasher::new(Style::Stored).definition(entry, compiled)
}

/// As `stored`, but the same after an edit that a running behaviour or cut-scene can survive: the wording of a line,
/// or one of these renames.
pub(super) fn of_steps<'c>(
    entry: Node,
    compiled: impl IntoIterator<Item = &'c Behaviour>,
    renames: &BTreeMap<&str, &str>,
) -> u64 {
    Hasher::new(Style::Steps(renames)).definition(entry, compiled)
}

#[derive(Clone, Copy, PartialEq)]
enum Style<'a> {
    Everything,
    Stored,
    Steps(&'a BTreeMap<&'a str, &'a str>),
}

struct Hasher<'a> {
    style: Style<'a>,
    state: Xxh3Default,
}

impl<'a> Hasher<'a> {
    fn new(style: Style<'a>) -> Self {
        Self { style, state: Xxh3Default::new() }
    }

    fn with(mut self, node: Node) -> Self {
        self.node(node);
        self
    }

    fn finish(self) -> u64 {
        self.state.digest()
    }

    /// It also hashes the number of ops, because a save stores a position in a behaviour as the index of an op.
    fn definition<'c>(
        mut self,
        entry: Node,
        compiled: impl IntoIterator<Item = &'c Behaviour>,
    ) -> u64 {
        let mut keys = entry.entries();
        keys.retain(|key| !COSMETIC_KEYS.contains(&key.key));
        keys.retain(|key| self.style == Style::Stored || !STARTING_KEYS.contains(&key.key));
        keys.sort_by_key(|key| key.key);
        keys.into_iter().for_each(|key| self.node(key));
        for behaviour in compiled {
            let partner = behaviour.partner.iter().flat_map(|partner| &partner.phases);
            for ops in behaviour.phases.iter().chain(partner) {
                self.state.update(&(ops.len() as u64).to_le_bytes());
            }
        }
        self.finish()
    }

    fn node(&mut self, node: Node) {
        let is_wording = |key| matches!(self.style, Style::Steps(_)) && WORDING_KEYS.contains(&key);
        match node.key {
            "line" if is_wording(node.key) => return,
            key if is_wording(key) && node.as_text().is_some() => return self.text(key),
            key => self.text(key),
        }
        match node.raw() {
            DeValue::Array(_) => node.items().into_iter().for_each(|item| self.node(item)),
            DeValue::Table(_) => {
                let mut entries = node.entries();
                // For a running behaviour, the order of keys matters only for tracks.
                if self.style != Style::Everything && node.key != "tracks" {
                    entries.sort_by_key(|entry| entry.key);
                }
                entries.into_iter().for_each(|entry| self.node(entry));
            }
            DeValue::String(text) => {
                self.state.update(if self.style == Style::Everything { b"\"" } else { b"" });
                self.text(text);
            }
            _ => node.literal().iter().for_each(|value| self.text(&value.to_string())),
        }
        self.state.update(b";");
    }

    fn text(&mut self, text: &str) {
        let Style::Steps(renames) = self.style else { return self.word(text) };
        let current = |name| renames.get(name).copied().unwrap_or(name);
        let is_sign = |sign: char| !sign.is_alphanumeric() && sign != '_';
        for piece in current(text).split_inclusive(is_sign) {
            let (name, sign) = piece.split_at(piece.trim_end_matches(is_sign).len());
            self.word(current(name));
            self.word(sign);
        }
    }

    fn word(&mut self, text: &str) {
        self.state.update(&(text.len() as u64).to_le_bytes());
        self.state.update(text.as_bytes());
    }
}

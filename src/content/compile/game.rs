//! `[game]`. Only warnings read it, but a name in it must exist like any other.

use super::scope::Scope;
use super::tables::Tables;
use super::words::Words;

pub(super) fn check(tables: &Tables, words: &Words) {
    let scope = Scope::new(words);
    let performed = tables.performed.iter().filter_map(|node| scope.behaviour(*node));
    let set = tables.set_by_game.iter().filter_map(|node| scope.named_drive(*node));
    let (performed, set) = (performed.collect(), set.collect());
    words.note(|notes| (notes.performed, notes.set_by_game) = (performed, set));
}

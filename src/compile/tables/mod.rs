//! Compiles each table of the world format, such as `[kind.*]` and `[scene]`.

mod attributes;
mod behaviours;
mod clips;
mod copy_budget;
mod cutscenes;
mod game;
mod ground;
mod kinds;
mod layers;
mod memory;
mod modifiers;
mod network;
mod offers;
mod parts;
mod renames;
mod scene;
mod shocks;
mod trees;
mod triggers;

use std::cell::RefCell;

use crate::content::Content;
use crate::reader::{Symbols, Tables, WarningNotes};
use copy_budget::CopyBudget;

/// Pass `notes` to collect the data that the warnings need.
pub(super) fn compile(
    tables: &Tables,
    notes: Option<WarningNotes>,
) -> (Content, Option<WarningNotes>) {
    let mut content = Content::default();
    let mut symbols = Symbols::collect(tables, notes);
    behaviours::compile(&tables.behaviours, &symbols, &mut content);
    trees::compile(&tables.behaviours, &symbols, &mut content);
    let mut budget = CopyBudget::default();
    kinds::compile(&tables.kinds, &symbols, &mut budget, &mut content);
    layers::index(&symbols, &mut content);
    parts::count(&tables.kinds, &mut content);
    shocks::compile(&tables.shocks, &symbols, &mut content);
    memory::compile(tables, &symbols, &mut content);
    scene::compile(tables, &symbols, &mut budget, &mut content);
    cutscenes::compile(&tables.cutscenes, &symbols, &mut content);
    clips::compile(&tables.clips, &symbols, &mut content);
    ground::doors(tables, &mut symbols, &mut content);
    triggers::index(&mut content);
    content.renames = renames::compile(tables, &content);
    game::check(tables, &symbols);
    let notes = symbols.notes.take().map(RefCell::into_inner);
    symbols.store_in(&mut content);
    (content, notes)
}

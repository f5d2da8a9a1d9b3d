//! The names that a world defines, and reading the values that refer to them.

mod collect;
mod lookup;
mod notes;
mod resolver;
mod suggest;
mod symbols;
mod templates;

pub(crate) use notes::{Cast, Condition, CutsceneStart, WarningNotes, locate_cast};
pub(crate) use resolver::Resolver;
pub(crate) use suggest::unknown;
pub(crate) use symbols::Symbols;

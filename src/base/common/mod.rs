//! What the command needs too. It compiles this folder in, so that the library need not export it.
//! Nothing here may import from the crate.

pub(crate) mod listing;
pub(crate) mod replacing;
pub(crate) mod suggest;
pub(crate) mod text;

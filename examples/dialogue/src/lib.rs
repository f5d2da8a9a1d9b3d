//! An Ink story that talks with a seated innkeeper. `inn.rs` joins the story to the Stage.

mod directions;
mod inn;
pub mod terminal;
mod variables;

pub use inn::Inn;

/// The error may come from Ink, from the Stage or from a file.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HERO: &str = "hero";
const KEEPER: &str = "mara";

//! The squirrels, and the features that they stand on.

mod carrying;
mod falling;
mod finders;
pub(super) mod harness;
mod parts;
mod world;

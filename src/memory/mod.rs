//! The deeds that actors know of: reading them, learning them, and choosing which to tell.

mod gossip;
mod known;
mod learning;

pub(crate) use gossip::{best_news, listeners, take_to_know, tell};
pub(crate) use known::{known, name_of, told, told_by};
pub(crate) use learning::{learn, occur, party, plant};

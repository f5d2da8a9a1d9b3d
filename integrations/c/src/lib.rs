//! The C interface. `include/drama_princess.h` is generated from this package, and its comments from the
//! documentation of the `pub` items, which is therefore written for C.
//!
//! Commands, Events and answers are all passed as records of keyed values, so that a new one adds numbers to the
//! enums and changes no layout.

#[macro_use]
mod writer;

mod broadcast;
mod commands;
mod contents;
mod cue;
mod cutscenes;
mod events;
mod explaining;
mod fields;
mod game;
mod ground;
mod ids;
pub mod keys;
mod layout;
mod level_parts;
mod library;
mod memory;
mod objects;
mod pointers;
mod poses;
mod reading;
mod recordings;
mod replicas;
mod running;
mod saves;
mod snapshots;
mod stage;
mod status;
#[cfg(test)]
mod tests;
mod value;

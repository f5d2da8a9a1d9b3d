//! The user interface.

pub mod banner;
pub mod curtain;
pub mod dialogue;
pub mod help;
pub mod overlay;
pub mod status;
pub mod strip;
pub mod style;
pub mod tags;
pub mod why;

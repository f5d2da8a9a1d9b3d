//! Worlds as files, expressions, and the `drama` command.

#[cfg(feature = "cli")]
mod command_files;
#[cfg(feature = "cli")]
mod command_line;
#[cfg(feature = "cli")]
mod destinations;
#[cfg(feature = "cli")]
pub mod drama;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod story;
#[cfg(feature = "cli")]
mod telling;
#[cfg(feature = "reflect")]
mod typescript;

mod compiling;
mod damage;
mod expressions;
mod import_cycles;
mod inheritance;
mod layers;
mod limits;
pub mod manual;
mod mistakes;
pub mod support;
mod syntax;

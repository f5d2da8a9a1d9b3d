//! Warnings, the starter world, the schema and the manual's reference.

#[cfg(feature = "cli")]
mod command_line;
#[cfg(feature = "schema")]
mod schema;
#[cfg(feature = "cli")]
mod tutorial;

mod casting;
mod conditions;
mod objects;
mod reference;
mod support;
mod warnings;

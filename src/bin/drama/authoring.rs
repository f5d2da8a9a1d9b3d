//! The subcommands that help to write a world.

mod check;
mod new;

use std::io::{self, Write};

use drama_princess::Library;

use crate::failure::Failure;
use check::Check;
use new::New;

#[derive(clap::Subcommand)]
pub enum Authoring {
    /// Writes a small world to start from
    New(New),
    /// Lists every mistake in a world, and warns of what is probably one
    Check(Check),
    /// Prints the JSON Schema of a world's files, for an editor
    Schema,
}

impl Authoring {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::New(new) => new.run(),
            Self::Check(check) => check.run(),
            Self::Schema => Ok(writeln!(io::stdout(), "{}", Library::schema())?),
        }
    }
}

//! The subcommands that help to write a world.

use std::io::{self, Write};

use drama_princess::Library;

use crate::args::World;
use crate::failure::Failure;
use crate::world::stage;

#[derive(clap::Subcommand)]
pub enum Authoring {
    /// Lists every mistake in a world
    Check(World),
}

impl Authoring {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Check(world) => check(&world),
        }
    }
}

fn check(world: &World) -> Result<(), Failure> {
    let library = Library::load(&world.path)?;
    let stage = stage(world, &library, 0)?;
    let actors = stage.actors().count();
    let counts = [
        (library.kinds().count(), "kind"),
        (library.behaviours().count(), "behaviour"),
        (library.shocks().count(), "Shock"),
        (library.cutscenes().count(), "cut-scene"),
        (actors, "actor"),
        (stage.objects().count() - actors, "prop"),
    ];
    let counts =
        counts.map(|(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" }));
    Ok(writeln!(io::stdout(), "{} is sound: {}", world.path.display(), counts.join(", "))?)
}

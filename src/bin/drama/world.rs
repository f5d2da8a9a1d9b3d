//! Loading the world that the command line names, and `drama check`.

use std::io::{self, Write};

use drama_princess::{Game, Library, Progress, Stage};

use crate::args::World;
use crate::failure::Failure;

pub fn stage(world: &World, library: &Library, seed: u64) -> Result<Stage, Failure> {
    let game =
        world.stand_ins.iter().cloned().fold(Game::new(), |game, (name, value)| match value {
            None => game.step(&name, |_| Progress::Done),
            Some(value) => {
                let factor = value.as_number().unwrap_or(1.0);
                game.factor(&name, move |_| factor).value(&name, move |_| Some(value.clone()))
            }
        });
    Stage::with_game(library, seed, game).map_err(|error| {
        let mut problems: Vec<_> = error.problems().iter().map(ToString::to_string).collect();
        if let Some(last) = problems.last_mut().filter(|last| last.contains("`game.")) {
            *last += "\nhelp: without the game, stand in for a step with `--game NAME`, and for a value or a factor with `--game NAME=VALUE`";
        }
        Failure::Refused(problems)
    })
}

pub fn check(world: &World) -> Result<(), Failure> {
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

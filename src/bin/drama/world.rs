//! Compiling the world that the command line names.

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

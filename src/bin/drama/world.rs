//! Compiling the world that the command line names.

use std::path::PathBuf;
use std::{fs, io};

use drama_princess::{Game, Library, Progress, Stage, Value};

use crate::failure::Failure;
use crate::printer::note;

#[derive(clap::Args)]
pub struct World {
    /// A TOML file, or a folder of them
    #[arg(value_name = "WORLD")]
    pub path: PathBuf,
    /// Stands in for what a game would register: a step that does nothing, or a fixed value or factor
    #[arg(long = "game", value_name = "NAME[=VALUE]", value_parser = stand_in)]
    pub stand_ins: Vec<(String, Option<Value>)>,
}

pub fn stage(world: &World, library: &Library, seed: u64) -> Result<Stage, Failure> {
    if let Some(level) = library.level_file().filter(|_| library.has_stale_bake()) {
        note(format_args!(
            "{}.nav is stale or damaged, so the level is baked now: run `drama bake`",
            level.display()
        ));
    }
    let game =
        world.stand_ins.iter().cloned().fold(Game::new(), |game, (name, value)| match value {
            None => game.step(&name, |_| Progress::Done),
            Some(value) => {
                let factor = value.as_number().unwrap_or(1.0);
                game.factor(&name, move |_| factor).value(&name, move |_| Some(value.clone()))
            }
        });
    let cores = std::thread::available_parallelism().map_or(1, Into::into);
    Stage::with_game(library, seed, game.bake_threads(cores)).map_err(|error| {
        let mut problems: Vec<_> = error.problems().iter().map(ToString::to_string).collect();
        if let Some(last) = problems.last_mut().filter(|last| last.contains("`game.")) {
            *last += "\nhelp: without the game, stand in for a step with `--game NAME`, and for a value or a factor with `--game NAME=VALUE`";
        }
        Failure::Refused(problems)
    })
}

/// The scene's level, the place of its stored bake, and the buffers that a glTF names. They need not exist.
pub fn level_files(library: &Library) -> Vec<PathBuf> {
    let Some(level) = library.level_file() else { return Vec::new() };
    let mut paths = vec![level.with_added_extension("nav"), level.clone()];
    // Only parsing the level tells which buffers it needs.
    let parsed = library.with_level_files(|path| {
        paths.extend((path != level).then(|| path.to_owned()));
        if path.is_file() { fs::read(path) } else { Err(io::ErrorKind::NotFound.into()) }
    });
    drop(parsed);
    paths
}

fn stand_in(text: &str) -> Result<(String, Option<Value>), String> {
    let Some((name, value)) = text.split_once('=') else { return Ok((text.to_owned(), None)) };
    let value = match (value.parse::<bool>(), value.parse::<f64>()) {
        (Ok(truth), _) => truth.into(),
        (_, Ok(number)) if number.is_finite() => number.into(),
        (_, Ok(_)) => return Err("a number must be finite".to_owned()),
        _ => value.into(),
    };
    Ok((name.to_owned(), Some(value)))
}

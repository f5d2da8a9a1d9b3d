//! Nothing is lost to a patch, a stream, a tick rate or a client.

mod absent;
mod allocations;
mod departures;
mod files;
mod growth;
mod renames;
mod requests;
mod scene_edits;
mod sequels;
#[cfg(feature = "navmesh")]
mod shipped_worlds;
mod steps;
mod tick_rates;

use drama_princess::{Library, Stage};

use crate::support::Story;

fn library(world: &str) -> Library {
    Library::from_text(world).unwrap()
}

#[track_caller]
fn number(stage: &Stage, var: &str) -> f64 {
    match var.split_once('.') {
        Some((object, var)) => stage.object(object).unwrap().number(var).unwrap(),
        None => stage.world_var(var).unwrap().as_number().unwrap(),
    }
}

/// The story with the edited files, both ways: loaded from a save, and reloaded. Each comes with its losses.
#[track_caller]
fn patched(story: &Story, edited: &str) -> [(Stage, Vec<String>); 2] {
    let (edited, sentences) = (library(edited), |losses: Vec<_>| {
        losses.iter().map(drama_princess::Loss::to_string).collect()
    });
    let mut loaded = Stage::new(&edited, 99).unwrap();
    let by_load = sentences(loaded.load(&story.stage.save()).unwrap());
    let mut reloaded = Stage::new(story.stage.library(), 99).unwrap();
    reloaded.restore(&story.stage.snapshot()).unwrap();
    let by_reload = sentences(reloaded.reload(&edited).unwrap());
    [(loaded, by_load), (reloaded, by_reload)]
}

fn pass(stage: &mut Stage, seconds: u32) {
    (0..10 * seconds).for_each(|_| stage.tick(0.1).unwrap());
}

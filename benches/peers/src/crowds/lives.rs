//! Whether far actors lead the same lives as near ones: as many Goals, shared alike among the behaviours.
//! Near actors with another seed show how much differs by chance. So does the village itself, for its copies.

use std::collections::HashSet;

use drama_princess::{Command, Library};

use super::crowd::Crowd;
use super::library;
use crate::Fallible;
use crate::options::{Options, Workload, name};
use crate::report::Row;
use crate::rounds::Simulation;

const SIZE: usize = 400;
const SECONDS: u32 = 240;
const TICKS_A_SECOND: u32 = 20;

pub fn lives(options: &Options) -> Fallible<Vec<Row>> {
    let mut rows = Vec::new();
    for size in options.sizes(&[SIZE]) {
        for world in [Workload::Town, Workload::City] {
            eprintln!("lives: {} with {size} actors", name(&world));
            let library = library(world, size)?;
            let near = live(&library, 0, None)?;
            let nowhere = Command::focus([[-1e4; 3]], 1.0);
            let mut others = vec![
                ("far", live(&library, 0, Some(nowhere))?),
                ("reseeded", live(&library, 1, None)?),
            ];
            if world == Workload::City {
                others.push(("original", live(&super::city::original()?, 0, None)?));
            }
            rows.extend(others.into_iter().map(|(variant, other)| Row {
                workload: Workload::Lives,
                contender: format!("{} {variant}", name(&world)),
                size,
                figures: compare(&other, &near),
                hash: None,
            }));
        }
    }
    Ok(rows)
}

fn live(library: &Library, seed: u64, focus: Option<Command>) -> Fallible<Crowd> {
    let mut crowd = Crowd::new(library, seed)?;
    focus.into_iter().for_each(|focus| crowd.stage.send(focus));
    for _ in 0..SECONDS * TICKS_A_SECOND {
        crowd.tick_by(1.0 / f64::from(TICKS_A_SECOND))?;
    }
    Ok(crowd)
}

fn compare(other: &Crowd, near: &Crowd) -> Vec<(&'static str, f64)> {
    let done_each = |crowd: &Crowd| crowd.actions() as f64 / crowd.stage.actors().count() as f64;
    let share = |crowd: &Crowd, name| crowd.begun(name) / crowd.goals.values().sum::<u64>() as f64;
    let behaviours: HashSet<_> = other.goals.keys().chain(near.goals.keys()).collect();
    let gaps =
        behaviours.iter().map(|it| (share(other, it.as_str()) - share(near, it.as_str())).abs());
    vec![
        ("done_each", done_each(other)),
        ("done_each_if_near", done_each(near)),
        // The share of Goals that would have to be of another behaviour for the two to match.
        ("goals_that_differ", gaps.sum::<f64>() / 2.0),
    ]
}

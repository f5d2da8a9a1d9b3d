//! What a door, a moved cart and a new part of the level cost while actors walk.

use drama_princess::{Command, Level, LevelEdit, Stage};
use glam::{Vec3, vec3};

use crate::levels::{Geometry, RADIUS};
use crate::ours::{self, TICK};
use crate::paths::Pair;
use crate::{Fallible, print_ratio, timed};

const WALKERS: usize = 30;
const CHANGES: usize = 20;
const TICKS_BETWEEN: usize = 10;

pub fn compare(level: &Geometry, stored: &[u8], pairs: &[Pair], bake: f64) -> Fallible<()> {
    // The door is on the first walker's way, since that ends there.
    let [min, max] = [vec3(-1.0, 0.0, -0.1), vec3(1.0, 2.5, 0.1)].map(|it| pairs[0].to + it);
    let door = format!("scene.doors = [{{ name = 'gate', min = {min}, max = {max} }}]");
    let mut stage = ours::ready(&ours::library(level, &door)?.with_bake(stored))?;
    let cart = stage.spawn("cart", "cart", pairs[pairs.len() - 1].to)?;
    for (number, pair) in pairs.iter().take(WALKERS).enumerate() {
        let walker = stage.spawn(format!("walker-{number}"), "walker", pair.from)?;
        stage.send(Command::go_to(walker, pair.to.to_array()));
    }
    let places = pairs.iter().rev().cycle().skip(1).map(|pair| pair.to);
    let doors = (0..CHANGES).map(|number| (Command::door("gate", number % 2 == 1), pairs[0].to));
    let carts = places.take(CHANGES).map(|to| (Command::teleport(cart, to.to_array()), to));
    let (door, cart) = (mean_tick(&mut stage, doors)?, mean_tick(&mut stage, carts)?);
    print_ratio("door / bake", [door * 1e3, bake * 1e3], "ms", Some(0.01));
    print_ratio("moved cart / bake", [cart * 1e3, bake * 1e3], "ms", Some(0.01));
    for (name, bakes_ahead) in [("new part / bake", false), ("  after `bake_ahead`", true)] {
        let part = mean_edit(&mut stage, pairs, bakes_ahead)?;
        print_ratio(name, [part * 1e3, bake * 1e3], "ms", None);
    }
    Ok(())
}

/// The mean time of `edit_level` for a platform of 2 m by 2 m.
fn mean_edit(stage: &mut Stage, pairs: &[Pair], bakes_ahead: bool) -> Fallible<f64> {
    let mut total = 0.0;
    for pair in pairs.iter().cycle().take(CHANGES) {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let corners = corners.map(|(x, z)| pair.to + vec3(x, 0.6, z));
        let edit = LevelEdit::new().add("platform", Level::new(corners, [[0, 1, 2], [0, 2, 3]]));
        let edit = if bakes_ahead { stage.bake_ahead(edit)()? } else { edit };
        total += timed(|| Ok(stage.edit_level(edit)?))?.0;
        stage.edit_level(LevelEdit::new().remove("platform"))?;
    }
    Ok(total / CHANGES as f64)
}

/// The mean time of a whole tick with one of these changes, and of a query where it happened.
fn mean_tick(stage: &mut Stage, changes: impl Iterator<Item = (Command, Vec3)>) -> Fallible<f64> {
    let mut total = 0.0;
    for (command, place) in changes {
        for _ in 0..TICKS_BETWEEN {
            stage.tick(TICK)?;
        }
        let before: Vec<_> = stage.ground_polygons(RADIUS).collect();
        stage.send(command);
        let (seconds, _) = timed(|| {
            stage.tick(TICK)?;
            Ok(stage.ground_near(place, 0.0, RADIUS))
        })?;
        total += seconds;
        if stage.ground_polygons(RADIUS).eq(before) {
            return Err(format!("the change at {place} left the ground as it was").into());
        }
    }
    Ok(total / CHANGES as f64)
}

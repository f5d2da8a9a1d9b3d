//! What the map shows besides the cast: the ground, its doors, and Shocks.

use drama_princess::{Door, EventKind, Name, Stage};
use serde::Serialize;

use super::time::millis;
use crate::skips;

/// Two points, each as x and z.
type Ends = [[f32; 2]; 2];

#[derive(Serialize)]
pub struct Scenery {
    bounds: Option<Ends>,
    /// The polygons of the level's ground, with each corner as x and z.
    polygons: Vec<Vec<[f32; 2]>>,
    obstacles: Vec<Ends>,
    links: Vec<Ends>,
    /// Each door, with the times at which it closed and opened, alternating.
    doors: Vec<(Ends, Vec<u64>)>,
    /// Each Shock's time, name and position.
    shocks: Vec<(u64, Name, [f32; 2])>,
}

fn flat([x, _, z]: [f32; 3]) -> [f32; 2] {
    [x, z]
}

/// Where the smallest actor can stand, to the millimetre. There are none without a level.
fn level_polygons(stage: &Stage) -> Vec<Vec<[f32; 2]>> {
    const DEFAULT_RADIUS: f32 = 0.3;
    if stage.library().level_file().is_none() {
        return Vec::new();
    }
    let radius = stage.actors().map(|actor| actor.radius()).reduce(f32::min);
    let rounded = |corner| flat(corner).map(|metres| (metres * 1000.0).round() / 1000.0);
    let polygons = stage.ground_polygons(radius.unwrap_or(DEFAULT_RADIUS));
    polygons.map(|corners| corners.into_iter().map(rounded).collect()).collect()
}

impl Scenery {
    pub fn new(stage: &Stage) -> Self {
        let corners = |door: Door| ([flat(door.min), flat(door.max)], Vec::new());
        let mut scenery = Self {
            bounds: stage.bounds(),
            polygons: level_polygons(stage),
            obstacles: stage.obstacles().collect(),
            links: stage.links().map(|ends| ends.map(flat)).collect(),
            doors: stage.doors().map(corners).collect(),
            shocks: Vec::new(),
        };
        scenery.follow(stage);
        scenery
    }

    pub fn follow(&mut self, stage: &Stage) {
        let now = millis(stage.time());
        for (door, (_, turns)) in stage.doors().zip(&mut self.doors) {
            if door.is_open != turns.len().is_multiple_of(2) {
                turns.push(now);
            }
        }
        for event in skips::split(stage.events()).1 {
            if let EventKind::Shock { shock, at, .. } = &event.kind {
                self.shocks.push((now, shock.clone(), flat(*at)));
            }
        }
    }
}

//! What the map shows besides the cast: the ground, its doors, and Shocks.

use serde::Serialize;

use super::time::millis;
use crate::base::Name;
use crate::message::EventKind;
use crate::stage::Stage;
use crate::story::skips;
use crate::view::Door;

/// Two points, each as x and z.
type Ends = [[f32; 2]; 2];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    bounds: Option<Ends>,
    /// The polygons of the level's ground.
    polygons: Vec<Vec<[f32; 3]>>,
    obstacles: Vec<Ends>,
    links: Vec<Ends>,
    /// Each door's name, and the corners of its box.
    doors: Vec<(String, [f32; 3], [f32; 3])>,
    /// The times at which a door closed or opened. Each is open before the first.
    door_turns: Vec<(u64, usize)>,
    /// Each Shock's time, name and position.
    shocks: Vec<(u64, Name, [f32; 3])>,
    #[serde(skip)]
    is_open: Vec<bool>,
}

fn flat([x, _, z]: [f32; 3]) -> [f32; 2] {
    [x, z]
}

fn rounded(point: [f32; 3]) -> [f32; 3] {
    point.map(|metres| (metres * 1000.0).round() / 1000.0)
}

/// Where the smallest actor can stand, to the millimetre. There are none without a level.
fn level_polygons(stage: &Stage) -> Vec<Vec<[f32; 3]>> {
    const DEFAULT_RADIUS: f32 = 0.3;
    if stage.library().level_file().is_none() {
        return Vec::new();
    }
    let radius = stage.actors().map(|actor| actor.radius()).reduce(f32::min);
    let polygons = stage.ground_polygons(radius.unwrap_or(DEFAULT_RADIUS));
    polygons.map(|corners| corners.into_iter().map(rounded).collect()).collect()
}

impl Scenery {
    pub fn new(stage: &Stage) -> Self {
        let corners = |door: Door| (door.name.to_owned(), door.min, door.max);
        let mut scenery = Self {
            bounds: stage.bounds(),
            polygons: level_polygons(stage),
            obstacles: stage.obstacles().collect(),
            links: stage.links().map(|ends| ends.map(flat)).collect(),
            doors: stage.doors().map(corners).collect(),
            door_turns: Vec::new(),
            shocks: Vec::new(),
            is_open: stage.doors().map(|_| true).collect(),
        };
        scenery.follow(stage);
        scenery
    }

    pub fn mark_sent(&mut self) {
        self.polygons = Vec::new();
        self.door_turns.clear();
        self.shocks.clear();
    }

    pub fn follow(&mut self, stage: &Stage) {
        let now = millis(stage.time());
        for (number, (door, was_open)) in stage.doors().zip(&mut self.is_open).enumerate() {
            if std::mem::replace(was_open, door.is_open) != door.is_open {
                self.door_turns.push((now, number));
            }
        }
        for event in skips::split(stage.events()).1 {
            if let EventKind::Shock { shock, at, .. } = &event.kind {
                self.shocks.push((now, shock.clone(), rounded(*at)));
            }
        }
    }
}

//! Sets the scene: places what it spawns, and builds the ground around that.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use xxhash_rust::xxh3::xxh3_64;

use super::ground_upkeep;
use crate::base::geometry::{Pose, in_disc};
use crate::base::{Name, Random, Stream};
use crate::content::{Content, SpawnEntry, WorldError};
use crate::game::Game;
use crate::navigation::{Access, Ground, Rect};
use crate::runner::{self, SpawnRequest};
use crate::state::{Category, Objects, Sampling, State};

const SCATTER_TRIES: usize = 24;

pub(super) fn open(
    content: &Content,
    game: &Game,
    seed: u64,
) -> Result<(State, Arc<Ground>), WorldError> {
    let scene = &content.scene;
    let closed: Vec<_> = scene.doors.iter().map(|door| door.starts_closed).collect();
    let mut state = State {
        seed,
        objects: Objects::new(content),
        vars: scene.vars.clone().into(),
        closed_doors: closed.into(),
        ..State::default()
    };
    state.start_door_timers(content);
    let level = ground_upkeep::level_of(game, content)?;
    let mut ground =
        ground_upkeep::build(content, level, &state.level_parts, game.bake_threads, None)?;
    for index in 0..scene.spawn_entries.len() {
        place(&mut state, content, &ground, index, |_| true);
    }
    // They all think in their first moments anyway.
    state.objects.take_disturbed();
    state.objects.shrink_to_fit();
    state.actors.shrink_to_fit();
    crate::scheduler::stagger(&mut state);
    ground_upkeep::fit_scene(&mut ground, &mut state, content)
        .map_err(|error| content.ground_problem(error))?;
    Ok((state, ground))
}

/// Places the objects of one entry of the scene's `spawn` that `is_wanted` accepts.
pub(super) fn place(
    state: &mut State,
    content: &Content,
    ground: &Ground,
    index: usize,
    is_wanted: impl Fn(&Name) -> bool,
) {
    let placement = &content.scene.spawn_entries[index];
    for name in placement.names.iter().filter(|name| is_wanted(name)) {
        if !state.objects.is_taken(name) {
            let (at, scale) = draw_place(state, content, ground, placement, name);
            let pose = Pose { at, facing: placement.facing };
            let request =
                SpawnRequest { name: Some(name.clone()), kind: placement.kind, pose, scale };
            runner::place(state, content, request, Some(index as u32), None);
        }
    }
}

/// The position and the scale for one object of an entry. The draws depend on its name, and not on other entries.
pub(super) fn draw_place(
    state: &State,
    content: &Content,
    ground: &Ground,
    placement: &SpawnEntry,
    name: &Name,
) -> (Vec3, f32) {
    let random = &mut Random::new(state.seed, Stream::Scene, xxh3_64(name.as_bytes()));
    (
        scatter(state, content, ground, placement, random),
        random.between(placement.scale.0, placement.scale.1),
    )
}

/// A point on walkable ground, and clear of what is already there if there is room for that.
fn scatter(
    state: &State,
    content: &Content,
    ground: &Ground,
    placement: &SpawnEntry,
    random: &mut Random,
) -> Vec3 {
    if placement.within == 0.0 {
        return placement.at;
    }
    let radius = content.kinds[placement.kind].radius;
    let has_room =
        placement.names.len() as f32 * radius * radius < 0.3 * placement.within * placement.within;
    let overlaps = |at: Vec3| {
        let mut overlaps = false;
        state.objects.near(
            Category::All,
            at,
            radius + 2.0,
            Sampling::Sampled(0),
            |_| true,
            |_, kind, squared| {
                overlaps |= squared.sqrt() < radius + content.kinds[kind].radius;
            },
        );
        overlaps
    };
    let mut fallback = None;
    let room = ground.surroundings(placement.at, placement.within, radius, Access::new(&[]));
    for within in room.radii(SCATTER_TRIES) {
        if within < placement.within && fallback.is_some() {
            break;
        }
        let at = ground.place(in_disc(placement.at, within, random), 0.0, radius, Access::new(&[]));
        let Some(at) = at.filter(|at| room.contains(*at)) else { continue };
        if !has_room || !overlaps(at) {
            return at;
        }
        fallback = Some(at);
    }
    fallback
        .or_else(|| {
            ground.place(
                in_bounds(content.scene.layout.bounds, placement, random),
                5.0,
                radius,
                Access::new(&[]),
            )
        })
        .unwrap_or(placement.at)
}

/// A random point within the bounds. It is the fallback for a spawn disc that lies mostly outside
/// them.
fn in_bounds(bounds: Option<Rect>, placement: &SpawnEntry, random: &mut Random) -> Vec3 {
    let Some(Rect { min, max }) = bounds else { return placement.at };
    let (min, max) = (
        min.max(placement.at.xz() - placement.within),
        max.min(placement.at.xz() + placement.within),
    );
    Vec3::new(random.between(min.x, max.x), placement.at.y, random.between(min.y, max.y))
}

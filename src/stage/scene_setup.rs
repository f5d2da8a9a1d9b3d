//! Sets the scene: places what it spawns, and builds the ground around that.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::ground_upkeep;
use crate::base::geometry::{Pose, in_disc};
use crate::base::{Name, Random, Stream};
use crate::content::{Content, SpawnEntry, WorldError};
use crate::game::Game;
use crate::navigation::{Access, Ground, Rect, Surroundings};
use crate::runner::{self, SpawnRequest};
use crate::state::{Category, Objects, Sampling, State};

const SCATTER_TRIES: usize = 24;
/// Up to this many scattered objects keep the order of their names.
const FEW_SCATTERED: usize = 2000;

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
    place(&mut state, content, &ground, &placing_order(content, seed));
    // They all think in their first moments anyway.
    state.objects.take_disturbed();
    state.objects.shrink_to_fit();
    state.actors.shrink_to_fit();
    crate::scheduler::stagger(&mut state);
    ground_upkeep::fit_scene(&mut ground, &mut state, content)
        .map_err(|error| content.ground_problem(error))?;
    Ok((state, ground))
}

/// Places these objects of the scene's `spawn`, each given by the index of its entry and its name.
pub(super) fn place(
    state: &mut State,
    content: &Content,
    ground: &Ground,
    objects: &[(usize, &Name)],
) {
    let mut counts = vec![0; content.scene.spawn_entries.len()];
    objects.iter().for_each(|(index, _)| counts[*index] += 1);
    let mut rooms = FxHashMap::default();
    for &(index, name) in objects {
        let placement = &content.scene.spawn_entries[index];
        if state.objects.is_taken(name) {
            continue;
        }
        let room = || room_of(content, ground, placement).for_many(counts[index]);
        let room = (placement.within > 0.0).then(|| &*rooms.entry(index).or_insert_with(room));
        let (at, scale) = draw_place_in(state, content, ground, placement, room, name);
        let pose = Pose { at, facing: placement.facing };
        let request = SpawnRequest { name: Some(name.clone()), kind: placement.kind, pose, scale };
        runner::place(state, content, request, Some(index as u32), None);
    }
}

fn room_of<'g>(content: &Content, ground: &'g Ground, placement: &SpawnEntry) -> Surroundings<'g> {
    let radius = content.kinds[placement.kind].radius;
    ground.surroundings(placement.at, placement.within, radius, Access::new(&[]))
}

/// All of the scene's objects, each as the index of its entry and its name.
pub(super) fn all_objects(content: &Content) -> impl Iterator<Item = (usize, &Name)> {
    let entries = content.scene.spawn_entries.iter().enumerate();
    entries.flat_map(|(index, entry)| entry.names.iter().map(move |name| (index, name)))
}

/// A large crowd is sorted by where each will probably land, so that neighbours are near each other in memory too.
fn placing_order(content: &Content, seed: u64) -> Vec<(usize, &Name)> {
    let entries = &content.scene.spawn_entries;
    let mut order: Vec<_> = all_objects(content).collect();
    let first = order.iter().position(|(index, _)| entries[*index].within > 0.0);
    let scattered = first.map_or(&mut [][..], |first| &mut order[first..]);
    if scattered.len() > FEW_SCATTERED {
        scattered.sort_by_cached_key(|&(index, name)| {
            let (entry, random) = (&entries[index], &mut random_for(seed, name));
            let mut draws = (0..SCATTER_TRIES).map(|_| in_disc(entry.at, entry.within, random));
            let bounds = content.scene.layout.bounds;
            let at = draws.find(|at| bounds.is_none_or(|it| it.contains(*at))).unwrap_or(entry.at);
            (!content.kinds[entry.kind].actor, z_order(at))
        });
    }
    order
}

/// Interleaves the bits of x and z, in whole metres. Points that are near each other mostly get near numbers.
fn z_order(at: Vec3) -> u64 {
    let [x, z] = [at.x, at.z].map(|metres| u64::from((metres as i32 ^ i32::MIN) as u32));
    (0..32).map(|bit| ((x >> bit & 1) << 1 | z >> bit & 1) << (2 * bit)).sum()
}

fn random_for(seed: u64, name: &Name) -> Random {
    Random::new(seed, Stream::Scene, xxh3_64(name.as_bytes()))
}

/// The position and the scale for one object of an entry. The draws depend on its name, and not on other entries.
pub(super) fn draw_place(
    state: &State,
    content: &Content,
    ground: &Ground,
    placement: &SpawnEntry,
    name: &Name,
) -> (Vec3, f32) {
    let room = (placement.within > 0.0).then(|| room_of(content, ground, placement));
    draw_place_in(state, content, ground, placement, room.as_ref(), name)
}

/// An entry that does not scatter has no `room`.
fn draw_place_in(
    state: &State,
    content: &Content,
    ground: &Ground,
    placement: &SpawnEntry,
    room: Option<&Surroundings>,
    name: &Name,
) -> (Vec3, f32) {
    let random = &mut random_for(state.seed, name);
    (
        room.map_or(placement.at, |room| scatter(state, content, ground, placement, room, random)),
        random.between(placement.scale.0, placement.scale.1),
    )
}

/// A point on walkable ground, and clear of what is already there if there is room for that.
fn scatter(
    state: &State,
    content: &Content,
    ground: &Ground,
    placement: &SpawnEntry,
    room: &Surroundings,
    random: &mut Random,
) -> Vec3 {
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

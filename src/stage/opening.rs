//! Sets the scene: places what it spawns, and builds the ground around that.

use glam::{Vec3, Vec3Swizzles};

use crate::base::geometry::{Pose, in_disc};
use crate::base::{Random, Stream};
use crate::content::{Content, LoadError, Placement};
use crate::perform;
use crate::space::{Disc, Ground, Level, Rect};
use crate::state::{Crowds, State};

const TRIES: usize = 24;
/// The ground is built for no wider actor; a wider one walks as one this wide.
const WIDEST: f32 = 50.0;

pub(super) fn open(
    content: &Content,
    level: Option<&Level>,
    seed: u64,
) -> Result<(State, Ground), LoadError> {
    let scene = &content.scene;
    let closed_doors = scene.doors.iter().map(|(_, closed)| *closed).collect();
    let mut state = State { seed, vars: scene.vars.clone(), closed_doors, ..State::default() };
    let radii: Vec<f32> = content
        .kinds
        .iter()
        .filter(|kind| kind.actor)
        .map(|kind| kind.radius.min(WIDEST))
        .collect();
    let build = |plan| {
        Ground::new(plan, level, &radii)
            .map_err(|error| content.problem(scene.place.as_ref(), error.to_string(), None))
    };

    let (bare, mut plan) = (build(&scene.plan)?, scene.plan.clone());
    for (placement, index) in scene.placements.iter().zip(0..) {
        let (kind, mut random) =
            (&content.kinds[placement.kind], Random::new(seed, Stream::Scene, u64::from(index)));
        for name in &placement.names {
            let at = scatter(&state, content, &bare, placement, &mut random);
            let id = perform::place(
                &mut state,
                content,
                name.clone(),
                placement.kind,
                Pose { at, facing: placement.facing },
                Some(index),
                None,
            );
            if kind.solid && !kind.actor {
                state.objects[id].footprint = Some(state.closed_doors.len() as u32);
                state.closed_doors.push(true);
                plan.solids.push(Disc { at, radius: kind.radius });
            }
        }
    }
    let ground = if plan.solids.is_empty() { bare } else { build(&plan)? };
    Ok((state, ground))
}

/// A point on walkable ground, and clear of what is already there if there is room for that.
fn scatter(
    state: &State,
    content: &Content,
    ground: &Ground,
    placement: &Placement,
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
            at,
            radius + 2.0,
            Crowds::Sampled(0),
            |_| true,
            |_, kind, squared| {
                overlaps |= squared.sqrt() < radius + content.kinds[kind].radius;
            },
        );
        overlaps
    };
    let mut fallback = None;
    for _ in 0..TRIES {
        let Some(at) =
            ground.place(in_disc(placement.at, placement.within, random), 0.0, radius, &[])
        else {
            continue;
        };
        if !has_room || !overlaps(at) {
            return at;
        }
        fallback = Some(at);
    }
    fallback
        .or_else(|| {
            ground.place(in_bounds(content.scene.plan.bounds, placement, random), 5.0, radius, &[])
        })
        .unwrap_or(placement.at)
}

/// For a disc that lies mostly outside the bounds.
fn in_bounds(bounds: Option<Rect>, placement: &Placement, random: &mut Random) -> Vec3 {
    let Some(Rect { min, max }) = bounds else { return placement.at };
    let (min, max) = (
        min.max(placement.at.xz() - placement.within),
        max.min(placement.at.xz() + placement.within),
    );
    Vec3::new(random.between(min.x, max.x), placement.at.y, random.between(min.y, max.y))
}

//! Builds a Stage's ground, and keeps it in step with the props.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::ObjectId;
use crate::content::{Content, WorldError};
use crate::game::Game;
use crate::navigation::{BakedLevel, Ground, GroundError, Level, Passage, Prop, Shape};
use crate::state::{LevelParts, State};

/// Once changes have tested each actor this often on average, it is quicker to have every walker search again.
const MOST_TESTS: usize = 64;

/// The game's level, or else the world's.
pub(super) fn level_of<'a>(
    game: &'a Game,
    content: &'a Content,
) -> Result<Option<&'a Arc<Level>>, WorldError> {
    match (game.level.as_ref().or(content.level.as_ref()), &content.scene.level) {
        (None, Some(file)) => Err(content.unread_level(file).into()),
        (level, _) => Ok(level),
    }
}

/// Reuses as much of `previous` as still fits. Call `fit` on the result.
pub(super) fn build(
    content: &Content,
    level: Option<&Arc<Level>>,
    parts: &LevelParts,
    threads: usize,
    previous: Option<&Arc<Ground>>,
) -> Result<Arc<Ground>, WorldError> {
    let (layout, radii) = (&content.scene.layout, content.walker_radii());
    let old_level = previous.and_then(|ground| ground.level());
    let is_same = |old: &&Arc<BakedLevel>| level.is_some_and(|new| old.is_of(new, parts.values()));
    let kept = old_level.filter(is_same);
    let fitting = previous.filter(|ground| {
        ground.is_built_for(layout, &radii) && level.is_some() == old_level.is_some()
    });
    if let Some(ground) = fitting.filter(|_| kept.is_some() || level.is_none()) {
        return Ok(Arc::clone(ground));
    }
    let earlier = Vec::from_iter(old_level.map(|old| &**old));
    let baked = level
        .map(|new| kept.cloned().map_or_else(|| bake(new, parts, &radii, threads, &earlier), Ok));
    let ground = baked.transpose().and_then(|baked| match (fitting, baked) {
        (Some(old), Some(baked)) => {
            let mut ground = Ground::clone(old);
            ground.set_level(baked);
            ground.check_floor().map(|()| ground)
        }
        (_, baked) => Ground::new(layout, baked, &radii),
    });
    Ok(Arc::new(ground.map_err(|error| content.ground_problem(error))?))
}

/// Bakes the tiles that no `earlier` version of the level has.
pub(super) fn bake(
    level: &Arc<Level>,
    parts: &LevelParts,
    radii: &[f32],
    threads: usize,
    earlier: &[&BakedLevel],
) -> Result<Arc<BakedLevel>, GroundError> {
    let baked = BakedLevel::with_parts(Arc::clone(level), parts.values(), threads, earlier)?;
    baked.prepare(radii, earlier).map(|()| Arc::new(baked))
}

/// The level's fingerprint, or 0 if there is none.
pub(super) fn level_fingerprint(ground: &Ground) -> u64 {
    ground.level().map_or(0, |level| level.fingerprint)
}

/// Gives the ground the props of a state that it has not followed. The walkers keep their paths, unless the
/// state's own ground lacked one of those props.
pub(super) fn fit(ground: &mut Arc<Ground>, state: &mut State, content: &Content) {
    let mut ids: BTreeSet<_> =
        state.objects.ids().chain(state.objects.away.iter().copied()).collect();
    ids.retain(|id| state.kind_of(content, *id).shapes_ground() || state.objects[*id].is_in_ground);
    ids.extend(ground.props().keys());
    state.take_moved_props();
    if update(ground, state, content, ids).has_new_solids {
        state.reroute_all();
    }
    // Otherwise the first tick would have to build the meshes.
    let walkers = state.objects.ids().filter(|id| state.kind_of(content, *id).is_mobile());
    walkers.for_each(|id| ground.prepare(state.radius_of(content, id)));
}

/// As `fit`, for a new scene, which can still be refused.
pub(super) fn fit_scene(
    ground: &mut Arc<Ground>,
    state: &mut State,
    content: &Content,
) -> Result<(), GroundError> {
    ground.check_props(state.objects.ids().filter_map(|id| as_prop(state, content, id)))?;
    fit(ground, state, content);
    ground.check()
}

/// Applies what has happened to the props since the last call. The walkers that this concerns search again.
pub(super) fn refresh(ground: &mut Arc<Ground>, state: &mut State, content: &Content) {
    if state.moved_props.is_empty() {
        return;
    }
    let moved = state.take_moved_props();
    let changes = update(ground, state, content, moved).changes;
    let places = changes.into_iter().flat_map(|[old, new]| {
        [old.map(|old| (old, true)), new.map(|new| (new, new.passage.is_some()))]
    });
    let places: Vec<_> = places.flatten().collect();
    // Each place tests every long walk. Too few places to reach the limit are not worth counting those for.
    let long_walks = if places.len() > MOST_TESTS { state.count_long_walks() } else { 0 };
    let mut tests = places.len().saturating_mul(long_walks);
    for (prop, opens) in places {
        if tests > MOST_TESTS * state.actors.len() {
            return state.reroute_all();
        }
        tests += state.reroute_near(content, prop.extent(), opens);
    }
}

#[derive(Default)]
struct Update {
    /// Each prop that has changed, before and after.
    changes: Vec<[Option<Prop>; 2]>,
    has_new_solids: bool,
}

fn update(
    ground: &mut Arc<Ground>,
    state: &mut State,
    content: &Content,
    ids: BTreeSet<ObjectId>,
) -> Update {
    let (mut update, mut changed) = (Update::default(), Vec::new());
    for id in ids {
        let (old, new) = (ground.props().get(&id).copied(), as_prop(state, content, id));
        if state.objects.exists(id) {
            let is_solid = new.is_some_and(|prop| prop.is_solid);
            update.has_new_solids |= is_solid && !state.objects[id].is_in_ground;
            state.set_in_ground(id, is_solid);
        }
        if old != new {
            changed.push((id, new));
            update.changes.push([old, new]);
        }
    }
    if !changed.is_empty() {
        Arc::make_mut(ground).change_props(&changed);
    }
    update
}

/// The object as a part of the ground, if it is one now. It stays one while it is streamed out.
fn as_prop(state: &State, content: &Content, id: ObjectId) -> Option<Prop> {
    let objects = &state.objects;
    let kind = objects
        .exists(id)
        .then(|| state.kind_of(content, id))
        .filter(|kind| kind.shapes_ground())?;
    let whole = objects.whole(id);
    let is_still = !state.kind_of(content, whole).is_mobile()
        && objects.carrier(id).is_none()
        && !state.falling.contains_key(&whole);
    // With no paths to lead around a prop that appears, it is better for walkers to steer around it.
    let is_scenery = objects[whole].appeared.is_none() && kind.bounce.is_none();
    let (pose, scale) = (objects.pose(id), objects[id].scale);
    (is_still && (cfg!(feature = "navmesh") || is_scenery)).then(|| Prop {
        at: pose.at,
        shape: match kind.box_size {
            Some(size) => Shape::Box { size: size * scale, facing: pose.facing },
            None => Shape::Disc { radius: kind.radius * scale },
        },
        is_solid: kind.solid,
        is_opaque: kind.opaque,
        passage: kind.passage.as_ref().map(|(passage, _)| Passage {
            ends: passage.ends.map(|end| pose.at + pose.turned(end * scale)),
            ..*passage
        }),
    })
}

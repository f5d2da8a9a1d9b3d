//! The Commands that stream part of a world out, and in again.

use std::collections::BTreeSet;

use super::arguments::point;
use super::cutscene_control::Apply;
use super::departures;
use crate::base::ObjectId;
use crate::game::Env;
use crate::message::{Error, Who};
use crate::runner;
use crate::state::State;

pub(super) enum Selection {
    One(Who),
    /// The least and the greatest corner of a box.
    Within([f32; 3], [f32; 3]),
}

pub(super) fn stream_out(
    state: &mut State,
    env: &Env,
    apply: Apply,
    what: &Selection,
    command: Option<u64>,
) -> Result<(), Error> {
    let roots = match what {
        Selection::One(who) => vec![check_is_root(state, state.objects.resolve(who)?)?],
        Selection::Within(min, max) => within(state, state.objects.ids(), *min, *max)?,
    };
    stream_out_all(state, env, apply, roots, command);
    Ok(())
}

fn stream_out_all(
    state: &mut State,
    env: &Env,
    apply: Apply,
    roots: Vec<ObjectId>,
    command: Option<u64>,
) {
    // What is finished here can despawn objects, hand them over, and put them down.
    departures::finish_cutscenes_of(state, env, apply, &with_mounted(state, &roots));
    runner::wind_down(state, env, &with_mounted(state, &roots));
    for id in roots {
        if state.objects.get(id).is_some_and(|object| object.mount.is_none()) {
            runner::stream_out(state, id, command);
        }
    }
}

/// Streams out again what skipped cut-scenes have fetched. That can skip others, which fetch more.
pub(super) fn send_back(state: &mut State, env: &Env, apply: Apply) {
    for _ in 0..departures::MAX_ROUNDS {
        if state.scratch.fetched.is_empty() || state.scratch.is_skipping {
            return;
        }
        let fetched = std::mem::take(&mut state.scratch.fetched);
        stream_out_all(state, env, apply, fetched, None);
    }
    state.scratch.fetched.clear();
}

/// Those of the objects that still exist, with their parts and what they carry.
fn with_mounted(state: &State, roots: &[ObjectId]) -> BTreeSet<ObjectId> {
    let (mut found, mut open) = (BTreeSet::new(), roots.to_vec());
    while let Some(id) = open.pop() {
        if let Some(object) = state.objects.get(id) {
            found.insert(id);
            open.extend(&object.mounted);
        }
    }
    found
}

pub(super) fn stream_in(
    state: &mut State,
    env: &Env,
    what: &Selection,
    command: Option<u64>,
) -> Result<(), Error> {
    let ids = match what {
        Selection::One(who) => match state.objects.find_away(who) {
            Some(id) => vec![check_is_root(state, id)?],
            None => {
                let name = &state.objects[state.objects.resolve(who)?].name;
                return Err(Error::not_now(format!("`{name}` is not streamed out")));
            }
        },
        Selection::Within(min, max) => {
            within(state, state.objects.away.iter().copied(), *min, *max)?
        }
    };
    ids.into_iter().for_each(|id| runner::stream_in(state, env.content, id, command));
    Ok(())
}

fn check_is_root(state: &State, id: ObjectId) -> Result<ObjectId, Error> {
    let (name, parent) = (&state.objects[id].name, state.objects.whole(id));
    if parent == id {
        return Ok(id);
    }
    Err(Error::invalid(format!("`{name}` comes and goes with `{}`", state.objects[parent].name)))
}

fn within(
    state: &State,
    ids: impl Iterator<Item = ObjectId>,
    min: [f32; 3],
    max: [f32; 3],
) -> Result<Vec<ObjectId>, Error> {
    let (min, max) = (point(min)?, point(max)?);
    if min.cmpgt(max).any() {
        return Err(Error::invalid("`min` is above `max`"));
    }
    let is_inside = |id: &ObjectId| {
        let at = state.objects.pose(*id).at;
        state.objects[*id].mount.is_none() && at.cmpge(min).all() && at.cmple(max).all()
    };
    Ok(ids.filter(is_inside).collect())
}

//! Before an object leaves the Stage, or a patch changes the files, cut-scenes that could not go on are skipped to
//! their end. So their effects happen exactly once.

use std::collections::BTreeSet;

use super::cutscene_control::{Apply, skip};
use crate::base::{CutsceneId, Name, ObjectId};
use crate::game::Env;
use crate::message::{Command, PerformanceId};
use crate::runner;
use crate::state::{Performance, State};

/// Skipping one cut-scene can start another, and that can go round for ever.
pub(super) const MAX_ROUNDS: usize = 64;

/// Skips the performances that `is_affected` picks. Returns their cut-scenes.
pub(super) fn finish_cutscenes(
    state: &mut State,
    env: &Env,
    apply: Apply,
    is_affected: &dyn Fn(&State, &Performance) -> bool,
) -> Vec<CutsceneId> {
    skip_all(state, env, apply, &|state| {
        let affected = state.performances.iter().filter(|(_, it)| is_affected(state, it));
        affected.map(|(id, _)| *id).collect()
    })
}

/// Finishes the cut-scenes in which one of these objects has a role, or whose steps need it.
pub(super) fn finish_cutscenes_of(
    state: &mut State,
    env: &Env,
    apply: Apply,
    leaving: &BTreeSet<ObjectId>,
) {
    let is_leaving = |name: &Name| state.objects.find(name).is_some_and(|id| leaving.contains(&id));
    let cutscenes = &env.content.cutscenes;
    let is_avatar_leaving = state.players.values().any(|row| leaving.contains(&state.id(*row)));
    let needs_one = |id: &CutsceneId| {
        let script = &cutscenes[*id];
        script.named.iter().any(is_leaving) || (script.needs_avatar && is_avatar_leaving)
    };
    let naming: Vec<_> = cutscenes.ids().filter(needs_one).collect();
    skip_all(state, env, apply, &|state| {
        let by_role = leaving.iter().flat_map(|id| state.performances_with(*id));
        let by_name = naming.iter().flat_map(|script| state.performances_of(*script));
        let finding = cutscenes.ids().filter(|script| cutscenes[*script].finds_objects);
        let by_use = finding.flat_map(|script| state.performances_of(script)).filter(|id| {
            let members = state.performances[id].members.iter().flatten();
            members.flat_map(|row| state.objects_in_use(*row)).any(|it| leaving.contains(&it))
        });
        by_role.chain(by_name).chain(by_use).collect()
    });
}

/// Skips performances until `pick` finds no more. Returns their cut-scenes.
fn skip_all(
    state: &mut State,
    env: &Env,
    apply: Apply,
    pick: &dyn Fn(&State) -> BTreeSet<PerformanceId>,
) -> Vec<CutsceneId> {
    let mut finished = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let picked = pick(state);
        if picked.is_empty() {
            break;
        }
        finished.extend(picked.iter().filter_map(|id| Some(state.performances.get(id)?.script)));
        picked.into_iter().for_each(|id| skip(state, env, id, apply));
    }
    finished
}

/// Any other cut-scene of the object's just fails, and whoever started it can start it again.
pub(super) fn despawn(
    state: &mut State,
    env: &Env,
    apply: Apply,
    id: ObjectId,
    command: Option<u64>,
) {
    if let Some(performance) = runner::plays_once(state, env.content, id) {
        if state.scratch.is_skipping {
            return state.deferred.push(Command { id: command, ..Command::despawn(id) });
        }
        skip(state, env, performance, apply);
    }
    if state.objects.get(id).is_some() {
        runner::despawn(state, env, id, None, command);
    }
}

//! The part of a patch that runs with the old files: it finishes or undoes all that the new ones cannot continue.

use super::cutscenes::{self, Outdated};
use super::loss::{self, ENTRY_LOST, GOAL_LOST, KIND_LOST, Loss};
use crate::base::{CutsceneId, Name, ObjectId};
use crate::content::{Content, Successors};
use crate::game::Env;
use crate::message::Reason;
use crate::runner;
use crate::state::{Ending, Performance, State, ThreadId};
use crate::storage::scene::SceneMatch;

/// Returns the names of the scene's objects that were removed only for their kind, and so are to be placed anew.
pub(super) fn end_what_has_changed(
    state: &mut State,
    env: &Env,
    new: &Content,
    matched: &SceneMatch,
    successors: &Successors,
    losses: &mut Vec<Loss>,
) -> Vec<Name> {
    let old = env.content;
    let why_removed = |state: &State, id: ObjectId| {
        let object = state.objects.exists(id).then(|| &state.objects[id])?;
        let kind = match object.placement.map(|_| matched.successors.get(&object.name)) {
            Some(None) => return Some(ENTRY_LOST),
            Some(Some(successor)) => Some(new.scene.spawn_entries[successor.entry as usize].kind),
            None => new.find_kind(&old.kinds[object.kind].name),
        };
        kind.is_none_or(|kind| new.kinds[kind].actor != object.row.is_some()).then_some(KIND_LOST)
    };
    let has_changed =
        |behaviour| !successors.behaviours.contains_key(&old.identity.behaviours[behaviour]);
    let cannot_go_on = |state: &State, thread: ThreadId| {
        state.goal(thread).is_some_and(|goal| {
            goal.frames.iter().any(|frame| has_changed(frame.behaviour))
                || goal
                    .plan
                    .offer
                    .is_some_and(|offer| new.find_offer(&old.identity.offers[offer]).is_none())
        })
    };

    let is_outdated = |state: &State, script: CutsceneId, cast: &[ObjectId]| {
        old.cutscenes[script].tracks.iter().any(|track| has_changed(*track))
            || cast.iter().any(|id| why_removed(state, *id).is_some())
    };
    let is_affected = |state: &State, it: &Performance| {
        let mut on_track =
            it.members.iter().flatten().filter(|row| state.performance(**row).is_some());
        is_outdated(state, it.script, &it.objects().collect::<Vec<_>>())
            || on_track.any(|row| cannot_go_on(state, (*row).into()))
            || it.sequels.iter().any(|(script, cast, _)| {
                let cast: Vec<_> = cast.iter().filter_map(|it| (*it)?.object()).collect();
                is_outdated(state, *script, &cast)
            })
    };
    let mut outdated = Outdated {
        new,
        is_outdated: &is_outdated,
        is_affected: &is_affected,
        finished: Vec::new(),
    };
    outdated.finish(state, env, losses);
    for thread in state.actors.minds.ids().flat_map(|row| state.threads_of(row)).collect::<Vec<_>>()
    {
        if cannot_go_on(state, thread) {
            losses.push(Loss::of(&state.objects[state.id(thread.row)].name, GOAL_LOST));
            runner::end_at_once(state, env, thread, 0, Ending::interrupted(Reason::Changed));
        }
    }
    // A `leave` can trigger a cut-scene.
    outdated.finish(state, env, losses);
    // Actors go first, so that each `leave` still finds its props.
    let mut ids: Vec<_> = state.objects.ids().collect();
    ids.sort_by_key(|id| state.objects[*id].row.is_none());
    let mut replaced = Vec::new();
    for id in ids {
        if let Some(why) = why_removed(state, id) {
            let object = &state.objects[id];
            replaced.extend(
                (why == KIND_LOST && object.placement.is_some()).then(|| object.name.clone()),
            );
            loss::remove(state, env, id, why, losses);
        }
    }
    outdated.finish(state, env, losses);
    cutscenes::rename_roles(state, old, new, &has_changed);
    cutscenes::spend_played(state, old, new);
    replaced
}

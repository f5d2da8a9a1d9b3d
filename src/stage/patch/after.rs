//! The part of a patch that runs with the new files: it drops what they lack, and applies the edits to the scene.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::loss::{self, ENTRY_LOST, GOAL_LOST, KIND_LOST, Loss};
use crate::base::geometry::{Pose, level};
use crate::base::{Name, ObjectId, Row};
use crate::content::{Content, current};
use crate::encoding::RunningCutscene;
use crate::game::Env;
use crate::message::Reason;
use crate::runner;
use crate::stage::scene_setup;
use crate::state::{Ending, Frame, Plan, State};
use crate::storage::objects::SceneChanges;

/// Users of a prop go on with it if it moves by less than this many metres.
const NUDGE: f32 = 0.1;

fn rows(state: &State) -> Vec<Row> {
    state.objects.ids().filter_map(|id| state.objects[id].row).collect()
}

/// `gone` is what the state named and the files lack. Running behaviours and cut-scenes can be among that only if
/// the old files were not at hand.
pub(super) fn drop_what_is_gone(
    state: &mut State,
    env: &Env,
    gone: Vec<(&str, Name)>,
    losses: &mut Vec<Loss>,
) {
    let (content, lost) = (env.content, env.content.identity.lost_behaviour);
    for (what, name) in gone {
        losses.push(Loss::new(format!("the {what} `{name}` has changed or gone")));
        if what == RunningCutscene::WHAT {
            // It could not be finished, so let its Condition start it again.
            let name = current(&content.renames.cutscenes, &name);
            state.spent_cutscenes.retain(|id| content.cutscenes[*id].name != name);
        }
    }
    let is_lost =
        |plan: &Plan| plan.behaviour == lost || plan.offer == Some(content.identity.lost_offer);
    for thread in rows(state).into_iter().flat_map(|row| state.threads_of(row)).collect::<Vec<_>>()
    {
        let (goal, name) = (state.goal(thread), state.objects[state.id(thread.row)].name.clone());
        let role = state.mind(thread.row).role.filter(|_| thread.is_main());
        let has_lost_slot = |frame: &Frame| {
            let seat = frame.slot.zip(frame.object_id());
            seat.is_some_and(|(slot, object)| {
                slot as usize >= state.kind_of(content, object).room()
            })
        };
        let mut frames = goal.iter().flat_map(|goal| goal.frames.iter());
        if frames.clone().any(|frame| frame.behaviour == lost)
            || goal.is_some_and(|goal| is_lost(&goal.plan))
            || role.is_some_and(|role| !state.performances.contains_key(&role.performance))
        {
            losses.push(Loss::of(&name, GOAL_LOST));
            runner::abandon(state, env, thread);
        } else if let Some(depth) = frames.position(has_lost_slot) {
            losses.push(Loss::of(&name, GOAL_LOST));
            runner::end_at_once(state, env, thread, depth, Ending::interrupted(Reason::Changed));
        }
        if state.thread(thread).next.as_deref().is_some_and(is_lost) {
            losses.push(Loss::of(&name, "drops its next Goal, which has changed or gone"));
            runner::cancel_next(state, content, thread, Reason::Changed);
        }
    }
}

pub(super) fn edit_scene(
    state: &mut State,
    env: &Env,
    changes: SceneChanges,
    losses: &mut Vec<Loss>,
) {
    let (SceneChanges { matched, removed, retyped, moved, displaced }, content) =
        (changes, env.content);
    for (id, name) in displaced {
        let what = format!("is now `{}`: the scene needs its name", state.objects[id].name);
        losses.push(Loss::of(&name, &what));
    }
    for id in removed {
        loss::remove(state, env, id, ENTRY_LOST, losses);
    }
    let mut added: BTreeSet<Name> = matched.added.into_iter().map(|(name, _)| name).collect();
    for id in state.objects.ids().collect::<Vec<_>>() {
        let name = state.objects[id].name.clone();
        if state.objects[id].kind == content.identity.lost_kind
            && loss::remove(state, env, id, KIND_LOST, losses)
            && retyped.binary_search(&id).is_ok()
        {
            added.insert(name);
        }
    }
    retyped.into_iter().for_each(|id| refit_parts(state, env, id, losses));
    moved.into_iter().for_each(|(id, disc)| follow_entry(state, env, id, disc));
    for name in added.iter().filter(|name| state.objects.is_taken(name)) {
        losses.push(Loss::of(name, "is not placed: the story has an object of that name"));
    }
    let new = scene_setup::all_objects(content).filter(|(_, name)| added.contains(*name));
    scene_setup::place(state, content, env.ground, &Vec::from_iter(new));
}

/// Gives an object the parts of its new kind. It keeps those that both kinds have.
fn refit_parts(state: &mut State, env: &Env, id: ObjectId, losses: &mut Vec<Loss>) {
    let Some(object) = state.objects.get(id) else { return };
    let wanted: BTreeMap<_, _> =
        env.content.kinds[object.kind].parts.iter().map(|it| (&it.name, it.kind)).collect();
    for other in object.mounted.clone() {
        let (kind, mount) = (state.objects[other].kind, &state.objects[other].mount);
        if mount
            .as_ref()
            .and_then(|it| it.part.as_ref())
            .is_some_and(|part| wanted.get(part) != Some(&kind))
        {
            loss::remove(state, env, other, "is removed: its whole has another kind", losses);
        }
    }
    let (event_count, kept) = (state.events.len(), state.objects[id].mounted.len());
    runner::add_missing_parts(state, env.content, id);
    if state.objects[id].clock.is_away() {
        // They appear when it is streamed in.
        state.events.truncate(event_count);
        let mut parts = state.objects[id].mounted[kept..].to_vec();
        while let Some(part) = parts.pop() {
            state.set_away(part, true);
            parts.extend(&state.objects[part].mounted);
        }
    }
}

/// Puts scenery where its entry now says, unless the story has moved it from the entry's earlier `disc`.
fn follow_entry(state: &mut State, env: &Env, id: ObjectId, disc: Option<(Vec3, f32)>) {
    let Some(object) = state.objects.get(id) else { return };
    let Some(entry) =
        object.placement.map(|index| &env.content.scene.spawn_entries[index as usize])
    else {
        return;
    };
    let old = state.objects.pose(id);
    let is_in = |(centre, within): (Vec3, f32)| level(old.at - centre).length() <= within + 1e-3;
    if env.content.kinds[object.kind].is_mobile()
        || object.mount.is_some()
        || !disc.is_none_or(is_in)
    {
        return;
    }
    let (mut at, scale) =
        scene_setup::draw_place(state, env.content, env.ground, entry, &object.name);
    if entry.within > 0.0 && is_in((entry.at, entry.within)) {
        at = old.at;
    }
    if !(entry.scale.0..=entry.scale.1).contains(&object.scale) {
        state.set_scale(id, scale);
    }
    state.teleport(env.content, id, Pose { at, facing: entry.facing });
    if at.distance(old.at) > NUDGE || entry.facing.distance(old.facing) > NUDGE {
        runner::interrupt_users(state, id, Reason::Changed, |_| true);
    }
}

/// Makes every actor recompute its drives, its path and its reflexes.
pub(super) fn adapt_actors(state: &mut State, content: &Content) {
    rows(state).into_iter().for_each(|row| state.adapt_to_new_files(content, row));
}

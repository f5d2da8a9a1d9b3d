//! Despawning and streaming objects, and the effect on Goals that use them.

use super::{carrying, claims, cutscene_end, interrupt, pending_goal};
use crate::base::{ObjectId, Row};
use crate::content::Content;
use crate::game::Env;
use crate::message::{EventKind, PerformanceId, Reason};
use crate::state::{CurrentStep, PauseReason, State, ThreadId};

/// Removes an object that is doing nothing. `by` is the thread whose step this is.
pub(super) fn remove(
    state: &mut State,
    env: &Env,
    id: ObjectId,
    by: Option<ThreadId>,
    command: Option<u64>,
) {
    if let Some(row) = state.objects[id].row {
        carrying::put_down(state, env.content, row, None);
    }
    for part in state.objects[id].mounted.clone() {
        remove(state, env, part, by, command);
    }
    detach_from_users(state, id, by, command);
    state.remove_object(id);
}

/// Whether the actor is in a cut-scene that its own Condition has started and will never start again.
pub(crate) fn plays_once(state: &State, content: &Content, id: ObjectId) -> Option<PerformanceId> {
    let performance = state.mind(state.row(id)?).role.as_ref()?.performance;
    let script = state.performances.get(&performance)?.script;
    (content.cutscenes[script].once && state.spent_cutscenes.contains(&script))
        .then_some(performance)
}

/// Takes an object off the Stage, with its parts and what it carries, until it is streamed in. Call `wind_down` first.
pub(crate) fn stream_out(state: &mut State, id: ObjectId, command: Option<u64>) {
    if let Some(row) = state.objects[id].row {
        state.stop_body(row);
        state.remove_role(row);
        state.set_paused(row, PauseReason::Cutscene, false);
    }
    for mounted in state.objects[id].mounted.clone() {
        stream_out(state, mounted, command);
    }
    detach_from_users(state, id, None, command);
    state.hide_object(id);
}

pub(crate) fn stream_in(state: &mut State, content: &Content, id: ObjectId, command: Option<u64>) {
    state.show_object(content, id);
    if let Some(waiting) = state.waiting_cutscenes.remove(&id) {
        state.deferred.extend(waiting);
        // They start in the next tick. Do not begin a Goal for that one tick.
        if let Some(row) = state.row(id) {
            state.use_up_choice(row);
        }
    }
    let (object, kind) = (&state.objects[id], state.kind_of(content, id));
    let (name, at) = (object.name.clone(), state.objects.pose(id).at.into());

    state.answer(command, EventKind::Spawn { object: id, name, kind: kind.name.clone(), at });
    for mounted in state.objects[id].mounted.clone() {
        stream_in(state, content, mounted, command);
    }
}

fn detach_from_users(state: &mut State, id: ObjectId, by: Option<ThreadId>, command: Option<u64>) {
    state.break_up_line(id);
    let likely_users: Vec<Row> = by
        .map(|it| it.row)
        .into_iter()
        .chain(state.objects[id].claims.iter().map(|(_, holder)| *holder))
        .collect();
    for user in likely_users.into_iter().chain(state.actors.minds.ids()) {
        if *state.objects[id].users == 0 {
            break;
        }
        detach_from_user(state, user, id, by);
    }
    state.answer(command, EventKind::Despawn { object: id, name: state.objects[id].name.clone() });
}

/// Ends the cut-scene role, the waiting Goal and the pairing of an actor who is about to leave the Stage.
pub(super) fn withdraw(state: &mut State, env: &Env, row: Row, by: Option<ThreadId>) {
    cutscene_end::remove_member(state, env.content, row, by);
    for thread in state.threads_of(row) {
        pending_goal::cancel_next(state, env.content, thread, Reason::Despawned);
        let Some(goal) = state.goal_mut(thread) else { continue };
        let doing = goal.suspension.as_mut().map_or(&mut goal.doing, |it| &mut it.doing);
        if matches!(doing, CurrentStep::Game(_))
            && let CurrentStep::Game(call) = std::mem::take(doing)
        {
            state.orphans.push((state.id(row), *call));
        }
    }
    interrupt::drop_out(state, row);
}

/// Replaces the object with its last position in the user's behaviours. They are then told to end,
/// except on the thread that despawned it.
fn detach_from_user(state: &mut State, user: Row, id: ObjectId, by: Option<ThreadId>) {
    while let Some((thread, depth)) = state.find_frame(user, |frame| frame.object_id() == Some(id))
    {
        claims::release(state, thread, depth);
        state.replace_object_with_point(thread, depth, id);
        if let Some(goal) = state.goal(thread).filter(|_| by != Some(thread)) {
            let ending = interrupt::lost(goal.frames[depth].phase, Reason::Vanished);
            interrupt::halt(state, thread, depth, ending);
        }
    }
}

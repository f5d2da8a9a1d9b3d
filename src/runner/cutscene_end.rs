//! Ends performances, and starts the cut-scenes that were waiting for them.

use super::interrupt;
use super::meetings::{final_meeting, is_met};
use super::step_support::StepResult;
use crate::base::{CutsceneId, ObjectId, Row, Time};
use crate::content::Content;
use crate::game::Env;
use crate::message::{
    Command, CommandKind, CutsceneOutcome, EventKind, PerformanceId, Reason, Target,
};
use crate::state::{
    CurrentStep, Ending, PauseReason, Performance, ResolvedTarget, State, ThreadId,
};

/// How many cut-scenes can wait for one performance to end. Any more are rejected.
const MAX_SEQUELS: usize = 8;

/// Begins the step `meet`.
pub(super) fn arrive(state: &mut State, row: Row, meeting: u32) -> StepResult {
    let (mind, now) = (&state.actors.minds[row], state.now);
    if let Some(performance) = mind.role.and_then(|it| state.performances.get_mut(&it.performance))
    {
        let arrival = performance.clock.read(now) - mind.main.overshoot;
        performance.last_arrival = performance.last_arrival.max(arrival);
    }
    StepResult::Wait(CurrentStep::Meeting(meeting))
}

pub(super) fn meet(state: &mut State, env: &Env, row: Row, meeting: u32) -> StepResult {
    let (Some(performance), Some(role)) = (state.performance(row), *state.mind(row).role) else {
        return StepResult::Done;
    };
    if !is_met(state, env.content, performance, meeting) {
        return StepResult::Wait(CurrentStep::Meeting(meeting));
    }
    let since_met = performance.clock.read(state.now) - performance.last_arrival;
    if meeting == final_meeting(env.content, performance) {
        if performance.skipping.is_some() {
            // The skip ends the performance itself, after it has sent its remaining Events.
            return StepResult::Wait(CurrentStep::Meeting(meeting));
        }
        end_performance(state, env.content, role.performance, CutsceneOutcome::Done);
    }
    // If the last track branched around the meeting, the last arrival can be long ago.
    state.mind_mut(row).main.overshoot = if since_met < state.dt { since_met } else { Time::ZERO };
    StepResult::Done
}

/// Removes a member who is despawning. The cut-scene fails, unless one of its own steps did the
/// despawning.
pub(super) fn remove_member(state: &mut State, content: &Content, row: Row, by: Option<ThreadId>) {
    let Some(role) = *state.mind(row).role else { return };
    let is_scripted = by
        .and_then(|by| state.goal(by)?.plan.role)
        .is_some_and(|by| by.performance == role.performance);
    let Some(performance) = state.performances.get_mut(&role.performance) else { return };
    performance.members[usize::from(role.track)] = None;
    if !is_scripted {
        end_performance(state, content, role.performance, CutsceneOutcome::Failed);
    } else if performance.members.iter().all(Option::is_none) && performance.skipping.is_none() {
        end_performance(state, content, role.performance, CutsceneOutcome::Done);
    } else {
        state.tell_cast_of_progress(role.performance);
    }
}

pub(crate) fn end_performance(
    state: &mut State,
    content: &Content,
    id: PerformanceId,
    outcome: CutsceneOutcome,
) {
    let Some(performance) = state.remove_performance(id) else { return };
    let cutscene = content.cutscenes[performance.script].name.clone();
    state
        .answer(performance.command, EventKind::CutsceneEnd { cutscene, performance: id, outcome });
    for member in performance.members.into_iter().flatten() {
        state.remove_role(member);
        state.mind_mut(member).main.take_next();
        state.set_paused(member, PauseReason::Cutscene, false);
        // A Goal that was about to be put aside goes on.
        let has_begun = state.goal(member).is_some_and(|goal| goal.plan.role.is_some());
        if has_begun && matches!(outcome, CutsceneOutcome::Failed | CutsceneOutcome::Aborted) {
            interrupt::halt(state, member, 0, Ending::interrupted(Reason::CutsceneEnded));
        }
    }
    let is_complete = matches!(outcome, CutsceneOutcome::Done | CutsceneOutcome::Skipped);
    for (script, cast, by) in performance.sequels {
        if is_complete || by != id {
            trigger_cutscene(state, content, script, cast, Some(by));
        }
    }
}

/// Queues the cut-scene for the next tick, unless it must wait for its cast.
pub(super) fn trigger_cutscene(
    state: &mut State,
    content: &Content,
    id: CutsceneId,
    cast: Vec<Option<ResolvedTarget>>,
    by: Option<PerformanceId>,
) {
    if wait_for_cast(state, content, id, &cast, by) {
        return;
    }
    let script = &content.cutscenes[id];
    // Stop the cast from choosing in this tick. Otherwise they would start a Goal between the two
    // cut-scenes and have to leave it again.
    for row in members(state, content, id, &cast).filter(|_| by.is_some()).collect::<Vec<_>>() {
        state.use_up_choice(row);
    }
    let target = |player| match player {
        ResolvedTarget::Object(id) => Target::from(id),
        ResolvedTarget::Point(point) => Target::point(point),
    };
    let players = script.roles.iter().zip(cast);
    let cast = players.filter_map(|(role, player)| Some((role.clone(), target(player?)))).collect();
    let cutscene = script.name.clone();
    let play = Command {
        id: None,
        requester: None,
        kind: CommandKind::PlayCutscene {
            cutscene,
            cast,
            at_once: false,
            triggered_by: by,
            is_from_step: true,
        },
    };
    if by.is_none() || !state.deferred.contains(&play) {
        state.deferred.push(play);
    }
}

/// If a track triggered this cut-scene and its cast is busy in a performance, queues it behind that
/// performance. It then plays whether that one is watched or skipped. Duplicates are queued only
/// once. Returns whether it is queued.
pub(crate) fn wait_for_cast(
    state: &mut State,
    content: &Content,
    id: CutsceneId,
    cast: &[Option<ResolvedTarget>],
    by: Option<PerformanceId>,
) -> bool {
    let role = members(state, content, id, cast).find_map(|row| *state.mind(row).role);
    let holder = role.and_then(|role| state.performances.get_mut(&role.performance));
    let Some((Performance { sequels, .. }, by)) = holder.zip(by) else { return false };
    let sequel = (id, cast.to_vec(), by);
    if sequels.contains(&sequel) {
        return true;
    }
    let has_room = sequels.len() < MAX_SEQUELS;
    sequels.extend(has_room.then_some(sequel));
    has_room
}

/// The actors who will play the tracks, where the role is already cast.
fn members(
    state: &State,
    content: &Content,
    id: CutsceneId,
    cast: &[Option<ResolvedTarget>],
) -> impl Iterator<Item = Row> {
    let players = cast.iter().take(content.cutscenes[id].tracks.len()).flatten();
    players.filter_map(|player| state.row(player.object()?))
}

/// Whether the actor must leave the object alone: the object is in a cut-scene, and the actor is
/// neither in one nor under an order.
pub(super) fn is_off_limits(state: &State, thread: ThreadId, object: ObjectId) -> bool {
    state.is_cast(object)
        && state.mind(thread.row).role.is_none()
        && state.goal(thread).is_some_and(|goal| !goal.plan.ordered)
}

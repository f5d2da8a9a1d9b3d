//! What ties a cut-scene's tracks together: meeting, and ending.

use super::goals;
use super::runner::Step;
use crate::base::Row;
use crate::content::{Content, Phase};
use crate::game::Env;
use crate::message::{CutsceneOutcome, EventKind, PerformanceId, Reason};
use crate::state::{Doing, Ending, Hold, Performance, State};

/// A track has come to a meeting once it is past that op, whether it waited there or branched around it.
fn has_passed(state: &State, performance: &Performance, track: usize, position: u32) -> bool {
    performance.members[track].is_none_or(|member| {
        let track = state
            .goal(member)
            .filter(|goal| goal.plan.role == state.mind(member).role)
            .map(|goal| &goal.frames[0]);
        track.is_some_and(|track| track.phase == Phase::Stay && track.next > position)
    })
}

fn is_met(state: &State, content: &Content, performance: &Performance, meeting: u32) -> bool {
    let tracks = &content.scripts[performance.script].meetings[meeting as usize];
    tracks.iter().all(|(track, position)| has_passed(state, performance, *track, *position))
}

pub(super) fn meet(state: &mut State, env: &Env, row: Row, meeting: u32) -> Step {
    let (Some(performance), Some(role)) = (state.performance(row), state.mind(row).role) else {
        return Step::Done;
    };
    if !is_met(state, env.content, performance, meeting) {
        return Step::Wait(Doing::Meeting(meeting));
    }
    if meeting as usize + 1 == env.content.scripts[performance.script].meetings.len() {
        take_bow(state, env.content, role.performance);
    }
    Step::Done
}

fn take_bow(state: &mut State, content: &Content, id: PerformanceId) {
    let was_skipped = state.performances.get(&id).is_some_and(|performance| performance.skipping);
    end_performance(
        state,
        content,
        id,
        if was_skipped { CutsceneOutcome::Skipped } else { CutsceneOutcome::Done },
    );
}

/// Whether `other` is in the same cut-scene, with its track held up until someone else gets on.
pub(super) fn is_free_for(state: &State, content: &Content, other: Row, asker: Row) -> bool {
    let performance_of = |row| state.goal(row)?.plan.role.map(|role| role.performance);
    let (Some(performance), Some(goal)) = (state.performance(other), state.goal(other)) else {
        return false;
    };
    performance_of(other) == performance_of(asker)
        && match goal.doing {
            Doing::Meeting(meeting) => !is_met(state, content, performance, meeting),
            Doing::Inviting { .. } => true,
            _ => false,
        }
}

/// For when a member has got further, which may be what another is waiting for.
pub(super) fn wake_waiting(state: &mut State, id: PerformanceId) {
    let members = state
        .performances
        .get(&id)
        .into_iter()
        .flat_map(|performance| performance.members.iter().flatten());
    for &member in members {
        let doing = state.actors.minds[member].goal.as_ref().map(|goal| &goal.doing);
        if matches!(
            doing,
            Some(Doing::Meeting(_) | Doing::Inviting { .. } | Doing::Accompanying { .. })
        ) {
            state.actors.wake(member);
        }
    }
}

/// Takes out a member who is despawning. The cut-scene fails, unless that is one of its own steps.
pub(super) fn lose(state: &mut State, content: &Content, row: Row, by: Option<Row>) {
    let Some(role) = state.mind(row).role else { return };
    let is_scripted = by
        .and_then(|by| state.goal(by)?.plan.role)
        .is_some_and(|by| by.performance == role.performance);
    let Some(performance) = state.performances.get_mut(&role.performance) else { return };
    performance.members[usize::from(role.track)] = None;
    if !is_scripted {
        end_performance(state, content, role.performance, CutsceneOutcome::Failed);
    } else if performance.members.iter().all(Option::is_none) {
        take_bow(state, content, role.performance);
    } else {
        wake_waiting(state, role.performance);
    }
}

pub(crate) fn end_performance(
    state: &mut State,
    content: &Content,
    id: PerformanceId,
    outcome: CutsceneOutcome,
) {
    let Some(performance) = state.performances.remove(&id) else { return };
    let cutscene = content.scripts[performance.script].name.clone();
    state
        .answer(performance.command, EventKind::CutsceneEnd { cutscene, performance: id, outcome });
    for member in performance.members.into_iter().flatten() {
        let mind = state.mind_mut(member);
        (mind.role, mind.next) = (None, None);
        state.hold(member, Hold::Cutscene, false);
        if matches!(outcome, CutsceneOutcome::Failed | CutsceneOutcome::Aborted) {
            goals::halt(state, member, 0, Ending::interrupted(Reason::CutsceneEnded));
        }
    }
}

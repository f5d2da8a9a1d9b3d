//! Meetings: the points at which a cut-scene's tracks wait for each other.

use crate::base::Row;
use crate::content::{Content, Phase};
use crate::message::PerformanceId;
use crate::state::{CurrentStep, Intent, Performance, State};

/// A track has reached a meeting once it is past that op, whether it waited there or branched
/// around it.
fn has_passed(state: &State, performance: &Performance, track: usize, position: u32) -> bool {
    performance.members[track].is_none_or(|member| {
        let track = state
            .goal(member)
            .filter(|goal| goal.plan.role == *state.mind(member).role)
            .map(|goal| &goal.frames[0]);
        track.is_some_and(|track| track.phase == Phase::Stay && track.next > position)
    })
}

pub(super) fn is_met(
    state: &State,
    content: &Content,
    performance: &Performance,
    meeting: u32,
) -> bool {
    let tracks = &content.cutscenes[performance.script].meetings[meeting as usize];
    tracks.iter().all(|(track, position)| has_passed(state, performance, *track, *position))
}

/// The meeting with which every track ends.
pub(super) fn final_meeting(content: &Content, performance: &Performance) -> u32 {
    content.cutscenes[performance.script].meetings.len() as u32 - 1
}

pub(crate) fn is_at_final_meeting(state: &State, content: &Content, id: PerformanceId) -> bool {
    let performance = state.performances.get(&id);
    performance.is_some_and(|scene| is_met(state, content, scene, final_meeting(content, scene)))
}

/// Whether `follower` is following someone while every other track is also following or waiting.
/// Nothing would ever end that.
fn is_follow_deadlocked(state: &State, content: &Content, follower: Row) -> bool {
    let Some(performance) = state.performance(follower) else { return false };
    let is_stalled = |member: &Row| match state.goal(*member).map(|goal| &goal.doing) {
        Some(CurrentStep::Meeting(meeting)) => !is_met(state, content, performance, *meeting),
        Some(CurrentStep::Accompanying { until: None }) => {
            let Intent::Accompany(company) = &*state.actors.bodies[*member].intent else {
                return false;
            };
            !state.row(company.whom).is_some_and(|whom| is_blocked(state, content, whom, *member))
        }
        Some(CurrentStep::Inviting { .. }) => {
            let invited = state.frame(*member).and_then(|frame| state.row(frame.object_id()?));
            invited.is_some_and(|invited| {
                state.mind(invited).pairing.is_some()
                    || !is_blocked(state, content, invited, *member)
            })
        }
        _ => *member == follower,
    };
    matches!(*state.actors.bodies[follower].intent, Intent::Accompany(_))
        && performance.members.iter().flatten().all(is_stalled)
}

/// Whether `asker` can stop waiting for `other`, and begin an act for two or stop following.
pub(super) fn is_free_for(state: &State, content: &Content, other: Row, asker: Row) -> bool {
    is_blocked(state, content, other, asker) || is_follow_deadlocked(state, content, asker)
}

/// Whether `other` is in the same cut-scene, and its track is waiting for another track.
fn is_blocked(state: &State, content: &Content, other: Row, asker: Row) -> bool {
    let performance_of = |row| state.goal(row)?.plan.role.map(|role| role.performance);
    let (Some(performance), Some(goal)) = (state.performance(other), state.goal(other)) else {
        return false;
    };
    performance_of(other) == performance_of(asker)
        && match goal.doing {
            CurrentStep::Meeting(meeting) => !is_met(state, content, performance, meeting),
            CurrentStep::Inviting { .. } => true,
            _ => false,
        }
}

//! What ties a cut-scene's tracks together: meeting, and ending.

use super::goals;
use super::runner::Step;
use crate::base::{CutsceneId, ObjectId, Row};
use crate::content::{Content, Phase};
use crate::game::Env;
use crate::message::{Command, CutsceneOutcome, EventKind, PerformanceId, Reason};
use crate::state::{Doing, Ending, Hold, Intent, Performance, Spot, State};

/// How many cued cut-scenes can wait for one performance to end. Any more are rejected.
const SEQUELS: usize = 8;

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
    if meeting == curtain(env.content, performance) {
        if performance.skipping {
            // The skip has more to tell before the end.
            return Step::Wait(Doing::Meeting(meeting));
        }
        end_performance(state, env.content, role.performance, CutsceneOutcome::Done);
    }
    Step::Done
}

/// The meeting with which every track ends.
fn curtain(content: &Content, performance: &Performance) -> u32 {
    content.scripts[performance.script].meetings.len() as u32 - 1
}

pub(super) fn is_at_curtain(state: &State, content: &Content, id: PerformanceId) -> bool {
    let performance = state.performances.get(&id);
    performance.is_some_and(|scene| is_met(state, content, scene, curtain(content, scene)))
}

/// Whether `follower` keeps someone company while no other track has anything left to do but that, or
/// wait. Nothing would ever end it.
fn is_following_in_vain(state: &State, content: &Content, follower: Row) -> bool {
    let Some(performance) = state.performance(follower) else { return false };
    let is_stalled = |member: &Row| match state.goal(*member).map(|goal| &goal.doing) {
        Some(Doing::Meeting(meeting)) => !is_met(state, content, performance, *meeting),
        Some(Doing::Accompanying { until: None }) => {
            let Intent::Accompany(company) = &state.actors.bodies[*member].intent else {
                return false;
            };
            !state.row(company.whom).is_some_and(|whom| is_held_up(state, content, whom, *member))
        }
        Some(Doing::Inviting { .. }) => {
            let invited = state.frame(*member).and_then(|frame| state.row(frame.object_id()?));
            invited.is_some_and(|invited| {
                state.mind(invited).pairing.is_some()
                    || !is_held_up(state, content, invited, *member)
            })
        }
        _ => *member == follower,
    };
    matches!(state.actors.bodies[follower].intent, Intent::Accompany(_))
        && performance.members.iter().flatten().all(is_stalled)
}

/// Whether `asker` has waited long enough for `other`, to begin an act for two or to stop following.
pub(super) fn is_free_for(state: &State, content: &Content, other: Row, asker: Row) -> bool {
    is_held_up(state, content, other, asker) || is_following_in_vain(state, content, asker)
}

/// Whether `other` is in the same cut-scene, with its track held up until someone else gets on.
fn is_held_up(state: &State, content: &Content, other: Row, asker: Row) -> bool {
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
    } else if performance.members.iter().all(Option::is_none) && !performance.skipping {
        end_performance(state, content, role.performance, CutsceneOutcome::Done);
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
    let is_complete = matches!(outcome, CutsceneOutcome::Done | CutsceneOutcome::Skipped);
    for (script, cast, by) in performance.sequels {
        if is_complete || by != id {
            give_cue(state, content, script, cast, Some(by));
        }
    }
}

/// Has the cut-scene start in the next tick. One that a track cues first waits for those that hold its
/// cast, so that it plays whether they are watched or skipped.
pub(super) fn give_cue(
    state: &mut State,
    content: &Content,
    id: CutsceneId,
    cast: Vec<Option<Spot>>,
    by: Option<PerformanceId>,
) {
    let script = &content.scripts[id];
    let holder = (cast.iter().take(script.tracks.len()).flatten())
        .find_map(|player| state.mind(state.row(player.object()?)?).role)
        .and_then(|role| state.performances.get_mut(&role.performance));
    if let Some((holder, by)) = holder.filter(|holder| holder.sequels.len() < SEQUELS).zip(by) {
        return holder.sequels.push((id, cast, by));
    }
    let mut command = Command::play_cutscene(script.name.clone());
    for (role, player) in script.roles.iter().zip(cast) {
        command = match player {
            Some(Spot::Object(id)) => command.cast(role.clone(), id),
            Some(Spot::Point(point)) => command.cast(role.clone(), point.to_array()),
            None => command,
        };
    }
    state.cued.push(command);
}

/// Whether the object is in a cut-scene that the actor, with no order to, would be barging into.
pub(super) fn is_off_limits(state: &State, row: Row, object: ObjectId) -> bool {
    state.row(object).is_some_and(|other| state.mind(other).role.is_some())
        && state.mind(row).role.is_none()
        && state.goal(row).is_some_and(|goal| !goal.plan.ordered)
}

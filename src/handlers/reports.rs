//! Reports from the game to a waiting step: an answer, a clip's marker, or the result of a move by
//! the game's own body.

use super::arguments::{direction, point};
use crate::base::geometry::Pose;
use crate::base::{Name, Row, Type, Value};
use crate::message::{Command, Error, Reason, Who};
use crate::runner;
use crate::state::{CurrentStep, Intent, State, ThreadId};

pub(super) fn answer(
    state: &mut State,
    name: &str,
    value: Value,
    to: Option<Who>,
) -> Result<(), Error> {
    value.check(Type::Any).map_err(Error::invalid)?;
    let only = to.map(|to| state.objects.resolve_actor(&to)).transpose()?;
    let rows = only.map_or(0..state.actors.minds.len() as u32, |row| row.0..row.0 + 1).map(Row);
    let (mut accepting, mut refusing) = (Vec::new(), None);
    for row in rows {
        for (lane, thread) in state.mind(row).threads() {
            match thread.goal.as_ref().map(|goal| &goal.doing) {
                Some(CurrentStep::Answer { name: awaited, offered, .. }) if *awaited == name => {
                    if offered.is_empty() || offered.iter().any(|(_, offered)| *offered == value) {
                        accepting.push(ThreadId { row, lane });
                    } else {
                        refusing = Some(offered);
                    }
                }
                _ => {}
            }
        }
    }
    if accepting.is_empty() {
        let Some(offered) = refusing else {
            return Err(Error::not_now(format!("no step is waiting for the answer `{name}`")));
        };
        let written =
            |value: &Value| value.as_text().map_or(value.to_string(), |text| format!("'{text}'"));
        let offered: Vec<_> = offered.iter().map(|(_, value)| written(value)).collect();
        let (value, offered) = (written(&value), offered.join("`, `"));
        return Err(Error::invalid(format!(
            "`{value}` is not an option of `{name}`: it offers `{offered}`"
        )));
    }
    for thread in accepting {
        runner::answer(state, thread, Some(value.clone()));
        state.end_step(thread);
    }
    Ok(())
}

pub(super) fn marker(
    state: &mut State,
    actor: &Who,
    clip: Name,
    marker: Name,
) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    let is_playing =
        |it: &ThreadId| state.thread(*it).clip.as_ref().is_some_and(|it| it.name == clip);
    let playing: Vec<_> = state.threads_of(row).into_iter().filter(is_playing).collect();
    for thread in playing {
        match state.goal(thread).map(|goal| &goal.doing) {
            // `end` ends the wait for any marker, since the clip will pass no other.
            Some(CurrentStep::Marker { marker: awaited, began, .. })
                if *awaited == marker || marker == "end" =>
            {
                let took = state.clock(row) - *began;
                state.usual_times.insert((clip.clone(), awaited.clone()), took);
                state.end_step(thread);
            }
            // An earlier marker has just ended a step. The next step may wait for this one, so try again next tick.
            Some(CurrentStep::Nothing) if !state.is_paused(row) => {
                state.deferred.push(Command::report_marker(
                    state.id(row),
                    clip.clone(),
                    marker.clone(),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn game_body(state: &mut State, actor: &Who, on: bool) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    state.set_moved_by_game(row, on);
    Ok(())
}

/// Resolves the actor. Fails unless the game moves its body.
fn moved_by_game(state: &State, actor: &Who) -> Result<Row, Error> {
    let row = state.objects.resolve_actor(actor)?;
    if state.actors.bodies[row].moved_by_game {
        return Ok(row);
    }
    let name = &state.objects[state.id(row)].name;
    Err(Error::not_now(format!(
        "the Stage moves `{name}`: send `game_body` first, or use `teleport`"
    )))
}

pub(super) fn pose(
    state: &mut State,
    actor: &Who,
    at: [f32; 3],
    facing: [f32; 3],
) -> Result<(), Error> {
    let row = moved_by_game(state, actor)?;
    state.set_pose_from_game(row, Pose { at: point(at)?, facing: direction(facing)? });
    Ok(())
}

/// A report that comes just after the walk has ended by itself is ignored.
pub(super) fn end_walk(
    state: &mut State,
    actor: &Who,
    report: Result<(), Reason>,
) -> Result<(), Error> {
    let row = moved_by_game(state, actor)?;
    if matches!(*state.actors.bodies[row].intent, Intent::Walk(_)) {
        if report.is_ok() {
            state.stop_body(row);
        }
        state.report_move(row, report);
    }
    Ok(())
}

//! Casting and starting cut-scenes.

use super::arguments::{look_up, resolve_target};
use super::orders::check_not_cast;
use crate::base::{Name, ObjectId, Row, Time};
use crate::content::{CompiledCutscene, Content};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{
    Command, CommandKind, Error, ErrorKind, EventKind, PerformanceId, Reason, Source, Target, Who,
};
use crate::runner;
use crate::state::{Clock, Ending, Frame, Performance, Plan, ResolvedTarget, Role, State};

/// How many cut-scenes can wait for one streamed-out object. Any more are rejected.
const MAX_WAITING: usize = 1024;
/// No performance has this id.
const LONG_OVER: PerformanceId = PerformanceId(0);

/// For the step `play_cutscene`, which nobody can repeat: it waits while an object that it needs is streamed out.
pub(super) fn play_or_wait(
    state: &mut State,
    env: &Env,
    cutscene: Name,
    cast: Vec<(Name, Target)>,
    triggered_by: Option<PerformanceId>,
) -> Result<(), Error> {
    let Some(needed) = streamed_out_need(state, env, &cutscene, &cast) else {
        return play(state, env, &cutscene, &cast, false, triggered_by, None);
    };
    // Several may become ready together. With a `triggered_by`, they queue for their cast.
    let kind = CommandKind::PlayCutscene {
        cutscene,
        cast,
        at_once: false,
        triggered_by: Some(LONG_OVER),
        is_from_step: true,
    };
    let command = Command { id: None, requester: None, kind };
    let waiting = state.waiting_cutscenes.entry(needed).or_default();
    if !waiting.contains(&command) {
        if waiting.len() >= MAX_WAITING {
            return Err(is_streamed_out(state, needed));
        }
        waiting.push(command);
    }
    Ok(())
}

/// A streamed-out object that has a role in the cut-scene, or that its steps need.
pub(super) fn streamed_out_need(
    state: &State,
    env: &Env,
    name: &str,
    given: &[(Name, Target)],
) -> Option<ObjectId> {
    let objects = &state.objects;
    if objects.away.is_empty() {
        return None;
    }
    let script = &env.content.cutscenes[*env.content.names.cutscenes.get(name)?];
    let of_role = |role: &Name| match given.iter().rfind(|(given, _)| given == role) {
        Some((_, Target::Object(who))) => objects.find_away(who),
        Some((_, Target::Point(_))) => None,
        None => {
            let player = Scope::of_world(state, env, &[]).default_player_anywhere(script, role)?;
            player.object().filter(|id| objects.away.contains(id))
        }
    };
    let by_name = |name: &Name| objects.find_away(&Who::Name(name.clone()));
    script.roles.iter().find_map(of_role).or_else(|| script.named.iter().find_map(by_name))
}

fn is_streamed_out(state: &State, id: ObjectId) -> Error {
    Error::not_now(format!("`{}` is streamed out", state.objects[id].name))
}

pub(super) fn play(
    state: &mut State,
    env: &Env,
    name: &str,
    given: &[(Name, Target)],
    at_once: bool,
    triggered_by: Option<PerformanceId>,
    command: Option<u64>,
) -> Result<(), Error> {
    let script_id = look_up("cut-scene", name, &env.content.names.cutscenes)?;
    let script = &env.content.cutscenes[script_id];
    if let Some(needed) = streamed_out_need(state, env, name, given) {
        return Err(is_streamed_out(state, needed));
    }
    let cast = cast(state, env, script, given)?;
    let players: Vec<_> = cast.iter().copied().map(Some).collect();
    if runner::wait_for_cast(state, env.content, script_id, &players, triggered_by) {
        return Ok(());
    }
    let members = members(state, env, script, &cast)?;

    state.performances_begun += 1;
    let id = PerformanceId(state.performances_begun);
    let named = script
        .roles
        .iter()
        .zip(&cast)
        .filter_map(|(role, spot)| Some((role.clone(), spot.object()?)));
    state.answer(
        command,
        EventKind::Cutscene {
            cutscene: script.name.clone(),
            performance: id,
            cast: named.collect(),
        },
    );
    for (track, (&row, behaviour)) in members.iter().zip(&script.tracks).enumerate() {
        let role = Role { performance: id, track: track as u16 };
        let plan =
            Plan { role: Some(role), command, ..Plan::new(*behaviour, None, Source::Cutscene) };
        runner::set_next(state, env.content, row, plan, Reason::Replaced);
        state.set_role(row, role);
        state.mind_mut(row).main.at_once |= at_once;
    }
    interrupt_outsiders(state, env.content, &members);
    let (members, clock) = (members.into_iter().map(Some).collect(), Clock::starting_at(state.now));
    state.add_performance(
        id,
        Performance {
            script: script_id,
            command,
            cast,
            members,
            clock,
            answer: None,
            last_arrival: Time::ZERO,
            skipping: None,
            sequels: Vec::new(),
        },
    );
    Ok(())
}

/// Interrupts behaviours whose object is a cast member. Orders continue, and so do reactions that
/// do not walk to their object.
fn interrupt_outsiders(state: &mut State, content: &Content, members: &[Row]) {
    let used_members: Vec<_> = (members.iter().map(|row| state.id(*row)))
        .filter(|id| *state.objects[*id].users > 0)
        .collect();
    if used_members.is_empty() {
        return;
    }
    let threads: Vec<_> = state.actors.minds.ids().flat_map(|row| state.threads_of(row)).collect();
    for thread in threads {
        let Some(goal) = state.goal(thread).filter(|goal| !goal.plan.ordered) else { continue };
        let targets_member = |frame: &Frame| {
            frame.object_id().is_some_and(|id| used_members.contains(&id))
                && (goal.plan.source != Source::Shock
                    || content.behaviours[frame.behaviour].walks_to_object)
        };
        if let Some(depth) = goal.frames.iter().position(targets_member) {
            runner::halt(state, thread, depth, Ending::interrupted(Reason::Evicted));
        }
    }
}

pub(super) fn cast(
    state: &State,
    env: &Env,
    script: &CompiledCutscene,
    given: &[(Name, Target)],
) -> Result<Vec<ResolvedTarget>, Error> {
    if let Some((role, _)) = given.iter().find(|(role, _)| !script.roles.contains(role)) {
        return Err(Error::unknown(
            &format!("role of `{}`", script.name),
            role,
            script.roles.iter().map(Name::as_str),
        ));
    }
    let player = |role: &Name| match given.iter().rfind(|(given, _)| given == role) {
        Some((_, target)) => resolve_target(state, target),
        None => Scope::of_world(state, env, &[]).default_player(script, role).ok_or_else(|| {
            let why = if script.cast.iter().any(|(named, _)| named == role) {
                "the one that the cut-scene's `cast` names is not there"
            } else {
                "no object has that name"
            };
            Error::new(ErrorKind::Unknown, format!("the role `{role}` is not cast, and {why}"))
        }),
    };
    script.roles.iter().map(player).collect()
}

fn members(
    state: &State,
    env: &Env,
    script: &CompiledCutscene,
    cast: &[ResolvedTarget],
) -> Result<Vec<Row>, Error> {
    let mut members = Vec::new();
    for (role, spot) in script.roles.iter().zip(cast).take(script.tracks.len()) {
        let row = spot.object().and_then(|id| state.row(id)).ok_or_else(|| {
            Error::new(
                ErrorKind::NotAnActor,
                format!("the role `{role}` has a track, so an actor must play it"),
            )
        })?;
        check_not_cast(state, env.content, row)?;
        if members.contains(&row) {
            return Err(Error::invalid(format!(
                "`{}` is cast in two roles",
                state.objects[state.id(row)].name
            )));
        }
        members.push(row);
    }
    Ok(members)
}

//! Casting, starting and controlling cut-scenes.

use super::orders::check_not_cast;
use super::{apply, look_up, spot};
use crate::base::{Name, Row, Time};
use crate::content::{Content, Script};
use crate::game::Env;
use crate::message::{
    Control, CutsceneOutcome, Error, ErrorKind, EventKind, PerformanceId, Reason, Source, Target,
    Verb, Which,
};
use crate::observe::Scope;
use crate::perform::Skip;
use crate::state::{Clock, Ending, Frame, Hold, Performance, Plan, Role, Spot, State};
use crate::{motion, perform};

const POLL: Time = Time::millis(250);

pub(super) fn play(
    state: &mut State,
    env: &Env,
    name: &str,
    given: &[(Name, Target)],
    at_once: bool,
    command: Option<u64>,
) -> Result<(), Error> {
    let script_id = look_up("cut-scene", name, &env.content.names.cutscenes)?;
    let script = &env.content.scripts[script_id];
    let cast = cast(state, env, script, given)?;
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
        let role = Some(Role { performance: id, track: track as u16 });
        let plan = Plan { role, command, ..Plan::new(*behaviour, None, Source::Cutscene) };
        perform::set_next(state, env.content, row, plan, Reason::Replaced);
        motion::set_far(state, row, false);
        let mind = state.mind_mut(row);
        (mind.role, mind.at_once) = (role, mind.at_once || at_once);
    }
    send_others_away(state, env.content, &members);
    let (members, clock) = (members.into_iter().map(Some).collect(), Clock::starting_at(state.now));
    state.performances.insert(
        id,
        Performance {
            script: script_id,
            command,
            cast,
            members,
            clock,
            answer: None,
            skipping: false,
            sequels: Vec::new(),
        },
    );
    Ok(())
}

/// Whoever is doing something to a cast member, with no order to, leaves off. Onlookers stay.
fn send_others_away(state: &mut State, content: &Content, members: &[Row]) {
    let sought: Vec<_> = (members.iter().map(|row| state.id(*row)))
        .filter(|id| state.objects[*id].users > 0)
        .collect();
    if sought.is_empty() {
        return;
    }
    for row in state.actors.minds.ids() {
        let Some(goal) = state.goal(row).filter(|goal| !goal.plan.ordered) else { continue };
        let is_after_one = |frame: &Frame| {
            frame.object_id().is_some_and(|id| sought.contains(&id))
                && (goal.plan.source != Source::Shock
                    || content.behaviours[frame.behaviour].walks_to_object)
        };
        if let Some(depth) = goal.frames.iter().position(is_after_one) {
            perform::halt(state, row, depth, Ending::interrupted(Reason::Evicted));
        }
    }
}

fn cast(
    state: &State,
    env: &Env,
    script: &Script,
    given: &[(Name, Target)],
) -> Result<Vec<Spot>, Error> {
    if let Some((role, _)) = given.iter().find(|(role, _)| !script.roles.contains(role)) {
        return Err(Error::unknown(
            &format!("role of `{}`", script.name),
            role,
            script.roles.iter().map(Name::as_str),
        ));
    }
    let player = |role: &Name| match given.iter().rfind(|(given, _)| given == role) {
        Some((_, target)) => spot(state, target),
        None => Scope::of_world(state, env, &[]).usual_player(script, role).ok_or_else(|| {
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

fn members(state: &State, env: &Env, script: &Script, cast: &[Spot]) -> Result<Vec<Row>, Error> {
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

pub(super) fn control(
    state: &mut State,
    env: &Env,
    which: &Which,
    control: Control,
) -> Result<(), Error> {
    for id in running(state, env, which)? {
        match control {
            Control::Skip => skip(state, env, id),
            Control::Abort => {
                perform::end_performance(state, env.content, id, CutsceneOutcome::Aborted)
            }
            Control::Pause | Control::Resume => {
                let (held, now) = (control == Control::Pause, state.now);
                let Some(performance) = state.performances.get_mut(&id) else { continue };
                performance.clock.hold(Hold::Cutscene, held, now);
                for member in performance.members.clone().into_iter().flatten() {
                    state.hold(member, Hold::Cutscene, held);
                }
            }
        }
    }
    Ok(())
}

fn running(state: &State, env: &Env, which: &Which) -> Result<Vec<PerformanceId>, Error> {
    let (ids, what): (Vec<_>, _) = match which {
        Which::Performance(id) => (
            state.performances.get(id).map(|_| *id).into_iter().collect(),
            format!("performance {id}"),
        ),
        Which::Name(name) => {
            let script = look_up("cut-scene", name, &env.content.names.cutscenes)?;
            let ids = state
                .performances
                .iter()
                .filter(|(_, performance)| performance.script == script)
                .map(|(id, _)| *id);
            (ids.collect(), format!("the cut-scene `{name}`"))
        }
    };
    if ids.is_empty() { Err(Error::not_now(format!("{what} is not running"))) } else { Ok(ids) }
}

/// Begins each unseen tick as the Stage begins its own, so that cut-scenes start when they would have.
fn skip(state: &mut State, env: &Env, id: PerformanceId) {
    let Some(mut skip) = Skip::begin(state, env, id) else { return };
    let mut for_later = std::mem::take(&mut state.cued);
    let mut since_poll = state.now - state.scripts_polled;
    loop {
        if since_poll >= POLL {
            since_poll = Time::ZERO;
            start_by_condition(state, env);
            overdue(state, env.content).into_iter().for_each(|id| skip.hurry(id));
        }
        let Some(quiet) = skip.tick(state, env) else { break };
        let to_next_cue = if state.cued.is_empty() { POLL - since_poll } else { Time::INSTANT };
        let time = quiet.min(to_next_cue.rounded_up_to(state.dt));
        skip.pass(state, time);
        since_poll += time;
        for command in std::mem::take(&mut state.cued) {
            // What would stop or skip time has to wait until the clocks are the Stage's again.
            match command.verb {
                Verb::Control(..) | Verb::Pause { .. } => for_later.push(command),
                _ => apply(state, env, command),
            }
        }
    }
    skip.end(state, env);
    state.scripts_polled = state.now - since_poll;
    state.cued.splice(..0, for_later);
}

/// Starts the cut-scenes whose Condition has turned true, and skips those that are past their limit.
pub(crate) fn cue_by_themselves(state: &mut State, env: &Env) {
    if state.now >= state.scripts_polled + POLL {
        state.scripts_polled = state.now;
        start_by_condition(state, env);
        overdue(state, env.content).into_iter().for_each(|id| skip(state, env, id));
    }
}

fn overdue(state: &State, content: &Content) -> Vec<PerformanceId> {
    let is_overdue =
        |it: &Performance| it.clock.read(state.now) >= content.scripts[it.script].limit;
    state.performances.iter().filter(|(_, it)| is_overdue(it)).map(|(id, _)| *id).collect()
}

fn start_by_condition(state: &mut State, env: &Env) {
    for id in env.content.scripts.ids() {
        let script = &env.content.scripts[id];
        let is_spent = state.spent_scripts.contains(&id);
        if script.when.is_none() || (is_spent && script.once) {
            continue;
        }
        let Ok(cast) = cast(state, env, script, &[]) else { continue };
        if !Scope::of_world(state, env, &cast).allows(&script.when) {
            state.spent_scripts.retain(|spent| *spent != id);
        } else if !is_spent && play(state, env, &script.name, &[], false, None).is_ok() {
            // While its cast is in another cut-scene, it waits.
            state.spent_scripts.push(id);
        }
    }
}

//! Overrides and choices.

use glam::Vec3;

use super::arguments::{direction, look_up, point, resolve_target};
use crate::base::{BehaviourId, Name, ObjectId, Row, geometry};
use crate::content::{Behaviour, Content, Gait};
use crate::game::Env;
use crate::message::{Error, ErrorKind, Reason, Source, Target, Who};
use crate::state::{Lane, Plan, ResolvedTarget, State, ThreadId};
use crate::{decide, runner};

/// What replaces an actor's Goal.
pub(super) enum Order {
    GoTo { to: Target, facing: Option<[f32; 3]> },
    FollowInput([f32; 3]),
    Perform { behaviour: Name, object: Option<Who>, claim: bool },
    Choose { behaviour: Name, object: Option<Who> },
}

pub(super) fn check_not_cast(state: &State, content: &Content, row: Row) -> Result<(), Error> {
    let Some(performance) = state.cast_in(row) else {
        return Ok(());
    };
    let (actor, cutscene) =
        (&state.objects[state.id(row)].name, &content.cutscenes[performance.script].name);
    Err(Error::new(ErrorKind::InCutscene, format!("`{actor}` is in the cut-scene `{cutscene}`")))
}

pub(super) fn give(
    state: &mut State,
    env: &Env,
    actor: &Who,
    order: Order,
    at_once: bool,
    gait: Gait,
    command: Option<u64>,
) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    check_not_cast(state, env.content, row)?;
    let plan =
        Plan { gait, command, player: state.scratch.requester, ..plan(state, env, row, order)? };
    if plan.object_id() == Some(state.id(row)) {
        return Err(Error::invalid("an actor cannot be its own object"));
    }
    let layer = env.content.behaviours[plan.behaviour].layer;
    if let Some((layer, by)) = layer.and_then(|it| Some((it, state.blocker(env.content, row, it)?)))
    {
        let (layer, by) = (&env.content.layers[layer].name, &env.content.behaviours[by].name);
        return Err(Error::not_now(format!("`{by}` blocks the layer `{layer}`")));
    }
    let is_stick = plan.behaviour == Behaviour::FOLLOW_INPUT;
    let is_centred = is_stick && plan.direction == Vec3::ZERO;
    if is_centred && ignores_centred_stick(state, row) {
        // A stick that is put aside must not go on in its old direction.
        for thread in state.threads_of(row) {
            stick_mut(state, thread).into_iter().for_each(|plan| plan.direction = Vec3::ZERO);
        }
        return Ok(());
    }
    let was_pushed = stick_mut(state, row.into()).is_some_and(|plan| plan.direction != Vec3::ZERO);
    if !is_centred || was_pushed {
        runner::note_input(state, row);
    }
    if let Some(steered) =
        stick_mut(state, row.into()).filter(|it| is_stick && it.player == plan.player)
    {
        (steered.direction, steered.gait) = (plan.direction, gait);
        runner::steer(state, env, row);
    } else {
        runner::set_next(state, env.content, row, plan, Reason::Replaced);
    }
    let thread = ThreadId { row, lane: Lane::of(layer) };
    if at_once && state.thread(thread).next.is_some() {
        state.finish_at_once(thread);
    }
    Ok(())
}

/// Games send stick input every frame, so a centred stick must not interrupt an avatar's Goal or
/// its autopilot.
fn ignores_centred_stick(state: &State, row: Row) -> bool {
    let mind = state.mind(row);
    let is_busy = mind.plan().is_some_and(|plan| plan.behaviour != Behaviour::FOLLOW_INPUT);
    mind.avatar.as_ref().is_some_and(|avatar| avatar.on_autopilot || is_busy)
}

/// The thread's running or queued `follow_input` plan.
fn stick_mut(state: &mut State, thread: ThreadId) -> Option<&mut Plan> {
    state
        .thread_mut(thread)
        .live_plan_mut()
        .filter(|plan| plan.behaviour == Behaviour::FOLLOW_INPUT)
}

fn plan(state: &State, env: &Env, row: Row, order: Order) -> Result<Plan, Error> {
    let resolve =
        |behaviour: &Name, object: Option<Who>| -> Result<(BehaviourId, Option<ObjectId>), Error> {
            let behaviour = look_up("behaviour", behaviour, &env.content.names.behaviours)?;
            Ok((behaviour, object.map(|object| state.objects.resolve(&object)).transpose()?))
        };
    match order {
        Order::GoTo { to, facing } => {
            let direction = facing.map(direction).transpose()?.unwrap_or_default();
            Ok(Plan {
                direction,
                ..Plan::new(Behaviour::GO_TO, Some(resolve_target(state, &to)?), Source::Override)
            })
        }
        Order::FollowInput(stick) => {
            let direction = geometry::level(point(stick)?).clamp_length_max(1.0);
            Ok(Plan { direction, ..Plan::new(Behaviour::FOLLOW_INPUT, None, Source::Override) })
        }
        Order::Perform { behaviour: name, object, claim } => {
            let (id, object) = resolve(&name, object)?;
            let behaviour = &env.content.behaviours[id];
            match object {
                None if behaviour.walks_to_object => {
                    Err(Error::invalid(format!("`{name}` needs an `object`")))
                }
                Some(object) if behaviour.partner.is_some() && state.row(object).is_none() => {
                    Err(Error::new(
                        ErrorKind::NotAnActor,
                        format!(
                            "`{name}` is an act for two, and `{}` is not an actor",
                            state.objects[object].name
                        ),
                    ))
                }
                _ => Ok(Plan {
                    may_claim: claim,
                    ..Plan::new(id, object.map(ResolvedTarget::Object), Source::Override)
                }),
            }
        }
        Order::Choose { behaviour: name, object } => {
            let (behaviour, object) = resolve(&name, object)?;
            decide::choice(state, env, row, behaviour, object).ok_or_else(|| {
                let with = object
                    .map(|object| format!(" with `{}`", state.objects[object].name))
                    .unwrap_or_default();
                Error::not_now(format!(
                    "`{name}`{with} is not on the menu of `{}`",
                    state.objects[state.id(row)].name
                ))
            })
        }
    }
}

pub(super) fn release(state: &mut State, env: &Env, actor: &Who) -> Result<(), Error> {
    let row = state.objects.resolve_actor(actor)?;
    // An order that a cut-scene has put aside would otherwise come back after it.
    if !state.mind(row).suspended.iter().filter_map(|it| it.plan()).any(|plan| plan.ordered) {
        check_not_cast(state, env.content, row)?;
    }
    if state.mind(row).plan().is_some_and(|plan| plan.ordered) {
        runner::note_input(state, row);
    }
    runner::end_orders(state, env.content, row, |plan| plan.role.is_none());
    Ok(())
}

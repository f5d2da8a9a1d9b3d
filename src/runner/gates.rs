//! The mind's part in going through a door or a passage. The walk stops, the gate's behaviour runs as if a
//! step had called it, and then the walk goes on.

use glam::Vec3;

use super::frames;
use crate::base::ObjectId;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::motion;
use crate::state::{Crossing, CurrentStep, GateAhead, Intent, ResolvedTarget, State, ThreadId};

/// If the body waits at a free gate, begins that gate's behaviour. `doing` is the step that walks.
pub(super) fn begin(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    doing: &CurrentStep,
) -> Option<()> {
    let body = &state.actors.bodies[thread.row];
    let GateAhead { object, exit, is_reached, .. } = *body.walk()?.gate.as_deref()?;
    let is_ready = is_reached && body.report.is_none() && !state.gates_in_use.contains_key(&object);
    let rule = state.gate_rule(env.content, object).filter(|_| is_ready)?;
    // A door that has just opened needs nothing, and the body is about to find that out.
    if body.walk()?.has_new_ground {
        return None;
    }
    // It may have been locked since the path was planned.
    if !Scope::new(state, env, thread.row, Some(ResolvedTarget::Object(object))).allows(&rule.when)
    {
        state.reroute(thread.row);
        return None;
    }
    cross(state, env, thread, doing, (object, exit))
}

/// If the actor's stick pushes at a gate, begins that gate's behaviour.
pub(super) fn begin_pushed(state: &mut State, env: &Env, thread: ThreadId) -> Option<()> {
    let gate = motion::pushed_gate(state, env, thread.row)?;
    cross(state, env, thread, &CurrentStep::Steering, gate)
}

fn cross(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    doing: &CurrentStep,
    (gate, exit): (ObjectId, Option<Vec3>),
) -> Option<()> {
    let behaviour = state.gate_rule(env.content, gate)?.behaviour;
    let resumes = Some((Intent::clone(&state.actors.bodies[thread.row].intent), doing.clone()));
    let held_clip = state.goal(thread)?.held_clip.clone();
    state.stop_body(thread.row);
    frames::push_lead(
        state,
        env,
        thread,
        behaviour,
        Some(ResolvedTarget::Object(gate)),
        None,
        false,
    );
    state.begin_crossing(thread.row, Crossing { gate, exit, resumes, held_clip });
    Some(())
}

//! The mind's part in going through a door or a passage. The walk stops, the gate's behaviour runs as if a
//! step had called it, and then the walk goes on.

use super::frames;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::state::{Crossing, CurrentStep, GateAhead, ResolvedTarget, State, ThreadId};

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
    let resumes = Some((body.intent.clone(), doing.clone()));
    state.stop_body(thread.row);
    frames::push_lead(
        state,
        env,
        thread,
        rule.behaviour,
        Some(ResolvedTarget::Object(object)),
        None,
        false,
    );
    state.begin_crossing(thread.row, Crossing { gate: object, exit, resumes });
    Some(())
}

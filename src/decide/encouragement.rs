//! Encouragement: a Command or a tap makes a behaviour more likely for a while.

use glam::Vec3;

use super::tree;
use crate::base::{BehaviourId, ObjectId, Row, Time};
use crate::content::Content;
use crate::evaluate::{Scope, is_tap};
use crate::expr::TargetExpr;
use crate::game::Env;
use crate::state::{Decaying, ResolvedTarget, State};

/// The behaviours that a tap encourages: the tapped object's offers and the actor's Tasks about that object. If there
/// are none, its Tasks about the tapped point.
pub(crate) fn tapped(
    state: &mut State,
    env: &Env,
    row: Row,
    at: Vec3,
    things: &[ObjectId],
) -> Vec<BehaviourId> {
    let (content, kind) = (env.content, state.kind(env.content, row));
    let tasks = kind.tasks.iter().map(|task| &content.offers[*task]);
    let scope = Scope::new(state, env, row, None);
    let is_about =
        |target: &TargetExpr, id| scope.target(target) == Some(ResolvedTarget::Object(id));
    for &thing in things.iter().filter(|thing| **thing != state.id(row)) {
        let offers =
            state.kind_of(content, thing).offers.iter().map(|offer| &content.offers[*offer]);
        let own =
            tasks.clone().filter(|task| task.object.as_ref().is_some_and(|it| is_about(it, thing)));
        let mut wanted: Vec<_> = offers.chain(own).map(|offer| offer.behaviour).collect();
        wanted.sort_unstable();
        wanted.dedup();
        if !wanted.is_empty() {
            return wanted;
        }
    }
    let on_tap = tasks.filter(|task| task.object.as_ref().is_some_and(is_tap));
    let wanted: Vec<_> = on_tap.map(|task| task.behaviour).collect();
    let settings = kind.modifiers.encouragement;
    let urges = wanted.iter().map(|behaviour| raised_urge(state, content, row, *behaviour));
    if let Some(strongest) = urges.reduce(f32::max) {
        let until = state.clock(row) + Time::from_seconds(strongest / settings.fade);
        state.mind_mut(row).biases.get_or_insert_default().tap = Some((at, until));
    }
    wanted
}

/// The behaviour's urge after one more encouragement.
fn raised_urge(state: &State, content: &Content, row: Row, behaviour: BehaviourId) -> f32 {
    let settings = state.kind(content, row).modifiers.encouragement;
    let mut urges = state.mind(row).biases.iter().flat_map(|biases| &biases.urges);
    let known = urges.find(|(known, _)| *known == behaviour);
    let left = known.map_or(0.0, |(_, urge)| urge.read(state.clock(row), settings.fade));
    (left + settings.weight).min(settings.most)
}

/// Raises the urge for each behaviour. Returns whether the actor should stop its current Goal.
pub(crate) fn encourage(
    state: &mut State,
    content: &Content,
    row: Row,
    wanted: &[BehaviourId],
) -> bool {
    let (settings, clock) = (state.kind(content, row).modifiers.encouragement, state.clock(row));
    if wanted.is_empty() || settings.weight == 0.0 {
        return false;
    }
    for &behaviour in wanted {
        let value = raised_urge(state, content, row, behaviour);
        let urges = &mut state.mind_mut(row).biases.get_or_insert_default().urges;
        urges.retain(|(known, urge)| *known != behaviour && urge.read(clock, settings.fade) > 0.0);
        urges.push((behaviour, Decaying { value, since: clock }));
    }
    let may_interrupt = state.mind(row).is_free()
        && tree::staying(state, row).is_some_and(|goal| goal.plan.urgency == 0.0)
        && wanted.iter().any(|behaviour| content.behaviours[*behaviour].layer.is_none())
        && !wanted.iter().any(|behaviour| tree::is_at(state, content, row, *behaviour));
    may_interrupt && state.mind_mut(row).random.chance(settings.cut)
}

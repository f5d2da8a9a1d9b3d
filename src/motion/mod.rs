//! Bodies. An actor is steered only when something may have changed: at a corner, while it turns, or
//! near others. In between it coasts, which costs one addition a tick.

mod avoid;
mod clips;
mod company;
mod falls;
mod intents;
mod jams;
mod leap;
mod mover;
mod neighbours;
mod places;
mod route;
mod unseen;
mod walk;

use glam::Vec3;

pub(crate) use clips::{lead_in, played};
pub(crate) use company::keep_beside;
pub(crate) use intents::{finish, intend, limit_hops, replan, stop, time_left};
pub(crate) use leap::plan_leap;
pub(crate) use places::{can_reach, can_reach_slot, flee_point, wander_point};
pub(crate) use unseen::move_unseen;

use crate::base::{Row, Time, geometry};
use crate::game::Env;
use crate::state::{Intent, State, Stride};
use mover::{Move, Mover};

pub(crate) fn move_all(state: &mut State, env: &Env) {
    let dt = state.dt.seconds_f32();
    for row in state.actors.strides.ids() {
        let Stride { due, velocity, object } = state.actors.strides[row];
        if due <= state.now {
            steer(state, env, row);
        } else if velocity != Vec3::ZERO {
            state.objects.put(object, state.objects.pose(object).at + velocity * dt);
        }
    }
    falls::fall_all(state, env);
}

fn steer(state: &mut State, env: &Env, row: Row) {
    let id = state.id(row);
    if state.is_paused(row) {
        state.actors.strides[row] = Stride::at_rest(id);
        return;
    }
    let is_held_up = clips::holds_up(state, row);
    let body = &mut state.actors.bodies[row];
    let last_heading = body.heading;
    let (mut intent, mut hint, moved_by_game) =
        (std::mem::take(&mut body.intent), body.hint, body.moved_by_game);
    let mover = Mover::new(state, env, row);
    let Move { to, velocity, heading, mut coast, report, jam } = if is_held_up {
        Move { heading: last_heading, ..mover.still(Time::ZERO) }
    } else {
        mover.carry_out(&mut intent, &mut hint)
    };
    let facing = mover.pose.facing;
    let turned = heading.map_or(facing, |heading| {
        geometry::turned_toward(facing, heading, mover.kind.turn_speed * mover.dt)
    });

    if !moved_by_game {
        state.objects.put(id, to);
        state.objects.turn(id, turned);
    }
    if heading.is_some_and(|heading| heading != turned) || (moved_by_game && velocity != Vec3::ZERO)
    {
        coast = Time::ZERO;
    }
    state.actors.strides[row] = Stride { due: state.now + coast, velocity, object: id };
    let body = &mut state.actors.bodies[row];
    (body.intent, body.hint, body.heading) = (intent, hint, heading);
    if let Some(report) = report {
        if report.is_ok() {
            body.intent = Intent::Stand;
        }
        body.report = Some(report);
        state.actors.wake(row);
    }
    clips::suit_walk(state, env.content, row);
    if let Some(jam) = jam {
        jams::make_way(state, env, row, jam);
    }
}

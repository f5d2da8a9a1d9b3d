//! The Action System: what an actor does without deciding. It runs under every Goal and override, and
//! draws from a random stream of its own.

mod gaze;
mod glance;
mod neck;

use crate::base::{Row, Span, Time};
use crate::game::Env;
use crate::message::EventKind;
use crate::state::{Head, State};

pub(crate) fn run_all(state: &mut State, env: &Env) {
    for newcomer in std::mem::take(&mut state.newcomers) {
        glance::turn_heads(state, env, newcomer);
    }
    for row in state.actors.reflex_alarms.ids() {
        if state.actors.reflex_alarms[row] <= state.now {
            let alarm = if state.is_paused(row) { Time::NEVER } else { run(state, env, row) };
            state.actors.reflex_alarms[row] = state.stage_time(row, alarm);
        }
    }
}

/// Says when to run again.
fn run(state: &mut State, env: &Env, row: Row) -> Time {
    let (actor, clock, reflexes) =
        (state.id(row), state.clock(row), &state.kind(env.content, row).reflexes);
    let head = &mut state.actors.heads[row];
    if head.blink_at <= clock {
        (head.blinked, head.blink_at) = (Some(clock), next(head, reflexes.blink, clock));
        state.emit(EventKind::Blink { actor });
    }
    let is_standing = state.actors.strides[row].velocity == glam::Vec3::ZERO;
    let head = &mut state.actors.heads[row];
    if head.shift_at <= clock {
        head.shift_at = next(head, reflexes.shift, clock);
        if is_standing {
            let onward = 1 + (head.random.unit() * (reflexes.idle_poses - 1) as f32) as u32;
            let pose = (head.idle_pose + onward) % reflexes.idle_poses;
            head.idle_pose = pose;
            state.emit(EventKind::Shift { actor, pose });
        }
    }
    let gaze_alarm = gaze::update(state, env, row);
    let neck_alarm = neck::aim(state, env, row);
    let head = &state.actors.heads[row];
    head.blink_at.min(head.shift_at).min(gaze_alarm).min(neck_alarm)
}

fn next(head: &mut Head, every: Option<Span>, clock: Time) -> Time {
    every.map_or(Time::NEVER, |every| clock + every.draw(&mut head.random).max(Time::INSTANT))
}

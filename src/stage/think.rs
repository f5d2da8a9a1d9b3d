//! What one actor does when it wakes: sense, decide, perform, and set its next alarm.

use crate::base::{Row, Time};
use crate::content::Content;
use crate::game::Env;
use crate::message::Reason;
use crate::state::{Plan, State};
use crate::{decide, direct, feel, perform, sense};

/// How often an actor that needs to looks around. Each has a phase of its own, which spreads the work.
const POLL: Time = Time::millis(400);

pub(super) fn think(state: &mut State, env: &Env, row: Row) {
    if state.is_paused(row) {
        return;
    }
    let (id, clock) = (state.id(row), state.clock(row));
    let looks_around = clock >= state.mind(row).poll_at;
    if looks_around {
        let phase = POLL.scaled((row.0 % 64) as f32 / 64.0);
        state.mind_mut(row).poll_at = (clock + Time::INSTANT + phase).rounded_up_to(POLL) - phase;
        sense::push_drives(state, env, row);
        direct::mind_autopilot(state, env.content, row);
    }
    feel::tend(state, env.content, row);
    perform::watch(state, env, row, looks_around);
    perform::run(state, env, row);

    // Any step may despawn the actor.
    let is_here = |state: &State| state.objects.get(id).is_some();
    let is_occupied = state.mind(row).plan().is_some() || !state.mind(row).is_free();
    if is_here(state)
        && is_occupied
        && may_choose(state, row)
        && let Some(plan) = decide::reconsider(state, env, row, looks_around)
    {
        perform::set_next(state, env.content, row, plan, Reason::Urgency);
        perform::run(state, env, row);
    }
    while is_here(state)
        && state.goal(row).is_none()
        && let Some(plan) = next_plan(state, env, row)
    {
        perform::start(state, env, row, plan);
        perform::run(state, env, row);
    }
    if is_here(state) {
        let alarm = state.stage_time(row, next_alarm(state, env.content, row));
        state.actors.set_alarm(row, alarm);
    }
}

fn may_choose(state: &State, row: Row) -> bool {
    state.mind(row).chose_at != Some(state.now)
}

fn next_plan(state: &mut State, env: &Env, row: Row) -> Option<Plan> {
    let may_choose = may_choose(state, row);
    let waiting = state.mind_mut(row).next.take_if(|plan| may_choose || !plan.source.is_decided());
    match waiting.filter(|plan| decide::confirm(state, env, row, plan)) {
        Some(plan) => Some(*plan),
        None if may_choose && state.mind(row).is_free() => decide::decide(state, env, row),
        None => None,
    }
}

fn next_alarm(state: &State, content: &Content, row: Row) -> Time {
    let (mind, clock) = (state.mind(row), state.clock(row));
    let is_idle = mind.goal.is_none();
    if (is_idle && !may_choose(state, row)) || mind.heard.iter().any(|heard| heard.fresh) {
        return clock + Time::INSTANT;
    }
    let is_resting = is_idle && clock < mind.rests_until;
    let polls = (mind.is_free()
        && ((is_idle && !is_resting) || decide::watches_for_urgency(state, content, row)))
        || perform::needs_watching(state, content, row)
        || sense::has_drives_to_push(state, content, row)
        || mind.avatar.as_ref().is_some_and(|avatar| avatar.autopilot.is_some());
    let alarms = [
        mind.goal.as_ref().map(perform::next_alarm),
        polls.then_some(mind.poll_at),
        is_resting.then_some(mind.rests_until),
        Some(feel::next_tending(mind)),
    ];
    alarms.into_iter().flatten().min().unwrap_or(Time::NEVER)
}

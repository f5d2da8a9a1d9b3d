//! When an actor has to think next.

use super::layers;
use crate::base::{Row, Time};
use crate::game::Env;
use crate::state::{Controller, Lull, State, ThreadId};
use crate::{decide, feelings, motion, runner, sense};

/// In `skip_time`, an actor polls after this share of the time for which it has been doing the same thing.
const LULL_SHARE: f32 = 0.25;
/// The shortest and the longest of those intervals. An idle actor has to poll often enough to keep its turn.
const IDLE_POLLS: (Time, Time) = (Time::millis(400), Time::millis(2500));
const BUSY_POLLS: (Time, Time) = (Time::millis(2000), Time::millis(15_000));
/// A sensor pushes its drive until the next poll, so a glimpse must not count for long.
const SENSING_POLLS: (Time, Time) = (Time::millis(400), Time::millis(1000));

pub(super) fn set_alarm(state: &mut State, env: &Env, row: Row, is_postponed: bool) {
    let schedule_changes = state.clock(row) + decide::time_to_next_change(state, env.content, row);
    if state.scratch.is_skipping_time && !state.scratch.is_skipping {
        poll_less_often(state, env, row, schedule_changes);
        poll_by(state, row, state.clock(row) + decide::time_to_next_task(state, env, row));
    } else if !is_postponed {
        decide::look_in_time(state, env, row);
    }
    let next_hop =
        if motion::travels(state, row) { motion::travel(state, env, row) } else { Time::NEVER };
    let (mind, clock) = (state.mind(row), state.clock(row));
    let is_resting = mind.main.goal.is_none() && clock < mind.rests_until;
    let of_layers =
        layers::in_use(state, env.content, row).map(|it| next_look(state, env, it, false));
    let alarms = [
        if is_postponed { mind.poll_at } else { next_look(state, env, row.into(), is_resting) },
        runner::next_alarm(state, row),
        mind.poll_at.max(schedule_changes),
        next_hop,
        if is_resting { mind.rests_until } else { Time::NEVER },
        feelings::next_tending(mind),
    ];
    let alarm =
        state.stage_time(row, alarms.into_iter().chain(of_layers).fold(Time::NEVER, Time::min));
    state.actors.set_alarm(row, alarm);
    state.mind_mut(row).clear_overshoots();
}

/// When the thread next has to look at its Conditions and Opportunities.
fn next_look(state: &State, env: &Env, id: ThreadId, is_resting: bool) -> Time {
    let (thread, clock) = (state.thread(id), state.clock(id.row));
    if thread.has_new_shock() {
        clock + Time::INSTANT
    } else if thread.goal.is_none() && !state.may_choose(id) {
        runner::next_turn(clock)
    } else {
        let seconds = seconds_until_poll(state, env, id, thread.goal.is_none() && !is_resting);
        // On the very edge a Condition is still false, and in a skip the next poll may be far off.
        let margin = if state.scratch.is_skipping_time { decide::MARGIN } else { Time::ZERO };
        state.mind(id.row).poll_at.max(clock + Time::from_seconds(seconds) + margin)
    }
}

/// Seconds for which polling cannot find anything new.
fn seconds_until_poll(state: &State, env: &Env, thread: ThreadId, wants_goal: bool) -> f64 {
    let has_autopilot =
        state.mind(thread.row).avatar.as_ref().is_some_and(|it| it.autopilot.is_some());
    let unsensing = sense::unsensing_for(state, env.content, thread.row);
    if has_autopilot || unsensing == 0.0 {
        return 0.0;
    }
    let may_decide = state.controller(thread) == Controller::Itself
        && !layers::is_blocked(state, env.content, thread);
    let uneventful = if may_decide {
        decide::uneventful_for(state, env, thread, !wants_goal)
    } else {
        f64::INFINITY
    };
    uneventful.min(unsensing).min(runner::seconds_until_check(state, env, thread))
}

/// Most of a long skip would go on polls that find nothing. So they thin out the longer nothing changes, which delays
/// what they do find by only a share of the wait. The hours of a schedule are still kept exactly.
fn poll_less_often(state: &mut State, env: &Env, row: Row, schedule_changes: Time) {
    let (mind, clock, index) = (state.mind(row), state.clock(row), row.0 as usize);
    let activity = (mind.goals_begun, mind.main.goal.is_some());
    let lull = state.scratch.lulls.get(index).copied().filter(|lull| lull.activity == activity);
    if lull.is_some_and(|lull| lull.poll_at == mind.poll_at) {
        return;
    }
    let since = lull.map_or(clock, |lull| lull.since);
    let (least, most) = if sense::unsensing_for(state, env.content, row) == 0.0 {
        SENSING_POLLS
    } else if mind.main.goal.is_some() {
        BUSY_POLLS
    } else {
        IDLE_POLLS
    };
    let interval = (clock - since).scaled(LULL_SHARE).clamp(least, most);
    let mut poll_at = schedule_changes.min(clock + interval);
    // A run of short Goals must not put the poll off for ever.
    if lull.is_none() && state.scratch.lulls.get(index).is_some_and(|it| it.poll_at == mind.poll_at)
    {
        poll_at = poll_at.min(mind.poll_at);
    }
    state.mind_mut(row).poll_at = poll_at;
    let lulls = &mut state.scratch.lulls;
    lulls.resize(lulls.len().max(index + 1), Lull::default());
    lulls[index] = Lull { activity, since, poll_at };
}

/// Brings the poll that `poll_less_often` has set forward to this time.
fn poll_by(state: &mut State, row: Row, time: Time) {
    if time < state.mind(row).poll_at {
        state.mind_mut(row).poll_at = time;
        state.scratch.lulls[row.0 as usize].poll_at = time;
    }
}

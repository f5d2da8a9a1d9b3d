//! When an actor has to think next.

use super::{layers, used_layers};
use crate::base::{Row, Time};
use crate::game::Env;
use crate::state::{Controller, State, ThreadId};
use crate::{decide, feelings, motion, runner, sense};

/// In `skip_time` or far away, an actor polls after this share of the time for which it has been doing the same thing.
const LULL_SHARE: f32 = 0.25;
/// The shortest and the longest of those intervals. An idle actor has to poll often enough to keep its turn.
const IDLE_POLLS: (Time, Time) = (Time::millis(400), Time::millis(2500));
const BUSY_POLLS: (Time, Time) = (Time::millis(2000), Time::millis(15_000));
/// A sensor pushes its drive until the next poll, so a glimpse must not count for long.
const SENSING_POLLS: (Time, Time) = (Time::millis(400), Time::millis(1000));

pub(super) fn set_alarm(state: &mut State, env: &Env, row: Row, is_postponed: bool) {
    let schedule_changes = state.clock(row) + decide::time_to_next_change(state, env.content, row);
    let is_lulled = state.is_unwatched(row)
        && !is_postponed
        && (state.is_unseen() || !decide::is_among_triggers(state, env.content, row));
    let poll_at = if is_lulled {
        state.clock(row) + lull(state, env, row).min(decide::time_to_next_task(state, env, row))
    } else {
        sense::next_look(row, state.clock(row), 1)
    };
    let mind = state.mind_mut(row);
    mind.poll_at = mind.poll_at.min(poll_at).min(schedule_changes);
    if !is_lulled && !is_postponed {
        decide::look_in_time(state, env, row);
    }
    let next_hop =
        if motion::travels(state, row) { motion::travel(state, env, row) } else { Time::NEVER };
    let (mind, clock) = (state.mind(row), state.clock(row));
    let is_resting = mind.main.goal.is_none() && clock < mind.rests_until;
    let mut look = if is_postponed { mind.poll_at } else { Time::NEVER };
    let main = (!is_postponed).then_some((row.into(), is_resting));
    for (id, is_resting) in
        used_layers::in_use(state, env.content, row).map(|it| (it, false)).chain(main)
    {
        look = next_look(state, env, id, is_resting, look);
    }
    let alarms = [
        look,
        runner::next_alarm(state, row),
        schedule_changes + state.lateness(row),
        next_hop,
        if is_resting { mind.rests_until } else { Time::NEVER },
        feelings::next_tending(mind),
    ];
    let alarm = state.stage_time(row, alarms.into_iter().fold(Time::NEVER, Time::min));
    state.actors.set_alarm(row, alarm);
    state.mind_mut(row).clear_overshoots();
}

/// When the thread next has to look at its Conditions and Opportunities, or `latest` if that is sooner.
fn next_look(state: &State, env: &Env, id: ThreadId, is_resting: bool, latest: Time) -> Time {
    let (thread, clock) = (state.thread(id), state.clock(id.row));
    let poll_at = state.mind(id.row).poll_at;
    let look = if thread.has_new_shock() {
        clock + Time::INSTANT
    } else if thread.goal.is_none() && !state.may_choose(id) {
        runner::next_turn(clock)
    } else if latest <= poll_at {
        latest
    } else {
        let seconds = seconds_until_poll(state, env, id, thread.goal.is_none() && !is_resting);
        // On the very edge a Condition is still false, and unwatched the next poll may be far off.
        let margin = if state.is_unwatched(id.row) { decide::MARGIN } else { Time::ZERO };
        poll_at.max(clock + Time::from_seconds(seconds) + margin)
    };
    look.min(latest)
}

/// Seconds for which polling cannot find anything new.
fn seconds_until_poll(state: &State, env: &Env, thread: ThreadId, wants_goal: bool) -> f64 {
    let has_autopilot =
        state.mind(thread.row).avatar.as_ref().is_some_and(|it| it.autopilot.is_some());
    if has_autopilot || sense::is_sensing(state, env.content, thread.row) {
        return 0.0;
    }
    let may_decide = state.controller(thread) == Controller::Itself
        && !layers::is_blocked(state, env.content, thread);
    let uneventful = if may_decide {
        decide::uneventful_for(state, env, thread, !wants_goal)
    } else {
        f64::INFINITY
    };
    uneventful.min(runner::seconds_until_check(state, env, thread))
}

/// The time to an unwatched actor's next poll. Most polls find nothing, so they thin out the longer nothing changes.
/// That delays what they do find by only a share of the wait. The hours of a schedule are still kept exactly.
fn lull(state: &State, env: &Env, row: Row) -> Time {
    let mind = state.mind(row);
    let (least, most) = match *mind.main.goal {
        _ if sense::is_sensing(state, env.content, row) => SENSING_POLLS,
        Some(_) => BUSY_POLLS,
        None => IDLE_POLLS,
    };
    (state.clock(row) - mind.lull_since).scaled(LULL_SHARE).clamp(least, most)
}

/// Has the actors poll again whom something has come near, or who have come near something.
pub(crate) fn wake_disturbed(state: &mut State) {
    for row in state.objects.take_disturbed() {
        state.actors.set_near_mood(row, true);
        let look = sense::next_look(row, state.clock(row), 1);
        state.actors.set_alarm(row, state.stage_time(row, look));
    }
}

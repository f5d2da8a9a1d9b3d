//! The Shock manager: queues Shocks, and delivers each to the actors in range.

use smallvec::SmallVec;

use super::polling::next_look;
use super::witnesses;
use crate::base::{Row, Time};
use crate::content::Content;
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::EventKind;
use crate::state::{
    Category, Decaying, HeardShock, Lane, PendingShock, ResolvedTarget, Sampling, ShockCause,
    State, ThreadId,
};

/// The most Shocks that can be queued. Only a chain reaction of Shocks in a crowd comes near it.
const MAX_QUEUED: usize = 10_000;
const HABIT_DECAY_PER_SECOND: f32 = 1.0 / 600.0;

/// What is left of a tick's allowance for Shocks.
pub(crate) struct Hearings {
    /// How many more times a Shock may be delivered to an actor. The remaining Shocks wait for the next tick.
    deliveries: usize,
    /// How many more of those actors are woken at once. The others react at their next poll.
    wakings: usize,
}

impl Hearings {
    pub(crate) fn of_tick(state: &State, wakings: usize) -> Self {
        Self { deliveries: 200_000 + 4 * state.actors.len(), wakings }
    }
}

/// The Urgency that the Shock has lost with time. It is 0 until its first draw, so the tick rate does not matter.
pub(crate) fn faded(content: &Content, heard: &HeardShock, clock: Time) -> f32 {
    let age = if heard.fresh { Time::ZERO } else { clock - heard.since };
    content.shocks[heard.shock].fade * age.seconds_f32()
}

/// The remaining Urgency of the Shock's most urgent reaction.
pub(crate) fn urgency_left(content: &Content, heard: &HeardShock, clock: Time) -> f32 {
    let reactions = content.shocks[heard.shock].offers.iter();
    reactions.map(|offer| content.offers[*offer].urgency.highest_share()).fold(0.0, f32::max)
        - faded(content, heard, clock)
}

/// Queues a Shock. Returns false if the queue is full.
pub(crate) fn raise(state: &mut State, raised: PendingShock) -> bool {
    let has_room = state.shocks.len() < MAX_QUEUED;
    if has_room {
        state.shocks.push_back(raised);
    }
    has_room
}

/// Delivers queued Shocks until the budget is used up. Returns whether it delivered any.
pub(crate) fn deliver(state: &mut State, env: &Env, budget: &mut Hearings) -> bool {
    let mut delivered = false;
    while budget.deliveries > 0
        && let Some(mut raised) = state.shocks.pop_front()
    {
        raised.source = raised.source.filter(|source| state.objects.get(*source).is_some());
        let in_range = in_range(state, env, &raised);
        budget.deliveries = budget.deliveries.saturating_sub(in_range.len() + 1);
        deliver_to(state, env, &raised, in_range, &mut budget.wakings);
        delivered = true;
    }
    delivered
}

fn in_range(state: &State, env: &Env, raised: &PendingShock) -> Vec<Row> {
    if let Some(to) = raised.to {
        return state.row(to).into_iter().collect();
    }
    let (radius, mut rows) = (env.content.shocks[raised.shock].radius, Vec::new());
    state.objects.near(
        Category::Actors,
        raised.at,
        radius,
        Sampling::Whole,
        |kind| env.content.kinds[kind].actor,
        |id, _, _| {
            rows.extend(state.objects[id].row.filter(|_| Some(id) != raised.source));
        },
    );
    rows.sort_unstable();
    rows
}

fn deliver_to(
    state: &mut State,
    env: &Env,
    raised: &PendingShock,
    mut rows: Vec<Row>,
    wakings: &mut usize,
) {
    let shock = &env.content.shocks[raised.shock];
    let object = raised.source.map_or(ResolvedTarget::Point(raised.at), ResolvedTarget::Object);
    rows.retain(|row| {
        !state.is_paused(*row)
            && witnesses::is_surprised(state, env, *row, raised)
            && Scope { heard: &raised.data, ..Scope::new(state, env, *row, Some(object)) }
                .allows(&shock.when)
    });
    rows.retain(|row| !is_habituated(state, env, *row, raised));
    if matches!(raised.cause, ShockCause::Asked) || !rows.is_empty() {
        let PendingShock { source, at, to, .. } = *raised;
        state.answer(
            raised.command,
            EventKind::Shock {
                shock: shock.name.clone(),
                source,
                at: at.into(),
                to,
                data: raised.data.to_vec(),
            },
        );
    }
    // Each layer that can react gets the Shock once.
    let mut lanes = SmallVec::<[Lane; 2]>::new();
    for lane in shock.offers.iter().map(|offer| Lane::of(env.content.layer_of(*offer))) {
        lanes.extend((!lanes.contains(&lane)).then_some(lane));
    }
    for row in rows {
        witnesses::update_opinion(state, env, row, raised);
        let since = state.clock(row);
        let PendingShock { shock, source, at, .. } = *raised;
        let wakes_at = (*wakings == 0).then(|| state.stage_time(row, next_look(row, since, 1)));
        *wakings = wakings.saturating_sub(1);
        for &lane in &lanes {
            let heard =
                HeardShock { shock, source, at, since, fresh: true, data: raised.data.clone() };
            let urgency = |heard: &HeardShock| urgency_left(env.content, heard, since);
            state.hear_shock(ThreadId { row, lane }, heard, wakes_at, urgency);
        }
    }
}

/// Whether the actor ignores the Shock out of habit. Each time that it hears the Shock, this gets more likely.
fn is_habituated(state: &mut State, env: &Env, row: Row, raised: &PendingShock) -> bool {
    let habituation = env.content.shocks[raised.shock].habituation;
    if habituation == 0.0 {
        return false;
    }
    let clock = state.clock(row);
    let mind = state.mind_mut(row);
    let habit = Decaying::entry(&mut mind.habits, raised.shock);
    let is_used = mind.random.chance(habit.read(clock, HABIT_DECAY_PER_SECOND));
    habit.raise(habituation, clock, HABIT_DECAY_PER_SECOND);
    is_used
}

//! What an actor's `schedule` says now.

use crate::base::{BehaviourId, Random, Row, Stream, Time, WorldClock};
use crate::content::{Content, WeightBonus};
use crate::evaluate::Scope;
use crate::message::Source;
use crate::state::{Plan, State};

/// An alarm for the edge of an entry or a Condition is this much later, so that rounding cannot leave it on the near side.
pub(crate) const MARGIN: Time = Time::millis(1);

/// The entry's clock, and when it begins and ends for this actor. An actor is as late for all its entries, so that
/// they still meet.
pub(super) fn hours(
    state: &State,
    row: Row,
    entry: &WeightBonus,
) -> Option<(WorldClock, f64, f64)> {
    let (clock, from, to) = entry.during?;
    if entry.spread == 0.0 {
        return entry.during;
    }
    let mut random = Random::new(state.seed, Stream::Lateness, state.objects[state.id(row)].serial);
    let late = entry.spread * random.between(0.0, 1.0);
    Some((clock, from + late, to + late))
}

/// For how long the entry has been due. `None` if it is not, or is a strengthener.
pub(super) fn due_for(
    state: &State,
    content: &Content,
    row: Row,
    entry: &WeightBonus,
) -> Option<Time> {
    let (clock, from, to) = hours(state, row, entry)?;
    clock.time_within(from, to, state.time_on(content, &clock))
}

fn entries<'c>(
    state: &State,
    content: &'c Content,
    row: Row,
) -> impl Iterator<Item = &'c WeightBonus> + use<'c> {
    state.kind(content, row).modifiers.bonuses.iter()
}

pub(super) fn is_due(state: &State, content: &Content, row: Row, behaviour: BehaviourId) -> bool {
    entries(state, content, row)
        .any(|it| it.behaviour == behaviour && due_for(state, content, row, it).is_some())
}

/// Whether an entry with an Urgency is due for something that objects offer.
pub(super) fn is_bound_to_offer(state: &State, content: &Content, row: Row) -> bool {
    entries(state, content, row).any(|it| {
        it.urgency.is_some()
            && content.behaviours[it.behaviour].is_offered
            && due_for(state, content, row, it).is_some()
    })
}

/// The most Urgency that the entries that are due can give this behaviour.
pub(super) fn highest_urgency(
    state: &State,
    content: &Content,
    row: Row,
    behaviour: BehaviourId,
) -> f32 {
    let own = entries(state, content, row).filter(|it| it.behaviour == behaviour);
    let due = own.filter(|it| it.urgency.is_some() && due_for(state, content, row, it).is_some());
    due.filter_map(|it| Some(it.urgency.as_ref()?.highest_share())).fold(0.0, f32::max)
}

/// Whether the actor has chosen this itself, and its schedule now binds it to that.
pub(crate) fn is_on_schedule(state: &State, content: &Content, row: Row, plan: &Plan) -> bool {
    matches!(plan.source, Source::Object | Source::Task)
        && is_binding(state, content, row, plan.behaviour)
}

pub(super) fn is_binding(
    state: &State,
    content: &Content,
    row: Row,
    behaviour: BehaviourId,
) -> bool {
    entries(state, content, row).any(|it| {
        it.behaviour == behaviour
            && it.urgency.is_some()
            && due_for(state, content, row, it).is_some()
    })
}

pub(super) fn urgency(scope: Scope, row: Row, behaviour: BehaviourId) -> f32 {
    let (state, content) = (scope.state, scope.env.content);
    let own = entries(state, content, row).filter(|it| it.behaviour == behaviour);
    let due = own.filter(|it| it.urgency.is_some() && due_for(state, content, row, it).is_some());
    due.filter_map(|it| it.urgency.as_ref()?.get(&scope).ok()).fold(0.0, f32::max)
}

/// How long it is until an entry that has an Urgency begins or ends.
pub(crate) fn time_to_next_change(state: &State, content: &Content, row: Row) -> Time {
    let binding = entries(state, content, row).filter(|it| it.urgency.is_some());
    let edges = binding.filter_map(|it| hours(state, row, it)).flat_map(|(clock, from, to)| {
        [from, to].map(|hour| clock.time_until(hour, state.time_on(content, &clock)) + MARGIN)
    });
    edges.min().unwrap_or(Time::NEVER)
}

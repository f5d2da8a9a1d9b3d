//! Shares the work of path searches among ticks, so that neither a long one nor many at once cause a spike.
//!
//! A walker first tries a short search, on any thread. If that is not enough, it joins a queue, in which the earliest
//! gets what is left of the tick's budget. In a large crowd, walks that can wait get only a part of that.
//!
//! The state holds only how many nodes each has had. The search's own lists are a cache, which the first tick after a
//! load builds again.

use glam::Vec3;

use super::mover::{Move, Mover};
use crate::base::{Row, Time};
use crate::message::{Reason, Source};
use crate::navigation::Meter;
use crate::state::{Intent, PendingSearch, Plan, Precision, State, Walk};

const FIRST_TRY_NODES: u32 = 250;
/// A tick with more actors takes longer anyway, and has more searches to do.
const NODES_PER_SECOND: f64 = 400_000.0;
const NODES_PER_SECOND_PER_ACTOR: f64 = 200.0;
/// The part of that for the walks that can wait.
const PATIENT_NODES_PER_SECOND_PER_ACTOR: f64 = 120.0;
/// That part grows once a walk has waited for this long, and is the whole budget after `PATIENCE`.
const CALM: Time = Time::millis(2000);
const PATIENCE: Time = Time::millis(5000);
/// In a small crowd, new walks may use this many nodes even in a tick of no length.
const LEAST_FOR_NEW_WALKS: u32 = 4000;
const MOST_FOR_MEASURING: u32 = 3000;
const LEAST_FOR_MEASURING: u32 = 100;

fn tick_budget(state: &State) -> u32 {
    let actors = state.actors.minds.len() as f64;
    ((NODES_PER_SECOND + NODES_PER_SECOND_PER_ACTOR * actors) * state.dt.seconds()).ceil() as u32
}

fn patient_budget(state: &State) -> u32 {
    let actors = state.actors.minds.len() as f64;
    (PATIENT_NODES_PER_SECOND_PER_ACTOR * actors * state.dt.seconds()).ceil() as u32
}

/// The nodes that this tick's queue has left.
pub(super) struct QueueBudget {
    all: u32,
    patient: u32,
}

impl QueueBudget {
    /// New walks have had up to half.
    pub(super) fn take(state: &mut State) -> Self {
        let spent = std::mem::take(&mut state.nodes_of_new_walks);
        let [all, patient] =
            [tick_budget(state), patient_budget(state)].map(|nodes| nodes - spent.min(nodes / 2));
        Self { all, patient }
    }

    /// Call with the sorted queue. All get more of the budget the longer one has waited, and the whole if a search that
    /// has begun holds up one that cannot wait.
    pub(super) fn hurry_if_needed(&mut self, state: &State, queue: &[Row]) {
        let searches = queue.iter().map_while(|row| Some((*row, pending(state, *row)?)));
        let holds_up = searches.clone().next().is_some_and(|(_, first)| first.nodes > 0)
            && searches.clone().nth(1).is_some_and(|(row, _)| !can_wait(state, row));
        let earliest = searches.map(|(_, search)| search.since).min().unwrap_or(state.now);
        let late = ((state.now - earliest - CALM).seconds() / (PATIENCE - CALM).seconds()).min(1.0);
        let share = if holds_up { 1.0 } else { late * late };
        self.patient += (f64::from(self.all.saturating_sub(self.patient)) * share) as u32;
    }

    pub(super) fn left_for(&self, state: &State, row: Row) -> u32 {
        if can_wait(state, row) { self.patient.min(self.all) } else { self.all }
    }

    /// Whether the body would only stand and wait for its first path, so that it need not be steered.
    pub(super) fn leaves_waiting(&self, state: &State, row: Row) -> bool {
        let (body, movement) = (&state.actors.bodies[row], &state.actors.movements[row]);
        let is_woken = movement.due == Time::ZERO;
        self.patient == 0
            && !is_woken
            && movement.velocity == Vec3::ZERO
            && body.giving_way.is_none()
            && matches!(&*body.intent, Intent::Walk(it) if it.search.is_some() && it.best.0 == f32::MAX)
            && can_wait(state, row)
    }

    pub(super) fn spend(&mut self, nodes: u32) {
        (self.all, self.patient) = (self.all - nodes, self.patient.saturating_sub(nodes));
    }
}

/// Whether the actor is one of a large crowd, and walks for reasons of its own.
fn can_wait(state: &State, row: Row) -> bool {
    let is_own = |plan: &Plan| !plan.ordered && plan.source != Source::Shock;
    state.actors.is_large_crowd() && state.mind(row).plan().is_some_and(is_own)
}

fn is_overdue(state: &State, search: &PendingSearch) -> bool {
    state.now >= search.since + PATIENCE
}

/// The order of the queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// Only one search can be paused.
    Begun,
    CannotWait,
    /// Its Goal is urgent, or it has stopped in mid-walk.
    Pressing,
    Routine,
    Far,
    NotInQueue,
}

pub(super) fn turn_of(state: &State, row: Row) -> (Rank, Time) {
    let Some(search) = pending(state, row) else { return (Rank::NotInQueue, Time::NEVER) };
    let is_under_way = |walk: &Walk| walk.mark.is_some() || walk.target_moves;
    let is_pressing = || {
        state.mind(row).plan().is_some_and(|plan| plan.urgency > 0.0)
            || state.actors.bodies[row].walk().is_some_and(is_under_way)
    };
    let rank = match search.nodes {
        1.. => Rank::Begun,
        _ if !can_wait(state, row) => Rank::CannotWait,
        _ if state.actors.movements[row].is_far && !is_overdue(state, search) => Rank::Far,
        _ if is_pressing() => Rank::Pressing,
        _ => Rank::Routine,
    };
    (rank, search.since)
}

pub(super) fn pending(state: &State, row: Row) -> Option<&PendingSearch> {
    state.actors.bodies[row].walk()?.search.as_deref()
}

/// The meter for a body that is not in the queue. A change of the ground concerns many at once, so they get no first try.
pub(super) fn first_try(state: &State, row: Row) -> Meter {
    let has_new_ground = state.actors.bodies[row].walk().is_some_and(|walk| walk.has_new_ground);
    Meter::new(if has_new_ground { 0 } else { FIRST_TRY_NODES }, None)
}

/// The meter for a walk that is just beginning. Call `charge_new_walk` afterwards.
pub(super) fn for_new_walk(state: &State) -> Meter {
    Meter::new(if has_room_for_new_walks(state) { FIRST_TRY_NODES } else { 0 }, None)
}

fn has_room_for_new_walks(state: &State) -> bool {
    let most = match state.actors.is_large_crowd() {
        true => patient_budget(state) / 2,
        false => (tick_budget(state) / 2).max(LEAST_FOR_NEW_WALKS),
    };
    state.nodes_of_new_walks < most
}

/// The nodes for measuring the way to a far point that a new walk might choose. That cannot wait in the queue, so
/// later attempts get fewer, and in a busy tick only simple ways are measured.
pub(super) fn for_measuring(state: &State, attempt: usize) -> u32 {
    let most = if has_room_for_new_walks(state) { MOST_FOR_MEASURING } else { 0 };
    (most / (1 + attempt as u32)).max(LEAST_FOR_MEASURING)
}

pub(super) fn charge_new_walk(state: &mut State, meter: &Meter) {
    state.nodes_of_new_walks = state.nodes_of_new_walks.saturating_add(meter.visited());
    count(state, meter.visited());
}

pub(super) fn count(state: &mut State, nodes: u32) {
    state.scratch.counters.searched = state.scratch.counters.searched.saturating_add(nodes);
}

impl<'a> Mover<'a, '_> {
    /// Its searches stop when the meter is empty.
    pub(super) fn metered(self, meter: &'a Meter) -> Self {
        Self { access: self.access.with_meter(Some(meter)), ..self }
    }

    /// As `update_path`, but within the meter. The error is what the body does in place of walking.
    pub(super) fn plan_or_wait(mut self, walk: &mut Walk) -> Result<(), Move> {
        // A cut-scene must go the same way whether it is watched or skipped, and a timed walk must be on time.
        if walk.precision == Precision::Mark || walk.arrive_at.is_some() {
            self.access = self.access.with_meter(None);
        }
        let result = match (self.access.meter, self.locate(walk.to)) {
            (Some(meter), Some(target)) if walk.search.is_some() => {
                self.take_turn(walk, target, meter)
            }
            (meter, _) => {
                let result = self.update_path(walk);
                (!meter.is_some_and(Meter::has_run_out)).then_some(result)
            }
        };
        let Some(result) = result else {
            // A body that the game moves plans again all the time, and its last path is good enough meanwhile.
            if self.moved_by_game && !walk.path.is_empty() && !walk.has_new_ground {
                return Ok(());
            }
            walk.best.1 = self.clock;
            return Err(self.still(Time::ZERO));
        };
        walk.search = None;
        result.map_err(|reason| {
            walk.gate = None;
            walk.path.clear();
            if walk.avoided().is_empty() {
                return self.failed(reason);
            }
            walk.has_no_other_way = true;
            self.still(Time::ZERO)
        })
    }

    /// Gives the walk's search what is in the meter. `None` if that does not end it.
    fn take_turn(
        mut self,
        walk: &mut Walk,
        target: Vec3,
        meter: &Meter,
    ) -> Option<Result<(), Reason>> {
        let (search, grant, here) = (walk.search.as_deref_mut()?, meter.left(), self.pose.at);
        if search.nodes > 0 && search.from != here && !self.moved_by_game {
            // It goes to the back, so that one who is moved in every tick cannot hold up the queue.
            *search = PendingSearch::new(self.state.now);
        }
        (grant > 0).then_some(())?;
        // The ends stay as they were at the start, or a search for a moving target would never end.
        if search.nodes == 0 {
            (search.from, search.target) = (here, target);
        }
        search.nodes = search.nodes.saturating_add(grant);
        let PendingSearch { from, target, nodes, .. } = *search;
        self.pose.at = from;
        meter.set_left(nodes);
        let result = self.update_path_to(walk, target);
        meter.set_left(meter.left().min(grant));
        (!meter.has_run_out()).then_some(())?;
        // The game may have moved the body past the first corner since.
        if let [.., _, first] = walk.path[..]
            && (first - from).dot(first - here) < 0.0
        {
            walk.path.pop();
        }
        Some(result)
    }
}

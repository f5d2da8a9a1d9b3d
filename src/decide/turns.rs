//! Whether an object has room for an actor, and whose turn it is.
//!
//! An actor that finds an object full remembers since when it has wanted it. Once there is room, those who have
//! wanted it for longer decide first. Each keeps its turn until its next decision, but a busy one only briefly.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::candidate::{Candidate, Decider, Wanted};
use crate::base::{ObjectId, OfferId, Row, Time};
use crate::message::{Cause, Source};
use crate::motion::can_reach;
use crate::state::{Line, ResolvedTarget, State};

/// An actor that found an object full, and then chose something else, still counts as waiting for this long.
const BUSY_WAIT: Time = Time::millis(3000);
const MAX_WANTS: usize = 16;
const MAX_WANTS_PER_KIND: usize = 4;
/// Only this many of those who have waited longest are looked at.
const MAX_RIVALS: usize = 64;

impl Decider<'_, '_> {
    pub(super) fn has_room(self, candidate: &Candidate) -> bool {
        let object = candidate.object.and_then(ResolvedTarget::object);
        let Some(id) = object.filter(|_| candidate.source != Source::Shock) else { return true };
        let (state, offer) = (self.state, self.offer(candidate));
        let behaviour = &self.env.content.behaviours[offer.behaviour];
        if behaviour.group.is_some() {
            let has_room = state.circle_at(offer.behaviour, id).is_none_or(|(_, it)| it.has_room());
            return self.requires(candidate, has_room, Cause::Full);
        }
        if !offer.claim || state.line_place(self.row, id).is_some() {
            return true;
        }
        if state.objects[id].claims.iter().any(|(_, holder)| *holder == self.row) {
            let is_repeat =
                state.goal(self.row).is_some_and(|goal| goal.plan.offer == Some(candidate.offer));
            let must_leave = is_repeat && !self.for_player && self.keeps_another_waiting(id);
            return self.requires(candidate, !must_leave, Cause::Turn);
        }
        let free = self.free_places(id);
        let cause = match free {
            0 => Cause::Full,
            _ if self.for_player || self.rivals(id).take(free).count() < free => return true,
            _ => Cause::Turn,
        };
        if let Some(wanted) = self.wanted {
            self.note_want(wanted, id, cause == Cause::Full, behaviour.walks_to_object);
        }
        self.requires(candidate, false, cause)
    }

    /// Whether the object is full, and the actor already waits for as many of its kind as it can. Then the offer's
    /// Conditions make no difference.
    #[inline]
    pub(super) fn is_in_vain(self, offer: OfferId, id: ObjectId) -> bool {
        let (Self { state, env, row, .. }, object) = (self, &self.state.objects[id]);
        let wants_enough = |wanted: &RefCell<Wanted>| {
            let wanted = wanted.borrow();
            let of_kind = wanted.iter().filter(|(it, _)| state.objects[*it].kind == object.kind);
            of_kind.count() >= MAX_WANTS_PER_KIND
        };
        env.content.offers[offer].claim
            && !object.claims.is_empty()
            && self.wanted.is_some_and(wants_enough)
            && object.claims.iter().all(|(_, holder)| *holder != row)
            && state.line_place(row, id).is_none()
            && self.free_places(id) == 0
    }

    /// In its slots and its line. For a player, a slot is also free if an order could take it.
    fn free_places(self, id: ObjectId) -> usize {
        let (state, kind) = (self.state, self.state.kind_of(self.env.content, id));
        let claims = state.objects[id].claims.iter();
        let (places, taken) = match kind.queue {
            Some(queue) => {
                (kind.room() + queue.most, claims.len() + state.lines.get(&id).map_or(0, Line::len))
            }
            None if self.for_player => {
                let requester = state.scratch.requester;
                (
                    kind.room(),
                    claims.filter(|(_, it)| !state.can_be_evicted(*it, id, requester)).count(),
                )
            }
            None => (kind.room(), claims.len()),
        };
        places.saturating_sub(taken)
    }

    /// Those who have wanted the object for longer than this actor, and will decide soon.
    fn rivals(self, id: ObjectId) -> impl Iterator<Item = Row> {
        let Self { state, row, .. } = self;
        let all = state.wanted.get(&id).into_iter().flat_map(|it| it.iter());
        let earlier = all.take_while(move |((_, other), _)| *other != row).take(MAX_RIVALS);
        // Most have long been busy with something else. That shows without reading their minds, which is slow.
        let recent = earlier.filter(move |(_, seen)| state.now < **seen + BUSY_WAIT + state.dt);
        recent.map(|((_, other), _)| *other).filter(move |other| {
            let mind = state.mind(*other);
            let is_recent = || mind.wants.iter().any(|it| it.object == id && state.now < it.until);
            mind.is_free() && !state.is_paused(*other) && (is_idle(state, *other) || is_recent())
        })
    }

    /// Whether someone is in the object's line, or stands idle for want of a slot.
    fn keeps_another_waiting(self, id: ObjectId) -> bool {
        let state = self.state;
        state.lines.contains_key(&id)
            || (self.free_places(id) == 0 && self.rivals(id).any(|other| is_idle(state, other)))
    }

    fn note_want(self, wanted: &RefCell<Wanted>, id: ObjectId, is_full: bool, needs_path: bool) {
        let Self { state, env, row, .. } = self;
        let (wanted, kind) = (&mut *wanted.borrow_mut(), state.objects[id].kind);
        let of_kind: SmallVec<[_; MAX_WANTS_PER_KIND]> = wanted
            .iter()
            .map(|(other, _)| *other)
            .filter(|it| state.objects[*it].kind == kind)
            .collect();
        let is_known = || state.mind(row).wants.iter().any(|want| want.object == id);
        if wanted.len() < MAX_WANTS
            && of_kind.len() < MAX_WANTS_PER_KIND
            && !of_kind.contains(&id)
            && (!needs_path || is_known() || can_reach(state, env, row, id))
        {
            wanted.push((id, is_full));
        }
    }
}

/// Whether it has nothing to do, and so decides each time that it looks around.
fn is_idle(state: &State, row: Row) -> bool {
    state.mind(row).plan().is_none() && state.clock(row) >= state.mind(row).rests_until
}

/// After a decision, the actor wants only what had no room. It keeps its turn at the `chosen` object until it claims it.
pub(super) fn forget_others(
    state: &mut State,
    row: Row,
    wanted: &Wanted,
    chosen: Option<ObjectId>,
) {
    state.keep_wants(row, |want| {
        Some(want.object) == chosen || wanted.iter().any(|(id, _)| *id == want.object)
    });
}

pub(super) fn remember(state: &mut State, row: Row, wanted: &Wanted) {
    if state.mind(row).wants.len() > MAX_WANTS {
        forget_others(state, row, wanted, None);
    }
    for &(id, is_full) in wanted {
        // Waiting for another's turn renews nothing, or busy actors could keep a free slot empty for ever.
        state.want(row, id, if is_full { state.now + BUSY_WAIT } else { Time::ZERO });
    }
}

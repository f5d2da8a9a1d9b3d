//! What narrow places cost in `skip_time`. Unseen walkers pass through each other, so they cannot take turns. Instead,
//! one who finds that another has just come the other way loses the time that one of them would have waited.

use glam::Vec3;
use smallvec::SmallVec;

use super::mover::Mover;
use super::narrow_places::{ASKING_DISTANCE, CLEARING_DISTANCE, NARROW, TIGHT};
use crate::base::geometry::nearest_between;
use crate::base::{Row, Time};
use crate::navigation::Hint;
use crate::state::{Hop, State, Walk};

/// Others see an unseen walker where it was at most this long ago.
pub(crate) const LONGEST_HOP: Time = Time::millis(4000);
/// Bounds the work for a very fast or very small walker.
const MAX_PROBES: usize = 64;

/// Call before the body is put at `to`. It has been walking there `since` that time.
pub(super) fn note_hop(state: &mut State, row: Row, to: Vec3, since: Option<Time>) {
    let (from, ended) = (state.pose(row).at, state.clock(row));
    let Some(began) = since.filter(|_| from != to && state.scratch.is_skipping_time) else {
        return;
    };
    let (hops, index) = (&mut state.scratch.hops, row.0 as usize);
    hops.resize(hops.len().max(index + 1), Hop::default());
    let last = hops[index];
    // A short hop must not wipe out the one before.
    let goes_on = last.ended == began
        && ended - last.began <= LONGEST_HOP + LONGEST_HOP
        && (last.to - last.from).dot(to - from) > 0.0;
    hops[index] = if goes_on { Hop { to, ended, ..last } } else { Hop { from, to, began, ended } };
}

impl Mover<'_, '_> {
    /// The time that is lost on the next `metres` of the path, which the walker began on at `since`.
    pub(super) fn wait_for_oncoming(self, walk: &Walk, metres: f32, since: Time) -> Time {
        let (scratch, r) = (&self.state.scratch, self.radius);
        let may_wait = !scratch.is_skipping && self.takes_turns() && walk.arrive_at.is_none();
        let Some(next) = walk.path.last().filter(|_| may_wait && metres > 0.0 && walk.speed > 0.0)
        else {
            return Time::ZERO;
        };
        // For so long, one walker has the right of way.
        let turn = (ASKING_DISTANCE + CLEARING_DISTANCE) * r / walk.speed;
        let (way, mut oncoming) = (*next - self.pose.at, SmallVec::<[Hop; 4]>::new());
        self.actors_near(self.pose.at, metres + walk.speed * LONGEST_HOP.seconds_f32(), |row| {
            let hop = scratch.hops.get(row.0 as usize).filter(|hop| {
                row != self.row
                    && hop.ended + Time::from_seconds(turn) > since
                    && (hop.to - hop.from).dot(way) < 0.0
            });
            oncoming.extend(hop.copied());
        });
        if oncoming.is_empty() {
            return Time::ZERO;
        }
        let wait_at = |(walked, at): (f32, Vec3)| {
            let overlaps = oncoming.iter().filter_map(|hop| {
                let nearest = nearest_between(hop.from, hop.to, at);
                let share = nearest.distance(hop.from) / hop.to.distance(hop.from);
                let theirs = hop.began + (hop.ended - hop.began).scaled(share);
                let mine = since + Time::from_seconds(walked / walk.speed);
                let apart = (mine.max(theirs) - mine.min(theirs)).seconds_f32();
                (nearest.distance(at) < TIGHT * r).then_some(turn - apart)
            });
            let wait = overlaps.fold(0.0, f32::max);
            (wait > 0.0 && self.is_narrower(at, NARROW * r, &mut Hint::default())).then_some(wait)
        };
        self.probes(walk, metres).find_map(wait_at).map_or(Time::ZERO, Time::from_seconds)
    }

    /// Points on the next `metres` of the path, each with the distance to it. The first is a little way on, so that a
    /// walker who has stopped in a doorway does not pay for it twice.
    fn probes(self, walk: &Walk, metres: f32) -> impl Iterator<Item = (f32, Vec3)> {
        let spacing = NARROW * self.radius;
        let distances = (1..=MAX_PROBES).map(move |count| count as f32 * spacing);
        distances.take_while(move |it| *it <= metres).map_while(move |distance| {
            let (mut from, mut left) = (self.pose.at, distance);
            walk.path.iter().rev().find_map(|corner| {
                let length = from.distance(*corner);
                let at = (left <= length).then(|| from.lerp(*corner, left / length));
                (from, left) = (*corner, left - length);
                Some((distance, at?))
            })
        })
    }
}

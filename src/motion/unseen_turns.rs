//! Taking turns in `skip_time`. Unseen walkers pass through each other, so they cannot wait for each other. Instead,
//! each books its time at a narrow place, and sets off that much later. A place is found when two first meet near it.

use glam::Vec3;
use smallvec::SmallVec;

use super::mover::Mover;
use super::narrow_places::NARROW;
use crate::base::{Row, Time};
use crate::game::Env;
use crate::navigation::Hint;
use crate::state::{Narrows, State, Walk};

// These lengths are in radii of the walker. They are fitted to what watched crowds get through.

/// How far one could walk between two who enter a narrow place from the same side, and from opposite sides.
const HEADWAY: f32 = 5.0;
const CHANGEOVER: f32 = 15.0;
/// The same, between two uses of a passage.
const PASSAGE_GAP: f32 = 12.0;
/// Narrow places that are closer together than this count as one.
const APART: f32 = 10.0;
/// Bounds the work for a very fast or very small walker.
const MAX_PROBES: usize = 64;

/// A straight piece of a hop.
#[derive(Clone, Copy)]
struct Leg {
    from: Vec3,
    to: Vec3,
    /// The metres of the hop before it.
    after: f32,
}

/// Call before the body hops. Puts off the walk's start by as long as it has to wait on the way.
pub(super) fn book_turn(state: &mut State, env: &Env, row: Row, walk: &mut Walk) -> Option<()> {
    let mover = Mover::new(state, env, row);
    let may_wait = !state.scratch.is_skipping && mover.takes_turns() && walk.arrive_at.is_none();
    let since = walk.sets_off.filter(|it| may_wait && walk.speed > 0.0 && *it < mover.clock)?;
    let (legs, r) =
        (mover.legs(walk, walk.speed * (mover.clock - since).seconds_f32()), mover.radius);
    if let Some(found) = mover.find_narrows(&legs) {
        let places = &mut state.scratch.unseen.narrows;
        places.insert(places.partition_point(|it| it.middle.x < found.middle.x), found);
    }
    let unseen = &mut state.scratch.unseen;
    let (index, side, metres) = legs.iter().find_map(|leg| crossing(&unseen.narrows, *leg, r))?;
    let time_for = |metres: f32| Time::from_seconds(metres / walk.speed);
    let (place, arrives) = (&mut unseen.narrows[index], since + time_for(metres));
    let booking = unseen.bookings.get(&row).filter(|(at, _)| *at == place.middle);
    if booking.is_some_and(|(_, enters)| arrives <= *enters + time_for(NARROW * r)) {
        return None;
    }
    let (own, opposite) = (place.entered[side], place.entered[1 - side]);
    // Those who wait on one side go through together.
    let has_turn = if own >= arrives { own } else { opposite + time_for(CHANGEOVER * r) };
    let enters = arrives.max(has_turn).max(own + time_for(HEADWAY * r));
    place.entered[side] = enters;
    unseen.bookings.insert(row, (place.middle, enters));
    walk.sets_off = Some(since + (enters - arrives));
    Some(())
}

/// Call when the walker is at its gate. Returns whether it may use that now. After another, it first has to let that
/// one clear the way, and step up.
pub(super) fn is_free(state: &mut State, env: &Env, row: Row, walk: &Walk) -> bool {
    let Some(gate) = walk.gate.as_deref() else { return false };
    let gap = PASSAGE_GAP * state.radius(env.content, row) / walk.speed.max(f32::MIN_POSITIVE);
    let (now, is_in_use) = (state.now, state.gates_in_use.contains_key(&gate.object));
    let taken_until = &mut state.scratch.unseen.passages;
    if is_in_use && gate.exit.is_some() && !state.scratch.is_skipping {
        taken_until.insert(gate.object, now + Time::from_seconds(gap));
    }
    !is_in_use && taken_until.get(&gate.object).is_none_or(|until| *until <= now)
}

/// The places whose middles are between these two values of x.
fn between(places: &[Narrows], least: f32, most: f32) -> std::ops::Range<usize> {
    places.partition_point(|it| it.middle.x < least)
        ..places.partition_point(|it| it.middle.x <= most)
}

/// A known place that the leg goes through: its index, the side that it comes from, and the metres to it.
fn crossing(
    places: &[Narrows],
    Leg { from, to, after }: Leg,
    r: f32,
) -> Option<(usize, usize, f32)> {
    let widest = (NARROW + 2.0) * r;
    between(places, from.x.min(to.x) - widest, from.x.max(to.x) + widest).find_map(|index| {
        let Narrows { middle, axis, width, .. } = places[index];
        let [before, beyond] = [from, to].map(|at| (at - middle).dot(axis));
        let at = from.lerp(to, before / (before - beyond));
        let goes_through = (before < 0.0) != (beyond < 0.0) && at.distance(middle) <= width;
        (goes_through && width < widest)
            .then(|| (index, usize::from(before < 0.0), after + from.distance(at)))
    })
}

impl Mover<'_, '_> {
    /// The next `metres` of the path.
    fn legs(self, walk: &Walk, metres: f32) -> SmallVec<[Leg; 4]> {
        let (mut from, mut after, mut legs) = (self.pose.at, 0.0, SmallVec::new());
        for corner in walk.path.iter().rev() {
            let to = from.move_towards(*corner, metres - after);
            legs.push(Leg { from, to, after });
            if to != *corner {
                break;
            }
            (from, after) = (to, after + from.distance(to));
        }
        legs
    }

    /// A narrow place on these legs that is not known yet. It looks only if someone is coming the other way.
    fn find_narrows(self, legs: &[Leg]) -> Option<Narrows> {
        let (r, last, mut has_oncoming) = (self.radius, legs.last()?, false);
        let (way, length) = (last.to - self.pose.at, last.after + last.from.distance(last.to));
        self.actors_near(last.to, length, |row| {
            let is_walking = || self.state.actors.bodies[row].walk().is_some();
            has_oncoming |=
                row != self.row && self.state.pose(row).facing.dot(way) < 0.0 && is_walking();
        });
        let (places, hint) = (&self.state.scratch.unseen.narrows, &mut Hint::default());
        let is_known = |at: &Vec3| {
            let near = &places[between(places, at.x - APART * r, at.x + APART * r)];
            near.iter().any(|it| it.middle.distance(*at) < APART * r)
        };
        let points = legs.iter().filter(|_| has_oncoming).flat_map(|&Leg { from, to, .. }| {
            let count = (from.distance(to) / (NARROW * r)).ceil().min(MAX_PROBES as f32) as u8;
            (1..=count).map(move |n| from.lerp(to, f32::from(n) / f32::from(count)))
        });
        points.take(MAX_PROBES).filter(|at| !is_known(at)).find_map(|at| self.narrows_at(at, hint))
    }
}

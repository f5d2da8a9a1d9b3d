//! Resolving jams. An idle actor steps aside. When two walkers block each other, the one in the
//! lower row has the right of way. The other inherits that right, so that it can make those behind
//! it back off too. This is priority inheritance, as in multi-agent path finding.

use super::avoid::{self, Neighbour};
use super::intents::intend;
use super::mover::{Jam, Move, Mover};
use crate::base::geometry::{heading, level, right_of};
use crate::base::{Row, Time};
use crate::game::Env;
use crate::navigation::Hint;
use crate::state::{Aim, GivingWay, Intent, State, Walk};

/// With no progress for this long, an actor counts as blocked.
pub(super) const BLOCKED: Time = Time::millis(700);
const GIVES_WAY_FOR: Time = Time::millis(3000);
/// The gaps, in metres, that an actor who gives way leaves ahead of the other and to its side.
const ROOM_AHEAD: f32 = 1.2;
const ROOM_ASIDE: f32 = 0.15;

pub(super) fn make_way(state: &mut State, env: &Env, walker: Row, jam: Jam) {
    let Jam { blocker, lane, right_of_way } = jam;
    if state.is_paused(blocker) {
        return;
    }
    let (to, clock) = (state.id(walker), state.clock(blocker));
    let Some(walk) = state.actors.bodies[blocker].walk() else {
        return step_aside(state, env, blocker, walker);
    };
    let must_yield = match &walk.gives_way {
        Some(giving) => right_of_way < giving.right_of_way,
        // A walker that is making progress will soon be gone, so it need not yield, unless a whole
        // queue is backing out.
        None => {
            right_of_way < blocker && (clock - walk.best.1 >= BLOCKED || right_of_way != walker)
        }
    };
    if must_yield {
        let until = clock + GIVES_WAY_FOR;
        state.give_way(blocker, GivingWay { to, lane, right_of_way, until });
    }
}

fn step_aside(state: &mut State, env: &Env, idler: Row, walker: Row) {
    let mind = state.mind(idler);
    let mut frames = mind.goal.iter().flat_map(|goal| goal.frames.iter());
    let is_placed = frames.any(|frame| frame.slot.is_some() || frame.circle.is_some());
    let is_idle = mind.is_free() && mind.clip.is_none() && mind.pairing.is_none() && !is_placed;
    let is_idle = is_idle && state.kind(env.content, idler).is_mobile();
    if !is_idle || !matches!(state.actors.bodies[idler].intent, Intent::Stand) {
        return;
    }
    let mover = Mover::new(state, env, idler);
    let onward = heading(mover.pose.at - state.pose(walker).at).unwrap_or(mover.pose.facing);
    let distance = 1.5 * (mover.radius + state.radius(env.content, walker));
    let mut places = [right_of(onward), -right_of(onward), onward]
        .into_iter()
        .map(|way| mover.pose.at + way * distance);
    if let Some(place) = places.find(|place| mover.is_valid_destination(*place)) {
        let walk = Walk::new(Aim::point(place), 0.0, mover.kind.speed, mover.clock);
        intend(state, env, idler, Intent::Walk(walk));
    }
}

impl Mover<'_, '_> {
    /// Backs out of the other's lane, and waits there until the other has passed.
    pub(super) fn give_way(
        self,
        walk: &mut Walk,
        neighbours: &[Neighbour],
        hint: &mut Hint,
    ) -> Option<Move> {
        let giving = walk.gives_way.take().filter(|giving| self.clock < giving.until)?;
        let GivingWay { to, lane, right_of_way, .. } = *giving;
        let other = self.state.row(to)?;
        let touching = self.radius + self.state.radius(self.env.content, other);
        let offset = level(self.pose.at - self.state.pose(other).at);
        if offset.dot(lane) < 0.0
            || offset.length() > touching + avoid::margin(ROOM_AHEAD, touching)
            || !self.state.actors.bodies[other].is_travelling()
        {
            return None;
        }
        walk.gives_way = Some(giving);
        walk.restart(self.clock);
        let aside = offset.dot(right_of(lane));
        if aside.abs() > touching + avoid::margin(ROOM_ASIDE, touching) {
            return Some(self.still(Time::ZERO));
        }
        let back = (lane + right_of(lane) * 1f32.copysign(aside)).normalize_or_zero();
        let speed = walk.speed.min(self.kind.speed);
        let blocker = avoid::blocker(back * self.radius, neighbours);
        Some(Move {
            jam: blocker.map(|blocker| Jam { blocker, lane: back, right_of_way }),
            ..self.push(back * speed, Time::ZERO, neighbours, hint)
        })
    }

    /// Whether a close neighbour is walking too. Then this is a queue, and worth waiting in.
    pub(super) fn is_queueing(self, neighbours: &[Neighbour]) -> bool {
        let mut close = neighbours.iter().filter(|neighbour| neighbour.is_close());
        close.any(|other| {
            other.row.is_some_and(|row| self.state.actors.bodies[row].walk().is_some())
        })
    }
}

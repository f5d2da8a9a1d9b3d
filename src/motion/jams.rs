//! What a body does when it has been blocked for a while: it asks the other to give way, or goes round.

use smallvec::{SmallVec, smallvec};

use super::detours::may_detour;
use super::giving_way::make_way;
use super::mover::{Appeal, Mover};
use super::precedence::Traveller;
use super::resting_places;
use crate::base::{Row, Time};
use crate::game::Env;
use crate::state::{Admission, Aim, Intent, ResolvedTarget, State, TrafficClass};

const BETWEEN_APPEALS: Time = Time::millis(400);
const BETWEEN_SEARCHES: Time = Time::millis(1500);
/// The longest ring of walkers, each waiting for the next, that is noticed.
const LONGEST_RING: usize = 32;
/// Within this many radii of its target, those who stand in the way have probably come for the same thing.
const AMONG_VISITORS: f32 = 6.0;

pub(super) fn appeal(
    state: &mut State,
    env: &Env,
    row: Row,
    appeal: Appeal,
    nodes_left: &mut usize,
) {
    if state.clock(row) < state.actors.bodies[row].appeals_at {
        return;
    }
    state.delay_appeals(row, BETWEEN_APPEALS);
    match appeal {
        Appeal::Blocked(blocker) => unblock(state, env, row, blocker, nodes_left),
        Appeal::Rests => {
            state.delay_appeals(row, BETWEEN_SEARCHES);
            resting_places::move_follower(state, env, row, nodes_left)
        }
    };
}

fn unblock(
    state: &mut State,
    env: &Env,
    row: Row,
    blocker: Row,
    nodes_left: &mut usize,
) -> Option<()> {
    let (mover, body) = (Mover::new(state, env, row), &state.actors.bodies[row]);
    let me =
        mover.traveller().filter(|_| body.giving_way.as_ref().is_none_or(|it| !it.is_returning))?;
    let other = mover.other(mover.movable_beside(blocker).unwrap_or(blocker));
    let (blocker, theirs) = (other.row, other.traveller());
    let walk = body.walk().filter(|_| body.giving_way.is_none());
    if let Some(theirs) = theirs.filter(|it| walk.is_some() && it.goes_before(&me)) {
        if theirs.meets_head_on(&me) {
            return make_way(state, env, row, blocker, theirs.rank, nodes_left).then_some(());
        }
        state.wait_for(row, Some(theirs.id), Time::NEVER);
        return break_ring(state, env, row, &me, nodes_left);
    }
    let stays = other.is_fixed() || (other.is_busy() && theirs.is_none());
    // A player can walk round one who is busy, unless there is no room.
    let is_left_alone = stays
        && matches!(*body.intent, Intent::Steer(_))
        && !other.blocks_narrow_place(other.pose.at);
    let is_leaving = state.actors.bodies[blocker].giving_way.is_some()
        && theirs.is_some_and(|it| it.stalled < BETWEEN_SEARCHES || it.rank < me.rank);
    let is_directed =
        theirs.is_some_and(|it| it.rank.class == TrafficClass::Directed && it.rank < me.rank);
    let may_ask = other.can_give_way() && !is_left_alone && !is_leaving && !is_directed;
    if let Some(walk) = walk.filter(|walk| may_detour(walk)) {
        let is_among_visitors = theirs.is_none()
            && matches!(walk.to, Aim::Target(ResolvedTarget::Object(_)))
            && mover.left(walk) < AMONG_VISITORS * mover.radius;
        if stays || is_among_visitors {
            let detour = mover.find_detour(walk, true, nodes_left);
            let detour = detour.or_else(|| stays.then(|| mover.find_way_out(walk, nodes_left))?);
            if detour.is_none()
                && let Some(obstructions) = mover.note_obstructions(walk, blocker)
            {
                state.take_other_way(row, obstructions);
                return Some(());
            }
            let detour =
                detour.or_else(|| stays.then(|| mover.find_detour(walk, false, nodes_left))?);
            state.delay_appeals(row, BETWEEN_SEARCHES);
            if let Some(waypoints) = detour {
                state.take_detour(row, waypoints);
                return Some(());
            }
            // A search that finds nothing may use up the tick's nodes, and would do so at every appeal.
            *nodes_left = (*nodes_left).max(1);
        }
    }
    (may_ask && make_way(state, env, blocker, row, me.rank, nodes_left)).then_some(())
}

/// If the walker is one of a ring who each wait for the next, one of them makes way. That is one who waits for a
/// turn, since that one never appeals, or else the most junior.
fn break_ring(
    state: &mut State,
    env: &Env,
    row: Row,
    me: &Traveller,
    nodes_left: &mut usize,
) -> Option<()> {
    let ring = Mover::new(state, env, row).ring()?;
    let walk = |row: Row| state.actors.bodies[row].walk();
    let is_waiting = |row| {
        walk(row)
            .and_then(|it| it.bottleneck.as_ref())
            .is_some_and(|it| it.admission == Admission::Waiting)
    };
    let junior = ring
        .iter()
        .copied()
        .max_by_key(|row| (is_waiting(*row), walk(*row).map(|it| it.began), *row));
    let (mover, asker) = match ring[1] {
        next if is_waiting(next) => (next, row),
        _ if junior == Some(row) => (row, *ring.last()?),
        _ => return None,
    };
    make_way(state, env, mover, asker, me.rank, nodes_left).then_some(())
}

impl Mover<'_, '_> {
    /// If it is wedged between one who cannot move and one who can, that one.
    fn movable_beside(self, blocker: Row) -> Option<Row> {
        self.other(blocker).is_fixed().then_some(())?;
        let mut found = None;
        self.actors_near(self.pose.at, 0.2 * self.radius, |row| {
            found = found.or(Some(row).filter(|row| {
                self.other(*row).can_give_way() && self.other(*row).traveller().is_none()
            }));
        });
        found
    }

    /// If it is one of a ring of walkers who each wait for the next: all of them, from itself on.
    fn ring(self) -> Option<SmallVec<[Row; 8]>> {
        let mut ring: SmallVec<[Row; 8]> = smallvec![self.row];
        for index in 0..LONGEST_RING {
            let next = self.state.row(self.state.actors.bodies[ring[index]].walk()?.waits_for?)?;
            if next == self.row {
                return (index > 0).then_some(ring);
            }
            ring.push(next);
        }
        None
    }
}

//! What a body does when it has been blocked for a while: it asks the other to give way, or goes round.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::giving_way::{self, make_way};
use super::local_search::{CLEAR, LocalSearch};
use super::mover::{Appeal, Mover};
use super::narrow_places::NARROW;
use crate::base::geometry::level;
use crate::base::{Row, Time};
use crate::game::Env;
use crate::navigation::Hint;
use crate::state::{
    Admission, Aim, Intent, Precision, Rank, ResolvedTarget, State, TrafficClass, Walk,
};

const BETWEEN_APPEALS: Time = Time::millis(400);
const BETWEEN_SEARCHES: Time = Time::millis(1500);
/// A detour rejoins the path this many radii ahead, or at its end.
const DETOUR_RANGE: f32 = 40.0;
const MAX_DETOURS: u8 = 6;
const MAX_DETOUR_NODES: usize = 3000;
/// The longest ring of walkers, each waiting for the next, that is noticed.
const LONGEST_RING: usize = 32;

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
            rest_elsewhere(state, env, row, nodes_left)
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
    let mover = Mover::new(state, env, row);
    let me = mover.traveller()?;
    let blocker = mover.movable_beside(blocker).unwrap_or(blocker);
    let other = mover.other(blocker);
    let body = &state.actors.bodies[row];
    if body.giving_way.as_ref().is_some_and(|it| it.is_returning) {
        return None;
    }
    let walk = body.walk().filter(|_| body.giving_way.is_none());
    let theirs = other.traveller();
    if walk.is_some() && theirs.is_some_and(|it| it.goes_before(&me)) {
        if let Some(theirs) = theirs.filter(|it| it.meets_head_on(&me)) {
            return make_way(state, env, row, blocker, theirs.rank, nodes_left).then_some(());
        }
        state.wait_for(row, Some(state.id(blocker)), Time::NEVER);
        let ring = Mover::new(state, env, row).ring()?;
        // One who waits for a turn asks nobody, so it is asked. Otherwise the most junior makes way.
        let is_waiting = |row| {
            state.actors.bodies[row]
                .walk()
                .and_then(|it| it.bottleneck.as_ref())
                .is_some_and(|it| it.admission == Admission::Waiting)
        };
        let seniority = |row: &&Row| {
            (is_waiting(**row), state.actors.bodies[**row].walk().map(|it| it.began), **row)
        };
        let (mover, asker) = if is_waiting(blocker) {
            (blocker, row)
        } else {
            (ring.iter().max_by_key(seniority) == Some(&row)).then_some((row, *ring.last()?))?
        };
        return make_way(state, env, mover, asker, me.rank, nodes_left).then_some(());
    }
    // Those who stand around its target have come for the same reason, so it looks for a free side first.
    let is_among_visitors = theirs.is_none()
        && walk.is_some_and(|walk| {
            matches!(walk.to, Aim::Target(ResolvedTarget::Object(_)))
                && mover.left(walk) < 6.0 * mover.radius
        });
    let stays = other.is_fixed() || (other.is_busy() && theirs.is_none());
    // A player can walk round one who is busy, unless there is no room.
    let is_stick = matches!(body.intent, Intent::Steer(_));
    let can_move =
        other.can_give_way() && !(stays && is_stick && !other.blocks_narrow_place(other.pose.at));
    let walk = walk.filter(|walk| {
        walk.precision != Precision::Mark
            && walk.arrive_at.is_none()
            && walk.detours.0 < MAX_DETOURS
    });
    if let Some(walk) = walk.filter(|_| is_among_visitors || stays) {
        let detour = (mover.find_detour(walk, true, nodes_left))
            .or_else(|| stays.then(|| mover.find_detour(walk, false, nodes_left))?);
        state.delay_appeals(row, BETWEEN_SEARCHES);
        if let Some(waypoints) = detour {
            state.take_detour(row, waypoints);
            return Some(());
        }
    }
    let is_leaving = state.actors.bodies[blocker].giving_way.is_some()
        && theirs.is_some_and(|it| it.stalled < BETWEEN_SEARCHES || it.rank < me.rank);
    let is_directed =
        theirs.is_some_and(|it| it.rank.class == TrafficClass::Directed && it.rank < me.rank);
    (can_move
        && !is_leaving
        && !is_directed
        && make_way(state, env, blocker, row, me.rank, nodes_left))
    .then_some(())
}

/// Has an actor who is about to rest walk out of a narrow place first.
pub(crate) fn leave_narrow_place(state: &mut State, env: &Env, row: Row) -> Option<()> {
    let mover = Mover::new(state, env, row);
    let is_inside = mover.takes_turns()
        && mover.is_narrower(mover.pose.at, NARROW * mover.radius, &mut Hint::default());
    (is_inside && mover.can_give_way() && mover.traveller().is_none()).then_some(())?;
    let path = mover.find_wide_place(&|_| true, &|_| 0.0, &mut 0)?;
    giving_way::begin(state, env, row, row, mover.lowest_rank(), path);
    Some(())
}

/// Moves a follower that has come to rest in a narrow place to a wide one near its leader.
fn rest_elsewhere(state: &mut State, env: &Env, row: Row, nodes_left: &mut usize) -> Option<()> {
    let Intent::Accompany(company) = &state.actors.bodies[row].intent else { return None };
    let mover = Mover::new(state, env, row);
    let leader = mover.other(state.row(company.whom)?);
    if !mover.blocks_narrow_place(mover.pose.at) || leader.traveller().is_some() {
        return None;
    }
    let beyond = |at: Vec3| (at.distance(leader.pose.at) - company.distance).max(0.0);
    let is_near = |at| beyond(at) == 0.0 && mover.is_straight(at, leader.pose.at);
    let path = mover.find_wide_place(&is_near, &beyond, nodes_left)?;
    giving_way::begin(state, env, row, leader.row, mover.lowest_rank(), path);
    Some(())
}

impl Mover<'_, '_> {
    fn lowest_rank(self) -> Rank {
        Rank { class: TrafficClass::Following, since: self.state.now, number: self.row.0 }
    }

    /// The way to the nearest free place that `suits`, and where it is in no doorway.
    fn find_wide_place(
        self,
        suits: &dyn Fn(Vec3) -> bool,
        estimate: &dyn Fn(Vec3) -> f32,
        nodes_left: &mut usize,
    ) -> Option<Vec<Vec3>> {
        let accept = |at| {
            let is_good = suits(at)
                && self.has_room_at(at, 0.3 * self.radius, &|_| true)
                && !self.blocks_narrow_place(at);
            is_good.then_some(0.0)
        };
        let berth = |row| CLEAR * f32::from(self.other(row).traveller().is_none());
        self.search_locally(
            &LocalSearch { berth: &berth, estimate, accept: &accept, max_nodes: 150 },
            nodes_left,
        )
    }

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

    /// The waypoints of a way round those who cannot move, or round all who stand.
    fn find_detour(
        self,
        walk: &Walk,
        avoids_all: bool,
        nodes_left: &mut usize,
    ) -> Option<Vec<Vec3>> {
        let (goal, is_end) = self.point_ahead(walk, DETOUR_RANGE * self.radius)?;
        let object = match walk.to {
            Aim::Target(ResolvedTarget::Object(id)) if is_end && walk.via.is_empty() => Some(id),
            _ => None,
        };
        let target = object.and_then(|_| self.locate(walk.to));
        let (goal, within) = target.map_or((goal, 2.0 * self.radius), |at| (at, walk.gap));
        let is_obstacle = |row| {
            let other = self.other(row);
            other.is_fixed() || ((avoids_all || other.is_busy()) && other.traveller().is_none())
        };
        let berth = |row| CLEAR * f32::from(is_obstacle(row));
        let accept = |at: Vec3| {
            let is_there = level(at - goal).length() <= within
                && match target {
                    Some(target) => {
                        (at.y - self.pose.at.y).abs() < 1.0
                            && self.env.ground.is_in_view(at, target, self.access)
                    }
                    None => self.is_straight(at, goal) && self.is_free_between(at, goal, &berth),
                };
            is_there.then_some(0.0)
        };
        if target.is_none() && !self.has_room_at(goal, 0.0, &is_obstacle) {
            return None;
        }
        let search = LocalSearch {
            berth: &berth,
            estimate: &|at| 1.3 * (at.distance(goal) - within).max(0.0),
            accept: &accept,
            max_nodes: if avoids_all { MAX_DETOUR_NODES / 10 } else { MAX_DETOUR_NODES },
        };
        // The way may lead through a closed door, which the walk opens when it gets there.
        self.planning(&walk.refused, |access| {
            Mover { access, ..self }.search_locally(&search, nodes_left)
        })
    }

    /// The point of the path that is this many metres ahead, or its end, and whether it is that.
    fn point_ahead(self, walk: &Walk, mut metres: f32) -> Option<(Vec3, bool)> {
        let mut from = self.pose.at;
        for &corner in walk.path.iter().rev() {
            if from.distance(corner) > metres {
                let step = (corner - from).clamp_length_max(metres);
                return Some((self.slide(from, step, &mut Hint::default()), false));
            }
            (metres, from) = (metres - from.distance(corner), corner);
        }
        walk.path.first().map(|end| (*end, walk.gate.is_none()))
    }
}

//! Getting out of another's way: walking to a refuge, waiting there until the other has passed, and going on.
//!
//! One who gives way borrows the other's rank, so a whole queue backs out of a corridor. This is priority
//! inheritance, as in multi-agent path finding (Okumura and others, 2019).

use glam::Vec3;

use super::avoid::{self, margin};
use super::local_search::{CLEAR, LocalSearch};
use super::mover::{Appeal, BLOCKED, Move, Mover, RECHECK};
use super::weaving::Passers;
use crate::base::geometry::{heading, level, nearest_between};
use crate::base::{Row, Time};
use crate::game::Env;
use crate::navigation::Hint;
use crate::state::{GivingWay, Intent, Rank, State, TrafficClass};

/// The gap that it leaves for the other, and between itself and bystanders, in metres.
const ROOM_ASIDE: f32 = 0.12;
/// It walks this many radii farther to end outside a narrow place.
const FOR_A_WIDE_PLACE: f32 = 40.0;
/// It gives up if it gets no nearer to its refuge, or the other gets no farther, for this long.
const PATIENCE: Time = Time::millis(4000);
/// It goes on giving way for this long after the other has passed or turned away, since a player may waver.
const LINGER: Time = Time::millis(500);
/// When it has been held up for this long, it passes the request on.
const PASS_ON_AFTER: Time = Time::millis(200);
const SQUEEZING: f32 = 0.75;
const MAX_NODES: usize = 800;

/// The point of a line that is nearest to `point`.
pub(super) fn nearest_on(lane: &[Vec3], point: Vec3) -> Option<Vec3> {
    let nearest = lane.windows(2).map(|leg| nearest_between(leg[0], leg[1], point));
    nearest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
}

/// Has `row` leave the lane of `asker`, who has this rank. If its only way out leads past the asker, the asker
/// makes room for that first. Returns whether anyone moves.
pub(super) fn make_way(
    state: &mut State,
    env: &Env,
    row: Row,
    asker: Row,
    rank: Rank,
    nodes_left: &mut usize,
) -> bool {
    let mover = Mover::new(state, env, row);
    if *nodes_left == 0 {
        return false;
    }
    let theirs = mover.other(asker);
    // One who gives way asks on behalf of the walker that it gives way to.
    let behind = state.actors.bodies[asker].giving_way.as_ref().filter(|it| !it.is_returning);
    let walker = behind.and_then(|it| state.row(it.to)).filter(|it| *it != row).unwrap_or(asker);
    let passers = [asker, walker];
    // If the two are wedged at a bend, the asker will have to back off a little.
    if let Some(path) = [CLEAR, SQUEEZING]
        .into_iter()
        .find_map(|berth| mover.find_refuge(&passers, berth, nodes_left))
    {
        begin(state, env, row, walker, rank, path);
        return true;
    }
    if !theirs.can_give_way() {
        return false;
    }
    if state.actors.bodies[row].walk().is_none() || state.actors.bodies[row].giving_way.is_some() {
        let Some(path) = mover.find_refuge(&passers, 0.0, nodes_left) else { return false };
        begin(state, env, row, walker, rank, path);
    }
    let refuge = Mover::new(state, env, asker).find_refuge(&[row], CLEAR, nodes_left);
    refuge.map(|path| begin(state, env, asker, row, rank, path)).is_some()
}

/// Whether someone who will not make way stands where the actor would.
pub(crate) fn is_taken(state: &State, env: &Env, row: Row, point: Vec3) -> bool {
    let mover = Mover::new(state, env, row);
    !mover.has_room_at(point, 0.0, &|row| mover.other(row).is_fixed())
}

pub(super) fn begin(state: &mut State, env: &Env, row: Row, to: Row, rank: Rank, path: Vec<Vec3>) {
    let (mover, body) = (Mover::new(state, env, row), &state.actors.bodies[row]);
    let has_reason = state.goal(row).is_some() && matches!(*body.intent, Intent::Stand);
    let home = match &body.giving_way {
        Some(giving) => giving.home,
        None => (has_reason && !mover.blocks_narrow_place(mover.pose.at)).then_some(mover.pose),
    };
    let best = (f32::MAX, mover.clock);
    state.give_way(
        row,
        GivingWay {
            to: state.id(to),
            rank,
            path,
            best,
            wanted_at: best.1,
            home,
            is_returning: false,
        },
    );
}

impl Mover<'_, '_> {
    /// False for one who has a slot or a place in a circle or an act, plays a clip by order, or is a player's or a
    /// cut-scene's.
    pub(super) fn can_give_way(self) -> bool {
        let (state, mind) = (self.state, self.state.mind(self.row));
        let mut frames = mind.frames();
        let is_able = match *state.actors.bodies[self.row].intent {
            Intent::Walk(_) | Intent::Accompany(_) => true,
            Intent::Stand => {
                !mind.is_left_to_player()
                    && mind.role.is_none()
                    && (mind.main.clip.is_none() || mind.is_free())
                    && mind.pairing.is_none()
                    && !frames
                        .any(|it| it.slot.is_some() || it.circle.is_some() || it.crossing.is_some())
            }
            Intent::Turn { .. } | Intent::Steer(_) | Intent::Leap(_) => false,
        };
        is_able && self.kind.is_mobile() && !state.is_frozen(self.row)
    }

    /// The way to the nearest place where these actors can pass it. It keeps this `berth` from them on the way.
    pub(super) fn find_refuge(
        self,
        passers: &[Row],
        berth: f32,
        nodes_left: &mut usize,
    ) -> Option<Vec<Vec3>> {
        let lanes: Vec<_> =
            passers.iter().map(|row| self.other(*row)).map(|it| (it.lane(), it.radius)).collect();
        let gap = margin(ROOM_ASIDE, 2.0 * self.radius);
        let accept = |at: Vec3| {
            // It has been asked because it is in the way where it is, whatever the lanes say.
            let is_refuge = at.distance(self.pose.at) > 0.5 * self.radius
                && lanes.iter().all(|(lane, radius)| self.lets_pass(at, lane, *radius))
                && self.has_room_at(at, gap / 2.0, &|_| true);
            let penalty =
                || f32::from(self.blocks_narrow_place(at)) * FOR_A_WIDE_PLACE * self.radius;
            is_refuge.then(penalty)
        };
        let berth = |row| match self.other(row).is_fixed() {
            true => CLEAR,
            false if passers.contains(&row) => berth,
            false => 0.0,
        };
        let search = LocalSearch {
            berth: &berth,
            estimate: &|_| 0.0,
            accept: &accept,
            max_nodes: MAX_NODES,
        };
        self.search_locally(&search, nodes_left)
            .or_else(|| self.free_within_prop()?.search_locally(&search, nodes_left))
    }

    /// In a solid prop, as on leaving a bed, every step leads out of it. To back off, it has to ignore the prop.
    fn free_within_prop(self) -> Option<Self> {
        let free = Self { access: self.access.through_props(), ..self };
        let here = self.pose.at;
        (!self.is_straight(here, here) && free.is_straight(here, here)).then_some(free)
    }

    /// Whether one of this radius can follow the lane while it stands at the point.
    pub(super) fn lets_pass(self, at: Vec3, lane: &[Vec3], radius: f32) -> bool {
        let (touching, gap) = (self.radius + radius, margin(ROOM_ASIDE, 2.0 * self.radius));
        let aside = nearest_on(lane, at).map_or(f32::MAX, |nearest| nearest.distance(at));
        // With its back to a wall, it is enough that the other fits by.
        let is_by_wall = || {
            let hint = &mut Hint::default();
            !self.walls_near(at, 0.2 * gap, hint).is_empty()
                && !self.is_narrower(at, 2.0 * radius + gap, hint)
                && !self.blocks_narrow_place(at)
        };
        aside >= touching + gap || (aside >= 0.55 * touching && is_by_wall())
    }

    /// Whether it stays where it is, whoever comes.
    pub(super) fn is_fixed(self) -> bool {
        !self.can_give_way() && self.traveller().is_none()
    }

    /// Whether it stands playing a clip. Then it gives way only to one who has no other way.
    pub(super) fn is_busy(self) -> bool {
        self.state.mind(self.row).main.clip.is_some()
            && matches!(*self.state.actors.bodies[self.row].intent, Intent::Stand)
    }

    /// One tick of giving way. `None` when that is over.
    pub(super) fn give_way(self, giving: &mut GivingWay, hint: &mut Hint) -> Option<Move> {
        self.can_give_way().then_some(())?;
        let here = self.pose.at;
        let is_there =
            |corner: &Vec3, slack: f32| level(*corner - here).length() < slack * self.radius;
        let slack = if giving.path.len() > 1 { 0.5 } else { 0.05 };
        if giving.path.pop_if(|corner| is_there(corner, slack)).is_some() {
            giving.best = (f32::MAX, self.clock);
        }
        let goes_on = self.state.actors.bodies[self.row].is_travelling();
        let other = self.state.row(giving.to).map(|row| self.other(row));
        if other.is_some_and(|other| other.is_coming_by(self)) {
            giving.wanted_at = self.clock;
        }
        let is_coming = self.clock - giving.wanted_at < LINGER.max(self.state.dt);
        let is_mutual = other.is_some_and(|other| {
            let theirs = self.state.actors.bodies[other.row].giving_way.as_ref();
            theirs.is_some_and(|it| it.to == self.state.id(self.row))
        });
        let is_walker = matches!(*self.state.actors.bodies[self.row].intent, Intent::Walk(_));
        if is_walker && !is_coming && !is_mutual {
            return None;
        }
        if let Some(step) = self.free_within_prop().unwrap_or(self).walk_to_refuge(giving, hint) {
            return Some(step);
        }
        giving.path.clear();
        if giving.is_returning {
            return None;
        }
        let is_moving = other.and_then(Mover::traveller).is_some_and(|it| {
            it.rank.class != TrafficClass::Waiting && !(PATIENCE..Time::NEVER).contains(&it.stalled)
        });
        if is_coming && is_moving && (goes_on || giving.home.is_some()) {
            let heading = other.and_then(|other| heading(other.pose.at - here));
            return Some(Move { heading, ..self.still(RECHECK) });
        }
        let home = giving.home.filter(|_| self.state.goal(self.row).is_some())?.at;
        (self.is_straight(here, home) && self.has_room_at(home, 0.0, &|_| true)).then_some(())?;
        (giving.path, giving.is_returning) = (vec![home], true);
        (giving.rank.class, giving.best) = (TrafficClass::Following, (f32::MAX, self.clock));
        Some(self.still(Time::ZERO))
    }

    /// `None` if it is there, or has given up.
    fn walk_to_refuge(self, giving: &mut GivingWay, hint: &mut Hint) -> Option<Move> {
        let leg = level(*giving.path.last()? - self.pose.at);
        if leg.length() < giving.best.0 - 0.1 * self.radius {
            giving.best = (leg.length(), self.clock);
        }
        let me = self.yielding(giving).filter(|me| me.stalled < PATIENCE)?;
        let neighbours = self.neighbours(None);
        let speed =
            if giving.path.len() > 1 { me.speed } else { me.speed.min(leg.length() / self.dt) };
        let wanted = heading(leg)? * speed;
        let mut passers = Passers::new();
        self.find_passers(me.direction, &neighbours, &mut passers);
        let weave = self.weave(&me, wanted, &passers, hint);
        if let Some(leader) = weave.leader.filter(|it| it.stalled < BLOCKED) {
            giving.best.1 = giving.best.1.max(self.clock - leader.stalled);
        }
        let blocker = avoid::blocker(leg, &neighbours).filter(|_| me.stalled >= PASS_ON_AFTER);
        Some(Move {
            heading: heading(weave.velocity + 0.3 * wanted),
            appeal: blocker.map(Appeal::Blocked),
            ..self.push(weave.velocity, Time::ZERO, &neighbours, hint)
        })
    }

    /// Whether its lane still leads toward the other, and close by.
    fn is_coming_by(self, other: Self) -> bool {
        let reach = 6.0 * (self.radius + other.radius);
        nearest_on(&self.lane(), other.pose.at).is_some_and(|nearest| {
            nearest.distance(self.pose.at) > 1e-3 && nearest.distance(other.pose.at) < reach
        })
    }
}

//! Taking turns at a bottleneck. Traffic goes through in one direction at a time, and through a gate one by one.
//!
//! There is no table of narrow places. Two walkers conflict if their own bottlenecks overlap and run opposite ways,
//! which also holds for junctions, dead ends and bodies of different sizes.

use glam::Vec3;
use smallvec::SmallVec;

use super::giving_way;
use super::mover::Mover;
use super::narrow_places::{ASKING_DISTANCE, NARROW, TIGHT};
use crate::base::geometry::heading;
use crate::base::{Row, Time};
use crate::game::Env;
use crate::state::{Admission, Bottleneck, Intent, State, Stretch, TrafficClass, Walk};

/// Once someone has waited this long, nobody who comes later goes against it.
const LONGEST_WAIT: Time = Time::millis(4000);
/// One who is less than this many radii from a narrow stretch is in the way already.
const INSIDE: f32 = 2.0;
/// Two stretches run opposite ways if the cosine between them is below this.
const OPPOSED: f32 = -0.2;

/// This many who come the other way are a crowd.
const CROWD: usize = 3;

/// How two ways through a bottleneck meet, from harmless to impassable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conflict {
    None,
    Tight,
    Narrow,
}

/// `touching` is the sum of the two walkers' radii.
fn conflict(mine: &[Stretch], theirs: &[Stretch], touching: f32) -> Conflict {
    let gap = |a: &Stretch, b: &Stretch| a.distance_to(b.from).min(a.distance_to(b.to));
    let pairs = mine.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
    let conflicts = pairs.filter(|(a, b)| a.axis.dot(b.axis) < OPPOSED).map(|(a, b)| {
        match gap(a, b).min(gap(b, a)) / (touching / 2.0) {
            ..NARROW if a.is_narrow || b.is_narrow => Conflict::Narrow,
            ..TIGHT => Conflict::Tight,
            _ => Conflict::None,
        }
    });
    conflicts.max().unwrap_or(Conflict::None)
}

/// What a walker that asks for the right of way finds at its bottleneck.
#[derive(Default)]
struct Obstacles {
    /// Someone that it has to wait for.
    first: Option<Row>,
    /// Those who have been let in against it, and must now wait instead.
    outside: SmallVec<[Row; 8]>,
    /// Those who must come out.
    inside: SmallVec<[Row; 8]>,
    /// Someone who is inside, and for whom it must come out itself.
    senior: Option<Row>,
}

/// If the walker is asking or waiting for the right of way, decides whether it gets it now.
pub(super) fn admit(state: &mut State, env: &Env, row: Row, nodes_left: &mut usize) {
    let body = &state.actors.bodies[row];
    let Some((walk, next)) = body.walk().and_then(|walk| Some((walk, walk.bottleneck.as_deref()?)))
    else {
        return;
    };
    if !matches!(next.admission, Admission::Asking | Admission::Waiting) {
        return;
    }
    let mover = Mover::new(state, env, row);
    let Some(me) = mover.walking(walk) else {
        return state.set_admission(row, Admission::Admitted);
    };
    let is_directed = me.rank.class == TrafficClass::Directed;
    let is_inside = next.admission == Admission::Asking && mover.is_inside(next);
    let user = next.gate.and_then(|gate| state.gates_in_use.get(&gate).copied());
    let found = mover.obstacles(walk, next, is_inside || is_directed);
    let first = found.first;
    if let Some(senior) = found.senior.filter(|_| !is_directed) {
        let rank = mover.other(senior).traveller().map_or(me.rank, |it| it.rank);
        if giving_way::make_way(state, env, row, senior, rank, nodes_left)
            && state.actors.bodies[row].giving_way.is_some()
        {
            return;
        }
    } else if first.is_some() || (user.is_some() && !is_directed) {
        let stalled = match user {
            Some(user) if state.is_frozen(user) => Time::NEVER,
            Some(_) => Time::ZERO,
            None => first
                .and_then(|it| mover.other(it).traveller())
                .map_or(Time::NEVER, |it| it.stalled),
        };
        state.wait_for(row, first.or(user).map(|it| state.id(it)), stalled);
        return state.set_admission(row, Admission::Waiting);
    }
    state.set_admission(row, Admission::Admitted);
    found.outside.iter().for_each(|other| state.set_admission(*other, Admission::Waiting));
    let rank = Mover::new(state, env, row).traveller().map_or(me.rank, |it| it.rank);
    let has_asked = !found.inside.is_empty();
    for other in found.inside {
        if state.actors.bodies[row].giving_way.is_none() {
            giving_way::make_way(state, env, other, row, rank, nodes_left);
        }
    }
    // An idler that has just been asked may have to come out this way.
    let mover = Mover::new(state, env, row);
    if let Some(walk) =
        state.actors.bodies[row].walk().filter(|_| has_asked && !is_inside && !is_directed)
        && walk
            .bottleneck
            .as_ref()
            .is_some_and(|it| mover.obstacles(walk, it, false).first.is_some())
    {
        state.set_admission(row, Admission::Waiting);
    }
}

impl Mover<'_, '_> {
    /// One who `cannot_wait` goes before those who are still outside.
    fn obstacles(self, walk: &Walk, mine: &Bottleneck, cannot_wait: bool) -> Obstacles {
        let (state, mut found) = (self.state, Obstacles::default());
        let exit = walk.gate.as_ref().and_then(|gate| gate.exit).filter(|_| mine.gate.is_some());
        let ends = mine.stretches.iter().flat_map(|it| [it.from, it.to]);
        let (min, max) = (ends.chain(exit).chain(mine.gate.and(walk.path.first().copied())))
            .fold((mine.entry, mine.entry), |(min, max), at| (min.min(at), max.max(at)));
        let range = min.distance(max) / 2.0 + ASKING_DISTANCE * self.radius;
        let (seniority, mut oncoming) = ((walk.began, self.row), 0);
        self.actors_near(min.midpoint(max), range, |row| {
            let (other, body) = (self.other(row), &state.actors.bodies[row]);
            let touching = self.radius + other.radius;
            if found.first.is_some() || state.is_frozen(row) {
                return;
            }
            // At a gate, even one who has stepped away for a moment keeps its turn.
            let theirs = body.walk().and_then(|it| it.bottleneck.as_deref());
            let shares_gate = mine.gate.is_some() && theirs.is_some_and(|it| it.gate == mine.gate);
            let is_earlier = theirs.is_some_and(|it| (it.asked, row) < (mine.asked, self.row));
            if shares_gate && is_earlier && !cannot_wait {
                found.first = Some(row);
                return;
            }
            if body.giving_way.as_ref().is_some_and(|it| !it.path.is_empty()) {
                if !cannot_wait
                    && conflict(&mine.stretches, &other.stretches_of_lane(), touching)
                        == Conflict::Narrow
                {
                    found.first = Some(row);
                }
                return;
            }
            let Some(their_walk) = body.walk().filter(|_| body.giving_way.is_none()) else {
                return found.inside.extend(self.has_to_ask(other, mine, exit).then_some(row));
            };
            let Some(theirs) = theirs else { return };
            match conflict(&mine.stretches, &theirs.stretches, touching) {
                _ if shares_gate => {}
                Conflict::Narrow => {}
                Conflict::Tight if !cannot_wait => {
                    oncoming += usize::from(matches!(
                        theirs.admission,
                        Admission::Admitted | Admission::Waiting
                    ));
                    if oncoming < CROWD {
                        return;
                    }
                }
                _ => return,
            }
            match theirs.admission {
                Admission::Admitted if !cannot_wait => found.first = Some(row),
                Admission::Admitted => {
                    if shares_gate || other.path_length(their_walk) < theirs.ends {
                        return;
                    }
                    if !other.is_inside(theirs) {
                        found.outside.push(row);
                    } else if (their_walk.began, row) < seniority {
                        found.senior = Some(row);
                    } else {
                        found.inside.push(row);
                    }
                }
                Admission::Waiting if !cannot_wait && is_earlier => {
                    let is_due = state.now - theirs.asked >= LONGEST_WAIT;
                    found.first = is_due.then_some(row);
                }
                _ => {}
            }
        });
        found
    }

    /// Whether the other stands idle in its bottleneck, or at the far end of its passage.
    fn has_to_ask(self, other: Self, mine: &Bottleneck, exit: Option<Vec3>) -> bool {
        let (at, touching) = (other.pose.at, self.radius + other.radius);
        let is_in = |it: &Stretch| it.is_narrow && it.distance_to(at) < 0.9 * touching;
        let is_following =
            matches!(*self.state.actors.bodies[other.row].intent, Intent::Accompany(_));
        (mine.stretches.iter().any(is_in) || exit.is_some_and(|exit| exit.distance(at) < touching))
            && !(is_following && other.traveller().is_some())
            && other.can_give_way()
            && !other.is_busy()
            && !other.lets_pass(at, &self.lane(), self.radius)
    }

    fn is_inside(self, bottleneck: &Bottleneck) -> bool {
        let mut narrow = bottleneck.stretches.iter().filter(|it| it.is_narrow);
        narrow.any(|it| it.distance_to(self.pose.at) < INSIDE * self.radius)
    }

    fn stretches_of_lane(self) -> SmallVec<[Stretch; 8]> {
        let stretch = |leg: &[Vec3]| {
            Some(Stretch {
                from: leg[0],
                to: leg[1],
                axis: heading(leg[1] - leg[0])?,
                is_narrow: false,
            })
        };
        self.lane().windows(2).filter_map(stretch).collect()
    }
}

//! Who goes first when two bodies meet. Both work it out from the same facts, and so they agree.
//!
//! Of two who go the same way or cross, it is the one who is ahead. Of two who meet head-on, it is the one with the
//! lesser `Rank`.

use glam::Vec3;

use super::keeping_right::veered;
use super::mover::Mover;
use super::waiting_places::Waiting;
use crate::base::geometry::{heading, level};
use crate::base::{ObjectId, Row, Time};
use crate::navigation::{Corners, Hint};
use crate::state::{Admission, GivingWay, Intent, Precision, Rank, TrafficClass, Walk};

/// Two meet head-on if the cosine between their directions is below this.
const HEAD_ON: f32 = -0.6;
/// How many metres ahead a stick is taken to go on.
const STICK_RANGE: f32 = 30.0;

/// A body that is trying to get somewhere, as the others see it.
#[derive(Clone, Copy)]
pub(super) struct Traveller {
    pub(super) id: ObjectId,
    pub(super) at: Vec3,
    /// To its next corner.
    pub(super) leg: Vec3,
    pub(super) direction: Vec3,
    pub(super) speed: f32,
    pub(super) rank: Rank,
    /// For how long it has made no progress. `NEVER` if it has no destination to measure that by.
    pub(super) stalled: Time,
    /// A point just inside the bottleneck that it is about to enter, and the direction of entry.
    mouth: Option<(Vec3, Vec3)>,
    gives_way_to: Option<ObjectId>,
    waiting: Option<Waiting>,
}

impl Traveller {
    pub(super) fn goes_before(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.rank.class, other.rank.class);
        let is_either = |class| mine != theirs && (mine == class || theirs == class);
        match (self.gives_way_to, other.gives_way_to) {
            (Some(id), _) if id == other.id && other.gives_way_to != Some(self.id) => return true,
            (_, Some(id)) if id == self.id && self.gives_way_to != Some(other.id) => return false,
            (Some(_), None) => return theirs != TrafficClass::Directed,
            (None, Some(_)) => return mine == TrafficClass::Directed,
            _ => {}
        }
        let ahead = || (self.at - other.at).dot(self.direction + other.direction);
        let aisle = |it: &Self| it.waiting.and_then(|waiting| waiting.in_aisle).unwrap_or(f32::MAX);
        let lead = if is_either(TrafficClass::Directed) || is_either(TrafficClass::Following) {
            0.0
        } else if is_either(TrafficClass::Waiting) {
            // A newcomer joins the back. Anyone else has somewhere to go.
            let is_newcomer = !is_either(TrafficClass::Admitted) && self.heads_same_way(other);
            if is_newcomer { ahead() } else { 0.0 }
        } else if aisle(self) != aisle(other) {
            aisle(other) - aisle(self)
        } else if let Some(mouth) = self.shared_mouth(other) {
            other.at.distance(mouth) - self.at.distance(mouth)
        } else if !self.meets_head_on(other) {
            ahead()
        } else {
            0.0
        };
        if lead == 0.0 { (self.rank, self.id) < (other.rank, other.id) } else { lead > 0.0 }
    }

    /// Whether they are in the same line, so that neither gains by going round the other.
    pub(super) fn queues_with(&self, other: &Self) -> bool {
        let is_held = other.rank.class == TrafficClass::Waiting;
        self.shared_mouth(other).is_some()
            || (is_held && self.rank.class == TrafficClass::Admitted)
            || (self.heads_same_way(other) && other.speed > 0.85 * self.speed)
    }

    pub(super) fn meets_head_on(&self, other: &Self) -> bool {
        self.direction.dot(other.direction) < HEAD_ON
    }

    fn heads_same_way(&self, other: &Self) -> bool {
        self.direction.dot(other.direction) > 0.5
    }

    /// The point that both make for, if they are about to enter the same bottleneck from the same side.
    fn shared_mouth(&self, other: &Self) -> Option<Vec3> {
        let ((a, a_axis), (b, b_axis)) = self.mouth.zip(other.mouth)?;
        let is_same = a_axis.dot(b_axis) > 0.0 && a.distance(b) < a_axis.length() + b_axis.length();
        is_same.then(|| a.midpoint(b))
    }
}

impl<'a, 'e> Mover<'a, 'e> {
    pub(super) fn other(self, row: Row) -> Self {
        Mover::new(self.state, self.env, row)
    }

    /// `None` if it stands still by choice.
    pub(super) fn traveller(self) -> Option<Traveller> {
        let body = &self.state.actors.bodies[self.row];
        match (&body.giving_way, body.walk(), &*body.intent) {
            _ if self.state.is_frozen(self.row) => None,
            (Some(giving), ..) => self.yielding(giving),
            (_, Some(walk), _) => self.walking(walk),
            (.., Intent::Steer(velocity)) => self.moving_at(*velocity, TrafficClass::Directed),
            (.., Intent::Accompany(_)) => {
                let velocity = self.state.actors.movements[self.row].velocity;
                self.moving_at(velocity, TrafficClass::Following)
            }
            _ => None,
        }
    }

    pub(super) fn moving_at(self, velocity: Vec3, class: TrafficClass) -> Option<Traveller> {
        Some(Traveller {
            id: self.state.id(self.row),
            at: self.pose.at,
            leg: level(velocity),
            direction: heading(velocity)?,
            speed: velocity.length(),
            rank: Rank { class, since: Time::ZERO, number: self.row.0 },
            stalled: Time::NEVER,
            mouth: None,
            gives_way_to: None,
            waiting: None,
        })
    }

    pub(super) fn walking(self, walk: &Walk) -> Option<Traveller> {
        let next = walk.bottleneck.as_deref().filter(|it| it.admission != Admission::Distant);
        let class = match next.map(|it| it.admission) {
            _ if walk.precision == Precision::Mark || walk.arrive_at.is_some() => {
                TrafficClass::Directed
            }
            Some(Admission::Admitted) => TrafficClass::Admitted,
            Some(Admission::Waiting) => TrafficClass::Waiting,
            _ => TrafficClass::Walking,
        };
        let mouth = next.map(|it| (it.entry + it.axis * self.radius, it.axis * 2.0 * self.radius));
        let is_outside = |(mouth, axis): &(Vec3, Vec3)| (*mouth - self.pose.at).dot(*axis) > 0.0;
        let (moving, waiting) =
            (self.moving_at(veered(self.next_leg(&walk.path)?, walk), class)?, self.waiting(walk));
        Some(Traveller {
            waiting,
            leg: waiting.map_or(moving.leg, |it| it.velocity.clamp_length_max(self.radius)),
            speed: walk.speed,
            rank: Rank { class, since: walk.began, number: self.row.0 },
            stalled: self.clock - walk.best.1,
            mouth: mouth.filter(is_outside),
            ..moving
        })
    }

    pub(super) fn yielding(self, giving: &GivingWay) -> Option<Traveller> {
        Some(Traveller {
            speed: self.kind.speed,
            rank: giving.rank,
            stalled: self.clock - giving.best.1,
            gives_way_to: (!giving.is_returning).then_some(giving.to),
            ..self.moving_at(self.next_leg(&giving.path)?, giving.rank.class)?
        })
    }

    /// Passes over corners that are very near, which a body in a crowd may have just gone by.
    fn next_leg(self, path: &[Vec3]) -> Option<Vec3> {
        let mut legs = path.iter().rev().map(|corner| level(*corner - self.pose.at));
        legs.clone().find(|leg| leg.length() > 0.5 * self.radius).or(legs.next_back())
    }

    /// The line that it means to follow, from where it is.
    pub(super) fn lane(self) -> Corners {
        let (body, here) = (&self.state.actors.bodies[self.row], self.pose.at);
        let mut lane: Corners = std::iter::once(here).collect();
        match (&body.giving_way, body.walk(), &*body.intent) {
            (Some(giving), ..) if !giving.path.is_empty() => {
                lane.extend(giving.path.iter().rev().copied())
            }
            (None, Some(walk), _) => {
                lane.extend(walk.path.iter().rev().copied());
                lane.extend(walk.gate.as_ref().and_then(|gate| gate.exit));
            }
            (None, _, Intent::Steer(velocity)) => {
                let way = heading(*velocity).map(|way| way * STICK_RANGE);
                lane.extend(way.map(|way| self.slide(here, way, &mut Hint::default())));
            }
            _ => {}
        }
        lane
    }
}

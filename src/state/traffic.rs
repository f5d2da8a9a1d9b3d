//! What bodies keep in order to take turns at narrow places, and to give way.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Serialize;

use crate::base::geometry::{Pose, nearest_between};
use crate::base::{ObjectId, Row, Time};

/// Of two who are in each other's way, the one with the lesser rank goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Rank {
    pub(crate) class: TrafficClass,
    /// When its walk began, by the Stage's clock. So whoever has been on the way for longest comes to go first.
    pub(crate) since: Time,
    /// Its row, which breaks ties.
    pub(crate) number: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum TrafficClass {
    /// A player's stick, a cut-scene or a deadline moves it. It never waits for a turn.
    Directed,
    /// It has the right of way at a bottleneck.
    Admitted,
    Walking,
    Following,
    /// It waits for its turn at a bottleneck.
    Waiting,
}

/// How far a walk's path has been searched for bottlenecks.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Survey {
    /// The end of the path. Places on the path are given in metres from here, so they outlast a change of its start.
    pub(crate) end: Vec3,
    pub(crate) reached: f32,
    /// That point is in a long tight stretch after a narrow one, which does not count as a bottleneck.
    pub(crate) is_in_lane: bool,
}

/// The next part of a path that has little room to the sides, or the gate at its end, or both.
#[derive(Clone, Serialize)]
pub(crate) struct Bottleneck {
    pub(crate) entry: Vec3,
    /// The direction in which it is entered.
    pub(crate) axis: Vec3,
    pub(crate) stretches: Vec<Stretch>,
    pub(crate) gate: Option<ObjectId>,
    /// In metres from the end of the path.
    pub(crate) begins: f32,
    pub(crate) ends: f32,
    pub(crate) admission: Admission,
    /// When it asked for the right of way, by the Stage's clock.
    pub(crate) asked: Time,
}

impl Bottleneck {
    pub(crate) fn at(entry: Vec3, axis: Vec3, left: f32) -> Self {
        Self {
            entry,
            axis,
            stretches: Vec::new(),
            gate: None,
            begins: left,
            ends: left,
            admission: Admission::Distant,
            asked: Time::NEVER,
        }
    }

    /// Adds a narrow point. It `is_joined` if the point before it was narrow too.
    pub(crate) fn extend(
        &mut self,
        at: Vec3,
        axis: Vec3,
        left: f32,
        is_narrow: bool,
        is_joined: bool,
    ) {
        /// A stretch goes on for as long as the cosine of its turn is above this.
        const STRAIGHT: f32 = 0.9;
        self.ends = left;
        match self.stretches.last_mut().filter(|_| is_joined) {
            Some(last) if last.axis.dot(axis) > STRAIGHT && last.is_narrow == is_narrow => {
                last.to = at
            }
            last => {
                let from = last.map_or(at, |last| last.to);
                self.stretches.push(Stretch { from, to: at, axis, is_narrow });
            }
        }
    }
}

/// A straight piece of a bottleneck.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Stretch {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// The direction of travel, along the walls.
    pub(crate) axis: Vec3,
    /// Two cannot pass each other at all here. Otherwise they can, but two crowds cannot.
    pub(crate) is_narrow: bool,
}

impl Stretch {
    pub(crate) fn distance_to(&self, point: Vec3) -> f32 {
        nearest_between(self.from, self.to, point).distance(point)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Admission {
    /// It is still too far away to ask.
    Distant,
    /// It asks in this tick for the first time.
    Asking,
    Waiting,
    Admitted,
}

/// Walking out of another's way. The body's intent goes on afterwards.
#[derive(Clone, Serialize)]
pub(crate) struct GivingWay {
    pub(crate) to: ObjectId,
    /// It borrows the other's rank, so that those who are in its own way move too.
    pub(crate) rank: Rank,
    /// The corners to its refuge, the next one last. Empty while it waits there.
    pub(crate) path: Vec<Vec3>,
    /// The smallest remaining distance so far, and when that was reached.
    pub(crate) best: (f32, Time),
    /// When it last saw the other coming.
    pub(crate) wanted_at: Time,
    /// Where it goes back to, if it was waiting there for a reason.
    pub(crate) home: Option<Pose>,
    pub(crate) is_returning: bool,
}

/// Whose turn it is where, during `skip_time`.
#[derive(Default)]
pub(crate) struct UnseenTraffic {
    /// Sorted by the x of their middles.
    pub(crate) narrows: Vec<Narrows>,
    /// The middle of the place that each walker has booked last, and when it enters.
    pub(crate) bookings: BTreeMap<Row, (Vec3, Time)>,
    /// When each passage is free again.
    pub(crate) passages: BTreeMap<ObjectId, Time>,
}

/// A gap between two walls, at which unseen walkers have met.
#[derive(Clone, Copy)]
pub(crate) struct Narrows {
    pub(crate) middle: Vec3,
    /// Along the walls.
    pub(crate) axis: Vec3,
    pub(crate) width: f32,
    /// When the last walker enters it, from each side.
    pub(crate) entered: [Time; 2],
}

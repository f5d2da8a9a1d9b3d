//! Who waits for an object: in its line, or just by wanting it while it is full.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::geometry::Pose;
use crate::base::{ObjectId, Row, Time};

/// What a behaviour has while it waits in its object's line, or is on its way there.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct LinePlace {
    /// How many are ahead. `None` until the actor has reached the tail.
    pub(crate) number: Option<u32>,
    pub(crate) gives_up: Time,
    /// Where to stand. `None` if the line has changed since it was laid out.
    pub(crate) spot: Option<Pose>,
}

/// An index of the frames that have a [`LinePlace`] for one object.
#[derive(Clone, Default)]
pub(crate) struct Line {
    /// From the head.
    pub(crate) waiting: Vec<Row>,
    /// Sorted.
    pub(crate) on_their_way: Vec<Row>,
}

impl Line {
    pub(crate) fn members(&self) -> impl Iterator<Item = Row> {
        self.waiting.iter().chain(&self.on_their_way).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.waiting.len() + self.on_their_way.len()
    }
}

/// An object that an actor could have chosen, if it had had room.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Want {
    pub(crate) object: ObjectId,
    /// By the Stage's clock, as is `until`.
    pub(crate) since: Time,
    /// If the actor is doing something else, others stop waiting for it at this time.
    pub(crate) until: Time,
    /// When it last looked at the object.
    pub(crate) seen: Time,
}

/// For each actor that wants one object, longest wait first: its `since` and its row, and then its `seen`.
pub(crate) type Wanters = BTreeMap<(Time, Row), Time>;

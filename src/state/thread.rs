//! A thread of execution. An actor has a main one, one for each Goal that is put aside, and one for each layer that it
//! uses. The same runner runs them all.

use serde::Serialize;
use thin_vec::ThinVec;

use super::goal::{Goal, Plan};
use super::read_only::ReadOnly;
use super::shocks::{HeardShock, ShockData};
use crate::base::{LayerId, Name, ObjectId, OfferId, Row, Shared, Time};

/// One of an actor's threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lane {
    Main,
    /// An index into `Mind::suspended`.
    Suspended(usize),
    Layer(LayerId),
}

impl Lane {
    /// Where a behaviour of this layer starts.
    pub(crate) fn of(layer: Option<LayerId>) -> Self {
        layer.map_or(Self::Main, Self::Layer)
    }

    pub(crate) fn layer(self) -> Option<LayerId> {
        if let Self::Layer(layer) = self { Some(layer) } else { None }
    }
}

/// An actor's `Row` converts to the id of its main thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ThreadId {
    pub(crate) row: Row,
    pub(crate) lane: Lane,
}

impl From<Row> for ThreadId {
    fn from(row: Row) -> Self {
        Self { row, lane: Lane::Main }
    }
}

impl ThreadId {
    pub(crate) fn is_main(self) -> bool {
        self.lane == Lane::Main
    }
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Thread {
    pub(crate) goal: ReadOnly<Option<Shared<Goal>>>,
    /// What starts when the running Goal has ended, or has been put aside.
    pub(crate) next: ReadOnly<Option<Box<Plan>>>,
    /// The running Goal is to end without taking any more time.
    pub(crate) at_once: bool,
    /// How long ago its last step really ended, since that was between two ticks. The next step is shortened by
    /// this, so that durations add up at any tick rate. It is 0 while the thread waits.
    pub(crate) overshoot: Time,
    pub(crate) clip: Option<Clip>,
    /// When it last started a Goal of the actor's own choosing, on the actor's clock.
    pub(crate) chose_at: Option<Time>,
    /// The urgent Opportunities seen at the last poll. They have had their chance to interrupt.
    pub(crate) noticed: ThinVec<Noticed>,
    pub(crate) heard: ReadOnly<ThinVec<HeardShock>>,
    /// The Shock's data, from when a reaction's step `next` has ended it until that Goal starts.
    pub(crate) passed_on: ShockData,
}

impl Thread {
    /// What it is committed to: the Goal that is about to start, or else the running one.
    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.next.as_deref().or(self.goal.as_ref().map(|goal| &goal.plan))
    }

    pub(crate) fn take_next(&mut self) -> Option<Plan> {
        self.take_next_if(|_| true)
    }

    pub(crate) fn take_next_if(&mut self, test: impl FnOnce(&Plan) -> bool) -> Option<Plan> {
        let plan = self.next.0.take_if(|plan| test(plan))?;
        // The hurry was for this plan's sake.
        self.at_once = false;
        Some(*plan)
    }

    /// The Goal that is about to start, or else the running one unless that is ending.
    pub(crate) fn live_plan_mut(&mut self) -> Option<&mut Plan> {
        let running = self.goal.0.as_mut().filter(|goal| goal.frames[0].ending.is_none());
        self.next.0.as_deref_mut().or(running.map(|goal| &mut goal.plan))
    }

    pub(crate) fn has_new_shock(&self) -> bool {
        self.heard.iter().any(|heard| heard.fresh)
    }

    /// The Shocks that it has heard have had their chance to interrupt. Forgets those that fail `is_urgent`.
    pub(crate) fn age_shocks(&mut self, is_urgent: impl Fn(&HeardShock) -> bool) {
        self.heard.0.iter_mut().for_each(|heard| heard.fresh = false);
        self.heard.0.retain(is_urgent);
    }

    pub(crate) fn forget_shock(&mut self, index: usize) -> HeardShock {
        self.heard.0.remove(index)
    }

    /// Frees unused capacity.
    pub(super) fn shrink_to_fit(&mut self) {
        self.noticed.shrink_to_fit();
        self.heard.0.shrink_to_fit();
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Clip {
    pub(crate) name: Name,
    /// It had no duration, and lasts until another is played or the Goal ends.
    pub(crate) held: bool,
}

/// An urgent Opportunity that has had its draw.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Noticed {
    pub(crate) offer: OfferId,
    pub(crate) object: Option<ObjectId>,
    /// The lowest that its Urgency has been since that draw.
    pub(crate) urgency: f32,
    /// When it gets another draw in any case.
    pub(crate) until: Time,
}

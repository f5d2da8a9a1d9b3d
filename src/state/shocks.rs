//! Shocks that wait to be delivered, or to be acted on.

use glam::Vec3;
use serde::Serialize;

use thin_vec::ThinVec;

use crate::base::{Name, ObjectId, ShockId, Time, Value};

/// What `heard(KEY)` reads.
pub(crate) type ShockData = ThinVec<(Name, Value)>;

#[derive(Clone, Copy, Serialize)]
pub(crate) enum ShockCause {
    /// The game or a step asked for it.
    Asked,
    Appeared {
        maker: Option<ObjectId>,
    },
    OddAct {
        doer: ObjectId,
        other: ObjectId,
        intimacy: f32,
    },
    Harm {
        doer: Option<ObjectId>,
        victim: ObjectId,
        amount: f32,
    },
}

#[derive(Clone, Serialize)]
pub(crate) struct PendingShock {
    pub(crate) shock: ShockId,
    pub(crate) source: Option<ObjectId>,
    pub(crate) at: Vec3,
    pub(crate) to: Option<ObjectId>,
    pub(crate) cause: ShockCause,
    pub(crate) command: Option<u64>,
    pub(crate) data: ShockData,
}

/// A Shock that has reached the actor, and has not been acted on.
#[derive(Clone, Serialize)]
pub(crate) struct HeardShock {
    pub(crate) shock: ShockId,
    pub(crate) source: Option<ObjectId>,
    pub(crate) at: Vec3,
    pub(crate) since: Time,
    /// It has not yet had its one chance to interrupt.
    pub(crate) fresh: bool,
    pub(crate) data: ShockData,
}

//! The stored form of clocks, pending Shocks, cut-scenes, circles and falling props.

use glam::Vec3;

use crate::base::{CutsceneId, ObjectId, Row, ShockId, Time, Value};
use crate::encoding::Finite;
use crate::encoding::{RunningBehaviour, RunningCutscene};
use crate::message::PerformanceId;
use crate::state::{
    Circle, Clock, Fall, Focus, PendingShock, Performance, ResolvedTarget, ShockCause, ShockData,
};

stored_struct!(Clock { offset: Time, gained: Time, holds: [bool; 3] });
stored_struct!(Fall { velocity: Vec3, bounces: u32 });
stored_enum!(ShockCause {
    Asked,
    Appeared { maker: Option<ObjectId> },
    OddAct { doer: ObjectId, other: ObjectId, intimacy: Finite },
    Harm { doer: Option<ObjectId>, victim: ObjectId, amount: Finite },
});
stored_struct!(PendingShock {
    shock: ShockId,
    source: Option<ObjectId>,
    at: Vec3,
    to: Option<ObjectId>,
    cause: ShockCause,
    command: Option<u64>,
    data: ShockData = ShockData::new(),
});
stored_struct!(Performance {
    script: RunningCutscene,
    command: Option<u64>,
    cast: Vec<ResolvedTarget>,
    members: Vec<Option<Row>>,
    clock: Clock,
    answer: Option<Value>,
    sequels: Vec<(CutsceneId, Vec<Option<ResolvedTarget>>, PerformanceId)>,
    last_arrival: Time = Time::ZERO,
} without skipping);
stored_struct!(Circle {
    behaviour: RunningBehaviour,
    around: Option<ObjectId>,
    centre: Vec3,
    spoke: Vec3,
    is_laid_out: bool,
    places: Vec<Option<Row>>,
    arc_step: Finite = 0.0_f32,
});
stored_struct!(Focus { points: Vec<ResolvedTarget>, radius: Finite });

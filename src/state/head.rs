//! The state of an actor's reflexes.

use std::sync::LazyLock;

use serde::Serialize;

use super::neck::Neck;
use super::target::ResolvedTarget;
use crate::base::{ObjectId, Random, Shared, Time, TimeRange};
use crate::content::Reflexes;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum GazeState {
    Ahead,
    /// Away from a stranger, at this yaw.
    Away(f32),
    Glance(ObjectId),
    /// At the Goal's object.
    Watch(ResolvedTarget),
    /// At the target that a step set.
    Told(ResolvedTarget),
}

impl GazeState {
    pub(crate) fn spot(self) -> Option<ResolvedTarget> {
        match self {
            Self::Ahead | Self::Away(_) => None,
            Self::Glance(id) => Some(ResolvedTarget::Object(id)),
            Self::Watch(spot) | Self::Told(spot) => Some(spot),
        }
    }

    pub(crate) fn object(self) -> Option<ObjectId> {
        self.spot()?.object()
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Head {
    pub(crate) random: Random,
    pub(crate) blink_at: Time,
    pub(crate) blinked: Option<Time>,
    pub(crate) shift_at: Time,
    pub(crate) idle_pose: u32,
    pub(crate) glance_at: Time,
    /// Something new has appeared, so its next glance is taken whatever it is watching.
    pub(crate) is_curious: bool,
    pub(crate) looking: GazeState,
    /// When it next checks whether to keep looking at this.
    pub(crate) look_at: Time,
    /// The object of its Goal when it last looked.
    pub(crate) watched: Option<ResolvedTarget>,
    /// When it will look away from the stranger who is looking back.
    pub(crate) shy_at: Option<Time>,
    /// The stranger that it last looked away from, and until when it avoids their eye.
    pub(crate) avoided: Option<(ObjectId, Time)>,
    pub(crate) neck: Neck,
}

static STILL: LazyLock<Shared<Head>> =
    LazyLock::new(|| Head::new(Random::from_parts((0, 1)), &Reflexes::OFF, Time::ZERO).into());

impl Head {
    pub(crate) fn boxed(random: Random, reflexes: &Reflexes, clock: Time) -> Shared<Self> {
        if reflexes.are_off() { STILL.clone() } else { Self::new(random, reflexes, clock).into() }
    }

    /// Whether it looks straight ahead, and has no reflex to come.
    pub(crate) fn is_still(&self) -> bool {
        self.blink_at.min(self.shift_at).min(self.glance_at) == Time::NEVER
            && self.looking == GazeState::Ahead
            && self.neck.to == glam::Vec2::ZERO
    }

    /// Each reflex starts at a random point in its cycle, so that actors spawned together are not
    /// in sync.
    pub(crate) fn new(mut random: Random, reflexes: &Reflexes, clock: Time) -> Self {
        let mut first = |every: Option<TimeRange>| {
            every.map_or(Time::NEVER, |every| clock + every.most.scaled(random.unit()))
        };
        Self {
            blink_at: first(reflexes.blink),
            shift_at: first(reflexes.shift),
            glance_at: first(reflexes.glance),
            random,
            blinked: None,
            idle_pose: 0,
            looking: GazeState::Ahead,
            look_at: Time::ZERO,
            watched: None,
            is_curious: false,
            shy_at: None,
            avoided: None,
            neck: Neck::default(),
        }
    }
}

//! The state of an actor's reflexes.

use serde::Serialize;

use super::goal::Spot;
use super::neck::Neck;
use crate::base::{ObjectId, Random, Span, Time};
use crate::content::Reflexes;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum Looking {
    Ahead,
    /// Away from a stranger, at this yaw.
    Away(f32),
    Glance(ObjectId),
    /// At the Goal's object.
    Watch(Spot),
    /// Where a step said.
    Told(Spot),
}

impl Looking {
    pub(crate) fn spot(self) -> Option<Spot> {
        match self {
            Self::Ahead | Self::Away(_) => None,
            Self::Glance(id) => Some(Spot::Object(id)),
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
    pub(crate) looking: Looking,
    /// When it next checks that this is still the thing to look at.
    pub(crate) look_at: Time,
    /// The object of its Goal when it last looked.
    pub(crate) watched: Option<Spot>,
    /// When it will look away from the stranger who is looking back.
    pub(crate) shy_at: Option<Time>,
    /// The stranger that it last looked away from, and until when it avoids their eye.
    pub(crate) avoided: Option<(ObjectId, Time)>,
    pub(crate) neck: Neck,
}

impl Head {
    /// Each reflex starts somewhere in its cycle, so that actors spawned together are not in step.
    pub(crate) fn new(mut random: Random, reflexes: &Reflexes, clock: Time) -> Self {
        let mut first = |every: Option<Span>| {
            every.map_or(Time::NEVER, |every| clock + every.most.scaled(random.unit()))
        };
        Self {
            blink_at: first(reflexes.blink),
            shift_at: first(reflexes.shift),
            glance_at: first(reflexes.glance),
            random,
            blinked: None,
            idle_pose: 0,
            looking: Looking::Ahead,
            look_at: Time::ZERO,
            watched: None,
            is_curious: false,
            shy_at: None,
            avoided: None,
            neck: Neck::default(),
        }
    }
}

//! What an authority and its replicas send each other: postcard, and four bytes of checksum. Both ends
//! run one release, so this format is free to change.

use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::basics::Finite;
use super::{Gap, Keep};
use crate::base::geometry::Pose;
use crate::base::{BehaviourId, KindId, Name, ObjectId, Time, Value};
use crate::content::Phase;
use crate::message::{Command, Error, ErrorKind, EventKind, Source};
use crate::state::{Aim, Clock, Fall, Leap, Mount, Precision, Spot};

/// One tick in which something changed.
#[derive(Default)]
pub(crate) struct Beat {
    /// Only if it differs from the last tick's.
    pub(crate) dt: Option<Time>,
    /// Before bodies move, and after.
    pub(crate) before: Vec<Change>,
    pub(crate) after: Vec<Change>,
    pub(crate) events: Vec<(Option<u64>, EventKind)>,
}

#[derive(Clone)]
pub(crate) enum Change {
    Appear(Box<Arrival>),
    Vanish(ObjectId),
    Order(ObjectId, Order),
    /// A correction.
    Place(ObjectId, Pose),
    Pursue(ObjectId, Option<Pursuit>),
    Phase(ObjectId, Phase),
    /// The object of the innermost behaviour, and where a step has said to look.
    Attend(ObjectId, Option<Spot>, Option<Spot>),
    Clip(ObjectId, Option<Name>),
    /// With whether it leads by the hand.
    Partner(ObjectId, Option<(ObjectId, bool)>),
    Player(ObjectId, Option<u32>),
    Clock(ObjectId, Clock),
    Mount(ObjectId, Option<Mount>),
    Fall(ObjectId, Option<Fall>),
    /// Of a door, or of the ground beneath a solid prop.
    Blocked(u32, bool),
    Var(Name, Value),
    /// The story has jumped: all starts over from this.
    Restart(Outset),
}

#[derive(Clone)]
pub(crate) struct Arrival {
    pub(crate) id: ObjectId,
    pub(crate) name: Name,
    pub(crate) kind: KindId,
    pub(crate) serial: u64,
    pub(crate) pose: Pose,
    pub(crate) scale: f32,
}

/// What a brain has asked of its body, without how far that has got.
#[derive(Clone, PartialEq)]
pub(crate) enum Order {
    Stand,
    Turn(Aim),
    Walk(Errand),
    Steer(Vec3),
    Accompany { whom: ObjectId, distance: f32, beside: bool },
    Leap(Leap),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Errand {
    pub(crate) to: Aim,
    pub(crate) gap: f32,
    pub(crate) via: Vec<Vec3>,
    pub(crate) speed: f32,
    pub(crate) arrive_at: Option<Time>,
    pub(crate) facing: Option<Aim>,
    pub(crate) precision: Precision,
    pub(crate) tireless: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pursuit {
    pub(crate) behaviour: BehaviourId,
    pub(crate) source: Source,
    pub(crate) object: Option<Spot>,
}

#[derive(Clone)]
pub(crate) struct Outset {
    /// The fingerprint of the world's files.
    pub(crate) world: u64,
    pub(crate) save: Vec<u8>,
}

record!(Beat {
    dt: Option<Time>,
    before: Vec<Change>,
    after: Vec<Change>,
    events: Vec<(Option<u64>, EventKind)>,
});
choice!(Change {
    Appear(arrival: Box<Arrival>),
    Vanish(id: ObjectId),
    Order(id: ObjectId, order: Order),
    Place(id: ObjectId, pose: Pose),
    Pursue(id: ObjectId, goal: Option<Pursuit>),
    Phase(id: ObjectId, phase: Phase),
    Attend(id: ObjectId, object: Option<Spot>, look: Option<Spot>),
    Clip(id: ObjectId, clip: Option<Name>),
    Partner(id: ObjectId, partner: Option<(ObjectId, bool)>),
    Player(id: ObjectId, player: Option<u32>),
    Clock(id: ObjectId, clock: Clock),
    Mount(id: ObjectId, mount: Option<Mount>),
    Fall(id: ObjectId, fall: Option<Fall>),
    Blocked(index: u32, is_blocked: bool),
    Var(name: Name, value: Value),
    Restart(outset: Outset),
});
record!(Arrival { id: ObjectId, name: Name, kind: KindId, serial: u64, pose: Pose, scale: Finite });
choice!(Order {
    Stand,
    Turn(to: Aim),
    Walk(errand: Errand),
    Steer(velocity: Vec3),
    Accompany { whom: ObjectId, distance: Finite, beside: bool },
    Leap(leap: Leap),
});
record!(Errand {
    to: Aim,
    gap: Finite,
    via: Vec<Vec3>,
    speed: Finite,
    arrive_at: Option<Time>,
    facing: Option<Aim>,
    precision: Precision,
    tireless: bool,
});
record!(Pursuit { behaviour: Shown, source: Source, object: Option<Spot> });
record!(Outset { world: u64, save: Vec<u8> });

/// A replica lacks the cut-scenes that the game has added in Rust.
pub(crate) struct Shown;
form!(Shown: BehaviourId as u32, |id, keeper| BehaviourId::keep(id, keeper), |name, restorer| {
    match BehaviourId::restore(name, restorer) {
        Err(Gap::Gone) => Ok(restorer.content.identity.lost_behaviour),
        known => known,
    }
});

/// A run of ticks.
#[derive(Serialize, Deserialize)]
pub(crate) struct Update {
    /// The number of the first.
    pub(crate) first: u64,
    /// The glossary's names, from the number `names_from` on.
    pub(crate) names_from: u32,
    pub(crate) names: Vec<String>,
    /// Each with how many ticks with no change come before it.
    pub(crate) beats: <Vec<(u32, Beat)> as Keep>::Kept,
    /// How many ticks with no change end it.
    pub(crate) quiet: u32,
}

impl Update {
    pub(crate) fn length(&self) -> u64 {
        self.beats.iter().map(|(quiet, _)| u64::from(*quiet) + 1).sum::<u64>()
            + u64::from(self.quiet)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) release: String,
    pub(crate) outset: <Outset as Keep>::Kept,
    pub(crate) next_tick: u64,
    pub(crate) dt: u64,
    pub(crate) names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) names: Vec<String>,
    pub(crate) command: <Command as Keep>::Kept,
}

pub(crate) trait Message: Serialize + DeserializeOwned {
    /// It goes into the checksum, so that one kind of message is never taken for another.
    const WHAT: &str;

    fn checksum(bytes: &[u8]) -> [u8; 4] {
        ((xxh3_64(bytes) ^ xxh3_64(Self::WHAT.as_bytes())) as u32).to_le_bytes()
    }

    fn to_bytes(&self) -> Vec<u8> {
        // Only a sequence of unknown length fails, and there is none.
        let mut bytes = postcard::to_allocvec(self).unwrap_or_default();
        bytes.extend(Self::checksum(&bytes));
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let sound = bytes.split_last_chunk().filter(|(rest, sum)| Self::checksum(rest) == **sum);
        sound.and_then(|(rest, _)| postcard::from_bytes(rest).ok()).ok_or_else(|| {
            let message = format!("this {} is cut short, altered, or not one at all", Self::WHAT);
            Error::new(ErrorKind::Damaged, message)
        })
    }
}

impl Message for Update {
    const WHAT: &str = "update";
}

impl Message for Welcome {
    const WHAT: &str = "welcome";
}

impl Message for Request {
    const WHAT: &str = "request";
}

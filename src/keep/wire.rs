//! What an authority and its replicas send each other: postcard, and three bytes of checksum. Both ends
//! run one version, so this format is free to change.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::basics::Finite;
use super::{Gap, Glossary, Keep, Keeper, Restorer, ensure};
use crate::base::geometry::{FORWARD, Pose, angle_to, rotated};
use crate::base::{BehaviourId, KindId, Name, ObjectId, Time, Value, limits};
use crate::content::{Content, Phase};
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
    Legs(ObjectId, Legs),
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

/// The clips that a body picks by itself.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Legs {
    pub(crate) last: Option<Name>,
    pub(crate) walking: Option<Name>,
    /// What is left of a transition.
    pub(crate) standing_for: Time,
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
    Place(id: ObjectId, pose: RoughPose),
    Pursue(id: ObjectId, goal: Option<Pursuit>),
    Phase(id: ObjectId, phase: Phase),
    Attend(id: ObjectId, object: Option<Spot>, look: Option<Spot>),
    Clip(id: ObjectId, clip: Option<Name>),
    Legs(id: ObjectId, legs: Legs),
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
    Turn(to: RoughAim),
    Walk(errand: Errand),
    Steer(velocity: RoughPoint),
    Accompany { whom: ObjectId, distance: Rough, beside: bool },
    Leap(leap: Leap),
});
record!(Errand {
    to: RoughAim,
    gap: Rough,
    via: Vec<RoughPoint>,
    speed: Rough,
    arrive_at: Option<Time>,
    facing: Option<RoughAim>,
    precision: Precision,
    tireless: bool,
});
record!(Legs { last: Option<Name>, walking: Option<Name>, standing_for: Time });
record!(Pursuit { behaviour: Shown, source: Source, object: Option<Spot> });
record!(Outset { world: u64, save: Vec<u8> });

/// A metre's parts. A power of two, so that rounding twice changes nothing.
const GRAIN: f32 = 128.0;

/// A length or a speed, rounded up so that a slow walk stays one.
pub(crate) struct Rough;
form!(Rough: f32 as u32, |number, _| (number * GRAIN).ceil() as u32,
    |grains, _| Ok(grains as f32 / GRAIN));

/// Its height is rounded up, so that it is never beneath its floor.
pub(crate) struct RoughPoint;
form!(RoughPoint: Vec3 as [i32; 3],
|point, _| {
    let grains = point.clamp(-FARTHEST, FARTHEST) * GRAIN;
    grains.round().with_y(grains.y.ceil()).as_ivec3().into()
},
|grains, _| {
    let point = glam::IVec3::from(grains).as_vec3() / GRAIN;
    ensure(point.abs().cmple(FARTHEST).all(), "a point is out of range").map(|()| point)
});
/// Bodies can walk past the limit on points that are given.
const FARTHEST: Vec3 = Vec3::splat(8.0 * limits::METRES as f32);

/// A level direction, in 256 parts of a turn.
pub(crate) struct Bearing;
form!(Bearing: Vec3 as u8, |way, _| (angle_to(FORWARD, *way) / TAU * 256.0).round() as i32 as u8,
    |parts, _| Ok(rotated(FORWARD, f32::from(parts) / 256.0 * TAU)));

pub(crate) struct RoughPose;
form!(RoughPose: Pose as ([i32; 3], u8),
    |pose, keeper| <(RoughPoint, Bearing)>::keep(&(pose.at, pose.facing), keeper),
    |pose, restorer| <(RoughPoint, Bearing)>::restore(pose, restorer).map(|(at, facing)| Pose { at, facing }));

#[derive(Serialize, Deserialize)]
pub(crate) enum RoughAim {
    Point([i32; 3]),
    Object((u32, u32)),
    Slot((u32, u32), u32),
    Direction(u8),
}
form!(RoughAim: Aim as RoughAim,
|aim, keeper| match aim {
    Aim::Point(at) => RoughAim::Point(RoughPoint::keep(at, keeper)),
    Aim::Object(id) => RoughAim::Object(ObjectId::keep(id, keeper)),
    Aim::Slot(id, slot) => RoughAim::Slot(ObjectId::keep(id, keeper), *slot),
    Aim::Direction(way) => RoughAim::Direction(Bearing::keep(way, keeper)),
},
|aim, restorer| Ok(match aim {
    RoughAim::Point(at) => Aim::Point(RoughPoint::restore(at, restorer)?),
    RoughAim::Object(id) => Aim::Object(ObjectId::restore(id, restorer)?),
    RoughAim::Slot(id, slot) => Aim::Slot(ObjectId::restore(id, restorer)?, slot),
    RoughAim::Direction(way) => Aim::Direction(Bearing::restore(way, restorer)?),
}));

/// What a replica will make of it, with its numbers rounded.
pub(crate) fn as_received<T: Keep<Live = T>>(sent: &T, content: &Content) -> Result<T, Error> {
    let mut glossary = Glossary::default();
    let kept = T::keep(sent, &mut Keeper { content, glossary: &mut glossary });
    T::restore(kept, &mut Restorer::new(content, &glossary.names))
        .map_err(|gap| gap.into_error(Update::WHAT))
}

/// A replica lacks the cut-scenes that the game has added in Rust.
pub(crate) struct Shown;
form!(Shown: BehaviourId as u32, |id, keeper| BehaviourId::keep(id, keeper), |name, restorer| {
    match BehaviourId::restore(name, restorer) {
        Err(Gap::Gone) => Ok(restorer.content.identity.lost_behaviour),
        known => known,
    }
});

/// A run of ticks.
#[derive(Default)]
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
    pub(crate) version: String,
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

pub(crate) trait Message: Sized {
    /// It goes into the checksum, so that one kind of message is never taken for another.
    const WHAT: &str;

    fn write(&self) -> postcard::Result<Vec<u8>>;
    fn read(bytes: &[u8]) -> postcard::Result<Self>;

    fn checksum(bytes: &[u8]) -> [u8; 3] {
        let [a, b, c, ..] = (xxh3_64(bytes) ^ xxh3_64(Self::WHAT.as_bytes())).to_le_bytes();
        [a, b, c]
    }

    fn to_bytes(&self) -> Vec<u8> {
        // Only a sequence of unknown length fails, and there is none.
        let mut bytes = self.write().unwrap_or_default();
        bytes.extend(Self::checksum(&bytes));
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let sound = bytes.split_last_chunk().filter(|(rest, sum)| Self::checksum(rest) == **sum);
        sound.and_then(|(rest, _)| Self::read(rest).ok()).ok_or_else(|| {
            let message = format!("this {} is cut short, altered, or not one at all", Self::WHAT);
            Error::new(ErrorKind::Damaged, message)
        })
    }
}

impl Message for Update {
    const WHAT: &str = "update";

    /// In a small world most updates only say that time has passed, and those end after two numbers.
    fn write(&self) -> postcard::Result<Vec<u8>> {
        let Self { first, quiet, names_from, names, beats } = self;
        if beats.is_empty() {
            return postcard::to_allocvec(&(first, quiet));
        }
        postcard::to_allocvec(&(first, quiet, names_from, names, beats))
    }

    fn read(bytes: &[u8]) -> postcard::Result<Self> {
        let ((first, quiet), rest) = postcard::take_from_bytes(bytes)?;
        let (names_from, names, beats) =
            if rest.is_empty() { Default::default() } else { postcard::from_bytes(rest)? };
        Ok(Self { first, quiet, names_from, names, beats })
    }
}

impl Message for Welcome {
    const WHAT: &str = "welcome";

    fn write(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(self)
    }

    fn read(bytes: &[u8]) -> postcard::Result<Self> {
        postcard::from_bytes(bytes)
    }
}

impl Message for Request {
    const WHAT: &str = "request";

    fn write(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(self)
    }

    fn read(bytes: &[u8]) -> postcard::Result<Self> {
        postcard::from_bytes(bytes)
    }
}

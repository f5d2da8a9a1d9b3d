//! What can change in one tick of a replica.

use glam::Vec3;

use super::rounding::{Rounded, RoundedAim, RoundedPoint, RoundedPose};
use crate::base::geometry::Pose;
use crate::base::{BehaviourId, KindId, Name, ObjectId, Time, Value};
use crate::content::Phase;
use crate::encoding::Finite;
use crate::message::{EventKind, Source};
use crate::state::{Aim, Clock, Fall, Leap, Mount, PartChanges, Precision, ResolvedTarget};

/// The changes in one tick.
#[derive(Default)]
pub(crate) struct TickChanges {
    /// Only if it differs from the last tick's.
    pub(crate) dt: Option<Time>,
    /// The changes to apply before bodies move. Those in `after` are applied afterwards.
    pub(crate) before: Vec<Change>,
    pub(crate) after: Vec<Change>,
    pub(crate) events: Vec<EventKind>,
}

/// What only one player is told.
#[derive(Clone)]
pub(crate) struct PrivateEvent {
    /// The number of its tick.
    pub(crate) tick: u64,
    /// How many of that tick's public Events come before it.
    pub(crate) index: usize,
    /// The id of the player's Command that it answers.
    pub(crate) id: Option<u64>,
    /// `None` if the Event is the public one at `index`, and only the id is private.
    pub(crate) kind: Option<EventKind>,
}

stored_struct!(PrivateEvent { tick: u64, index: usize, id: Option<u64>, kind: Option<EventKind> });

impl TickChanges {
    pub(crate) fn is_empty(&self) -> bool {
        self.dt.is_none()
            && self.before.is_empty()
            && self.after.is_empty()
            && self.events.is_empty()
    }
}

#[derive(Clone)]
pub(crate) enum Change {
    Appear(Box<Arrival>),
    Vanish(ObjectId),
    Order(ObjectId, BodyOrder),
    /// Corrects an object's pose.
    Place(ObjectId, Pose),
    Pursue(ObjectId, Option<ShownGoal>),
    Phase(ObjectId, Phase),
    /// The object of the innermost behaviour, and where a step has said to look.
    Attend(ObjectId, Option<ResolvedTarget>, Option<ResolvedTarget>),
    Clip(ObjectId, Option<Name>),
    BodyClips(ObjectId, BodyClips),
    /// The partner, and whether the actor leads it by the hand.
    Partner(ObjectId, Option<(ObjectId, bool)>),
    Player(ObjectId, Option<u32>),
    Clock(ObjectId, Clock),
    Mount(ObjectId, Option<Mount>),
    Fall(ObjectId, Option<Fall>),
    /// Whether a door is closed.
    Blocked(u32, bool),
    Var(Name, Value),
    /// The story has jumped, so the replica restarts from this state.
    Restart(StartState),
    LevelParts(PartChanges),
    /// The Goals that run beside the main one, or are put aside.
    SideGoals(ObjectId, Vec<SideGoal>),
    ClockShift(Name, Time),
}

#[derive(Clone, PartialEq)]
pub(crate) struct SideGoal {
    /// `None` if it is put aside.
    pub(crate) layer: Option<Name>,
    pub(crate) goal: ShownGoal,
    pub(crate) phase: Phase,
    pub(crate) clip: Option<Name>,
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

/// A body's `Intent`, without its progress.
#[derive(Clone, PartialEq)]
pub(crate) enum BodyOrder {
    Stand,
    Turn(Aim),
    Walk(WalkOrder),
    Steer(Vec3),
    Accompany { whom: ObjectId, distance: f32, beside: bool },
    Leap(Leap),
}

#[derive(Clone, PartialEq)]
pub(crate) struct WalkOrder {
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
pub(crate) struct BodyClips {
    pub(crate) last: Option<Name>,
    pub(crate) walking: Option<Name>,
    /// The time left in the current transition.
    pub(crate) standing_for: Time,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ShownGoal {
    pub(crate) behaviour: BehaviourId,
    pub(crate) source: Source,
    pub(crate) object: Option<ResolvedTarget>,
}

#[derive(Clone)]
pub(crate) struct StartState {
    /// The fingerprint of the world's files.
    pub(crate) world: u64,
    pub(crate) save: Vec<u8>,
}

stored_struct!(TickChanges {
    dt: Option<Time>,
    before: Vec<Change>,
    after: Vec<Change>,
    events: Vec<EventKind>,
});
stored_enum!(Change {
    Appear(arrival: Box<Arrival>),
    Vanish(id: ObjectId),
    Order(id: ObjectId, order: BodyOrder),
    Place(id: ObjectId, pose: RoundedPose),
    Pursue(id: ObjectId, goal: Option<ShownGoal>),
    Phase(id: ObjectId, phase: Phase),
    Attend(id: ObjectId, object: Option<ResolvedTarget>, look: Option<ResolvedTarget>),
    Clip(id: ObjectId, clip: Option<Name>),
    BodyClips(id: ObjectId, clips: BodyClips),
    Partner(id: ObjectId, partner: Option<(ObjectId, bool)>),
    Player(id: ObjectId, player: Option<u32>),
    Clock(id: ObjectId, clock: Clock),
    Mount(id: ObjectId, mount: Option<Mount>),
    Fall(id: ObjectId, fall: Option<Fall>),
    Blocked(index: u32, is_blocked: bool),
    Var(name: Name, value: Value),
    Restart(start: StartState),
    LevelParts(changes: PartChanges),
    SideGoals(id: ObjectId, goals: Vec<SideGoal>),
    ClockShift(clock: Name, shift: Time),
});
stored_struct!(Arrival {
    id: ObjectId,
    name: Name,
    kind: KindId,
    serial: u64,
    pose: Pose,
    scale: Finite
});
stored_enum!(BodyOrder {
    Stand,
    Turn(to: RoundedAim),
    Walk(walk: WalkOrder),
    Steer(velocity: RoundedPoint),
    Accompany { whom: ObjectId, distance: Rounded, beside: bool },
    Leap(leap: Leap),
});
stored_struct!(WalkOrder {
    to: RoundedAim,
    gap: Rounded,
    via: Vec<RoundedPoint>,
    speed: Rounded,
    arrive_at: Option<Time>,
    facing: Option<RoundedAim>,
    precision: Precision,
    tireless: bool,
});
stored_struct!(BodyClips { last: Option<Name>, walking: Option<Name>, standing_for: Time });
stored_struct!(ShownGoal { behaviour: Shown, source: Source, object: Option<ResolvedTarget> });
stored_struct!(SideGoal { layer: Option<Name>, goal: ShownGoal, phase: Phase, clip: Option<Name> });
stored_struct!(StartState { world: u64, save: Vec<u8> });

/// Replicas lack the cut-scenes that the game has added in Rust, so an unknown behaviour is not an error.
struct Shown;
stored_as!(Shown: BehaviourId, |id, writer| BehaviourId::write(id, writer),
    |reader| reader.unless_dropped(BehaviourId::read).unwrap_or(reader.content.identity.lost_behaviour));

//! The stored form of bodies and heads.

use glam::{Vec2, Vec3};
use thin_vec::ThinVec;

use super::traffic::NextBottleneck;
use crate::base::{Name, ObjectId, Random, Shared, Time};
use crate::encoding::{Count, Finite, Small};
use crate::message::Reason;
use crate::navigation::Obstruction;
use crate::state::{
    Aim, Body, Clips, Following, GateAhead, GazeState, GivingWay, Head, Intent, Leap, Movement,
    Neck, PendingSearch, Precision, ResolvedTarget, Survey, Walk,
};

stored_struct!(Movement {
    due: Time,
    velocity: Vec3,
    object: ObjectId,
    is_turning: bool,
    steers_last: bool,
    is_far: bool,
    remainder: Vec3 = Vec3::ZERO,
});
stored_struct!(Body {
    intent: Intent,
    report: Option<Arrival>,
    moved_by_game: bool,
    heading: Option<Vec3>,
    clips: Option<Shared<Clips>>,
    giving_way: Option<Box<GivingWay>> = None,
    appeals_at: Time = Time::ZERO,
} without hint);
stored_struct!(Clips { last: Option<Name>, walking: Option<Name>, standing_until: Time });

/// A walk's result. The tuple is needed so that `Some(Ok(()))` and `None` are stored differently.
struct Arrival;
stored_as!(Arrival: Result<(), Reason>, |report, writer| <(Option<Reason>,)>::write(&(report.err(),), writer),
    |reader| <(Option<Reason>,)>::read(reader).0.map_or(Ok(()), Err));

stored_enum!(Intent {
    Stand,
    Turn { to: Aim, give_up: Time, sets_off: Option<Time> = None },
    Walk(walk: Walk),
    Steer(velocity: Vec3),
    Accompany(company: Following),
    Leap(leap: Leap),
});

/// Saves list a target's variants beside the others.
enum FlatAim {
    Point(Vec3),
    Object(ObjectId),
    Slot(ObjectId, u32),
    Direction(Vec3),
}
stored_enum!(FlatAim { Point(at: Vec3), Object(id: ObjectId), Slot(id: ObjectId, slot: u32), Direction(way: Vec3) });
stored_as!(Aim: Aim, |aim, writer| FlatAim::write(&match *aim {
    Aim::Target(ResolvedTarget::Point(at)) => FlatAim::Point(at),
    Aim::Target(ResolvedTarget::Object(id)) => FlatAim::Object(id),
    Aim::Slot(id, slot) => FlatAim::Slot(id, slot),
    Aim::Direction(way) => FlatAim::Direction(way),
}, writer), |reader| match FlatAim::read(reader) {
    FlatAim::Point(at) => Aim::point(at),
    FlatAim::Object(id) => Aim::Target(ResolvedTarget::Object(id)),
    FlatAim::Slot(id, slot) => Aim::Slot(id, slot),
    FlatAim::Direction(way) => Aim::Direction(way),
});

stored_enum!(Precision { Near, Exact, Mark });
stored_struct!(Walk {
    to: Aim,
    gap: Finite,
    via: Vec<Vec3>,
    speed: Finite,
    arrive_at: Option<Time>,
    facing: Option<Aim>,
    precision: Precision,
    tireless: bool,
    path: Small<Vec3, [Vec3; 2]>,
    mark: Option<(Vec3, Vec3)>,
    target_moves: bool,
    needs_replan: bool,
    ignores_others: bool,
    dodge: Option<(Vec3, Time)>,
    bottleneck: NextBottleneck,
    best: (Finite, Time),
    has_new_ground: bool = false,
    gate: Option<Box<GateAhead>> = None,
    refused: ThinVec<ObjectId> = ThinVec::new(),
    search: Option<Box<PendingSearch>> = None,
    sets_off: Option<Time> = None,
    survey: Option<Survey> = None,
    veer: (Finite, Time) = (0.0, Time::ZERO),
    detours: (u8, u16) = (0, u16::MAX),
    calm_until: Time = Time::ZERO,
    record: (Finite, Time, u8) = (f32::MAX, Time::ZERO, 0),
    began: Time = Time::NEVER,
    waits_for: Option<ObjectId> = None,
    obstructions: ThinVec<Obstruction> = ThinVec::new(),
    has_no_other_way: bool = false,
});
stored_struct!(Obstruction { object: ObjectId, at: Vec3, clearance: Finite });
stored_struct!(PendingSearch { since: Time, nodes: u32, from: Vec3, target: Vec3 });
stored_struct!(GateAhead { object: ObjectId, exit: Option<Vec3>, beyond: Finite, is_reached: bool });
stored_struct!(Following { whom: ObjectId, distance: Finite, beside: bool, chase: Option<Box<Walk>> });
stored_struct!(Leap { from: Vec3, to: Vec3, height: Finite, began: Time, lands: Time });

stored_enum!(GazeState { Ahead, Away(yaw: Finite), Glance(id: ObjectId), Watch(spot: ResolvedTarget), Told(spot: ResolvedTarget) });
stored_struct!(Head {
    random: Random,
    blink_at: Time,
    blinked: Option<Time>,
    shift_at: Time,
    idle_pose: Count<u32>,
    glance_at: Time,
    is_curious: bool,
    looking: GazeState,
    look_at: Time,
    watched: Option<ResolvedTarget>,
    shy_at: Option<Time>,
    avoided: Option<(ObjectId, Time)>,
    neck: Neck,
});
stored_struct!(Neck { from: Vec2, swing: Vec2, to: Vec2, since: Time, seconds: Finite });

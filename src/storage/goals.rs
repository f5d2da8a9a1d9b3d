//! The stored form of Goals, including the current step of each.

use glam::Vec3;
use thin_vec::ThinVec;

use crate::base::geometry::Pose;
use crate::base::{GameId, Name, ObjectId, OfferId, Time, Value};
use crate::content::{Gait, Phase, Side};
use crate::encoding::{ChosenOffer, RunningBehaviour};
use crate::encoding::{Count, Finite, OrDefault};
use crate::message::{Outcome, PerformanceId, Reason, Source};
use crate::state::{
    Crossing, CurrentStep, Ending, Frame, Frames, GameCall, Goal, Intent, LinePlace, LoopState,
    Plan, Reply, ResolvedTarget, Role, ShockData, Suspension, Walk,
};

stored_enum!(ResolvedTarget { Object(id: ObjectId), Point(at: Vec3) });
stored_enum!(Side { Lead, Partner });
stored_struct!(Role { performance: PerformanceId, track: u16 });
stored_struct!(Ending { outcome: Outcome, reason: Option<Reason> });
stored_struct!(LoopState { done: Count<u32>, began: Time, times: Option<u32> = None });
stored_struct!(Plan {
    behaviour: RunningBehaviour,
    object: Option<ResolvedTarget>,
    offer: Option<ChosenOffer>,
    source: Source,
    urgency: Finite,
    ordered: bool,
    command: Option<u64>,
    gait: Gait,
    direction: Vec3,
    role: Option<Role>,
    player: Option<u32> = None,
    may_claim: bool = true,
});
stored_struct!(Goal {
    plan: Plan,
    frames: Frames,
    doing: OrDefault<CurrentStep>,
    began: Time,
    seed: u64,
    draws: Count<u64>,
    answer: Option<Value>,
    repeats: u32,
    ops_run: (Time, u32),
    held_clip: Option<(Name, u32)> = None,
    awaits_cutscene: bool = false,
    is_on_schedule: bool = false,
    heard: ShockData = ShockData::new(),
    suspension: Option<Box<Suspension>> = None,
});
stored_struct!(Suspension {
    since: Time,
    depth: usize,
    doing: OrDefault<CurrentStep>,
    intent: Intent,
    clip: Option<Name>,
    way_back: Option<Walk>,
});
stored_struct!(Frame {
    behaviour: RunningBehaviour,
    side: Side,
    phase: Phase,
    next: u32,
    object: Option<ResolvedTarget>,
    offer: Option<OfferId>,
    slot: Option<u32>,
    circle: Option<u64>,
    look: Option<ResolvedTarget>,
    loops: Vec<LoopState>,
    time_limit: Time,
    ending: Option<Ending>,
    crossing: Option<Box<Crossing>> = None,
    line_place: Option<Box<LinePlace>> = None,
});
stored_struct!(LinePlace { number: Option<u32>, gives_up: Time, spot: Option<Pose> });
stored_struct!(Crossing {
    gate: ObjectId,
    exit: Option<Vec3>,
    resumes: Option<(Intent, CurrentStep)>,
    held_clip: Option<(Name, u32)> = None,
});
stored_enum!(CurrentStep {
    Nothing,
    Until(time: Time),
    Moving { failing_since: Option<Time>, due: Option<Time> = None },
    Accompanying { until: Option<Time> },
    Steering,
    Marker { marker: Name, until: Time, began: Time = Time::NEVER },
    Answer { name: Name, until: Time, default: Option<Value>, offered: ThinVec<(u32, Value)> = ThinVec::new() },
    Game(call: Box<GameCall>),
    Meeting(number: u32),
    Inviting { until: Time },
    Together,
    Quorum { until: Time },
    Speaking { until: Time, reply: Box<Reply> },
});
stored_struct!(GameCall { step: GameId, data: Vec<(Name, Value)>, memory: Vec<u8>, began: Time, ran: Time });

stored_as!(Frames: Frames,
    |frames, writer| {
        writer.list(frames.len());
        frames.iter().for_each(|frame| Frame::write(frame, writer));
    },
    |reader| Vec::<Frame>::read(reader).into_iter().collect());

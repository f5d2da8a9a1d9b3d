//! A running Goal: a stack of behaviours, each at some step.

use std::ops::{Deref, DerefMut};

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::body::{Intent, Walk};
use super::memory::Reply;
use super::read_only::ReadOnly;
use super::shocks::ShockData;
use super::target::ResolvedTarget;
use super::waiting::LinePlace;
use crate::base::{BehaviourId, GameId, Name, ObjectId, OfferId, Random, Stream, Time, Value};
use crate::content::{Gait, Phase, Side};
use crate::message::{Outcome, PerformanceId, Reason, Source};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Role {
    pub(crate) performance: PerformanceId,
    pub(crate) track: u16,
}

/// The description of a Goal, from which it is started.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Plan {
    pub(crate) behaviour: BehaviourId,
    pub(crate) object: Option<ResolvedTarget>,
    pub(crate) offer: Option<OfferId>,
    pub(crate) source: Source,
    pub(crate) urgency: f32,
    /// A player or the game wants it, so nothing that the actor notices can interrupt it.
    pub(crate) ordered: bool,
    /// The id of the Command that caused it.
    pub(crate) command: Option<u64>,
    /// The player whose request it is, if it came from a replica.
    pub(crate) player: Option<u32>,
    pub(crate) gait: Gait,
    /// The stick of `follow_input`, or the way to face after `go_to`.
    pub(crate) direction: Vec3,
    pub(crate) role: Option<Role>,
    /// False if the order says that it takes no slot.
    pub(crate) may_claim: bool,
}

impl Plan {
    pub(crate) fn new(
        behaviour: BehaviourId,
        object: Option<ResolvedTarget>,
        source: Source,
    ) -> Self {
        Self {
            behaviour,
            object,
            offer: None,
            source,
            urgency: 0.0,
            ordered: matches!(source, Source::Override | Source::Choice | Source::Cutscene),
            command: None,
            player: None,
            gait: Gait::Walk,
            direction: Vec3::ZERO,
            role: None,
            may_claim: true,
        }
    }

    pub(crate) fn object_id(&self) -> Option<ObjectId> {
        self.object?.object()
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Goal {
    pub(crate) plan: Plan,
    /// Outermost first, and never empty.
    pub(crate) frames: Frames,
    pub(crate) doing: CurrentStep,
    pub(crate) began: Time,
    /// Each step that needs random numbers gets its own stream, keyed by `seed` and the count in
    /// `draws`.
    pub(crate) seed: u64,
    pub(crate) draws: u64,
    pub(crate) answer: Option<Value>,
    /// How many times it has been chosen again at the end of its `stay`.
    pub(crate) repeats: u32,
    /// How many ops it has run in the tick that ends at this time.
    pub(crate) ops_run: (Time, u32),
    /// The last clip that was played with no duration, and the depth of the frame that played it. It comes back
    /// after a timed clip.
    pub(crate) held_clip: Option<(Name, u32)>,
    /// It has triggered a cut-scene, which starts in the next tick. Steps that take time wait for that.
    pub(crate) awaits_cutscene: bool,
    /// It has run during a schedule entry that has an Urgency, and so ends when that is over.
    pub(crate) is_on_schedule: bool,
    /// The `data` of the Shock that it reacts to.
    pub(crate) heard: ShockData,
    /// It has this from when it is put aside until the actor is back in place.
    pub(crate) suspension: Option<Box<Suspension>>,
}

/// What a Goal needs to go on after it was put aside. Its time stands still meanwhile.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Suspension {
    pub(crate) since: Time,
    /// How many frames it had. Any more take the actor through doors on the way back.
    pub(crate) depth: usize,
    pub(crate) doing: CurrentStep,
    pub(crate) intent: Intent,
    /// The timed clip of that step.
    pub(crate) clip: Option<Name>,
    /// The walk to where it stood, if that place matters.
    pub(crate) way_back: Option<Walk>,
}

impl Goal {
    /// The Goal has no frames yet. The caller must push the first.
    pub(crate) fn new(plan: Plan, began: Time, seed: u64) -> Self {
        Self {
            plan,
            frames: Frames::default(),
            doing: CurrentStep::Nothing,
            began,
            seed,
            draws: 0,
            answer: None,
            repeats: 0,
            ops_run: (Time::NEVER, 0),
            held_clip: None,
            awaits_cutscene: false,
            is_on_schedule: false,
            heard: ShockData::new(),
            suspension: None,
        }
    }

    /// The random stream for the next step. In a cut-scene track it is keyed by the position in the
    /// track, so that later steps get the same numbers even if a skip leaves a loop early.
    pub(crate) fn next_random(&mut self) -> Random {
        self.count_draw();
        Random::new(self.seed, Stream::Steps, self.draw_key())
    }

    /// The value of the current step's call of `random()` with this number.
    pub(crate) fn random_share(&self, call: u32) -> f32 {
        Random::new(self.seed, Stream::Expressions, Random::key(self.draw_key(), call.into()))
            .unit()
    }

    /// Makes the next random numbers differ from the last.
    pub(crate) fn count_draw(&mut self) {
        self.draws += u64::from(self.counts_draws());
    }

    /// A partner can be invited many times while its track stays at one step, so it uses the counter.
    fn counts_draws(&self) -> bool {
        self.plan.role.is_none() || self.frames.iter().any(|frame| frame.side == Side::Partner)
    }

    fn draw_key(&self) -> u64 {
        if self.counts_draws() {
            return self.draws;
        }
        let place = self.frames.iter().flat_map(|frame| {
            let laps = frame.loops.iter().map(|lap| lap.done);
            [frame.phase as u32, frame.next].into_iter().chain(laps)
        });
        place.map(u64::from).fold(0, Random::key)
    }

    /// The frames for which time passes, with their depths.
    pub(crate) fn timed_frames(&self) -> impl Iterator<Item = (usize, &Frame)> {
        self.frames.iter().enumerate().skip(self.suspension.as_ref().map_or(0, |it| it.depth))
    }

    /// Ends its suspension, and moves all its times on by as long as that took.
    pub(crate) fn take_suspension(&mut self, clock: Time) -> Option<Suspension> {
        let mut suspension = *self.suspension.take()?;
        let delay = clock - suspension.since;
        self.began += delay;
        for frame in self.frames.iter_mut() {
            frame.time_limit += delay;
            frame.loops.iter_mut().for_each(|lap| lap.began += delay);
            frame.line_place.0.iter_mut().for_each(|place| place.gives_up += delay);
        }
        suspension.doing.postpone(delay);
        if let Some(walk) = suspension.intent.walk_mut() {
            walk.arrive_at.iter_mut().for_each(|time| *time += delay);
        }
        Some(suspension)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Reason>,
}

impl Ending {
    pub(crate) const DONE: Self = Self { outcome: Outcome::Done, reason: None };

    pub(crate) fn interrupted(reason: Reason) -> Self {
        Self { outcome: Outcome::Interrupted, reason: Some(reason) }
    }

    pub(crate) fn failed(reason: Reason) -> Self {
        Self { outcome: Outcome::Failed, reason: Some(reason) }
    }
}

/// A Goal's stack of behaviours. Any code can edit a frame, but only the state pushes and pops them.
#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Frames(pub(super) SmallVec<[Frame; 1]>);

impl FromIterator<Frame> for Frames {
    fn from_iter<I: IntoIterator<Item = Frame>>(frames: I) -> Self {
        Self(frames.into_iter().collect())
    }
}

impl Deref for Frames {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.0
    }
}

impl DerefMut for Frames {
    fn deref_mut(&mut self) -> &mut [Frame] {
        &mut self.0
    }
}

/// One running behaviour.
#[derive(Clone, Serialize)]
pub(crate) struct Frame {
    pub(crate) behaviour: BehaviourId,
    pub(crate) side: Side,
    pub(crate) phase: Phase,
    pub(crate) next: u32,
    /// If the object despawns, this becomes its last position.
    pub(crate) object: ReadOnly<Option<ResolvedTarget>>,
    pub(crate) offer: Option<OfferId>,
    pub(crate) slot: Option<u32>,
    /// While it has this, it has run no step yet.
    pub(crate) line_place: ReadOnly<Option<Box<LinePlace>>>,
    pub(crate) circle: Option<u64>,
    pub(crate) look: ReadOnly<Option<ResolvedTarget>>,
    pub(crate) loops: Vec<LoopState>,
    /// The time at which its `stay` ends.
    pub(crate) time_limit: Time,
    /// Set once it is known how this will end.
    pub(crate) ending: Option<Ending>,
    pub(crate) crossing: Option<Box<Crossing>>,
}

/// What a behaviour has if it takes the actor through a door or a passage.
#[derive(Clone, Serialize)]
pub(crate) struct Crossing {
    pub(crate) gate: ObjectId,
    /// The far end of a passage.
    pub(crate) exit: Option<Vec3>,
    /// The walk to go on with, and the caller's step that waits for it.
    pub(crate) resumes: Option<(Intent, CurrentStep)>,
    /// The Goal's `held_clip` as it was before the gate.
    pub(crate) held_clip: Option<(Name, u32)>,
}

impl Frame {
    pub(crate) fn new(
        behaviour: BehaviourId,
        side: Side,
        object: Option<ResolvedTarget>,
        offer: Option<OfferId>,
    ) -> Self {
        Self {
            behaviour,
            side,
            phase: Phase::Approach,
            next: 0,
            object: object.into(),
            offer,
            slot: None,
            line_place: None.into(),
            circle: None,
            look: None.into(),
            loops: Vec::new(),
            time_limit: Time::NEVER,
            ending: None,
            crossing: None,
        }
    }

    pub(crate) fn object_id(&self) -> Option<ObjectId> {
        self.object.0?.object()
    }
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct LoopState {
    pub(crate) done: u32,
    pub(crate) began: Time,
    /// The value that its `times` had at the start, if that is an expression.
    pub(crate) times: Option<u32>,
}

/// The step that is taking time.
#[derive(Clone, Default, Serialize)]
pub(crate) enum CurrentStep {
    #[default]
    Nothing,
    Until(Time),
    /// In a cut-scene, a failing walk is retried for a while, and then the actor is teleported.
    Moving {
        failing_since: Option<Time>,
        /// When it should end, if the step gives a duration; or when it has arrived.
        due: Option<Time>,
    },
    Accompanying {
        until: Option<Time>,
    },
    Steering,
    Marker {
        marker: Name,
        until: Time,
        began: Time,
    },
    Answer {
        name: Name,
        until: Time,
        default: Option<Value>,
        /// The indices and values of the options on offer. With none, any answer is accepted.
        offered: ThinVec<(u32, Value)>,
    },
    /// A line that asks for a reply is being said.
    Speaking {
        until: Time,
        reply: Box<Reply>,
    },
    Game(Box<GameCall>),
    Meeting(u32),
    /// Waiting for a cast member to be free, or for a player to reply by `until`.
    Inviting {
        until: Time,
    },
    Together,
    Quorum {
        until: Time,
    },
}

impl CurrentStep {
    /// When it is done at the latest, if time alone completes it.
    pub(crate) fn done_at(&self) -> Option<Time> {
        match *self {
            Self::Until(until)
            | Self::Marker { until, .. }
            | Self::Answer { until, .. }
            | Self::Speaking { until, .. } => Some(until),
            Self::Accompanying { until } => until,
            _ => None,
        }
    }

    /// Whether the body carries it out.
    pub(crate) fn is_move(&self) -> bool {
        matches!(self, Self::Moving { .. } | Self::Accompanying { .. } | Self::Steering)
    }

    fn postpone(&mut self, delay: Time) {
        let times = match self {
            Self::Until(until)
            | Self::Answer { until, .. }
            | Self::Speaking { until, .. }
            | Self::Inviting { until }
            | Self::Quorum { until } => [Some(until), None],
            Self::Marker { until, began, .. } => [Some(until), Some(began)],
            Self::Moving { failing_since, due } => [failing_since.as_mut(), due.as_mut()],
            Self::Accompanying { until } => [until.as_mut(), None],
            Self::Game(call) => [Some(&mut call.began), Some(&mut call.ran)],
            Self::Nothing | Self::Steering | Self::Meeting(_) | Self::Together => [None, None],
        };
        times.into_iter().flatten().for_each(|time| *time += delay);
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct GameCall {
    pub(crate) step: GameId,
    pub(crate) data: Vec<(Name, Value)>,
    pub(crate) memory: Vec<u8>,
    pub(crate) began: Time,
    pub(crate) ran: Time,
}

//! Compiled steps. Branches and loops become jumps, so a position in a behaviour is one number.

use glam::Vec3;

use super::effect::{Change, Effect};
use super::quantity::{Duration, Number, Quantity};
use super::template::Template;
use crate::base::{BehaviourId, DeedId, GameId, Name, SpeechId, Time};
use crate::expr::{Expr, TargetExpr};

word_enum! {
    /// How fast an actor goes.
    #[derive(Default)]
    Gait {
        /// At its kind's `speed`.
        #[default]
        Walk = "walk",
        /// At its kind's `run_speed`.
        Run = "run",
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Move(Motion),
    Wait(Wait),
    Effect(Effect),
    Game(GameId, Data),
    Call {
        behaviour: BehaviourId,
        object: Option<TargetExpr>,
        /// Whether it may take a slot of that object.
        claim: bool,
    },
    /// Skips the next `covers` ops, unless `when` holds and the `chance` draw succeeds.
    Guard {
        when: Option<Expr>,
        chance: Option<Number>,
        covers: u32,
    },
    /// Skips this many ops.
    Skip(u32),
    /// Opens a loop of `covers` more ops. `Lap` closes it.
    Loop {
        times: Option<Number>,
        covers: u32,
    },
    /// Goes `back` this many ops, unless the loop is over.
    Lap {
        back: u32,
        times: Option<Number>,
        until: Option<Expr>,
    },
    Meet(u32),
    /// Asks the object to be a partner. Without `insist`, the actor walks on instead of waiting for
    /// a reply.
    Invite {
        insist: bool,
    },
    /// Waits for the partner to reach its matching `Together`.
    Together,
    /// Waits until the circle has its `least` members.
    Quorum,
    /// Ends the next loop after this long, even in the middle of a step.
    TimeLimit(Duration),
    /// The last op of `stay`. It asks the Decision System whether to repeat `stay`, or what to do
    /// next.
    Decide,
    /// Ends the Goal, and gives the behaviour to start next.
    Next(BehaviourId, Option<TargetExpr>),
}

impl Op {
    /// What it can change, if it is an effect.
    pub(crate) fn changes(&self) -> &[Change] {
        if let Self::Effect(effect) = self { &effect.changes } else { &[] }
    }

    /// The target that it goes to or acts on. The step is refused if that object is in a cut-scene
    /// and the actor is not.
    pub(crate) fn disturbs(&self) -> Option<&TargetExpr> {
        match self {
            Self::Call { object, .. } | Self::Next(_, object) => object.as_ref(),
            Self::Move(motion) => motion.disturbs(),
            _ => self.changes().iter().find_map(|change| match change {
                Change::Disturbs(target) => Some(target),
                _ => None,
            }),
        }
    }

    /// Every target that it goes to or acts on.
    pub(crate) fn needs(&self) -> impl Iterator<Item = &TargetExpr> {
        let (first, others) = match self {
            Self::Effect(effect) => (None, &effect.targets[..]),
            Self::Move(Motion::Go(go)) => (Some(&go.to), &go.via[..]),
            _ => (self.disturbs(), &[][..]),
        };
        first.into_iter().chain(others)
    }

    /// Whether it plays a clip, or only leads on to the next op. A Goal that is being put aside still runs these, so
    /// that an actor who has just sat down is seen sitting.
    pub(crate) fn sets_the_pose(&self) -> bool {
        matches!(
            self,
            Self::Wait(Wait::Play { .. } | Wait::PlayUntil { .. })
                | Self::Guard { .. }
                | Self::Skip(_)
                | Self::Loop { .. }
                | Self::TimeLimit(_)
        )
    }

    pub(crate) fn can_take_time(&self) -> bool {
        match self {
            Self::Wait(Wait::For(lasts) | Wait::Say(_, Some(lasts)) | Wait::Look(_, lasts)) => {
                lasts.can_take_time()
            }
            Self::Wait(Wait::Play { lasts, .. }) => {
                lasts.as_ref().is_some_and(Duration::can_take_time)
            }
            Self::Effect(_)
            | Self::Wait(Wait::StopClip)
            | Self::Guard { .. }
            | Self::Skip(_)
            | Self::Loop { .. }
            | Self::TimeLimit(_)
            | Self::Lap { .. } => false,
            _ => true,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Pace {
    /// The gait that the order gave, or else a walk.
    Ordered,
    Gait(Gait),
    Speed(Number),
    /// The walk takes this long.
    Lasting(Duration),
    /// It ends this long after the cut-scene or the Goal began.
    ArrivingAt(Quantity<Time>),
}

#[derive(Clone, Debug)]
pub(crate) struct GoTo {
    pub(crate) to: TargetExpr,
    pub(crate) via: Vec<TargetExpr>,
    pub(crate) pace: Pace,
    /// How far from the target to stop, edge to edge.
    pub(crate) within: Option<Number>,
    /// The direction that it turns to on arrival.
    pub(crate) face_direction: Option<Vec3>,
    /// What it turns to on arrival, if no direction is given.
    pub(crate) face_target: Option<TargetExpr>,
    /// On a graph, it stops after this many links.
    pub(crate) hops: Option<Number>,
}

impl GoTo {
    pub(crate) fn to(to: TargetExpr) -> Self {
        Self {
            to,
            via: Vec::new(),
            pace: Pace::Ordered,
            within: None,
            face_direction: None,
            face_target: None,
            hops: None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Motion {
    Go(GoTo),
    Wander {
        radius: Number,
        around: TargetExpr,
        /// The area that it keeps to.
        area: Option<Name>,
        pace: Pace,
    },
    Flee {
        distance: Number,
        from: TargetExpr,
        pace: Pace,
    },
    Face(TargetExpr),
    /// Lands on the target, or at random within `scatter` of it.
    Leap {
        to: TargetExpr,
        scatter: Number,
        height: Number,
        lasts: Option<Duration>,
    },
    Accompany {
        whom: TargetExpr,
        beside: bool,
        gap: Number,
        lasts: Option<Duration>,
    },
    /// Takes the partner's hand, or lets go of it.
    HoldHand(bool),
    /// Moves close to the partner, leaving `gap` metres from edge to edge.
    Align {
        gap: Option<f32>,
    },
    JoinCircle,
    /// Walks to its place in a line. No file has this step: the runner starts it.
    StandInLine,
    Steer,
}

impl Motion {
    fn disturbs(&self) -> Option<&TargetExpr> {
        match self {
            Self::Go(GoTo { to, .. }) | Self::Leap { to, .. } => Some(to),
            // A companion may stay with the player's avatar during a cut-scene.
            Self::Accompany { whom, .. } => (*whom != TargetExpr::Avatar).then_some(whom),
            Self::Wander { .. }
            | Self::Flee { .. }
            | Self::Face(_)
            | Self::HoldHand(_)
            | Self::Align { .. }
            | Self::JoinCircle
            | Self::StandInLine
            | Self::Steer => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) text: Template,
    pub(crate) id: Option<Name>,
    pub(crate) to: Option<TargetExpr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Wait {
    For(Duration),
    /// With no duration, the clip keeps playing while the next steps run.
    Play {
        clip: Name,
        lasts: Option<Duration>,
    },
    /// Ends the clip that is held.
    StopClip,
    /// Until the game reports the marker.
    PlayUntil {
        clip: Name,
        marker: Name,
        limit: Quantity<Time>,
    },
    /// With no duration, it lasts as long as the line takes to read.
    Say(Line, Option<Duration>),
    /// Says one of these lines to the target.
    Speak(SpeechId, TargetExpr),
    /// Tells the target some news, if need be only of this deed.
    Gossip(TargetExpr, Option<DeedId>),
    Look(Option<TargetExpr>, Duration),
    Answer {
        name: Name,
        data: Data,
        limit: Quantity<Time>,
        default: Option<Expr>,
        /// With none, any answer is accepted.
        options: Vec<AnswerOption>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct AnswerOption {
    pub(crate) value: Expr,
    pub(crate) text: Option<Template>,
    pub(crate) line: Option<Name>,
    pub(crate) when: Option<Expr>,
}

pub(crate) type Data = Vec<(Name, Expr)>;

/// The minimum and the maximum scale.
pub(crate) type Scales = (f32, f32);

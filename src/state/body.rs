//! The interface between mind and body: the mind sets an [`Intent`], and the body reports the
//! result.

use std::ops::Deref;

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::target::ResolvedTarget;
use super::traffic::{Admission, Bottleneck, GivingWay, Survey};
use crate::base::geometry::heading;
use crate::base::{Name, ObjectId, Shared, Time};
use crate::message::Reason;
use crate::navigation::{Hint, Obstruction};

/// All that a tick needs to move an actor that is coasting.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Movement {
    /// When, by the Stage's clock, it must be steered again.
    pub(crate) due: Time,
    pub(crate) velocity: Vec3,
    /// The part of its last step that was too small for its position to hold. It is added to the next step, so
    /// that a walk far from the origin keeps its speed and direction.
    pub(crate) remainder: Vec3,
    pub(crate) object: ObjectId,
    /// It has not yet turned to its body's `heading`.
    pub(crate) is_turning: bool,
    /// It depends on another actor's step, so it is steered after the others.
    pub(crate) steers_last: bool,
    /// It is far from every point of interest.
    pub(crate) is_far: bool,
}

impl Movement {
    pub(crate) fn at_rest(object: ObjectId) -> Self {
        Self {
            due: Time::NEVER,
            velocity: Vec3::ZERO,
            remainder: Vec3::ZERO,
            object,
            is_turning: false,
            steers_last: false,
            is_far: false,
        }
    }
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Body {
    pub(crate) intent: BoxedIntent,
    pub(crate) report: Option<Result<(), Reason>>,
    /// If true, we only compute the desired velocity and heading, and the game sets the pose.
    pub(crate) moved_by_game: bool,
    /// The direction that it is turning toward.
    pub(crate) heading: Option<Vec3>,
    pub(crate) clips: Option<Shared<Clips>>,
    pub(crate) giving_way: Option<Box<GivingWay>>,
    /// The earliest time at which it next asks someone to move, or looks for another way.
    pub(crate) appeals_at: Time,
    #[serde(skip)]
    pub(crate) hint: Hint,
}

/// A walk is large, and most bodies stand. Those have no box.
#[derive(Clone, Default, Serialize)]
pub(crate) struct BoxedIntent(pub(super) Option<Shared<Intent>>);

impl From<Intent> for BoxedIntent {
    fn from(intent: Intent) -> Self {
        Self((!matches!(intent, Intent::Stand)).then(|| intent.into()))
    }
}

impl Deref for BoxedIntent {
    type Target = Intent;

    #[inline]
    fn deref(&self) -> &Intent {
        self.0.as_deref().unwrap_or(&Intent::Stand)
    }
}

/// Kept only in worlds that have transitions, or clips for walking.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Clips {
    /// The last clip played, not counting transitions.
    pub(crate) last: Option<Name>,
    pub(crate) walking: Option<Name>,
    /// The walker stands still until this time, while a transition plays.
    pub(crate) standing_until: Time,
}

impl Body {
    pub(crate) fn walk(&self) -> Option<&Walk> {
        match &*self.intent {
            Intent::Walk(walk) => Some(walk),
            Intent::Accompany(company) => company.chase.as_deref(),
            _ => None,
        }
    }

    pub(crate) fn walk_mut(&mut self) -> Option<&mut Walk> {
        self.intent.0.as_mut()?.walk_mut()
    }

    pub(crate) fn is_travelling(&self) -> bool {
        !matches!(*self.intent, Intent::Stand | Intent::Turn { .. })
    }
}

#[derive(Clone, Default, Serialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "a walk is copied whenever it is steered, and a box would allocate"
)]
pub(crate) enum Intent {
    #[default]
    Stand,
    Turn {
        to: Aim,
        give_up: Time,
        /// As in [`Walk`].
        sets_off: Option<Time>,
    },
    Walk(Walk),
    Steer(Vec3),
    Accompany(Following),
    Leap(Leap),
}

impl Intent {
    /// The object that it walks to or follows.
    pub(crate) fn destination(&self) -> Option<ObjectId> {
        match self {
            Self::Walk(Walk { to: Aim::Target(target), .. }) => target.object(),
            Self::Walk(Walk { to: Aim::Slot(id, _), .. }) => Some(*id),
            Self::Accompany(following) => Some(following.whom),
            _ => None,
        }
    }

    pub(crate) fn walk_mut(&mut self) -> Option<&mut Walk> {
        match self {
            Self::Walk(walk) => Some(walk),
            Self::Accompany(company) => company.chase.as_deref_mut(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Leap {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// The height of the arc above the straight line, at its middle.
    pub(crate) height: f32,
    pub(crate) began: Time,
    pub(crate) lands: Time,
}

impl Leap {
    pub(crate) fn heading(&self) -> Option<Vec3> {
        heading(self.to - self.from)
    }

    /// Continues in a straight line from `from`. For an actor that was moved in mid-air.
    pub(crate) fn restart(&mut self, from: Vec3, clock: Time) {
        (self.from, self.height, self.began) = (from, 0.0, clock);
    }
}

/// Where a body walks or turns to: a target, one slot of it, or a direction.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum Aim {
    Target(ResolvedTarget),
    Slot(ObjectId, u32),
    /// Only for turning.
    Direction(Vec3),
}

impl Aim {
    pub(crate) fn point(at: Vec3) -> Self {
        Self::Target(ResolvedTarget::Point(at))
    }
}

/// What to do when other actors occupy the destination.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Precision {
    /// Stop as near as it can get.
    Near,
    /// Ask idle actors to step aside, or else fail.
    Exact,
    /// Ask idle actors to step aside, or else walk through them. Used for a cut-scene's mark.
    Mark,
}

#[derive(Clone, Serialize)]
pub(crate) struct Walk {
    pub(crate) to: Aim,
    /// How far from `to` to stop, centre to centre.
    pub(crate) gap: f32,
    /// Waypoints still to pass, the next one last.
    pub(crate) via: Vec<Vec3>,
    pub(crate) speed: f32,
    pub(crate) arrive_at: Option<Time>,
    pub(crate) facing: Option<Aim>,
    pub(crate) precision: Precision,
    /// Whether it keeps chasing a target that keeps getting away.
    pub(crate) tireless: bool,
    /// The corners up to the next gate or waypoint, or the end, the next one last. Empty until planned.
    pub(crate) path: SmallVec<[Vec3; 2]>,
    /// The target's position when the path was planned, and the path's end point.
    pub(crate) mark: Option<(Vec3, Vec3)>,
    pub(crate) target_moves: bool,
    /// It has left its path, and needs a new one.
    pub(crate) needs_replan: bool,
    /// The ground has changed since its path was planned.
    pub(crate) has_new_ground: bool,
    /// It has been blocked for too long, and now walks through other actors.
    pub(crate) ignores_others: bool,
    /// The direction in which it is dodging other actors, and until when.
    pub(crate) dodge: Option<(Vec3, Time)>,
    /// How far to the right of its path it bears for an oncoming crowd, in radians, and until when.
    pub(crate) veer: (f32, Time),
    /// It has just had to turn back. Until this time it neither dodges nor sidesteps, so that it does not dither.
    pub(crate) calm_until: Time,
    pub(crate) bottleneck: Option<Box<Bottleneck>>,
    pub(crate) survey: Option<Survey>,
    /// When it was first steered, by the Stage's clock.
    pub(crate) began: Time,
    /// How many times it has set out to go round others, and how many of `via` it had before the first.
    pub(crate) detours: (u8, u16),
    /// As `best`, but nothing resets it, and with how many times it has been set back since.
    pub(crate) record: (f32, Time, u8),
    /// The actor who holds it up, and has the right to.
    pub(crate) waits_for: Option<ObjectId>,
    /// The smallest remaining distance so far, and when that was reached. Used to detect being
    /// stuck.
    pub(crate) best: (f32, Time),
    pub(crate) gate: Option<Box<GateAhead>>,
    /// The gates that it has tried in vain.
    pub(crate) refused: ThinVec<ObjectId>,
    /// The actors who cannot move, and have been in its way.
    pub(crate) obstructions: ThinVec<Obstruction>,
    /// They block every way, so it takes the shortest.
    pub(crate) has_no_other_way: bool,
    pub(crate) search: Option<Box<PendingSearch>>,
    /// When the step before it ended, which may be within a tick. Its first stride covers the time since then.
    pub(crate) sets_off: Option<Time>,
}

/// A path search that waits for its turn, or has been stopped at the end of a tick's budget.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct PendingSearch {
    /// When it joined the queue, by the Stage's clock.
    pub(crate) since: Time,
    /// How many nodes it has been given so far.
    pub(crate) nodes: u32,
    /// Where the walker and its target were when it was given the first.
    pub(crate) from: Vec3,
    pub(crate) target: Vec3,
}

impl PendingSearch {
    pub(crate) fn new(since: Time) -> Self {
        Self { since, nodes: 0, from: Vec3::ZERO, target: Vec3::ZERO }
    }
}

/// The closed door or the passage at the end of a walk's `path`.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct GateAhead {
    pub(crate) object: ObjectId,
    /// The far end of a passage.
    pub(crate) exit: Option<Vec3>,
    /// The metres to go after it.
    pub(crate) beyond: f32,
    pub(crate) is_reached: bool,
}

impl Walk {
    pub(crate) fn new(to: Aim, gap: f32, speed: f32, clock: Time) -> Self {
        Self {
            to,
            gap,
            via: Vec::new(),
            speed,
            arrive_at: None,
            facing: None,
            precision: Precision::Near,
            tireless: false,
            path: SmallVec::new(),
            mark: None,
            target_moves: false,
            needs_replan: false,
            has_new_ground: false,
            ignores_others: false,
            dodge: None,
            veer: (0.0, Time::ZERO),
            calm_until: Time::ZERO,
            bottleneck: None,
            survey: None,
            began: Time::NEVER,
            detours: (0, u16::MAX),
            record: (f32::MAX, clock, 0),
            waits_for: None,
            best: (f32::MAX, clock),
            gate: None,
            refused: ThinVec::new(),
            obstructions: ThinVec::new(),
            has_no_other_way: false,
            search: None,
            sets_off: None,
        }
    }

    /// The obstructions that its path keeps clear of.
    pub(crate) fn avoided(&self) -> &[Obstruction] {
        if self.has_no_other_way { &[] } else { &self.obstructions }
    }

    pub(crate) fn note_setback(&mut self) {
        self.record.2 = self.record.2.saturating_add(1);
    }

    /// Requests a new path, and resets the stuck timer.
    pub(crate) fn restart(&mut self, clock: Time) {
        (self.gate, self.dodge, self.best) = (None, None, (f32::MAX, clock));
        (self.search, self.survey, self.waits_for, self.sets_off) = (None, None, None, None);
        // It gives up the right of way, but not its place in the order of asking.
        self.bottleneck.iter_mut().for_each(|it| it.admission = Admission::Distant);
        self.path.clear();
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Following {
    pub(crate) whom: ObjectId,
    /// Centre to centre.
    pub(crate) distance: f32,
    pub(crate) beside: bool,
    /// The walk back to the leader, while the leader is far away or out of sight.
    pub(crate) chase: Option<Box<Walk>>,
}

//! What a Stage tells its game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CutsceneOutcome, Error, Explanation, Feeling, Outcome, Reason, Source};
use crate::base::{Name, ObjectId, Value};

/// Something that happened in a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The end of that tick, in seconds. What happened between two ticks has the earlier one's.
    pub time: f64,
    /// The id of the [`Command`](crate::Command) that this answers, if it had one.
    pub command_id: Option<u64>,
    /// What happened.
    pub kind: EventKind,
}

/// Names one playing of a cut-scene. They count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PerformanceId(pub(crate) u64);

impl From<u64> for PerformanceId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<PerformanceId> for u64 {
    fn from(id: PerformanceId) -> Self {
        id.0
    }
}

impl fmt::Display for PerformanceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One entry of an actor's menu.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What the actor would do.
    pub behaviour: Name,
    /// With what; a Task has no object.
    pub object: Option<ObjectId>,
    /// What to call it on screen.
    pub label: Name,
    /// The name of its picture.
    pub icon: Option<Name>,
}

/// The kinds of [`Event`]. More will come, and each may gain fields, so match with `..` and `_`.
///
/// ```
/// # use drama_princess::{EventKind, Library, Stage};
/// # let mut stage = Stage::new(&Library::from_text("")?, 0)?;
/// stage.tick(0.1)?;
/// for event in stage.events() {
///     match &event.kind {
///         EventKind::Say { text, .. } => println!("{text}"),
///         EventKind::Rejected { reason, .. } => eprintln!("{:?}: {reason}", event.command_id),
///         _ => {}
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// An actor or a prop has appeared.
    #[non_exhaustive]
    Spawn {
        /// Its id.
        object: ObjectId,
        /// Its name.
        name: Name,
        /// Its kind.
        kind: Name,
        /// Where.
        at: [f32; 3],
    },
    /// An actor or a prop is gone.
    #[non_exhaustive]
    Despawn {
        /// Its id, now stale.
        object: ObjectId,
        /// Its name.
        name: Name,
    },
    /// An actor has begun a Goal.
    #[non_exhaustive]
    Goal {
        /// Who.
        actor: ObjectId,
        /// Or `go_to`, `follow_input`, or a cut-scene's name.
        behaviour: Name,
        /// What it is about.
        object: Option<ObjectId>,
        /// Where it came from.
        source: Source,
    },
    /// A Goal is over, its `leave` included. There is exactly one for each `Goal`.
    #[non_exhaustive]
    GoalEnd {
        /// Who.
        actor: ObjectId,
        /// As when it began.
        behaviour: Name,
        /// How.
        outcome: Outcome,
        /// Why, unless it is done.
        reason: Option<Reason>,
    },
    /// A Goal has won again, and its `stay` starts over.
    #[non_exhaustive]
    Repeat {
        /// Who.
        actor: ObjectId,
        /// As when it began.
        behaviour: Name,
    },
    /// An order that was waiting for the actor to get up will never start.
    #[non_exhaustive]
    Cancelled {
        /// Who.
        actor: ObjectId,
        /// What was ordered.
        behaviour: Name,
        /// Why.
        reason: Reason,
    },
    /// An actor has reserved a slot.
    #[non_exhaustive]
    Claim {
        /// Who.
        actor: ObjectId,
        /// Whose slot.
        object: ObjectId,
        /// From 0.
        slot: usize,
    },
    /// A slot is free again.
    #[non_exhaustive]
    Release {
        /// Who.
        actor: ObjectId,
        /// Whose slot.
        object: ObjectId,
        /// From 0.
        slot: usize,
    },
    /// A prop has been picked up, handed over or put down.
    #[non_exhaustive]
    Carry {
        /// The prop.
        object: ObjectId,
        /// Who has it now.
        by: Option<ObjectId>,
    },
    /// An animation should start.
    #[non_exhaustive]
    Play {
        /// Who.
        actor: ObjectId,
        /// Which.
        clip: Name,
        /// The sound that the clip names.
        sound: Option<Name>,
    },
    /// A line is spoken.
    #[non_exhaustive]
    Say {
        /// Who.
        actor: ObjectId,
        /// As written.
        text: Name,
        /// Its id, for translation.
        line: Option<Name>,
        /// Who is addressed.
        to: Option<ObjectId>,
        /// How long it lasts.
        seconds: f64,
    },
    /// A `narrate` step tells a player what its avatar sees.
    #[non_exhaustive]
    Narration {
        /// Whose step.
        actor: ObjectId,
        /// Who is told.
        player: u32,
        /// With its braces filled in.
        text: String,
    },
    /// An `emit` step speaks to the game.
    #[non_exhaustive]
    Signal {
        /// Who.
        actor: ObjectId,
        /// Which signal.
        name: Name,
        /// Its `data`, in the order written.
        data: Vec<(Name, Value)>,
        /// Whether its moment was skipped, so that a sound or a camera move can be left out.
        skipped: bool,
    },
    /// A step waits for [`Command::answer`](crate::Command::answer).
    #[non_exhaustive]
    Await {
        /// Who.
        actor: ObjectId,
        /// What to answer.
        name: Name,
        /// Its `data`, in the order written.
        data: Vec<(Name, Value)>,
    },
    /// An actor was put on its mark without walking there.
    #[non_exhaustive]
    Warp {
        /// Who.
        actor: ObjectId,
        /// The mark.
        to: [f32; 3],
        /// Why it could not walk; none if time was skipped.
        reason: Option<Reason>,
    },
    /// An actor looks at something else.
    #[non_exhaustive]
    Gaze {
        /// Who.
        actor: ObjectId,
        /// None for ahead, away or at a place.
        at: Option<ObjectId>,
    },
    /// An actor blinks.
    #[non_exhaustive]
    Blink {
        /// Who.
        actor: ObjectId,
    },
    /// A standing actor shifts to another idle pose.
    #[non_exhaustive]
    Shift {
        /// Who.
        actor: ObjectId,
        /// From 0, below its kind's `idle_poses`.
        idle_pose: u32,
    },
    /// A Shock is heard.
    #[non_exhaustive]
    Shock {
        /// Which.
        shock: Name,
        /// What it comes from.
        source: Option<ObjectId>,
        /// Where.
        at: [f32; 3],
        /// The one actor that it is aimed at.
        to: Option<ObjectId>,
    },
    /// Harm has come to someone.
    #[non_exhaustive]
    Harm {
        /// To whom.
        victim: ObjectId,
        /// Who did it.
        by: Option<ObjectId>,
        /// From 0 to 1.
        amount: f32,
    },
    /// An act with an Intimacy has begun. Each actor in it gets one.
    #[non_exhaustive]
    Act {
        /// Who.
        actor: ObjectId,
        /// The act.
        behaviour: Name,
        /// Whom it was with.
        other: ObjectId,
        /// Whether this actor did it, or had it done to it.
        initiated: bool,
        /// What its face should show.
        feeling: Feeling,
    },
    /// An Affection has changed, other than by erosion.
    #[non_exhaustive]
    Affection {
        /// Who.
        actor: ObjectId,
        /// For what.
        toward: ObjectId,
        /// The new value, from -1 to 1.
        value: f32,
    },
    /// An actor has come to count another as a friend.
    #[non_exhaustive]
    Friendship {
        /// Who.
        actor: ObjectId,
        /// The friend.
        toward: ObjectId,
    },
    /// An actor no longer counts another as a friend.
    #[non_exhaustive]
    BreakUp {
        /// Who.
        actor: ObjectId,
        /// The former friend.
        toward: ObjectId,
    },
    /// An actor has come to count another as a foe.
    #[non_exhaustive]
    Feud {
        /// Who.
        actor: ObjectId,
        /// The foe.
        toward: ObjectId,
    },
    /// An avatar is invited to an act for two, and its player should accept or decline.
    #[non_exhaustive]
    Invitation {
        /// The avatar.
        actor: ObjectId,
        /// Who asks.
        from: ObjectId,
        /// The act.
        behaviour: Name,
        /// How long the invitation stands at most.
        seconds: f64,
    },
    /// A player's avatar has changed.
    #[non_exhaustive]
    Avatar {
        /// Whose.
        player: u32,
        /// The new one.
        actor: Option<ObjectId>,
    },
    /// The answer to [`Command::menu`](crate::Command::menu).
    #[non_exhaustive]
    Menu {
        /// Who.
        actor: ObjectId,
        /// What it can do now.
        options: Vec<Choice>,
    },
    /// The answer to [`Command::explain`](crate::Command::explain) or
    /// [`Command::last_decision`](crate::Command::last_decision).
    #[non_exhaustive]
    Explanation {
        /// Who.
        actor: ObjectId,
        /// What it weighed, and the odds.
        explanation: Box<Explanation>,
    },
    /// A cut-scene has begun.
    #[non_exhaustive]
    Cutscene {
        /// Which.
        cutscene: Name,
        /// This playing of it.
        performance: PerformanceId,
        /// Each role that an object plays.
        cast: Vec<(Name, ObjectId)>,
    },
    /// A cut-scene is over, and its cast is free.
    #[non_exhaustive]
    CutsceneEnd {
        /// Which.
        cutscene: Name,
        /// This playing of it.
        performance: PerformanceId,
        /// How.
        outcome: CutsceneOutcome,
    },
    /// A Command could not be carried out, and has changed nothing.
    #[non_exhaustive]
    Rejected {
        /// Why.
        reason: Error,
    },
    /// A step could not do its work, and the story has gone on. It points to a mistake in the world's files.
    #[non_exhaustive]
    Warning {
        /// Whose step.
        actor: Option<ObjectId>,
        /// What went wrong, and in which behaviour.
        message: String,
    },
}

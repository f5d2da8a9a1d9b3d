//! Every Event, declared once. `declare.rs` makes its stored form and its description for JSON, C and C# from this
//! list.
//!
//! An entry is `NUMBER => Variant as "its name in JSON" { fields }`.
//!
//! - The number is the one in C and C#. Files store the variant's name, and its fields in this order. So none of
//!   these may change: add a field at the end, with `= default` for files that lack it.
//! - `; json …` says how JSON shows a field, if not under its own name.
//! - Put the subject before any other object. `EventKind::objects` gives the first two, and Bevy makes them entities.

#[cfg(feature = "reflect")]
use super::reflection::{Data, DataType, EventInfo, FieldInfo, InJson, ToData};
use crate::base::{Name, ObjectId, Value};
use crate::message::error::Error;
use crate::message::explanation::Explanation;
use crate::message::outcome::{CutsceneOutcome, Feeling, Outcome, Reason, Source};
use crate::message::references::PerformanceId;

/// Something that happened in a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The end of that tick, in seconds. An Event between two ticks has the time of the earlier one.
    pub time: f64,
    /// The id of the [`Command`](crate::Command) that this answers, if it had one.
    pub command_id: Option<u64>,
    /// On the authority, the player's request that this answers. Its id is kept here, apart from the authority's own
    /// ids. On that player's replica, it is the `command_id`.
    pub request: Option<Request>,
    /// What happened.
    pub kind: EventKind,
}

/// A Command that a player has sent through a [`Replica`](crate::Replica).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// Who sent it.
    pub player: u32,
    /// The id that the player gave it.
    pub id: Option<u64>,
}

impl Event {
    /// An answer to the Command with this id, which `player` has requested if there is one.
    pub(crate) fn new(time: f64, id: Option<u64>, player: Option<u32>, kind: EventKind) -> Self {
        let request = player.map(|player| Request { player, id });
        Self { time, command_id: id.filter(|_| request.is_none()), request, kind }
    }
}

stored_struct!(Request { player: u32, id: Option<u64> });
stored_struct!(Event { time: f64, command_id: Option<u64>, kind: EventKind, request: Option<Request> = None });

event_part! {
    /// One entry of an actor's menu.
    pub struct Choice {
        /// What the actor would do.
        behaviour: Name,
        /// With what; a Task has no object.
        object: Option<ObjectId>,
        /// What to call it on screen.
        label: Name,
        /// The name of its picture.
        icon: Option<Name>,
    }
}

event_part! {
    /// One of the `options` of an `await`.
    pub struct AnswerOption {
        /// What to send with [`Command::answer`](crate::Command::answer).
        value: Value,
        /// What to show, with its braces filled in.
        text: Option<Name>,
        /// Its id, for translation.
        line: Option<Name>,
        /// What was filled in, each under what is written between its braces.
        values: Vec<(Name, Value)>,
    }
}

events! {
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
    pub enum EventKind {
        /// An actor or a prop has appeared.
        1 => Spawn as "spawn" {
            /// Its id.
            object: ObjectId; json InJson::Hidden,
            /// Its name.
            name: Name,
            /// Its kind.
            kind: Name,
            /// Where.
            at: [f32; 3],
        },
        /// An actor or a prop is gone.
        2 => Despawn as "despawn" {
            /// Its id, now stale.
            object: ObjectId; json InJson::Hidden,
            /// Its name.
            name: Name,
        },
        /// An actor has begun a Goal.
        3 => Goal as "goal" {
            /// Who.
            actor: ObjectId,
            /// Or `go_to`, `follow_input`, or a cut-scene's name.
            behaviour: Name,
            /// What it is about.
            object: Option<ObjectId>,
            /// Where it came from.
            source: Source,
            /// Its layer. The main Goal has none.
            layer: Option<Name> = None; json InJson::IfSome,
        },
        /// A Goal is over, its `leave` included. There is exactly one for each `Goal`.
        4 => GoalEnd as "goal_end" {
            /// Who.
            actor: ObjectId,
            /// As when it began.
            behaviour: Name,
            /// How.
            outcome: Outcome,
            /// Why, unless it is done.
            reason: Option<Reason>; json InJson::IfSome,
            /// Its layer. The main Goal has none.
            layer: Option<Name> = None; json InJson::IfSome,
            /// If it ends under another Goal, which goes on: its place among those put aside, from 0 for the lowest.
            aside: Option<usize> = None; json InJson::IfSome,
        },
        /// A Goal has won again, and its `stay` starts over.
        5 => Repeat as "repeat" {
            /// Who.
            actor: ObjectId,
            /// As when it began.
            behaviour: Name,
        },
        /// An order that was waiting for the actor to get up will never start.
        6 => Cancelled as "cancelled" {
            /// Who.
            actor: ObjectId,
            /// What was ordered.
            behaviour: Name,
            /// Why.
            reason: Reason,
        },
        /// An actor has reserved a slot.
        7 => Claim as "claim" {
            /// Who.
            actor: ObjectId,
            /// Whose slot.
            object: ObjectId,
            /// From 0.
            slot: usize,
        },
        /// A slot is free again.
        8 => Release as "release" {
            /// Who.
            actor: ObjectId,
            /// Whose slot.
            object: ObjectId,
            /// From 0.
            slot: usize,
        },
        /// A prop has been picked up, handed over or put down.
        9 => Carry as "carry" {
            /// The prop.
            object: ObjectId,
            /// Who has it now.
            by: Option<ObjectId>,
        },
        /// An animation should start.
        10 => Play as "play" {
            /// Who.
            actor: ObjectId,
            /// Which.
            clip: Name,
            /// The sound that the clip names.
            sound: Option<Name>,
            /// The layer whose Goal plays it, over the main clip.
            layer: Option<Name> = None; json InJson::IfSome,
        },
        /// A line is spoken.
        11 => Say as "say" {
            /// Who.
            actor: ObjectId,
            /// With its braces filled in.
            text: Name,
            /// Its id, for translation.
            line: Option<Name>,
            /// Who is addressed.
            to: Option<ObjectId>,
            /// How long it lasts.
            seconds: f64; json InJson::Key("for"),
            /// What was filled in, each under what is written between its braces.
            values: Vec<(Name, Value)> = Vec::new(),
        },
        /// A `narrate` step tells a player what its avatar sees.
        12 => Narration as "narration" {
            /// Whose step.
            actor: ObjectId,
            /// Who is told.
            player: u32,
            /// With its braces filled in.
            text: String,
        },
        /// An `emit` step speaks to the game.
        13 => Signal as "signal" {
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
        14 => Await as "await" {
            /// Who.
            actor: ObjectId,
            /// What to answer.
            name: Name,
            /// Its `data`, in the order written.
            data: Vec<(Name, Value)>,
            /// The answers on offer. With none, any answer is accepted.
            options: Vec<AnswerOption> = Vec::new(),
        },
        /// An actor was put on its mark without walking there.
        15 => Warp as "warp" {
            /// Who.
            actor: ObjectId,
            /// The mark.
            to: [f32; 3],
            /// Why it could not walk; none if time was skipped.
            reason: Option<Reason>; json InJson::IfSome,
        },
        /// An actor looks at something else.
        16 => Gaze as "gaze" {
            /// Who.
            actor: ObjectId,
            /// None for ahead, away or at a place.
            at: Option<ObjectId>,
        },
        /// An actor blinks.
        17 => Blink as "blink" {
            /// Who.
            actor: ObjectId,
        },
        /// A standing actor shifts to another idle pose.
        18 => Shift as "shift" {
            /// Who.
            actor: ObjectId,
            /// From 0, below its kind's `idle_poses`.
            idle_pose: u32,
        },
        /// A Shock is heard.
        19 => Shock as "shock" {
            /// Which.
            shock: Name,
            /// What it comes from.
            source: Option<ObjectId>,
            /// Where.
            at: [f32; 3],
            /// The one actor that it is aimed at.
            to: Option<ObjectId>,
            /// Its `data`, in the order written.
            data: Vec<(Name, Value)> = Vec::new(),
        },
        /// Harm has come to someone.
        20 => Harm as "harm" {
            /// To whom.
            victim: ObjectId,
            /// Who did it.
            by: Option<ObjectId>,
            /// From 0 to 1.
            amount: f32,
        },
        /// An act with an Intimacy has begun. Each actor in it gets one.
        21 => Act as "act" {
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
        22 => Affection as "affection" {
            /// Who.
            actor: ObjectId,
            /// For what.
            toward: ObjectId,
            /// The new value, from -1 to 1.
            value: f32,
        },
        /// An actor has come to count another as a friend.
        23 => Friendship as "friendship" {
            /// Who.
            actor: ObjectId,
            /// The friend.
            toward: ObjectId,
        },
        /// An actor no longer counts another as a friend.
        24 => BreakUp as "break_up" {
            /// Who.
            actor: ObjectId,
            /// The former friend.
            toward: ObjectId,
        },
        /// An actor has come to count another as a foe.
        25 => Feud as "feud" {
            /// Who.
            actor: ObjectId,
            /// The foe.
            toward: ObjectId,
        },
        /// An avatar is invited to an act for two, and its player should accept or decline.
        26 => Invitation as "invitation" {
            /// The avatar.
            actor: ObjectId,
            /// Who asks.
            from: ObjectId,
            /// The act.
            behaviour: Name,
            /// How long the invitation stands at most.
            seconds: f64; json InJson::Key("for"),
        },
        /// A player's avatar has changed.
        27 => Avatar as "avatar" {
            /// Whose.
            player: u32,
            /// The new one.
            actor: Option<ObjectId>,
        },
        /// The answer to [`Command::menu`](crate::Command::menu).
        28 => Menu as "menu" {
            /// Who.
            actor: ObjectId,
            /// What it can do now.
            options: Vec<Choice>,
        },
        /// A cut-scene has begun.
        29 => Cutscene as "cutscene" {
            /// Which.
            cutscene: Name,
            /// This playing of it.
            performance: PerformanceId,
            /// Each role that an object plays.
            cast: Vec<(Name, ObjectId)>,
        },
        /// A cut-scene is over, and its cast is free.
        30 => CutsceneEnd as "cutscene_end" {
            /// Which.
            cutscene: Name,
            /// This playing of it.
            performance: PerformanceId,
            /// How.
            outcome: CutsceneOutcome,
        },
        /// A Command could not be carried out, and has changed nothing.
        31 => Rejected as "rejected" {
            /// Why.
            reason: Error; json InJson::Flattened,
        },
        /// A step could not do its work, and the story has gone on. It points to a mistake in the world's files.
        32 => Warning as "warning" {
            /// Whose step.
            actor: Option<ObjectId>,
            /// What went wrong, and in which behaviour.
            message: String,
        },
        /// The answer to [`Command::explain`](crate::Command::explain) or
        /// [`Command::last_decision`](crate::Command::last_decision).
        33 => Explanation as "explanation" {
            /// Who.
            actor: ObjectId,
            /// What it weighed, and the odds.
            explanation: Box<Explanation>; json InJson::Flattened,
        },
        /// A door has opened or closed.
        34 => Door as "door" {
            /// Its name.
            door: Name,
            /// Whether it is open now.
            open: bool,
        },
        /// The answer to [`Command::path`](crate::Command::path).
        35 => Path as "path" {
            /// Who.
            actor: ObjectId,
            /// The corners of its way, from where it stands. There are none if it has no way.
            points: Vec<[f32; 3]>,
            /// The metres along them, whatever those cost.
            length: Option<f32>,
            /// Why there is no way.
            reason: Option<Reason>,
        },
        /// An actor has joined an object's `queue`, or has moved up in it.
        36 => Queue as "queue" {
            /// Who.
            actor: ObjectId,
            /// Whose line.
            object: ObjectId,
            /// How many are ahead of it.
            place: usize,
        },
        /// A Goal is put aside for one that `suspends`.
        37 => GoalSuspend as "goal_suspend" {
            /// Who.
            actor: ObjectId,
            /// As when it began.
            behaviour: Name,
        },
        /// A Goal that was put aside goes on.
        38 => GoalResume as "goal_resume" {
            /// Who.
            actor: ObjectId,
            /// As when it began.
            behaviour: Name,
        },
        /// [`Command::skip_time`](crate::Command::skip_time) is over. The clips and questions that are under way follow.
        39 => TimeSkipped as "time_skipped" {
            /// How long it was.
            seconds: f64,
        },
        /// A deed is done. A `Learn` follows for each actor who knows of it.
        40 => Deed as "deed" {
            /// Its name.
            deed: Name,
            /// Deeds count from 1.
            number: u64,
            /// Who did it.
            doer: ObjectId,
            /// Whom or what it was done to.
            target: Option<ObjectId>,
            /// Its `tell`, filled in.
            text: Name,
        },
        /// An actor has come to know of a deed.
        41 => Learn as "learn" {
            /// Who.
            actor: ObjectId,
            /// The deed's name.
            deed: Name,
            /// Which doing of it.
            number: u64,
            /// Who told of it. There is none if the actor did it or saw it.
            from: Option<ObjectId>,
            /// Its `tell`, filled in.
            text: Name,
        },
    }
}

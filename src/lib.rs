#![doc = include_str!("../README.md")]

#[macro_use]
mod base;
#[macro_use]
mod encoding;

mod compile;
mod content;
mod decide;
mod evaluate;
mod expr;
mod feelings;
mod format;
mod game;
mod handlers;
#[cfg(feature = "json")]
pub mod json;
#[cfg(doctest)]
mod manual;
mod memory;
mod message;
mod motion;
mod navigation;
mod reader;
mod reflex;
#[cfg(feature = "report")]
pub mod report;
mod runner;
mod scheduler;
mod sense;
mod stage;
mod state;
mod storage;
#[cfg(feature = "report")]
pub mod story;
mod view;

pub use base::{Name, ObjectId, Value, files};
pub use compile::{Cutscene, Library, Step};
pub use content::{Gait, Phase, Problem, WorldError};
pub use game::{Cue, Game, Moment, Progress, StepCue};
#[cfg(feature = "reflect")]
pub use message::reflect;
pub use message::{
    AnswerOption, Choice, Command, CutsceneOutcome, Error, ErrorKind, Event, EventKind,
    Explanation, Feeling, Outcome, PerformanceId, Reason, Request, Source, Target, Which, Who,
};
pub use navigation::Level;
pub use stage::{
    Broadcast, LevelEdit, Loss, Remote, Replay, Replica, Snapshot, Stage, Subscription, Updates,
};
pub use state::Counters;
pub use view::{
    Actor, Door, Gaze, Goal, Invitation, Layer, Object, Performance, Recollection, Slot, Steering,
};

/// The parts of an [`Explanation`], and the explanations of a feeling and of a Goal's end.
pub mod explain {
    pub use crate::message::{
        Call, Candidate, Cause, Factor, Filter, GoalEnding, Influence, InfluenceKind, Motive,
        MotiveKind, Objection, Occasion, Opinion, Tally,
    };
}

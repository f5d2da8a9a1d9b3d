#![doc = include_str!("../README.md")]

mod base;
mod content;
mod decide;
mod direct;
mod expr;
mod feel;
mod game;
#[macro_use]
mod keep;
#[cfg(doctest)]
mod manual;
mod message;
mod motion;
mod observe;
mod perform;
mod reflex;
mod sense;
mod space;
mod stage;
mod state;
mod view;

pub use base::{Name, ObjectId, Value};
pub use content::{Cutscene, Gait, Library, LoadError, Problem, Step};
pub use game::{Cue, Game, Moment, Progress, StepCue};
pub use message::{
    Candidate, Cause, Choice, Command, CutsceneOutcome, Error, ErrorKind, Event, EventKind,
    Explanation, Factor, Feeling, Filter, Objection, Occasion, Outcome, PerformanceId, Reason,
    Source, Target, Which, Who,
};
pub use space::Level;
pub use stage::{Broadcast, Loss, Remote, Replay, Replica, Stage, Subscription};
pub use state::Counters;
pub use view::{Actor, Door, Gaze, Goal, Object, Steering};

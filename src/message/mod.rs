//! What passes between a game and its Stage: Commands in, Events out.

mod command;
mod error;
mod event;
mod outcome;

pub use command::{Command, Target, Which, Who};
pub(crate) use command::{Control, Lure, Order, Report, Selection, Verb};
pub use error::{Error, ErrorKind};
pub use event::{Choice, Event, EventKind, PerformanceId};
pub use outcome::{CutsceneOutcome, Feeling, Outcome, Reason, Source};

//! What passes between a game and its Stage: Commands in, Events out.

mod command;
mod error;
mod event;
mod explanation;
mod outcome;

pub(crate) use command::{Aside, Control, Lure, Order, Report, Selection, Verb};
pub use command::{Command, Target, Which, Who};
pub use error::{Error, ErrorKind};
pub use event::{Choice, Event, EventKind, PerformanceId};
pub use explanation::{Candidate, Cause, Explanation, Factor, Filter, Objection, Occasion};
pub use outcome::{CutsceneOutcome, Feeling, Outcome, Reason, Source};

//! What passes between a game and its Stage: Commands in, Events out.

mod command;
mod error;
mod event;
mod explanation;
mod outcome;
mod references;

pub use command::Command;
pub(crate) use command::CommandKind;
pub use error::{Error, ErrorKind};
pub use event::{AnswerOption, Choice, Event, EventKind, Request};
pub use explanation::{
    Call, Candidate, Cause, Explanation, Factor, Filter, GoalEnding, Influence, InfluenceKind,
    Motive, MotiveKind, Objection, Occasion, Opinion, Tally,
};
pub use outcome::{CutsceneOutcome, Feeling, Outcome, Reason, Source};
pub use references::{PerformanceId, Target, Which, Who};

/// Every Command and Event described as data, for writing a binding to another language. The JSON form, the C
/// interface, the generated C# and the TypeScript types are built on it. Its enums gain variants, so a binding goes with one version.
///
/// ```
/// use drama_princess::Command;
/// use drama_princess::reflect::{self, Argument};
///
/// let pause = reflect::COMMANDS.iter().find(|info| info.name == "pause").unwrap();
/// let command = reflect::command(pause, vec![Some(Argument::Who("ada".into()))]);
/// assert_eq!(command, Some(Command::pause("ada")));
/// ```
#[cfg(feature = "reflect")]
pub mod reflect {
    pub use super::command::{
        Argument, ArgumentType, COMMANDS, CommandInfo, OPTIONS, Parameter, command, with_option,
    };
    pub use super::event::{Data, DataType, EVENTS, EventInfo, FieldInfo, InJson, event};
}

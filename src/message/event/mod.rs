//! Events: what a Stage tells its game.

#[macro_use]
mod declare;

mod list;
#[cfg(feature = "reflect")]
mod reflection;

pub use list::{AnswerOption, Choice, Event, EventKind, Request};
#[cfg(feature = "reflect")]
pub use list::{EVENTS, event};
#[cfg(feature = "reflect")]
pub use reflection::{Data, DataType, EventInfo, FieldInfo, InJson};

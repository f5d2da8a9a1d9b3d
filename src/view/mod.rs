//! What a game can read of the objects on a Stage.

mod actor;
mod object;
mod readings;
mod recollection;

pub use actor::Actor;
pub use object::Object;
pub use readings::{Door, Gaze, Goal, Invitation, Layer, Performance, Slot, Steering};
pub use recollection::Recollection;

//! The game's own Condition values, steps and score factors, and how a tick reaches them.

mod crew;
mod cue;
mod env;
mod registry;

pub(crate) use crew::{BATCH, Crew};
pub use cue::{Cue, Moment, Progress, StepCue};
pub(crate) use env::{Answer, Env, Question};
pub(crate) use registry::Bindings;
pub use registry::Game;

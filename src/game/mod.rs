//! What a game lends a tick: its own Condition values, steps and score factors, and threads.

mod crew;
mod cue;
mod env;
mod registry;

pub(crate) use crew::{BATCH, Crew};
pub use cue::{Cue, Moment, Progress, StepCue};
pub(crate) use env::{Answer, Env, Question};
pub(crate) use registry::Bindings;
pub use registry::Game;

//! The game's callbacks (Condition values, steps and score factors) and thread pool.

mod batches;
mod cue;
mod env;
mod registry;
mod thread_pool;
#[cfg(feature = "threads")]
mod workers;

pub(crate) use cue::Question;
pub use cue::{Cue, Moment, Progress, StepCue};
pub(crate) use env::{Answer, Env};
pub(crate) use registry::Bindings;
pub use registry::Game;
pub(crate) use thread_pool::{BATCH, ThreadPool};

//! Evaluates expressions and targets for one actor, and says what it can see.

mod cache;
mod expression_text;
mod functions;
mod nearby;
mod on_foot;
mod resolve;
mod scope;
mod sight;
mod trace;
mod triggers;

pub(crate) use cache::{CachedScope, ValueCache};
pub(crate) use expression_text::target_text;
pub(crate) use functions::{all_finders, all_functions, is_tap};
pub(crate) use scope::Scope;
pub(crate) use sight::{EARSHOT, eyes, is_in_earshot, sees, spot_to_look_at};
pub(crate) use trace::TracingScope;
pub(crate) use triggers::widest_trigger;

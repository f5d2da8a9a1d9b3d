//! What an actor can know: what it sees, and what expressions and targets mean to it.

mod memo;
mod scope;
mod sight;
mod spelling;
mod witness;

pub(crate) use memo::{Memo, Recalling};
pub(crate) use scope::Scope;
pub(crate) use sight::{eyes, sees, spot_to_look_at};
pub(crate) use witness::Witness;

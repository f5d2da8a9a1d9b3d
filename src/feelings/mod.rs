//! Affection, Attention and Interest: how they are read, and how acts and time move them.
//! `docs/feelings.md` gives the formulas.

mod acts;
mod erosion;
mod influences;
mod novelty;
mod relationships;
mod upkeep;

pub(crate) use acts::{Act, LEAST_FIT, fit, may_fit, want, welcomes};
pub(crate) use erosion::{TENDING, next_tending, tend};
pub(crate) use influences::{Influencing, explain, judge};
pub(crate) use novelty::{attention, interest, spend};
pub(crate) use relationships::{adjust_affection, affection, set_affection};
pub(crate) use upkeep::add_affection;

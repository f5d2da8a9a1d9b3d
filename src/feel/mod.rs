//! Affection, Attention and Interest: how they are read, and how acts and time move them.
//! `docs/feelings.md` gives the formulas.

mod acts;
mod bonds;
mod erosion;
mod novelty;

pub(crate) use acts::{Act, LEAST_FIT, fit, may_fit, want, welcomes};
pub(crate) use bonds::{affection, set_affection};
pub(crate) use erosion::{TENDING, next_tending, tend};
pub(crate) use novelty::{attention, interest, spend};

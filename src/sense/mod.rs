//! What reaches an actor from outside: Shocks, surprises, and the mood of a place.

mod deeds;
mod drives;
mod mood;
mod polling;
mod shocks;
mod surprises;
mod watching;
mod witnesses;

pub(crate) use deeds::do_deed;
pub(crate) use drives::{Pushes, changed_pushes, is_near_mood, push_drives, pushes};
pub(crate) use mood::moods_around;
pub(crate) use polling::{is_sensing, look_around, next_look};
pub(crate) use shocks::{Hearings, deliver, faded, raise, urgency_left};
pub(crate) use surprises::{appeared, harm, witness_act};

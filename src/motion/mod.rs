//! Bodies. An actor is steered only when something may have changed: at a corner, while it turns, or
//! near others. In between it coasts, which costs one addition a tick.

mod avoid;
mod clips;
mod company;
mod detail;
mod falls;
mod intents;
mod jams;
mod leap;
mod mover;
mod neighbours;
mod places;
mod route;
mod steering;
mod walk;

pub(crate) use clips::{lead_in, played};
pub(crate) use company::keep_beside;
pub(crate) use detail::{refocus, set_far};
pub(crate) use intents::{finish, intend, limit_hops, replan, stop, time_left};
pub(crate) use leap::plan_leap;
pub(crate) use places::{can_reach, can_reach_slot, flee_point, wander_point};
pub(crate) use steering::{move_all, move_unseen, pass_unseen};

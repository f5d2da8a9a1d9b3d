//! Moves actors' bodies. A body is steered only when something may have changed: at a corner, while
//! it turns, or near others. In between it coasts (keeps its velocity), which costs one addition
//! per tick.

mod avoid;
mod clips;
mod destinations;
mod dodging;
mod falls;
mod following;
mod gates;
mod intents;
mod jams;
mod leap;
mod level_of_detail;
mod mover;
mod neighbours;
mod route;
mod search_budget;
mod steering;
mod turns;
mod walk;

pub(crate) use clips::{lead_in, played};
pub(crate) use destinations::{can_reach, can_reach_slot, flee_point, wander_point};
pub(crate) use following::keep_beside;
pub(crate) use intents::{finish, intend, limit_hops, path_to, time_left};
pub(crate) use leap::{floor_by, plan_leap};
pub(crate) use level_of_detail::refocus;
pub(crate) use steering::{move_all, move_unseen};

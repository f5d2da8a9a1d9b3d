//! Moves actors' bodies. A body is steered only when something may have changed: at a corner, while
//! it turns, or near others. In between it coasts (keeps its velocity), which costs one addition
//! per tick.
//!
//! A crowd is sorted out in layers, from far to near. `narrow_places` and `right_of_way` decide who may enter a
//! doorway, and `keeping_right` forms lanes. `dodging` picks a direction round the nearest few, and `weaving` limits
//! the speed toward each, by `precedence`. A body that is still blocked turns to `jams`, and then to `giving_way`,
//! `detours`, `pockets` or `other_ways`.

mod avoid;
mod clips;
mod closed_doors;
mod covered_slots;
mod destinations;
mod detours;
mod dodging;
mod door_timers;
mod falls;
mod fleeing;
mod following;
mod gates;
mod giving_way;
mod intents;
mod jams;
mod keeping_right;
mod leap;
mod level_of_detail;
mod local_search;
mod mover;
mod narrow_places;
mod neighbours;
mod other_ways;
mod pockets;
mod precedence;
mod resting_places;
mod right_of_way;
mod route;
mod search_budget;
mod steering;
mod thoroughfares;
mod travel;
mod turns;
mod unseen_turns;
mod waiting_places;
mod walk;
mod weaving;

pub(crate) use clips::{lead_in, played};
pub(crate) use destinations::{can_reach, can_reach_slot, wander_point};
pub(crate) use door_timers::close_due_doors;
pub(crate) use falls::fall_all;
pub(crate) use fleeing::flee_point;
pub(crate) use following::keep_beside;
pub(crate) use gates::pushed_gate;
pub(crate) use giving_way::is_taken;
pub(crate) use intents::{finish, intend, limit_hops, needs_stride, path_to};
pub(crate) use leap::{floor_by, plan_leap};
pub(crate) use level_of_detail::refocus;
pub(crate) use mover::LONGEST_HOP;
pub(crate) use resting_places::leave_narrow_place;
pub(crate) use steering::{move_all, move_replica, move_unseen};
pub(crate) use thoroughfares::{blocks_narrow_place, is_in_the_way, stands_in_the_way};
pub(crate) use travel::{catch_up, catch_up_with, spread_out, travel, travels};

//! The Decision System. Each filter drops candidates or scales their weight, and a weighted random draw picks one of
//! the rest. If no filter scales anything, a candidate's chance is its weight over the sum of weights.
//!
//! Weighing only reads the state; `choose` and `interruptions` make the changes. For an Explanation, the same filters also record a
//! trace.

mod affection;
mod bonuses;
mod candidate;
mod choose;
mod condition;
mod distance;
mod encouragement;
mod explain;
mod foresight;
mod ignoring;
mod interruptions;
mod invitation;
mod menu;
mod ranges;
mod refusal;
mod schedule;
mod trace;
mod tree;
mod triggers;
mod turns;
mod urgency;
mod weigh;

pub(crate) use bonuses::note_done;
pub(crate) use choose::{commit, confirm, decide, draw, draw_if_weighed, weigh_unless_in_vain};
pub(crate) use encouragement::{encourage, tapped};
pub(crate) use explain::{explain, last_decision};
pub(crate) use foresight::time_to_next_task;
pub(crate) use ignoring::{shun, start_cooldown, take_refusal};
pub(crate) use interruptions::{reconsider, uneventful_for, weigh_if_calm};
pub(crate) use invitation::{Reply, consider_invitation};
pub(crate) use menu::{choice, menu};
pub(crate) use refusal::Refusal;
pub(crate) use schedule::{MARGIN, is_on_schedule, time_to_next_change};
pub(crate) use triggers::{is_among_triggers, look_in_time};
pub(crate) use weigh::Weighed;

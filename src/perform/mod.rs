//! Runs Goals. One runner serves an actor's own Goals, overrides, both sides of an act for two, and
//! the tracks of a cut-scene.

mod abandon;
mod carrying;
mod circles;
mod claims;
mod departures;
mod doing;
mod effects;
mod foresight;
mod frames;
mod futility;
mod goals;
mod haste;
mod meetings;
mod moves;
mod offshoots;
mod pairs;
mod performances;
mod population;
mod runner;
mod skip;
mod steps;
mod succession;
mod waits;
mod watch;

pub(crate) use abandon::{abandon, wind_up};
pub(crate) use carrying::{carry, put_down, unfit_to_carry};
pub(crate) use departures::{despawn, stream_in, stream_out};
pub(crate) use doing::{answer, next_alarm};
pub(crate) use effects::set_var;
pub(crate) use goals::{cancel_next, halt, set_next, start};
pub(crate) use moves::steer;
pub(crate) use pairs::reply;
pub(crate) use performances::{end_performance, wait_for_cast};
pub(crate) use population::{Newcomer, place, place_alone, spawn};
pub(crate) use runner::run;
pub(crate) use skip::Skip;
pub(crate) use watch::{unwatched_for, watch};

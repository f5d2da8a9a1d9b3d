//! The functions and finders that read the Stage, in one table for each topic.
//!
//! To add one, add a row to a table and write its Rust function below it. `declare.rs` explains the
//! rows. A function of numbers alone goes in `expr/math.rs` instead.

#[macro_use]
mod declare;

mod activity;
mod finders;
mod ground;
mod knowledge;
mod objects;
mod tables;

pub(crate) use finders::is_tap;
pub(crate) use tables::{all_finders, all_functions};
pub(super) use tables::{call_finder, call_function};

//! The farm, and the features that it stands on.

mod clips;
mod grid;
mod motives;
mod visitor;
mod world;

use super::squirrel::harness;

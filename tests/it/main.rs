//! The integration tests, in one binary so that linking stays quick. Each sets up a small world in
//! TOML and goes through the public interface.

mod authoring;
mod bodies;
mod classics;
#[cfg(feature = "navmesh")]
mod crowds;
mod directing;
mod explaining;
mod files;
mod garden;
#[cfg(feature = "navmesh")]
mod ground;
mod keeping;
mod living;
mod out_of_range;
mod polling;
mod remembering;
mod sleeping;
mod social;
mod speed;
mod support;
mod trust;
#[cfg(all(feature = "level-files", feature = "json"))]
mod village;
mod waiting;
mod within_a_tick;
mod working_day;

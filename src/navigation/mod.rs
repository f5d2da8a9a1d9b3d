//! Where actors can stand, walk and look. Y is up, and lengths are metres.
//!
//! The floor is flat, or the polygons that `bake` makes from a [`Level`]. Either is divided into tiles. In each
//! `tile`, `carve` cuts out the `footprint` of everything in the [`Layout`] and of the `props`, and `stitch` joins the
//! tiles into one `mesh` of convex cells for each of the `sizes` of actor. `access` says which cells one walker may
//! enter. `zones` and their `blocks` tell whether two cells are connected, `raycast` crosses cells in a straight line, and `search`
//! finds paths around obstacles, as one of the `jobs` that a `meter` can pause.
//! `off_mesh` leads back onto the mesh, and `path_queries` finds where a path starts
//! and ends, and a `flood` measures many walks at once for `scatter`. `line_of_sight` uses none of these.
//!
//! A layout with a `network` has a `graph` in place of the meshes.

mod aabb_tree;
mod access;
mod bake;
mod blocks;
mod carve;
mod compact;
mod error;
mod flood;
mod footprint;
mod graph;
mod ground;
mod hint;
mod jobs;
mod layout;
mod legs;
mod level;
#[cfg(feature = "level-files")]
pub(crate) mod level_file;
mod level_floor;
mod level_part;
mod line_of_sight;
mod locate;
mod mesh;
mod meter;
mod nearness;
mod network;
mod obstructions;
mod off_mesh;
mod partition;
mod passages;
mod path_queries;
mod props;
mod raycast;
mod route;
mod scatter;
#[cfg(feature = "navmesh")]
mod search;
mod shadows;
mod sizes;
#[cfg(feature = "navmesh")]
mod spares;
mod stitch;
#[cfg(test)]
mod tests;
mod tile;
mod triangles;
#[cfg(feature = "navmesh")]
mod turns;
mod walls;
mod zones;

pub(crate) use access::{Access, Gate};
pub(crate) use bake::BakedLevel;
pub(crate) use error::GroundError;
pub(crate) use ground::Ground;
pub(crate) use hint::Hint;
pub(crate) use layout::{DoorBox, Layout, Network, Rect};
pub use level::Level;
pub(crate) use level::Settings;
pub(crate) use level_part::LevelPart;
pub(crate) use line_of_sight::KNEE;
pub(crate) use meter::{Meter, PausedSearch};
pub(crate) use nearness::Way;
pub(crate) use obstructions::Obstruction;
pub(crate) use props::{Passage, Prop, Shape};
pub(crate) use route::Route;
pub(crate) use scatter::Surroundings;
pub(crate) use walls::{Wall, Walls};

/// The points of a route. Most have few, and those need no allocation.
pub(crate) type Corners = smallvec::SmallVec<[glam::Vec3; 8]>;

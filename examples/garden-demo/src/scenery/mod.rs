//! The scenery and the light.

mod building;
pub mod cutaway;
pub mod daylight;
pub mod doors;
mod ground;
pub mod plants;
mod solid;

pub use cutaway::Buildings;
pub use ground::lay_out;

//! Everything that stands still and is no object on the Stage.

mod daylight;
mod ground;
pub mod plants;

pub use daylight::{SKY, light};
pub use ground::{lay_out, swing_doors};

//! The plugin, through its public interface, in headless apps.

#[cfg(feature = "animation")]
mod animation;
mod assets;
mod bodies;
mod cast;
mod directing;
mod extending;
#[cfg(feature = "mesh")]
mod levels;
mod support;
mod time;
mod transforms;

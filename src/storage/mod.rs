//! Saves, recordings, and the messages for replicas.
//!
//! The stored form of the state is declared here, apart from the state itself, so that the types in memory can
//! change while the format stays as it is.

mod bodies;
pub(crate) mod envelope;
pub(crate) mod files;
mod goals;
mod memories;
mod minds;
pub(crate) mod objects;
pub(crate) mod recording;
pub(crate) mod save;
pub(crate) mod scene;
mod shared;
mod sites;
mod traffic;
mod validation;
pub(crate) mod wire;

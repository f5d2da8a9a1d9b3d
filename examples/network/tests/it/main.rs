//! Replicas, alone and over renet.

mod alone;
mod link;
mod malformed;
mod over_renet;
mod scene;

//! Saves, recordings, replicas and reloading, and what holds whatever is thrown at a Stage.

mod chaos;
mod properties;

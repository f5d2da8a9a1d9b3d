//! The four classic worlds, and the features that they stand on.

mod bird;
mod hamster_cage;
mod playfarm;
mod squirrel;

//! The only ways to change a `ReadOnly` field. Each method makes one change and all that must follow
//! from it: it wakes the minds, bodies and reflexes that the change concerns, and updates the indexes.

mod bodies;
mod ground;
mod heads;
mod minds;
mod movement;
mod objects;
mod replicas;
mod threads;
mod traffic;
mod waiting;
mod world;

pub(crate) use movement::Course;

//! What needs the core's own types to compare with. The rest is tested from C, in `tests/c`.

mod commands;
mod events;
mod panics;

//! Everything that changes while a story runs, as plain tables.
//!
//! What each tick scans (alarms, movements, poses) has columns of its own. The rest is touched only
//! when an actor wakes.
//!
//! The rules of the story live in higher layers. This one only keeps its own tables consistent: a field
//! whose change must wake someone or update an index is `ReadOnly`, and a method in `changes` makes
//! the change together with its consequences.

mod actors;
mod alarms;
mod body;
mod census;
mod changes;
mod clock;
mod counts;
mod crowds;
mod drive;
mod goal;
mod grid;
mod groups;
mod head;
mod journal;
mod memory;
mod mind;
mod mounts;
mod neck;
mod objects;
mod prefetch;
mod read_only;
mod row_set;
mod sayings;
mod scratch;
mod shocks;
mod tables;
mod target;
mod thread;
mod thread_access;
mod traffic;
mod variables;
mod vicinity;
mod waiting;

pub(crate) use actors::Actors;
pub(crate) use alarms::Alarms;
pub(crate) use body::{
    Aim, Body, Clips, Following, GateAhead, Intent, Leap, Movement, PendingSearch, Precision, Walk,
};
pub(crate) use census::Group;
pub(crate) use changes::Course;
pub(crate) use clock::{Clock, PauseReason};
pub(crate) use crowds::{Nearest, PointTree};
pub(crate) use drive::DriveLevel;
pub(crate) use goal::{
    Crossing, CurrentStep, Ending, Frame, Frames, GameCall, Goal, LoopState, Plan, Role, Suspension,
};
pub(crate) use grid::{Category, Sampling};
pub(crate) use groups::{Circle, Performance, Skipping};
pub(crate) use head::{GazeState, Head};
pub(crate) use journal::EndCause;
pub(crate) use memory::{
    InfluenceSource, JudgedDeed, KeptInfluence, KnownDeed, Memory, Occurrence, Party, Reply,
    Sighting, SpokenLine,
};
pub(crate) use mind::{
    Avatar, Biases, Controller, Decaying, Ignored, Invitation, Mind, Pairing, Relationship,
    Standing,
};
pub(crate) use neck::Neck;
pub(crate) use objects::{Fall, Mount, Object, Objects, Occupancy};
pub(crate) use prefetch::PREFETCH;
pub(crate) use sayings::{Saying, Sayings};
pub use scratch::Counters;
pub(crate) use shocks::{HeardShock, PendingShock, ShockCause, ShockData};
pub(crate) use tables::{Focus, LevelParts, PartChanges, State};
pub(crate) use target::ResolvedTarget;
pub(crate) use thread::{Clip, Lane, Noticed, Thread, ThreadId};
pub(crate) use traffic::{
    Admission, Bottleneck, GivingWay, Narrows, Rank, Stretch, Survey, TrafficClass,
};
pub(crate) use vicinity::OfferList;
pub(crate) use waiting::{Line, LinePlace, Want};

//! What an authority and its replicas send each other. Both ends run one version, so this format is free to change.

mod changes;
mod messages;
mod rounding;

pub(crate) use changes::{
    Arrival, BodyClips, BodyOrder, Change, PrivateEvent, ShownGoal, SideGoal, StartState,
    TickChanges, WalkOrder,
};
pub(crate) use messages::{Batch, Update, UpdateWriter, Welcome, read_request, write_request};
pub(crate) use rounding::as_received;

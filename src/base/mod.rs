//! The small types that every other folder shares.

#[macro_use]
mod word_enum;

pub mod files;
pub(crate) mod geometry;
mod id;
mod interner;
pub(crate) mod limits;
mod name;
mod random;
mod shared;
mod text;
mod time;
mod value;
pub(crate) mod world_files;

pub use id::ObjectId;
pub(crate) use id::{
    BehaviourId, CutsceneId, DeedId, DriveId, GameId, Id, KindId, LayerId, OfferId, Row, ShockId,
    SpeechId, Table, VarId, make_room,
};
pub(crate) use interner::Interner;
pub use name::Name;
pub(crate) use random::{Random, Stream};
pub(crate) use shared::{Paged, Pool, Shared};
pub(crate) use text::{closest, composed, for_each_typo, printable};
pub(crate) use time::{Time, TimeRange, WorldClock};
pub(crate) use value::Type;
pub use value::Value;

//! A compiled world, as plain data. Nothing here changes while a story runs.

mod behaviour;
mod clip;
mod cutscene;
mod effect;
mod ground;
mod identity;
mod kind;
mod modifiers;
pub(crate) mod numbering;
mod problem;
mod renames;
mod scene;
mod shock;
mod step;
mod world;

pub use behaviour::Phase;
pub(crate) use behaviour::{Behaviour, Group, Offer, Partner, Phases, Side};
pub(crate) use clip::{Clip, Transition, WalkClip};
pub(crate) use cutscene::CompiledCutscene;
pub(crate) use effect::{Change, Effect};
pub(crate) use identity::Identity;
pub(crate) use kind::{Attributes, Drive, GateRule, Kind, Mood, Part, Queue, Reflexes, Slot};
pub(crate) use modifiers::{Modifiers, Sensor, WeightBonus};
pub(crate) use numbering::{number_in, numbered_name};
pub(crate) use problem::{Place, SourceFile};
pub use problem::{Problem, WorldError};
pub(crate) use renames::{Renames, Successors, current};
pub(crate) use scene::SpawnEntry;
pub(crate) use scene::{Door, LevelFile};
pub(crate) use shock::{Shock, Trigger};
pub use step::Gait;
pub(crate) use step::{Data, GoTo, Line, Motion, Op, Pace, Scales, Wait};
pub(crate) use world::{Content, GameName, GameRole, Names};

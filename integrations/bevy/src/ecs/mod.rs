//! Runs a Stage in a `World`, with `bevy_ecs` only. `schedule.rs` shows a whole tick.

mod actor_state;
mod binding;
mod body;
mod callbacks;
mod commands;
mod drama;
mod events;
mod jobs;
mod messages;
mod on_stage;
mod opening;
mod pose;
mod pose_sync;
mod rebinding;
mod schedule;
mod sealed;
mod stage_object;

pub use actor_state::{ActorClip, ActorGaze, ActorGoal, ActorLayer, ActorLayers, ActorMotion};
pub use body::GameBody;
pub use callbacks::WorldCue;
pub use commands::{DramaCommands, DramaEntityCommands};
pub use drama::{Drama, DramaDelta, OpenStage, stage_is_open};
pub use messages::{DramaError, DramaEvent, StageChange, StageCommand};
pub use on_stage::OnStage;
pub use opening::Opening;
pub use pose::StagePose;
pub use schedule::{DramaSystems, add_drama_systems};
pub use stage_object::StageObject;

// What the plugin builds on.
#[cfg(feature = "plugin")]
pub(crate) use {
    opening::LibraryLoader,
    pose_sync::PoseAdapter,
    schedule::{TickPhase, init_resources, open_systems, tick_systems},
    stage_object::Link,
};

#![cfg_attr(feature = "plugin", doc = include_str!("../README.md"))]
#![cfg_attr(
    not(feature = "plugin"),
    doc = "Drama Princess characters in a game on `bevy_ecs`. Start with [`add_drama_systems`]."
)]

mod ecs;
#[cfg(all(doctest, feature = "animation", feature = "mesh"))]
#[doc = include_str!("../../../docs/bevy.md")]
mod guide {}
#[cfg(feature = "plugin")]
mod plugin;

/// The engine-free core, for what the [`prelude`] leaves out.
pub use drama_princess;
/// The vector types. They are the same as Bevy's.
pub use glam;

pub use ecs::{
    ActorClip, ActorGaze, ActorGoal, ActorLayer, ActorLayers, ActorMotion, Drama, DramaCommands,
    DramaDelta, DramaEntityCommands, DramaError, DramaEvent, DramaSystems, GameBody, OnStage,
    OpenStage, Opening, StageChange, StageCommand, StageObject, StagePose, WorldCue,
    add_drama_systems, stage_is_open,
};
#[cfg(feature = "plugin")]
pub use plugin::DramaPlugin;
#[cfg(feature = "animation")]
pub use plugin::Rig;
#[cfg(feature = "mesh")]
pub use plugin::{LevelError, LevelMeshes};

/// What most games need. No name here clashes with Bevy's prelude, so the core's `Command` is `DramaCommand`.
pub mod prelude {
    pub use drama_princess::{
        Command as DramaCommand, EventKind, Gait, Game, Level, LevelEdit, Library, Moment, Outcome,
        Progress,
    };

    #[cfg(feature = "plugin")]
    pub use crate::DramaPlugin;
    #[cfg(feature = "mesh")]
    pub use crate::LevelMeshes;
    #[cfg(feature = "animation")]
    pub use crate::Rig;
    pub use crate::{
        ActorClip, ActorGaze, ActorGoal, ActorLayers, ActorMotion, Drama, DramaCommands,
        DramaDelta, DramaEntityCommands, DramaError, DramaEvent, DramaSystems, GameBody, OnStage,
        OpenStage, Opening, StageChange, StageCommand, StageObject, StagePose, WorldCue,
        add_drama_systems, stage_is_open,
    };
}

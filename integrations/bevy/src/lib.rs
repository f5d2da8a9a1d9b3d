#![doc = include_str!("../README.md")]

#[cfg(feature = "animation")]
mod animation;
mod assets;
mod body;
mod cast;
mod commands;
mod cue;
mod drama;
#[cfg(all(doctest, feature = "animation", feature = "mesh"))]
#[doc = include_str!("../../../docs/bevy.md")]
mod guide {}
#[cfg(feature = "mesh")]
mod level;
mod messages;
mod opening;
mod plugin;
mod reloading;
mod saves;
mod sealed;
mod space;
mod track;

/// The engine-free core, for what the [`prelude`] leaves out.
pub use drama_princess;

#[cfg(feature = "animation")]
pub use animation::Rig;
pub use body::GameBody;
pub use cast::{OnStage, StageObject};
pub use commands::{DramaCommands, DramaEntityCommands};
pub use cue::WorldCue;
pub use drama::{Drama, OpenStage, stage_is_open};
#[cfg(feature = "mesh")]
pub use level::{LevelError, LevelMeshes};
pub use messages::{DramaError, DramaEvent, StageChange};
pub use opening::Opening;
pub use plugin::{DramaPlugin, DramaSystems};

/// What most games need. No name here clashes with Bevy's prelude, so the core's `Command` is `DramaCommand`.
pub mod prelude {
    pub use drama_princess::{
        Command as DramaCommand, EventKind, Gait, Game, Level, Library, Moment, Outcome, Progress,
    };

    #[cfg(feature = "mesh")]
    pub use crate::LevelMeshes;
    #[cfg(feature = "animation")]
    pub use crate::Rig;
    pub use crate::{
        Drama, DramaCommands, DramaEntityCommands, DramaError, DramaEvent, DramaPlugin,
        DramaSystems, GameBody, OnStage, OpenStage, Opening, StageChange, StageObject, WorldCue,
        stage_is_open,
    };
}

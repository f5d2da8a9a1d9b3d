//! `DramaPlugin`: puts the systems of [`crate::ecs`] in an `App`, and adds time, `Transform`s and assets to them.

#[cfg(feature = "animation")]
mod animation;
mod asset_files;
mod assets;
#[cfg(feature = "mesh")]
mod level;
#[cfg(feature = "level-files")]
mod level_files;
mod local_space;
mod transforms;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

#[cfg(feature = "animation")]
pub use animation::Rig;
#[cfg(feature = "mesh")]
pub use level::{LevelError, LevelMeshes};

use crate::ecs::{
    self, ActorClip, ActorGaze, ActorGoal, ActorLayers, ActorMotion, DramaDelta, DramaError,
    DramaEvent, DramaSystems, GameBody, OnStage, StageChange, StageCommand, StageObject, StagePose,
    TickPhase,
};

/// Added as `DramaPlugin::default()`, it runs a Stage on the game's fixed timestep.
/// Insert an [`Opening`](crate::Opening) to say which.
///
/// It needs Bevy's `TimePlugin`, and obeys the pause and the speed of `Time<Virtual>`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DramaPlugin {}

impl Plugin for DramaPlugin {
    fn build(&self, app: &mut App) {
        use DramaSystems::*;
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};
        use TickPhase::*;

        ecs::init_resources(app.world_mut());
        // The types have `no_auto_register`, because automatic registration gives `unexpected_cfgs` warnings.
        app.insert_resource(transforms::ADAPTER)
            .register_type::<(OnStage, StageObject, StagePose, GameBody)>()
            .register_type::<(ActorClip, ActorMotion, ActorGaze, ActorGoal, ActorLayers)>()
            .add_message::<StageCommand>()
            .add_message::<DramaEvent>()
            .add_message::<DramaError>()
            .add_message::<StageChange>()
            .configure_sets(
                RunFixedMainLoop,
                (Open.in_set(BeforeFixedMainLoop), Smooth.in_set(AfterFixedMainLoop)),
            )
            .configure_sets(FixedUpdate, (Report, Tick, Publish).chain())
            .add_systems(RunFixedMainLoop, ecs::open_systems())
            .add_systems(FixedFirst, transforms::restore.in_set(Restore))
            .add_systems(
                FixedUpdate,
                (
                    copy_timestep.before(Report),
                    ecs::tick_systems(),
                    (transforms::report_bodies, transforms::report)
                        .chain()
                        .after(UpdateEntities)
                        .before(ReportPoses)
                        .in_set(Report),
                    transforms::publish.after(WriteComponents).in_set(Publish),
                ),
            )
            .add_systems(RunFixedMainLoop, transforms::smooth.in_set(Smooth));
        assets::register(app);
        #[cfg(feature = "animation")]
        animation::register(app);
    }

    /// The `AssetPlugin` may have been added after this one.
    fn finish(&self, app: &mut App) {
        assets::register(app);
    }
}

fn copy_timestep(time: Res<Time<Fixed>>, mut dt: ResMut<DramaDelta>) {
    dt.set_if_neq(DramaDelta(time.delta_secs_f64()));
}

//! The whole frame, top to bottom.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::{
    Drama, DramaError, DramaEvent, StageChange, assets, body, cast, opening, reloading, saves,
    track,
};

/// Added as `DramaPlugin::default()`, it runs a Stage on the game's fixed timestep.
/// Insert an [`Opening`](crate::Opening) to say which.
///
/// It needs Bevy's `TimePlugin`, and obeys the pause and the speed of `Time<Virtual>`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DramaPlugin {}

/// The plugin's system sets, in the order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DramaSystems {
    /// `RunFixedMainLoop`, before the fixed schedules: opens, closes and reloads the Stage.
    Open,
    /// `FixedFirst`: undoes the smoothing, so that fixed systems see where things truly are.
    Restore,
    /// `FixedUpdate`: entities enter and leave, and the Stage hears what the game has moved.
    Report,
    /// `FixedUpdate`: Commands apply and time passes. A run condition on this set pauses the story alone.
    Tick,
    /// `FixedUpdate`: writes `Transform`s and [`GameBody`](crate::GameBody)s.
    Publish,
    /// `RunFixedMainLoop`, just before `Update`: puts `Transform`s between the last two ticks.
    Smooth,
    /// `PostUpdate`, before Bevy's animation: picks each rig's animation.
    Animate,
    /// `PostUpdate`, after Bevy's animation: turns each rig's head, and reports markers.
    Pose,
}

impl Plugin for DramaPlugin {
    fn build(&self, app: &mut App) {
        use DramaSystems::*;

        app.world_mut().get_resource_or_insert_with(Drama::empty);
        app.add_message::<DramaEvent>()
            .add_message::<DramaError>()
            .add_message::<StageChange>()
            .configure_sets(
                RunFixedMainLoop,
                Open.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            )
            .add_systems(
                RunFixedMainLoop,
                (opening::open, saves::catch_up, reloading::watch).chain().in_set(Open),
            )
            .add_systems(FixedFirst, track::restore.in_set(Restore))
            .configure_sets(FixedUpdate, (Report, Tick, Publish).chain())
            .add_systems(
                FixedUpdate,
                (
                    (cast::admit, body::report, track::report).chain().in_set(Report),
                    tick.in_set(Tick),
                    (body::publish, track::publish).chain().in_set(Publish),
                ),
            )
            .configure_sets(
                RunFixedMainLoop,
                Smooth.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_systems(RunFixedMainLoop, track::smooth.in_set(Smooth));
        assets::register(app);
        #[cfg(feature = "animation")]
        crate::animation::register(app);
    }

    /// The `AssetPlugin` may have been added after this one.
    fn finish(&self, app: &mut App) {
        assets::register(app);
    }
}

fn tick(world: &mut World) {
    let dt = world.resource::<Time<Fixed>>().delta_secs_f64();
    Drama::lend(world, |stage, world| {
        body::hand_back_the_bodiless(world, stage);
        world.resource_mut::<Drama>().send_unsent(stage);
        if let Err(error) = stage.tick_with(dt, world) {
            return DramaError::Tick(error).raise(world);
        }
        world.resource_mut::<Drama>().has_ticked = true;
        cast::follow_tick(world, stage);
    });
    cast::introduce(world);
}

//! Plays the actors' clips on rigged models.

mod graph;
mod head;
mod layers;
mod markers;
mod playback;
mod players;
mod rig;
mod state;

use bevy_animation::graph::AnimationGraph;
use bevy_app::{AnimationSystems, App, PostUpdate};
use bevy_asset::{AssetEventSystems, Assets};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

pub use rig::Rig;

use crate::ecs::DramaSystems::{Animate, Pose};

pub(crate) fn register(app: &mut App) {
    // A server may be built with this feature and run without Bevy's `AnimationPlugin`.
    let can_animate = resource_exists::<Assets<AnimationGraph>>;
    app.register_type::<Rig>()
        .configure_sets(
            PostUpdate,
            (
                Animate.before(AnimationSystems).before(AssetEventSystems).run_if(can_animate),
                Pose.after(Animate).after(AnimationSystems).before(TransformSystems::Propagate),
            ),
        )
        .add_systems(
            PostUpdate,
            (
                (players::attach, playback::choose, layers::play, head::undo_turn)
                    .chain()
                    .in_set(Animate),
                (markers::report, head::turn).chain().in_set(Pose),
            ),
        );
}

//! What the animation systems remember about each rig.

use bevy_animation::graph::{AnimationGraph, AnimationNodeIndex};
use bevy_asset::AssetId;
use bevy_ecs::prelude::{Component, Entity};
use drama_princess::Name;
use glam::{Quat, Vec2};

#[derive(Component, Default)]
pub(super) struct Playback {
    /// The entities whose `AnimationPlayer` the rig drives. They all play the same, and the first gives the markers.
    pub(super) players: Vec<Entity>,
    /// The graph that the players were given.
    pub(super) graph: Option<AssetId<AnimationGraph>>,
    pub(super) main: Track,
    /// The layers that have a clip, or one that is still fading out.
    pub(super) layers: Vec<Layer>,
    /// The entity is off the Stage and its idle has been started. From then on the game may use the players.
    pub(super) is_off_stage: bool,
}

/// The clip of the main Goal, or of one layer.
#[derive(Default)]
pub(super) struct Track {
    /// The clip that was last started.
    pub(super) clip: Option<Name>,
    /// The clip's node, unless the rig cannot show it.
    pub(super) node: Option<AnimationNodeIndex>,
    /// The markers up to this many seconds into the current loop have been reported.
    pub(super) reported_to: Option<f32>,
}

impl Track {
    pub(super) fn new(
        clip: Option<&str>,
        node: impl FnOnce(&str) -> Option<AnimationNodeIndex>,
    ) -> Self {
        Self { clip: clip.map(Name::from), node: clip.and_then(node), reported_to: None }
    }
}

pub(super) struct Layer {
    pub(super) name: Name,
    pub(super) track: Track,
    /// The nodes that are playing, each with how far it has faded in, from 0 to 1.
    pub(super) levels: Vec<(AnimationNodeIndex, f32)>,
}

#[derive(Component, Default)]
pub(super) struct Head {
    /// One for each skeleton. Empty when they must be looked up again.
    pub(super) bones: Vec<Entity>,
    /// The bones that we have turned, each with its rotation before that.
    pub(super) turned: Vec<(Entity, Quat)>,
    /// Yaw and pitch, as shown.
    pub(super) angles: Vec2,
}

//! The animation graph that the clones of a rig share.
//!
//! Each layer has a node for every animation, masked to its bones, beside a blend node that holds all that lies under
//! it. Bevy averages a node's children by weight, and that blend node weighs next to nothing. So a layer replaces what
//! is under it while it plays, and no actor needs a graph of its own with the main clip masked out.

use std::collections::BTreeMap;

use bevy_animation::AnimationClip;
use bevy_animation::graph::{AnimationGraph, AnimationNodeIndex};
use bevy_asset::{Assets, Handle};

/// The weight of what lies under a layer.
const UNDER: f32 = 1e-6;

/// The node of each animation.
pub(super) type Nodes = BTreeMap<String, AnimationNodeIndex>;

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) handle: Handle<AnimationGraph>,
    pub(super) main: Nodes,
    /// Mask group `n` holds the bones that layer `n` does not move.
    pub(super) layers: Vec<Nodes>,
}

impl Graph {
    pub(super) fn new(
        animations: &[(String, Handle<AnimationClip>)],
        layer_count: usize,
        graphs: &mut Assets<AnimationGraph>,
    ) -> Self {
        let add_all = |graph: &mut AnimationGraph, mask, parent| -> Nodes {
            let add = |(name, animation): &(String, Handle<_>)| {
                (name.clone(), graph.add_clip_with_mask(animation.clone(), mask, 1.0, parent))
            };
            animations.iter().map(add).collect()
        };
        let mut graph = AnimationGraph::new();
        let (mut parent, mut layers) = (graph.root, Vec::new());
        for layer in (0..layer_count).rev() {
            layers.insert(0, add_all(&mut graph, 1 << layer, parent));
            parent = graph.add_blend(UNDER, parent);
        }
        let main = add_all(&mut graph, 0, parent);
        Self { handle: graphs.add(graph), main, layers }
    }
}

/// The weight at which a layer makes up this share of its bones' pose.
pub(super) fn layer_weight(share: f32) -> f32 {
    UNDER * share / (1.0 - share).max(UNDER)
}

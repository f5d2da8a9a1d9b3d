//! Maps a world's clips and gaits to a model's animations.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use bevy_animation::AnimationClip;
use bevy_animation::graph::{AnimationGraph, AnimationNodeIndex};
use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::{Component, ReflectComponent};
use bevy_reflect::Reflect;
use drama_princess::Library;

use super::graph::{Graph, Nodes};
use super::state::{Head, Playback};

/// Bevy has this many mask groups.
const MAX_LAYERS: usize = 64;

/// Animates an actor's model. Put it on the actor's entity; the model is that entity or a descendant, and
/// may spawn later. All its `AnimationPlayer`s play the same, except extra ones that have your own graph.
///
/// A *clip* is a name in the world's `play` steps, and an *animation* is a name in the model. Build one for
/// each model and clone it: clones share their animation graph.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug, no_auto_register)]
#[require(Playback, Head)]
#[must_use]
pub struct Rig {
    #[reflect(ignore)]
    shared: Arc<Shared>,
    animations: Vec<(String, Handle<AnimationClip>)>,
    clips: BTreeMap<String, String>,
    once: Vec<String>,
    markers: Vec<(String, String, f32)>,
    idles: Vec<String>,
    gaits: Vec<(String, f32)>,
    /// Each with the bones that it starts from.
    pub(super) layers: Vec<(String, Vec<String>)>,
    pub(super) head: Option<String>,
    fade: Duration,
}

/// What the clones of a rig share. It is filled on first use, so a rig that comes from a scene can start with none.
#[derive(Debug, Default)]
struct Shared {
    graph: OnceLock<Graph>,
    warned: Mutex<BTreeSet<String>>,
}

impl Rig {
    /// For a model with these animations, such as `&gltf.named_animations`.
    pub fn new<'a>(
        animations: impl IntoIterator<Item = (impl AsRef<str>, &'a Handle<AnimationClip>)>,
    ) -> Self {
        let owned = |(name, animation): (_, &Handle<_>)| {
            (str::to_owned(AsRef::as_ref(&name)), animation.clone())
        };
        Self {
            shared: Arc::default(),
            animations: animations.into_iter().map(owned).collect(),
            clips: BTreeMap::new(),
            once: Vec::new(),
            markers: Vec::new(),
            idles: Vec::new(),
            gaits: Vec::new(),
            layers: Vec::new(),
            head: None,
            fade: Duration::from_millis(200),
        }
    }

    /// Plays this animation for a clip, in a loop. A clip that is not listed plays the animation of the same name.
    pub fn clip(mut self, clip: impl Into<String>, animation: impl Into<String>) -> Self {
        self.clips.insert(clip.into(), animation.into());
        self
    }

    /// As [`Rig::clip`], but it plays once and holds its last frame.
    pub fn clip_once(mut self, clip: impl Into<String>, animation: impl Into<String>) -> Self {
        let clip = clip.into();
        self.once.push(clip.clone());
        self.clip(clip, animation)
    }

    /// Reports a marker this many seconds into a clip, for `until_marker = "MARKER"`. `end` is always reported.
    pub fn marker(mut self, clip: impl Into<String>, marker: impl Into<String>, at: f32) -> Self {
        self.markers.push((clip.into(), marker.into(), at));
        self
    }

    /// Adds an animation for standing. With several, the actor's idle pose picks among them.
    pub fn idle(mut self, animation: impl Into<String>) -> Self {
        self.idles.push(animation.into());
        self
    }

    /// Adds a walk or a run that covers this many metres a second as authored. The gait nearest to the
    /// actor's speed plays, faster or slower so that the feet do not slide.
    pub fn gait(mut self, animation: impl Into<String>, speed: f32) -> Self {
        if speed.is_finite() && speed > 0.0 {
            self.gaits.push((animation.into(), speed));
        } else {
            log::error!("the gait `{}` needs a speed above 0, not {speed}", animation.into());
        }
        self
    }

    /// Plays the clips of one of the world's layers on the bones with these `Name`s, and on all bones below them.
    /// Where two layers share a bone, the one that was added later wins. A rig can have 64 layers.
    pub fn layer(
        mut self,
        layer: impl Into<String>,
        bones: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let (layer, bones) = (layer.into(), bones.into_iter().map(Into::into).collect());
        self.layers.retain(|(known, _)| *known != layer);
        if self.layers.len() < MAX_LAYERS {
            self.layers.push((layer, bones));
        } else {
            log::error!("the layer `{layer}` is left out: a rig can have {MAX_LAYERS}");
        }
        // Its graph now differs from that of the rig that it was cloned from.
        Self { shared: Arc::default(), ..self }
    }

    /// The `Name` of the bone that turns toward the gaze.
    pub fn head(self, bone: impl Into<String>) -> Self {
        Self { head: Some(bone.into()), ..self }
    }

    /// How long one animation takes to blend into the next. The default is 0.2 s.
    pub fn fade(self, fade: Duration) -> Self {
        Self { fade, ..self }
    }

    /// The clips that a world plays and this rig cannot show. The actor idles or walks instead, and a
    /// step that waits for one ends at once.
    pub fn missing<'a>(&self, library: &'a Library) -> Vec<&'a str> {
        let has = |animation| self.animations.iter().any(|(name, _)| name == animation);
        library.clips().filter(|clip| !has(self.animation_of(clip))).collect()
    }

    /// Never zero, since Bevy divides by it.
    pub(super) fn fade_time(&self) -> Duration {
        self.fade.max(Duration::from_micros(1))
    }

    fn animation_of<'a>(&'a self, clip: &'a str) -> &'a str {
        self.clips.get(clip).map_or(clip, String::as_str)
    }

    pub(super) fn graph(&self, graphs: &mut Assets<AnimationGraph>) -> Handle<AnimationGraph> {
        let build = || Graph::new(&self.animations, self.layers.len().min(MAX_LAYERS), graphs);
        self.shared.graph.get_or_init(build).handle.clone()
    }

    fn node(&self, animation: &str) -> Option<AnimationNodeIndex> {
        self.node_among(&self.shared.graph.get()?.main, animation)
    }

    fn node_among(&self, nodes: &Nodes, animation: &str) -> Option<AnimationNodeIndex> {
        let node = nodes.get(animation).copied();
        if node.is_none() {
            self.warn_missing("animation", animation);
        }
        node
    }

    pub(super) fn layer_node(&self, layer: &str, clip: &str) -> Option<AnimationNodeIndex> {
        let Some(index) = self.layers.iter().position(|(name, _)| name == layer) else {
            self.warn_missing("layer", layer);
            return None;
        };
        self.node_among(self.shared.graph.get()?.layers.get(index)?, self.animation_of(clip))
    }

    pub(super) fn is_in_layer(&self, node: AnimationNodeIndex) -> bool {
        let layers = self.shared.graph.get().into_iter().flat_map(|graph| &graph.layers);
        layers.flat_map(Nodes::values).any(|own| *own == node)
    }

    /// Logs once for each name and model.
    pub(super) fn warn_missing(&self, what: &str, name: &str) {
        if let Ok(mut warned) = self.shared.warned.lock()
            && !warned.contains(name)
        {
            warned.insert(name.into());
            log::warn!("a rig's model has no {what} named `{name}`");
        }
    }

    pub(super) fn clip_node(&self, clip: &str) -> Option<AnimationNodeIndex> {
        self.node(self.animation_of(clip))
    }

    pub(super) fn plays_once(&self, clip: &str) -> bool {
        self.once.iter().any(|once| once == clip)
    }

    pub(super) fn markers_of(&self, clip: &str) -> impl Iterator<Item = (&str, f32)> {
        let markers = self.markers.iter().filter(move |(of, ..)| of == clip);
        markers.map(|(_, marker, at)| (marker.as_str(), *at))
    }

    pub(super) fn idle_node(&self, pose: u32) -> Option<AnimationNodeIndex> {
        self.node(&self.idles[(pose as usize).checked_rem(self.idles.len())?])
    }

    /// The gait that needs the least stretching, and its rate. The one playing is favoured, so that a speed
    /// between two does not flicker.
    pub(super) fn gait_node(
        &self,
        speed: f32,
        playing: Option<AnimationNodeIndex>,
    ) -> Option<(AnimationNodeIndex, f32)> {
        let stretch = |(node, rate): &(AnimationNodeIndex, f32)| {
            rate.max(1.0 / rate) * if Some(*node) == playing { 0.85 } else { 1.0 }
        };
        let gaits = self.gaits.iter();
        gaits
            .filter_map(|(animation, authored)| Some((self.node(animation)?, speed / authored)))
            .min_by(|a, b| stretch(a).total_cmp(&stretch(b)))
    }
}

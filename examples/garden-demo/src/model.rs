//! A rigged character in place of the people built in code. The plugin's `Rig` does the animating.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_drama_princess::prelude::*;
use serde::Deserialize;

use crate::bearing::Bearing;
use crate::dressing::Costume;
use crate::looks::Scale;
use crate::options::{asset_path, read_toml};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClipMap {
    /// Makes the model about as tall as a figure.
    scale: Scale,
    head: Option<String>,
    #[serde(default)]
    hide: Vec<String>,
    /// How far up and back its sitting animation sits, in metres after scaling.
    #[serde(default)]
    sits_at: [f32; 2],
    idle: Vec<String>,
    /// Metres a second, after scaling.
    gaits: BTreeMap<String, f32>,
    #[serde(default)]
    looped: BTreeMap<String, String>,
    #[serde(default)]
    once: BTreeMap<String, String>,
    /// The bones that each layer moves.
    #[serde(default)]
    layers: BTreeMap<String, Vec<String>>,
}

pub struct Source {
    file: PathBuf,
    map: ClipMap,
}

impl Source {
    pub fn read(file: &Path, clips: &Path) -> Result<Self, String> {
        Ok(Self { file: asset_path(file)?, map: read_toml(clips)? })
    }

    pub fn load(self, assets: &AssetServer) -> Model {
        Model { gltf: assets.load(self.file), map: self.map, loaded: None }
    }
}

#[derive(Resource)]
pub struct Model {
    gltf: Handle<Gltf>,
    map: ClipMap,
    loaded: Option<(Rig, Handle<WorldAsset>)>,
}

#[derive(Component)]
pub struct Puppet;

impl Model {
    /// Returns false until the file has loaded.
    pub fn rig_up(&mut self, gltfs: &Assets<Gltf>, library: &Library) -> bool {
        let Some(gltf) = gltfs.get(&self.gltf) else { return false };
        let map = &self.map;
        let mut rig = Rig::new(&gltf.named_animations);
        rig = map.head.iter().fold(rig, Rig::head);
        rig = map.idle.iter().fold(rig, Rig::idle);
        rig = map.gaits.iter().fold(rig, |rig, (gait, speed)| rig.gait(gait, *speed));
        rig = map.looped.iter().fold(rig, |rig, (clip, animation)| rig.clip(clip, animation));
        rig = map.once.iter().fold(rig, |rig, (clip, animation)| rig.clip_once(clip, animation));
        rig = map.layers.iter().fold(rig, |rig, (layer, bones)| rig.layer(layer, bones));
        match rig.missing(library).as_slice() {
            [] => info!("the model has an animation for every clip"),
            missing => warn!("the model will idle through these clips: {}", missing.join(", ")),
        }
        self.loaded = gltf.scenes.first().map(|scene| (rig, scene.clone()));
        if self.loaded.is_none() {
            error!("the model's file holds no scene, so figures are shown");
        }
        true
    }

    /// Adds the model to an actor. Returns false if no model is loaded.
    pub fn put_on(&self, commands: &mut Commands, actor: Entity, scale: f32) -> bool {
        let Some((rig, scene)) = self.loaded.clone() else { return false };
        // A glTF model faces +Z, and an actor -Z.
        let place = Transform::from_scale(Vec3::splat(self.map.scale.0 * scale))
            .looking_to(Vec3::Z, Vec3::Y);
        commands.entity(actor).insert(rig).with_child((Puppet, WorldAssetRoot(scene), place));
        true
    }
}

pub fn hide_extras(
    ready: On<WorldInstanceReady>,
    model: Option<Res<Model>>,
    children: Query<&Children>,
    mut nodes: Query<(&Name, &mut Visibility)>,
) {
    let Some(model) = model else { return };
    for node in children.iter_descendants(ready.entity) {
        if let Ok((name, mut visibility)) = nodes.get_mut(node)
            && model.map.hide.iter().any(|hidden| hidden == name.as_str())
        {
            *visibility = Visibility::Hidden;
        }
    }
}

pub fn take_seat(
    model: If<Res<Model>>,
    time: Res<Time>,
    actors: Query<(&Bearing, &Costume)>,
    mut puppets: Query<(&ChildOf, &mut Transform), With<Puppet>>,
) {
    for (actor, mut place) in &mut puppets {
        let Ok((bearing, costume)) = actors.get(actor.parent()) else { continue };
        let [up, back] = model.map.sits_at;
        let seat = bearing.seat.map(|seat| seat - vec3(0.0, up, back) * costume.scale);
        place.translation.smooth_nudge(&seat.unwrap_or_default(), 6.0, time.delta_secs());
    }
}

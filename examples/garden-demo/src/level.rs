//! A level from glTF files: the scene's own, or pieces whose triangles the plugin bakes for the actors to walk on.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_drama_princess::prelude::Level;
use serde::Deserialize;

use crate::looks::{Looks, Scale};
use crate::opening::Pending;
use crate::options::asset_path;
use crate::scenery::Buildings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// In the file, it is relative to that file.
    pub model: PathBuf,
    #[serde(default)]
    at: [f32; 3],
    /// Degrees about Y.
    #[serde(default)]
    turn: f32,
    #[serde(default)]
    scale: Scale,
}

/// The navigation mesh settings that a looks file can override.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baking {
    actor_height: Option<f32>,
    step_height: Option<f32>,
    slope_degrees: Option<f32>,
    cell_size: Option<f32>,
}

impl Baking {
    pub fn apply(&self, mut level: Level) -> Level {
        level = self.actor_height.into_iter().fold(level, Level::actor_height);
        level = self.step_height.into_iter().fold(level, Level::step_height);
        level = self.slope_degrees.into_iter().fold(level, Level::slope_degrees);
        self.cell_size.into_iter().fold(level, Level::cell_size)
    }
}

#[derive(Component, Default)]
pub struct Piece {
    pub is_ready: bool,
}

pub fn is_obj(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"))
}

pub fn spawn(
    mut commands: Commands,
    world: Res<Pending>,
    looks: Res<Looks>,
    assets: Res<AssetServer>,
) {
    let own = world.0.level_file().filter(|path| !is_obj(path) && looks.level.is_empty());
    if let Some(path) = own.and_then(|path| asset_path(&path).ok()) {
        let scene = assets.load(GltfAssetLabel::Scene(0).from_asset(path));
        commands.spawn((Piece::default(), WorldAssetRoot(scene)));
    }
    for Placement { model, at, turn, scale } in &looks.level {
        let scene = assets.load(GltfAssetLabel::Scene(0).from_asset(model.clone()));
        let place = Transform::from_translation((*at).into())
            .with_rotation(Quat::from_rotation_y(turn.to_radians()))
            .with_scale(Vec3::splat(scale.0));
        commands.spawn((Piece::default(), WorldAssetRoot(scene), place));
    }
}

pub fn mark_ready(ready: On<WorldInstanceReady>, mut pieces: Query<&mut Piece>) {
    if let Ok(mut piece) = pieces.get_mut(ready.entity) {
        piece.is_ready = true;
    }
}

/// The surfaces that the pointer can hit.
#[derive(SystemParam)]
pub struct Floors<'w, 's> {
    pieces: Query<'w, 's, Entity, With<Piece>>,
    children: Query<'w, 's, &'static Children>,
    shapes: Query<'w, 's, (&'static Mesh3d, &'static GlobalTransform)>,
    meshes: Res<'w, Assets<Mesh>>,
    pub buildings: Buildings<'w, 's>,
}

impl Floors<'_, '_> {
    /// Where the ray first meets the level, or else the ground.
    pub fn under(&self, ray: Ray3d) -> Option<Vec3> {
        let nodes = self.pieces.iter().flat_map(|piece| self.children.iter_descendants(piece));
        let triangles = self.shapes.iter_many(nodes).flat_map(|(shape, place)| {
            let triangles = self.meshes.get(shape).and_then(|mesh| mesh.triangles().ok());
            let to_world =
                |triangle: Triangle3d| triangle.vertices.map(|at| place.transform_point(at));
            triangles.into_iter().flatten().map(to_world)
        });
        let nearest =
            triangles.filter_map(|corners| distance_to(ray, corners)).min_by(f32::total_cmp);
        let ground = || ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
        let point = |distance| ray.get_point(distance);
        nearest
            .map(point)
            .or_else(|| self.buildings.floor_under(ray))
            .or_else(|| ground().map(point))
    }
}

pub fn distance_to(ray: Ray3d, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let normal = Dir3::new((b - a).cross(c - a)).ok()?;
    let distance = ray.intersect_plane(a, InfinitePlane3d { normal })?;
    let hit = ray.get_point(distance);
    let is_left_of = |(from, to): (Vec3, Vec3)| (to - from).cross(hit - from).dot(*normal) >= 0.0;
    [(a, b), (b, c), (c, a)].into_iter().all(is_left_of).then_some(distance)
}

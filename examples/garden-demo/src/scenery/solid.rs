//! The connected pieces of a level's OBJ file, such as one wall or one roof.

use std::collections::BTreeMap;
use std::path::Path;

use bevy::math::bounding::{Aabb3d, BoundingVolume, RayCast3d};
use bevy::prelude::*;

use crate::level::distance_to;

const UNPAINTED: [f32; 3] = [0.7; 3];
/// What is left of a lowered wall, in metres.
pub const STUMP: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    Whole,
    Lowered,
    Gone,
}

pub struct Solid {
    triangles: Vec<[Vec3; 3]>,
    pub min: Vec3,
    pub max: Vec3,
    pub colour: Color,
    pub is_wall: bool,
    pub cut: Cut,
}

impl Solid {
    fn new(triangles: Vec<[Vec3; 3]>, colour: Color, is_wall: bool) -> Self {
        let corners = || triangles.iter().flatten().copied();
        let (min, max) =
            (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
        Self { triangles, min, max, colour, is_wall, cut: Cut::Whole }
    }

    /// Its triangles as they are drawn now.
    pub fn shown(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let top = if self.cut == Cut::Lowered { self.min.y + STUMP } else { f32::MAX };
        let triangles = self.triangles.iter().filter(|_| self.cut != Cut::Gone);
        triangles.map(move |corners| corners.map(|at| at.with_y(at.y.min(top))))
    }

    pub fn footprint(&self) -> Rect {
        Rect::from_corners(self.min.xz(), self.max.xz())
    }

    /// Whether the ray meets its whole box, made larger by `margin`.
    pub fn is_crossed_by(&self, ray: &RayCast3d, margin: f32) -> bool {
        let bounds = Aabb3d { min: self.min.into(), max: self.max.into() };
        ray.aabb_intersection_at(&bounds.grow(Vec3::splat(margin))).is_some()
    }

    /// How far along the ray it is, as it is drawn now.
    pub fn hit(&self, cast: &RayCast3d) -> Option<f32> {
        if self.cut == Cut::Gone || !self.is_crossed_by(cast, 0.01) {
            return None;
        }
        let ray = Ray3d::new(cast.origin.into(), cast.direction.into());
        let hits = self.shown().filter_map(|corners| distance_to(ray, corners));
        hits.filter(|distance| *distance <= cast.max).min_by(f32::total_cmp)
    }
}

/// Groups the solids by their object's name up to its first dot, so `mill.wall` and `mill.roof` are one group.
pub fn read(
    path: &Path,
    wall_endings: &[String],
) -> Result<Vec<(String, Vec<Solid>)>, tobj::LoadError> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..default()
    };
    let (models, materials) = tobj::load_obj(path, &options)?;
    let materials = materials.unwrap_or_default();
    let mut groups = BTreeMap::<String, Vec<Solid>>::new();
    for tobj::Model { name, mesh } in models {
        let paint = mesh.material_id.and_then(|id| materials.get(id)?.diffuse);
        let colour = Color::srgb_from_array(paint.unwrap_or(UNPAINTED));
        let is_wall = wall_endings.iter().any(|ending| name.ends_with(ending));
        let group = groups.entry(name.split('.').next().unwrap_or_default().into()).or_default();
        group.extend(connected(&mesh).map(|triangles| Solid::new(triangles, colour, is_wall)));
    }
    Ok(groups.into_iter().collect())
}

/// The sets of triangles that share vertices, by union-find.
fn connected(mesh: &tobj::Mesh) -> impl Iterator<Item = Vec<[Vec3; 3]>> {
    fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    let (points, faces) = (mesh.positions.as_chunks::<3>().0, mesh.indices.as_chunks::<3>().0);
    let mut parents: Vec<u32> = (0..points.len() as u32).collect();
    for face in faces {
        let roots = face.map(|vertex| root(&mut parents, vertex));
        roots.iter().for_each(|each| parents[*each as usize] = roots[0]);
    }
    let mut sets = BTreeMap::<u32, Vec<_>>::new();
    for face in faces {
        let corners = face.map(|vertex| Vec3::from(points[vertex as usize]));
        sets.entry(root(&mut parents, face[0])).or_default().push(corners);
    }
    sets.into_values()
}

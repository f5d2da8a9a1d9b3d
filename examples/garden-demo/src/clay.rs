//! Modelling with coloured primitives. Everything is made this way, with one material.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

use crate::dice::Dice;

/// A colour from its hex digits, such as `0xffcc00`.
pub const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}

/// Primitives, merged into one mesh with their colours on its vertices.
pub struct Clay(Mesh);

impl Clay {
    pub fn new() -> Self {
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::<Vec3>::new())
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::<Vec3>::new())
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::<Vec4>::new())
            .with_inserted_indices(Indices::U32(Vec::new()));
        Self(mesh)
    }

    pub fn shape(&mut self, shape: impl Into<Mesh>, place: Transform, colour: Color) -> &mut Self {
        let mut mesh = shape.into().transformed_by(place);
        let colours = vec![colour.to_linear().to_vec4(); mesh.count_vertices()];
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, colours);
        self.0.merge(&mesh).expect("primitives are indexed triangles with normals");
        self
    }

    /// Flat triangles. Those with no area are left out.
    pub fn facets(&mut self, triangles: impl Iterator<Item = [Vec3; 3]>, colour: Color) {
        let has_area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length_squared() > 1e-12;
        let corners: Vec<_> = triangles.filter(has_area).flatten().collect();
        if corners.is_empty() {
            return;
        }
        let indices = Indices::U32((0..corners.len() as u32).collect());
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        self.shape(mesh.with_inserted_indices(indices), Transform::IDENTITY, colour);
    }

    /// Makes each vertex lighter and warmer, or darker and cooler, by up to this share.
    pub fn mottle(&mut self, dice: &mut Dice, share: f32) {
        let Some(VertexAttributeValues::Float32x4(colours)) =
            self.0.attribute_mut(Mesh::ATTRIBUTE_COLOR)
        else {
            return;
        };
        for [red, green, ..] in colours {
            let change = dice.between(-share, share);
            *red *= 1.0 + change * 1.6;
            *green *= 1.0 + change;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.count_vertices() == 0
    }

    /// The height of its highest point.
    pub fn top(&self) -> f32 {
        let points =
            self.0.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|points| points.as_float3());
        points.into_iter().flatten().map(|[_, y, _]| *y).fold(0.0, f32::max)
    }

    pub fn attach(&mut self, other: Self, place: Transform) {
        self.0.merge(&other.0.transformed_by(place)).expect("all clay has the same attributes");
    }

    /// A smooth ellipsoid. Small ones get fewer triangles.
    pub fn ball(&mut self, at: Vec3, radii: Vec3, colour: Color) -> &mut Self {
        let sectors = (radii.max_element() * 90.0).clamp(6.0, 20.0) as u32;
        let sphere = Sphere::new(1.0).mesh().uv(sectors, sectors * 2 / 3);
        self.shape(sphere, Transform::from_translation(at).with_scale(radii), colour)
    }

    /// A faceted ellipsoid, for leaves and stones. The facets vary with the position.
    pub fn lump(&mut self, at: Vec3, radii: Vec3, colour: Color) -> &mut Self {
        let turn = Quat::from_scaled_axis(at * 3.0);
        let sphere = Sphere::new(1.0).mesh().ico(1).expect("one subdivision is within the limit");
        let facets =
            sphere.rotated_by(turn).with_duplicated_vertices().with_computed_flat_normals();
        let indices = Indices::U32((0..facets.count_vertices() as u32).collect());
        let place = Transform::from_translation(at).with_scale(radii);
        self.shape(facets.with_inserted_indices(indices), place, colour)
    }

    pub fn block(&mut self, at: Vec3, size: Vec3, colour: Color) -> &mut Self {
        self.shape(Cuboid::from_size(size), Transform::from_translation(at), colour)
    }

    /// A cylinder or a cone from one point to another, with its radius at each.
    pub fn rod(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], colour: Color) -> &mut Self {
        let [radius_bottom, radius_top] = radii;
        let sides = (radius_bottom.max(radius_top) * 100.0).clamp(5.0, 36.0) as u32;
        let frustum = ConicalFrustum { radius_top, radius_bottom, height: from.distance(to) };
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        let place = Transform::from_translation(from.midpoint(to)).with_rotation(turn);
        self.shape(frustum.mesh().resolution(sides), place, colour)
    }

    /// An upright cylinder that stands on `base`.
    pub fn drum(&mut self, base: Vec3, radius: f32, height: f32, colour: Color) -> &mut Self {
        self.rod(base, base + Vec3::Y * height, [radius; 2], colour)
    }
}

#[derive(Resource)]
pub struct Glaze(Handle<StandardMaterial>);

impl FromWorld for Glaze {
    fn from_world(world: &mut World) -> Self {
        let matt = StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.1, ..default() };
        Self(world.add_asset(matt))
    }
}

/// Turns [`Clay`] into meshes that can be spawned.
#[derive(SystemParam)]
pub struct Kiln<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    glaze: Res<'w, Glaze>,
}

impl Kiln<'_> {
    /// Spawns a part that turns about `at`. With no clay, it only holds other parts.
    pub fn joint(
        &mut self,
        commands: &mut Commands,
        parent: Entity,
        at: Vec3,
        clay: Clay,
    ) -> Entity {
        let mut joint = commands.spawn((
            ChildOf(parent),
            Transform::from_translation(at),
            Visibility::Inherited,
        ));
        if !clay.is_empty() {
            joint.insert(self.fire(clay));
        }
        joint.id()
    }

    pub fn fire(&mut self, clay: Clay) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        (Mesh3d(self.meshes.add(clay.0)), MeshMaterial3d(self.glaze.0.clone()))
    }
}

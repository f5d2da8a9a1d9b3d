//! A late afternoon.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use crate::clay::rgb;
use crate::options::Options;

pub const SKY: Color = rgb(0xc4e2ee);

pub fn light(mut commands: Commands, options: Res<Options>) {
    commands.insert_resource(ClearColor(SKY));
    let sky = GlobalAmbientLight { color: rgb(0xdde8ff), brightness: 520.0, ..default() };
    commands.insert_resource(sky);
    commands.spawn((
        DirectionalLight {
            color: rgb(0xfff0d6),
            illuminance: 2600.0,
            shadow_maps_enabled: !options.plain,
            ..default()
        },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 42.0, ..default() }.build(),
        Transform::from_xyz(-6.0, 9.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

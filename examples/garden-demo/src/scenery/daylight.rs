//! The lighting, which follows the world's clock. Without a clock it is afternoon.

use std::f32::consts::PI;

use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder};
use bevy::prelude::*;
use bevy_drama_princess::OpenStage;

use super::Buildings;
use crate::camera::Orbit;
use crate::clay::rgb;
use crate::looks::Looks;
use crate::options::Options;

const AFTERNOON: f32 = 15.5;
const SUNRISE: f32 = 5.0;
const SUNSET: f32 = 20.5;

#[derive(Clone, Copy)]
struct Light {
    sky: Color,
    sun: Color,
    ambient: Color,
    pane: Color,
    /// The sun's or the moon's strength, where day is 1.
    strength: f32,
}

const fn light_of([sky, sun, ambient, pane]: [u32; 4], strength: f32) -> Light {
    Light { sky: rgb(sky), sun: rgb(sun), ambient: rgb(ambient), pane: rgb(pane), strength }
}

const DAY: Light = light_of([0xcdeaf2, 0xffeecd, 0xe4ecff, 0x8fb4c9], 1.0);
const LOW_SUN: Light = light_of([0xf2c39a, 0xffc48a, 0xd9cfe0, 0xe8c78f], 0.85);
const TWILIGHT: Light = light_of([0x4a4670, 0xc08a90, 0x8f8cc0, 0xffcf6e], 0.0);
const NIGHT: Light = light_of([0x131a33, 0x9db4ff, 0x5c6aa8, 0xffcf6e], 0.16);
const LAMPLIGHT: Color = rgb(0xf0c9a0);

/// The sun and the moon change places at twilight, when neither casts a shadow.
const HOURS: [(f32, Light); 10] = [
    (0.0, NIGHT),
    (4.0, NIGHT),
    (SUNRISE, TWILIGHT),
    (6.2, LOW_SUN),
    (8.0, DAY),
    (17.0, DAY),
    (19.0, LOW_SUN),
    (SUNSET, TWILIGHT),
    (21.5, NIGHT),
    (24.0, NIGHT),
];

fn light_at(hour: f32) -> Light {
    let Some(&[(from, a), (to, b)]) = HOURS.windows(2).find(|pair| hour <= pair[1].0) else {
        return NIGHT;
    };
    let share = (hour - from) / (to - from);
    Light {
        sky: a.sky.mix(&b.sky, share),
        sun: a.sun.mix(&b.sun, share),
        ambient: a.ambient.mix(&b.ambient, share),
        pane: a.pane.mix(&b.pane, share),
        strength: a.strength.lerp(b.strength, share),
    }
}

#[derive(Component)]
pub struct Sun;

/// The material of windows, which glow at night.
#[derive(Resource)]
pub struct Panes(pub Handle<StandardMaterial>);

impl FromWorld for Panes {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(StandardMaterial { unlit: true, ..default() }))
    }
}

pub fn spawn(mut commands: Commands, options: Res<Options>) {
    // A fill light. Without it, a character with the sun behind it looks flat.
    commands.spawn((
        DirectionalLight { color: rgb(0xfff4ea), ..default() },
        Transform::from_xyz(6.0, 1.5, -6.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((Sun, DirectionalLight { shadow_maps_enabled: !options.plain, ..default() }));
}

pub fn follow_clock(
    (stage, looks, time): (OpenStage, Res<Looks>, Res<Time<Real>>),
    (orbit, buildings): (Single<&Orbit>, Buildings),
    (mut sky, mut ambient): (ResMut<ClearColor>, ResMut<GlobalAmbientLight>),
    (panes, mut materials): (Res<Panes>, ResMut<Assets<StandardMaterial>>),
    mut lights: Query<(&mut DirectionalLight, &mut Transform, Has<Sun>)>,
    mut indoors: Local<f32>,
) {
    let hour = looks.clock.hour(&stage).unwrap_or(AFTERNOON);
    let light = light_at(hour);
    let is_indoors = buildings.iter().any(|building| building.covers(orbit.focus));
    indoors.smooth_nudge(&f32::from(is_indoors), 3.0, time.delta_secs());
    sky.0 = light.sky;
    let lamps = *indoors * (1.0 - light.strength);
    ambient.color = light.ambient.mix(&LAMPLIGHT, lamps * 0.75);
    ambient.brightness = 650.0 + 650.0 * lamps;

    let is_day = (SUNRISE..SUNSET).contains(&hour);
    let arc = if is_day { (hour - SUNRISE) / (SUNSET - SUNRISE) } else { 0.35 } * PI;
    for (mut lamp, mut place, is_sun) in &mut lights {
        lamp.illuminance = light.strength * if is_sun { 2500.0 } else { 900.0 };
        if is_sun {
            lamp.color = light.sun;
            place.look_to(-vec3(arc.cos() * 11.0, 2.5 + arc.sin() * 7.5, 6.0), Vec3::Y);
        }
    }
    if materials.get(&panes.0).is_some_and(|pane| pane.base_color != light.pane)
        && let Some(pane) = materials.get_mut(&panes.0).as_mut()
    {
        pane.base_color = light.pane;
    }
}

/// Scales shadows and fog to the camera's distance, so that they suit both small and large scenes.
pub fn fit_to_view(
    camera: Single<(&Orbit, &mut DistanceFog)>,
    sky: Res<ClearColor>,
    mut shadows: Single<&mut CascadeShadowConfig, With<Sun>>,
) {
    let (orbit, mut fog) = camera.into_inner();
    let distance = orbit.shown_distance();
    let maximum_distance = distance * 2.0 + (distance * 4.0).min(22.0);
    **shadows =
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance, ..default() }.build();
    fog.color = sky.0;
    fog.falloff = FogFalloff::Linear { start: distance + 18.0, end: distance + 110.0 };
}

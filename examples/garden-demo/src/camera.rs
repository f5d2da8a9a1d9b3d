//! A camera that circles the avatar, and obeys a cut-scene's `camera` signals.

use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{ObjectId, Stage};
use serde::Deserialize;

use crate::dressing::Costume;
use crate::looks::Looks;
use crate::options::Options;

const NEAREST: f32 = 0.6;
const FARTHEST: f32 = 40.0;

#[derive(Component)]
pub struct Orbit {
    pub yaw: f32,
    /// The distance that the player chose. A cut-scene's shot does not change it.
    pub distance: f32,
    pub shot: Option<Shot>,
    /// Where the player has moved it to while there is no avatar.
    pub centre: Vec3,
    /// The feet of whoever it looks at, or else `centre`.
    pub focus: Vec3,
    /// The current focus and distance, which ease toward their targets.
    shown: Vec4,
}

impl Orbit {
    pub fn shown_distance(&self) -> f32 {
        self.shown.w
    }
}

/// The camera settings in a looks file. Those that are not set are computed from the scene.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framing {
    /// What it looks at, at the start.
    at: Option<[f32; 3]>,
    /// Metres, at the start.
    distance: Option<f32>,
    /// Degrees below the horizon.
    pitch: Option<u8>,
}

pub struct Shot {
    pub subject: ObjectId,
    pub is_close: bool,
}

pub fn spawn(mut commands: Commands, stage: OpenStage, options: Res<Options>, looks: Res<Looks>) {
    let area = scene_area(&stage);
    let at = looks.camera.at.map(Vec3::from).filter(|at| at.is_finite());
    let centre = at.unwrap_or(area.center().extend(0.0).xzy());
    // Show all of a small scene. In a large one, stay close enough to see faces.
    let width = area.size().max_element();
    let fitted = (width * 1.5).min(13.0 + width * 0.2);
    let distance = looks
        .camera
        .distance
        .filter(|metres| metres.is_finite())
        .unwrap_or(fitted)
        .clamp(NEAREST, FARTHEST);
    let mut camera = commands.spawn((
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: 0.7, ..default() }),
        Tonemapping::None,
        if options.plain { Msaa::Off } else { Msaa::Sample4 },
        DistanceFog::default(),
        Orbit {
            yaw: 0.25,
            distance,
            shot: None,
            centre,
            focus: centre,
            shown: centre.extend(distance),
        },
    ));
    // Without a GPU, shading is the main cost. This way each pixel is shaded only once.
    camera.insert_if(DepthPrepass, || options.plain);
}

/// The scene's bounds, or else the ground around its objects.
pub fn scene_area(stage: &Stage) -> Rect {
    if let Some([min, max]) = stage.bounds() {
        return Rect::from_corners(min.into(), max.into());
    }
    let places = stage.objects().map(|object| Vec3::from(object.position()).xz());
    let areas = places.map(|at| Rect::from_corners(at, at));
    areas.reduce(|all, area| all.union(area)).unwrap_or_default().inflate(3.0)
}

/// The frame time for held keys. It is capped, so that a slow frame does not make the camera jump.
pub fn held_seconds(time: &Time<Real>) -> f32 {
    time.delta_secs().min(0.1)
}

pub fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    scroll: Res<AccumulatedMouseScroll>,
    time: Res<Time<Real>>,
    mut orbit: Single<&mut Orbit>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / 50.0,
    };
    let turn = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) * 1.5 * held_seconds(&time);
    let zoom = axis(KeyCode::ArrowUp, KeyCode::ArrowDown) * held_seconds(&time) - notches * 0.12;
    if turn != 0.0 || zoom != 0.0 {
        orbit.yaw += turn;
        orbit.distance = (orbit.distance * zoom.exp()).clamp(NEAREST, FARTHEST);
    }
}

pub fn follow(
    stage: OpenStage,
    time: Res<Time<Real>>,
    camera: Single<(&mut Orbit, &mut Transform)>,
    bodies: Query<(&Costume, &Transform), Without<Orbit>>,
    looks: Res<Looks>,
) {
    let (mut orbit, mut transform) = camera.into_inner();
    // The entity's position is interpolated. The Stage's would make the camera judder at a low tick rate.
    let body = |id| bodies.iter().find(|(costume, _)| costume.id == id);
    if let Some((_, place)) = stage.avatar(0).and_then(|avatar| body(avatar.id())) {
        orbit.centre = place.translation;
    }
    let shot = orbit.shot.as_ref().and_then(|shot| {
        let (costume, place) = body(shot.subject)?;
        let distance = costume.height * if shot.is_close { 4.5 } else { 6.0 };
        Some(place.translation.extend(distance.clamp(NEAREST, FARTHEST)))
    });
    let wanted = shot.unwrap_or(orbit.centre.extend(orbit.distance));
    orbit.focus = wanted.xyz();
    orbit.shown.smooth_nudge(&wanted, 3.0, time.delta_secs());

    // From far away the camera looks down on the scene. From close up it looks at faces.
    let distance = orbit.shown.w;
    let actors = bodies.iter().map(|(costume, _)| costume).filter(|costume| costume.has_face);
    let stature = actors.map(|costume| costume.height).reduce(f32::max).unwrap_or(1.0);
    let fitted = (0.2 + distance / stature * 0.028).min(0.7);
    let chosen = looks.camera.pitch.map(|degrees| f32::from(degrees.min(89)).to_radians());
    // A cut-scene's shot comes down from the chosen pitch as it moves in.
    let pitch = chosen.map_or(fitted, |it| fitted.lerp(it, (distance / orbit.distance).min(1.0)));
    let focus = orbit.shown.xyz() + Vec3::Y * stature * 0.5;
    let turn = Quat::from_euler(EulerRot::YXZ, orbit.yaw, -pitch, 0.0);
    *transform = Transform::from_translation(focus + turn * Vec3::Z * distance).with_rotation(turn);
}

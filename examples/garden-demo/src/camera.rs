//! A camera that circles the avatar, and obeys a cut-scene's `camera` signals.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::ObjectId;

use crate::options::Options;
use crate::scenery::SKY;

#[derive(Component)]
pub struct Orbit {
    pub yaw: f32,
    /// The player's own choice, which a shot leaves as it is.
    pub distance: f32,
    pub shot: Option<Shot>,
    /// Where the player has moved it to while there is no avatar.
    pub centre: Vec3,
    /// The focus and the distance as shown, on their way to what is wanted.
    shown: Vec4,
}

pub struct Shot {
    pub subject: ObjectId,
    pub is_close: bool,
}

pub fn spawn(mut commands: Commands, stage: OpenStage, options: Res<Options>) {
    let [min, max] = stage.bounds().unwrap_or([[-12.0; 2], [12.0; 2]]).map(Vec2::from);
    let centre = min.midpoint(max).extend(0.0).xzy();
    let distance = ((max - min).max_element() * 0.62).clamp(3.0, 30.0);
    commands.spawn((
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: 0.7, ..default() }),
        Tonemapping::None,
        if options.plain { Msaa::Off } else { Msaa::Sample4 },
        DistanceFog {
            color: SKY,
            falloff: FogFalloff::Linear { start: 26.0, end: 85.0 },
            ..default()
        },
        Orbit { yaw: 0.25, distance, shot: None, centre, shown: centre.extend(distance) },
    ));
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
    let turn = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) * 1.5 * time.delta_secs();
    let zoom = axis(KeyCode::ArrowUp, KeyCode::ArrowDown) * time.delta_secs() - notches * 0.12;
    if turn != 0.0 || zoom != 0.0 {
        orbit.yaw += turn;
        orbit.distance = (orbit.distance * zoom.exp()).clamp(2.0, 40.0);
    }
}

pub fn follow(
    stage: OpenStage,
    time: Res<Time<Real>>,
    camera: Single<(&mut Orbit, &mut Transform)>,
) {
    let (mut orbit, mut transform) = camera.into_inner();
    if let Some(avatar) = stage.avatar(0) {
        orbit.centre = avatar.position().into();
    }
    let shot = orbit.shot.as_ref().and_then(|shot| {
        let subject = Vec3::from(stage.object(shot.subject).ok()?.position());
        Some(subject.extend(if shot.is_close { 5.5 } else { 9.0 }))
    });
    let wanted = shot.unwrap_or(orbit.centre.extend(orbit.distance));
    orbit.shown.smooth_nudge(&wanted, 3.0, time.delta_secs());

    // From afar it looks down on the whole scene, and from near it looks people in the face.
    let distance = orbit.shown.w;
    let pitch = 0.2 + distance.min(30.0) * 0.017;
    let focus = orbit.shown.xyz() + Vec3::Y * (distance * 0.2).min(1.0);
    let turn = Quat::from_euler(EulerRot::YXZ, orbit.yaw, -pitch, 0.0);
    *transform = Transform::from_translation(focus + turn * Vec3::Z * distance).with_rotation(turn);
}

//! Controls the avatar.

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{Command, Gait, Object, ObjectId, Stage};

use crate::camera::{Orbit, held_seconds, scene_area};
use crate::dressing::Costume;
use crate::hud::status::Notice;
use crate::looks::Looks;

const STICK: [(KeyCode, Vec3); 4] = [
    (KeyCode::KeyW, Vec3::NEG_Z),
    (KeyCode::KeyA, Vec3::NEG_X),
    (KeyCode::KeyS, Vec3::Z),
    (KeyCode::KeyD, Vec3::X),
];

/// The name of the object that the avatar was last sent to. Its offers lead the strip.
#[derive(Resource, Default)]
pub struct Approached(pub Option<String>);

pub fn gait(keys: &ButtonInput<KeyCode>) -> Gait {
    if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) { Gait::Run } else { Gait::Walk }
}

pub fn next(stage: OpenStage, looks: Res<Looks>, costumes: Query<&Costume>) {
    let usual = looks.keys.avatar.as_deref().filter(|_| stage.avatar(0).is_none());
    let usual = usual.and_then(|name| stage.actor(name).ok());
    let later = stage.actors().skip_while(|actor| actor.player().is_none()).skip(1);
    let has_face = |id| costumes.iter().any(|costume| costume.id == id && costume.has_face);
    if let Some(next) = usual.or_else(|| later.chain(stage.actors()).find(|it| has_face(it.id()))) {
        stage.send(Command::avatar(next.id()));
    }
}

pub fn approach(stage: &Stage, object: &Object, gait: Gait, approached: &mut Approached) {
    if let Some(avatar) = stage.avatar(0).filter(|avatar| avatar.id() != object.id()) {
        stage.send(Command::go_to(avatar.id(), object.id()).gait(gait));
        approached.0 = Some(object.name().into());
    }
}

pub fn follow_hint(
    (stage, looks): (OpenStage, Res<Looks>),
    mut approached: ResMut<Approached>,
    mut notices: MessageWriter<Notice>,
) {
    let at = looks.quest.hint(&stage).and_then(|hint| hint.at.as_deref());
    match at.and_then(|name| stage.object(name).ok()) {
        Some(object) => approach(&stage, &object, Gait::Run, &mut approached),
        None => _ = notices.write(Notice("There is no arrow to go to.".into())),
    }
}

pub fn let_go(stage: OpenStage) {
    stage.send(Command::no_avatar());
}

/// With no avatar, the same keys move the camera.
pub fn steer(
    stage: OpenStage,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    mut orbit: Single<&mut Orbit>,
    mut steered: Local<Option<ObjectId>>,
) {
    let held = STICK.iter().filter(|(key, _)| keys.pressed(*key)).map(|(_, way)| *way);
    let stick = Quat::from_rotation_y(orbit.yaw) * held.sum::<Vec3>().normalize_or_zero();
    let avatar = stage.avatar(0);
    if avatar.is_none() && stick != Vec3::ZERO {
        let area = scene_area(&stage);
        let moved = orbit.centre + stick * orbit.distance * 0.6 * held_seconds(&time);
        orbit.centre = moved.xz().clamp(area.min, area.max).extend(0.0).xzy();
    }
    let steering = avatar
        .filter(|avatar| {
            stick != Vec3::ZERO && avatar.goal().and_then(|goal| goal.performance).is_none()
        })
        .map(|avatar| avatar.id());
    if let Some(former) = steered.filter(|former| Some(*former) != steering) {
        stage.send(Command::release(former));
    }
    if let Some(avatar) = steering {
        stage.send(Command::follow_input(avatar, stick).gait(gait(&keys)));
    }
    *steered = steering;
}

//! Controls that change the scene, such as adding an actor.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::{Command, Object, Stage};
use bevy_drama_princess::{OnStage, OpenStage};

use crate::camera::Orbit;
use crate::dice::around;
use crate::hud::status::Notice;
use crate::looks::Looks;
use crate::toss::Toss;

const FAST: f32 = 8.0;

/// The new actor's kind comes from the looks file, or else from an actor that is already in the scene.
pub fn add_actor(
    mut commands: Commands,
    stage: OpenStage,
    looks: Res<Looks>,
    orbit: Single<&Orbit>,
    mut count: Local<usize>,
    mut notices: MessageWriter<Notice>,
) {
    let mut kinds: Vec<_> = looks.keys.newcomers.iter().map(String::as_str).collect();
    if kinds.is_empty() {
        kinds.extend(stage.actors().map(|actor| actor.kind()));
    }
    let Some(kind) = kinds.iter().cycle().nth(*count) else {
        notices.write(Notice("Nobody to add: the looks file has no `keys.newcomers`.".into()));
        return;
    };
    *count += 1;
    let at = clear_spot(&stage, &orbit, *count);
    let facing_us = Quat::from_rotation_y(orbit.yaw + PI);
    commands.spawn((OnStage::new(*kind), Transform::from_translation(at).with_rotation(facing_us)));
}

pub fn drop_prop(
    mut commands: Commands,
    stage: OpenStage,
    looks: Res<Looks>,
    orbit: Single<&Orbit>,
    mut count: Local<usize>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(kind) = looks.keys.drop.as_deref() else {
        notices.write(Notice("Nothing to drop: the looks file has no `keys.drop`.".into()));
        return;
    };
    *count += 1;
    let at = clear_spot(&stage, &orbit, *count + 3);
    commands.spawn((OnStage::new(kind), Transform::from_translation(at), Toss::dropped(at)));
}

/// A place near the middle of the view with nothing on it, if there is one.
fn clear_spot(stage: &Stage, orbit: &Orbit, turn: usize) -> Vec3 {
    let gap = orbit.distance.min(10.0) * 0.06;
    let spiral =
        |step: usize| around((turn + step) as f32 * 0.382, gap * (3.0 + step as f32 * 0.2));
    (0..100)
        .map(|step| orbit.centre + spiral(step))
        .find_map(|at| clear_ground(stage, at, gap))
        .unwrap_or(orbit.centre)
}

/// Ground at or beside a point, with this much room around it.
pub fn clear_ground(stage: &Stage, near: Vec3, gap: f32) -> Option<Vec3> {
    let at = Vec3::from(stage.ground_near(near, gap, gap)?);
    let is_apart = |other: Object| at.distance(other.position().into()) > other.radius() + gap;
    stage.objects().all(is_apart).then_some(at)
}

pub fn raise_shock(
    stage: OpenStage,
    looks: Res<Looks>,
    orbit: Single<&Orbit>,
    mut notices: MessageWriter<Notice>,
) {
    match looks.keys.shock.as_deref() {
        Some(shock) => stage.send(Command::shock(shock, orbit.centre.to_array())),
        None => {
            _ = notices
                .write(Notice("No Shock to raise: the looks file has no `keys.shock`.".into()))
        }
    }
}

pub fn play_cutscene(stage: OpenStage, looks: Res<Looks>, mut notices: MessageWriter<Notice>) {
    match looks.keys.cutscene(stage.library()) {
        Some(cutscene) => stage.send(Command::play_cutscene(cutscene)),
        None => _ = notices.write(Notice("This world has no cut-scene for that key.".into())),
    }
}

pub fn skip_cutscene(stage: OpenStage) {
    for performance in stage.performances() {
        stage.send(Command::skip_cutscene(performance.id));
    }
}

pub fn fast_forward(mut time: ResMut<Time<Virtual>>) {
    let speed = if time.relative_speed() > 1.0 { 1.0 } else { FAST };
    time.set_relative_speed(speed);
    info!("speed {speed}");
}

pub fn pause(mut time: ResMut<Time<Virtual>>) {
    if time.is_paused() {
        time.unpause();
    } else {
        time.pause();
    }
    info!("pause {}", if time.is_paused() { "on" } else { "off" });
}

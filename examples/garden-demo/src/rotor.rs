//! A part of a look that spins while one of its object's traits is true.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_drama_princess::Drama;
use bevy_drama_princess::drama_princess::Value;
use serde::Deserialize;

use crate::clay::Kiln;
use crate::dice::Dice;
use crate::looks::{Part, sculpt, turned};

const EASING: f32 = 3.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spin {
    when: String,
    /// Turns a second, about the parts' own Y axis.
    rate: f32,
    #[serde(default)]
    at: [f32; 3],
    #[serde(default)]
    turn: [f32; 3],
    parts: Vec<Part>,
}

#[derive(Component)]
pub struct Rotor {
    object: Entity,
    when: String,
    full_rate: f32,
    rate: f32,
}

impl Spin {
    pub fn spawn(
        &self,
        commands: &mut Commands,
        kiln: &mut Kiln,
        root: Entity,
        object: Entity,
        dice: &mut Dice,
    ) {
        let joint = kiln.joint(commands, root, Vec3::ZERO, sculpt(&self.parts, dice));
        commands.entity(joint).insert((
            turned(self.turn).with_translation(self.at.into()),
            Rotor { object, when: self.when.clone(), full_rate: self.rate, rate: 0.0 },
        ));
    }
}

pub fn spin(drama: Res<Drama>, time: Res<Time>, mut rotors: Query<(&mut Rotor, &mut Transform)>) {
    let seconds = time.delta_secs();
    for (mut rotor, mut place) in &mut rotors {
        let state = drama.object(rotor.object).and_then(|object| object.var(&rotor.when));
        let wanted = if state == Some(Value::Bool(true)) { rotor.full_rate } else { 0.0 };
        rotor.rate.smooth_nudge(&wanted, EASING, seconds);
        place.rotation =
            (place.rotation * Quat::from_rotation_y(rotor.rate * TAU * seconds)).normalize();
    }
}

//! The scene's doors, which swing as the Stage opens and closes them.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;

use super::Buildings;
use super::solid::STUMP;
use crate::clay::{Clay, Kiln, rgb};

const EASING: f32 = 7.0;
/// A wider door has two leaves.
const WIDEST_LEAF: f32 = 1.4;

#[derive(Component)]
pub struct Leaf {
    door: String,
    doorway: Rect,
    height: f32,
    /// Radians about Y, when it is open.
    swing: f32,
}

pub fn hang(mut commands: Commands, mut kiln: Kiln, stage: OpenStage, buildings: Buildings) {
    for door in stage.doors() {
        let (min, max) = (Vec3::from(door.min), Vec3::from(door.max));
        let (size, sill) = (max - min, min.midpoint(max).with_y(min.y));
        let (along, across) = if size.x > size.z { (Vec3::X, Vec3::Z) } else { (Vec3::Z, Vec3::X) };
        let house =
            buildings.iter().find(|building| building.covers(sill)).and_then(|it| it.roofed);
        let inward = house.map_or(across, |area| area.center().extend(sill.y).xzy() - sill);
        let width = size.dot(along);
        let hinges: &[f32] = if width > WIDEST_LEAF { &[-1.0, 1.0] } else { &[-1.0] };
        for side in hinges {
            let span = along * -side * width / hinges.len() as f32;
            let (mut clay, thickness) = (Clay::new(), across * size.dot(across).min(0.12));
            let middle = span / 2.0 + Vec3::Y * size.y / 2.0;
            clay.block(middle, span.abs() * 0.98 + thickness + Vec3::Y * size.y, rgb(0x8a5a36));
            for height in [-0.3, 0.3] {
                let strap = span.abs() * 0.9 + thickness * 1.3 + Vec3::Y * size.y * 0.04;
                clay.block(middle + Vec3::Y * size.y * height, strap, rgb(0x3b3430));
            }
            let leaf = Leaf {
                door: door.name.into(),
                doorway: Rect::from_corners(min.xz(), max.xz()).inflate(0.1),
                height: size.y,
                swing: FRAC_PI_2.copysign(span.cross(inward).y),
            };
            let hinge = Transform::from_translation(sill + along * side * width / 2.0);
            commands.spawn((leaf, hinge, kiln.fire(clay)));
        }
    }
}

pub fn swing(
    stage: OpenStage,
    time: Res<Time>,
    buildings: Buildings,
    mut leaves: Query<(&Leaf, &mut Transform)>,
) {
    for (leaf, mut place) in &mut leaves {
        let is_open = stage.doors().any(|door| door.name == leaf.door && door.is_open);
        let turn = Quat::from_rotation_y(if is_open { leaf.swing } else { 0.0 });
        place.rotation.smooth_nudge(&turn, EASING, time.delta_secs());
        // It stays a little higher than its wall, so that one can still tell whether it is shut.
        let is_lowered = buildings.are_lowered_at(leaf.doorway, place.translation.y);
        place.scale.y = if is_lowered { (STUMP * 2.0 / leaf.height).min(1.0) } else { 1.0 };
    }
}

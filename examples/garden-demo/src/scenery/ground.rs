//! The ground, and the scene's bounds and obstacles as the Stage has them.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_drama_princess::OpenStage;

use super::plants;
use crate::clay::{Clay, Kiln};
use crate::dice::Dice;
use crate::looks::{Looks, sculpt};

const WALL_HEIGHT: f32 = 1.6;

pub fn lay_out(mut commands: Commands, mut kiln: Kiln, stage: OpenStage, looks: Res<Looks>) {
    let (ground, mut dice) = (&looks.ground, Dice::new("ground"));
    let mut floor = Clay::new();
    let plane = Plane3d::new(Vec3::Y, Vec2::splat(45.0)).mesh().subdivisions(29);
    // A level has its own ground, which must lie on top.
    let depth = if stage.library().level_file().is_some() { -0.03 } else { 0.0 };
    floor
        .shape(plane, Transform::from_xyz(0.0, depth, 0.0), ground.colour.0)
        .mottle(&mut dice, 0.13);
    let horizon = Plane3d::new(Vec3::Y, Vec2::splat(200.0));
    floor.shape(horizon, Transform::from_xyz(0.0, -0.05, 0.0), ground.colour.0);
    commands.spawn((kiln.fire(floor), NotShadowCaster));

    let mut clay = sculpt(&ground.parts, &mut dice);
    for area in stage.obstacles().map(rectangle) {
        if let Some(paint) = ground.walls {
            let at = area.center().extend(WALL_HEIGHT / 2.0).xzy();
            clay.block(at, area.size().extend(WALL_HEIGHT).xzy(), paint.0);
        } else {
            plants::hedge(&mut clay, &mut dice, area, WALL_HEIGHT);
        }
    }
    if let Some((bounds, paint)) = stage.bounds().zip(ground.fence) {
        fence(&mut clay, rectangle(bounds), paint.0);
    }
    if !clay.is_empty() {
        commands.spawn(kiln.fire(clay));
    }
}

fn rectangle([min, max]: [[f32; 2]; 2]) -> Rect {
    Rect::from_corners(min.into(), max.into())
}

fn fence(clay: &mut Clay, area: Rect, colour: Color) {
    let Rect { min, max } = area;
    let corners =
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min].map(|at| at.extend(0.0).xzy());
    for side in corners.windows(2) {
        let posts = (side[0].distance(side[1]) / 1.6).clamp(1.0, 100.0).round();
        for post in 0..posts as u32 {
            let foot = side[0].lerp(side[1], post as f32 / posts);
            clay.block(foot + Vec3::Y * 0.45, vec3(0.12, 0.9, 0.12), colour);
        }
        for height in [0.35, 0.7] {
            clay.rod(side[0].with_y(height), side[1].with_y(height), [0.045; 2], colour);
        }
    }
}

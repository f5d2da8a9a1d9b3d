//! The mesh of each part of a figure, with its joint as the origin. A figure faces -Z.

use bevy::prelude::*;

use super::outfit::{Hair, Outfit};
use crate::clay::{Clay, rgb};
use crate::dice::around;

pub const THIGH: f32 = 0.3;
pub const SHIN: f32 = 0.32;
pub const UPPER_ARM: f32 = 0.23;
pub const TORSO: f32 = 0.47;
/// The centre of the head, relative to the neck.
pub const SKULL: Vec3 = vec3(0.0, 0.21, 0.0);

const INK: Color = rgb(0x2a1c1c);

/// A limb that hangs from a rounded joint.
fn limb(length: f32, radii: [f32; 2], colour: Color) -> Clay {
    let mut clay = Clay::new();
    clay.ball(Vec3::ZERO, Vec3::splat(radii[0]), colour);
    clay.rod(Vec3::ZERO, Vec3::NEG_Y * length, radii, colour);
    clay
}

pub fn hips(outfit: &Outfit) -> Clay {
    let mut clay = Clay::new();
    clay.ball(Vec3::Y * 0.03, vec3(0.175, 0.12, 0.145), outfit.trousers.unwrap_or(outfit.top));
    clay
}

pub fn skirt(outfit: &Outfit) -> Clay {
    let mut clay = Clay::new();
    clay.rod(Vec3::Y * -0.23, Vec3::Y * 0.1, [0.27, 0.15], outfit.top);
    clay.rod(Vec3::Y * -0.27, Vec3::Y * -0.23, [0.285, 0.27], Color::WHITE);
    clay
}

pub fn torso(outfit: &Outfit) -> Clay {
    let mut clay = Clay::new();
    clay.ball(Vec3::Y * 0.24, vec3(0.185, 0.25, 0.15), outfit.top);
    clay.ball(Vec3::Y * (TORSO - 0.02), vec3(0.115, 0.04, 0.11), Color::WHITE);
    for height in [0.18, 0.26, 0.34] {
        clay.ball(vec3(0.0, height, -0.142), Vec3::splat(0.017), outfit.top.darker(0.25));
    }
    clay
}

pub fn upper_arm(outfit: &Outfit) -> Clay {
    limb(UPPER_ARM, [0.066, 0.052], outfit.top)
}

pub fn forearm(outfit: &Outfit) -> Clay {
    let mut clay = limb(0.2, [0.047, 0.04], outfit.skin);
    clay.ball(Vec3::Y * -0.23, vec3(0.055, 0.065, 0.055), outfit.skin);
    clay
}

pub fn thigh(outfit: &Outfit) -> Clay {
    limb(THIGH, [0.082, 0.064], outfit.trousers.unwrap_or(outfit.top))
}

pub fn shin(outfit: &Outfit) -> Clay {
    let mut clay = limb(SHIN - 0.05, [0.064, 0.05], outfit.trousers.unwrap_or(Color::WHITE));
    clay.ball(vec3(0.0, 0.05 - SHIN, -0.04), vec3(0.07, 0.055, 0.115), rgb(0x4a3026));
    clay
}

pub fn head(outfit: &Outfit) -> Clay {
    let mut clay = Clay::new();
    clay.ball(SKULL, vec3(0.235, 0.22, 0.22), outfit.skin);
    clay.ball(SKULL + vec3(0.0, -0.035, -0.215), Vec3::splat(0.024), outfit.skin.darker(0.06));
    for side in [-1.0, 1.0] {
        let blush = outfit.skin.mix(&rgb(0xf0605a), 0.45);
        clay.ball(SKULL + vec3(side * 0.135, -0.06, -0.16), vec3(0.04, 0.028, 0.025), blush);
        clay.ball(SKULL + vec3(side * 0.23, -0.02, 0.0), vec3(0.03, 0.05, 0.04), outfit.skin);
    }
    hair(&mut clay, outfit);
    clay
}

fn hair(clay: &mut Clay, outfit: &Outfit) {
    let mut tuft = |at: Vec3, radii: Vec3| {
        clay.ball(SKULL + at, radii, outfit.hair_colour);
    };
    tuft(vec3(0.0, 0.055, 0.045), vec3(0.248, 0.215, 0.228));
    match outfit.hair {
        Hair::Plaits => {
            for (out, down, size) in [(0.25, 0.02, 0.075), (0.29, 0.13, 0.065), (0.3, 0.23, 0.05)] {
                tuft(vec3(out, -down, 0.07), Vec3::splat(size));
                tuft(vec3(-out, -down, 0.07), Vec3::splat(size));
            }
        }
        Hair::Crop => tuft(vec3(0.05, 0.2, -0.11), vec3(0.14, 0.07, 0.1)),
        Hair::Bun => tuft(vec3(0.0, 0.28, 0.12), Vec3::splat(0.11)),
        Hair::Bob => tuft(vec3(0.0, -0.04, 0.08), vec3(0.285, 0.2, 0.21)),
        Hair::Curls => {
            for curl in 0..9 {
                let at = around(curl as f32 / 9.0, 0.17);
                tuft(at + vec3(0.0, 0.16 - at.z * 0.4, 0.05), Vec3::splat(0.11));
            }
        }
        Hair::StrawHat => {
            let (straw, brim) = (rgb(0xecd08a), SKULL + vec3(0.0, 0.16, 0.04));
            clay.rod(brim, brim + vec3(0.0, 0.03, 0.008), [0.36, 0.3], straw);
            clay.rod(brim, brim + vec3(0.0, 0.07, 0.018), [0.235, 0.225], rgb(0xc8453c));
            clay.rod(brim, brim + vec3(0.0, 0.16, 0.04), [0.22, 0.19], straw);
        }
        Hair::Helmet => {
            let (steel, brim) = (rgb(0xaab2bd), SKULL + vec3(0.0, 0.13, 0.02));
            clay.ball(brim + Vec3::Y * 0.05, vec3(0.24, 0.16, 0.24), steel);
            clay.rod(brim, brim + vec3(0.0, 0.04, 0.005), [0.34, 0.25], steel);
        }
        Hair::Hood => {
            clay.ball(SKULL + vec3(0.0, 0.04, 0.08), vec3(0.29, 0.28, 0.25), outfit.top);
            clay.rod(
                SKULL + vec3(0.0, 0.1, 0.2),
                SKULL + vec3(0.0, 0.12, 0.48),
                [0.15, 0.01],
                outfit.top,
            );
        }
        Hair::Cap => {
            clay.ball(SKULL + vec3(0.0, 0.15, 0.02), vec3(0.245, 0.15, 0.245), outfit.top);
            clay.ball(SKULL + vec3(0.0, 0.145, -0.22), vec3(0.15, 0.02, 0.13), Color::WHITE);
        }
    }
}

pub fn eyes() -> Clay {
    let mut clay = Clay::new();
    for x in [-0.085, 0.085] {
        clay.ball(Vec3::X * x, vec3(0.03, 0.044, 0.022), INK);
        clay.ball(vec3(x + 0.009, 0.016, -0.018), Vec3::splat(0.01), Color::WHITE);
    }
    clay
}

/// A short level line, for a brow or half a mouth.
pub fn stroke(from: f32, to: f32) -> Clay {
    let mut clay = Clay::new();
    clay.rod(Vec3::X * from, Vec3::X * to, [0.008; 2], INK);
    clay
}

pub fn open_mouth() -> Clay {
    let mut clay = Clay::new();
    clay.ball(Vec3::ZERO, vec3(0.036, 0.03, 0.018), rgb(0x7a2430));
    clay
}

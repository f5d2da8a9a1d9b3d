//! Eyes, brows and a mouth.

use bevy::prelude::*;

use super::pose::{SIDES, sign};

#[derive(Clone, Copy)]
pub struct Expression {
    /// The corners of the mouth, from -1 for down to 1 for up.
    smile: f32,
    /// The inner ends of the brows, from -1 for angry to 1 for sad.
    brows: f32,
    eyes: f32,
    mouth: f32,
    /// How much the mouth opens and shuts.
    chatter: f32,
}

impl Expression {
    pub const CALM: Self = Self { smile: 0.6, brows: 0.25, eyes: 1.0, mouth: 0.0, chatter: 0.0 };
    pub const PLEASED: Self = Self { smile: 1.2, brows: 0.4, ..Self::CALM };
    pub const SADDENED: Self = Self { smile: -0.9, brows: 1.0, eyes: 0.8, ..Self::CALM };
    pub const BLISSFUL: Self = Self { eyes: 0.2, ..Self::PLEASED };
    pub const ASLEEP: Self = Self { eyes: 0.12, smile: 0.3, ..Self::CALM };
    pub const LAUGHING: Self = Self { eyes: 0.35, mouth: 1.1, chatter: 0.3, ..Self::PLEASED };
    pub const CRYING: Self = Self { eyes: 0.2, mouth: 0.8, chatter: 0.3, ..Self::SADDENED };
    pub const TALKING: Self = Self { mouth: 0.6, chatter: 0.5, ..Self::CALM };
    pub const CROSS: Self = Self { smile: -0.7, brows: -1.0, ..Self::TALKING };
    pub const STARTLED: Self = Self { smile: 0.0, brows: 0.6, eyes: 1.3, mouth: 1.2, chatter: 0.0 };

    pub fn speaking(self) -> Self {
        Self { mouth: Self::TALKING.mouth, chatter: Self::TALKING.chatter, ..self }
    }
}

pub struct Face {
    pub eyes: Entity,
    pub brows: [Entity; 2],
    pub lips: [Entity; 2],
    pub mouth: Entity,
}

impl Face {
    pub fn show(
        &self,
        expression: Expression,
        is_blinking: bool,
        joints: &mut Query<&mut Transform>,
        time: &Time,
    ) {
        for side in SIDES {
            let tilts = [
                (self.lips[side], expression.smile * 0.6),
                (self.brows[side], -expression.brows * 0.45),
            ];
            for (joint, tilt) in tilts {
                if let Ok(mut joint) = joints.get_mut(joint) {
                    let tilt = Quat::from_rotation_z(sign(side) * tilt);
                    joint.rotation.smooth_nudge(&tilt, 10.0, time.delta_secs());
                }
            }
        }
        let eyes = if is_blinking { 0.12 } else { expression.eyes };
        let mouth = expression.mouth + expression.chatter * (time.elapsed_secs() * 14.0).sin();
        for (joint, open) in [(self.eyes, eyes), (self.mouth, mouth)] {
            if let Ok(mut joint) = joints.get_mut(joint) {
                joint.scale.y = open.max(0.01);
            }
        }
    }
}

//! A pose and a face for each clip that a world can play.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::face::Expression;
use super::parts::{SHIN, THIGH};
use super::pose::{LEFT, Pose, RIGHT};

/// Gives the pose at a time in the clip, in seconds.
type Motion = fn(f32) -> Pose;

const CLIPS: &[(&str, Motion, Option<Expression>)] = &[
    ("clap", clap, Some(Expression::LAUGHING)),
    ("climb", climb, None),
    ("crouch", crouch, None),
    ("cry", cry, Some(Expression::CRYING)),
    ("dance", dance, Some(Expression::PLEASED)),
    ("drink", drink, Some(Expression::BLISSFUL)),
    ("eat", eat, Some(Expression::TALKING)),
    ("fiddle", fiddle, Some(Expression::BLISSFUL)),
    ("hammer", hammer, None),
    ("hug", hug, Some(Expression::BLISSFUL)),
    ("kick", kick, None),
    ("kneel", kneel, Some(Expression::ASLEEP)),
    ("laugh", laugh, Some(Expression::LAUGHING)),
    ("look_about", look_about, None),
    ("nod", nod, None),
    ("point", point, Some(Expression::STARTLED)),
    ("push", push, Some(Expression::CROSS)),
    ("reach", reach, None),
    ("scold", scold, Some(Expression::CROSS)),
    ("sit", sit_ground, None),
    ("sit_down", sit_down, None),
    ("sit_ground", sit_ground, None),
    ("sleep", sleep, Some(Expression::ASLEEP)),
    ("stand_up", stand_up, None),
    ("startle", startle, Some(Expression::STARTLED)),
    ("stoop", stoop, Some(Expression::SADDENED)),
    ("stretch", stretch, Some(Expression::BLISSFUL)),
    ("stumble", stumble, Some(Expression::STARTLED)),
    ("sweep", sweep, None),
    ("talk", talk, Some(Expression::TALKING)),
    ("taunt", taunt, Some(Expression::LAUGHING)),
    ("wave", wave, Some(Expression::PLEASED)),
];

pub fn is_known(clip: &str) -> bool {
    CLIPS.iter().any(|(name, ..)| *name == clip)
}

/// For an unknown clip, the figure just moves its hands.
pub fn playing(clip: &str, time: f32) -> (Pose, Option<Expression>) {
    match CLIPS.iter().find(|(name, ..)| *name == clip) {
        Some((_, motion, expression)) => (motion(time), *expression),
        None => (stand().arms(0.6 + swing(time, 7.0, 0.15), 0.0, 0.9).head(0.2, 0.0, 0.0), None),
    }
}

/// A sleeper lies on a seat of this height. Anyone else sits on it.
pub fn on_seat(clip: Option<&str>, height: f32, time: f32) -> (Pose, Option<Expression>) {
    match clip {
        Some("sleep") => (sleep(time).shift(Vec3::Y * height), Some(Expression::ASLEEP)),
        _ => (seated(height, time), None),
    }
}

/// The feet dangle if need be.
fn seated(height: f32, time: f32) -> Pose {
    let dangle = swing(time, 2.0, 0.12);
    let sitting = stand().shift(Vec3::Y * (height + 0.07 - THIGH - SHIN)).arms(0.5, 0.1, 0.5);
    sitting.leg(LEFT, 1.5, 1.3 + dangle).leg(RIGHT, 1.5, 1.3 - dangle).lean(-0.06)
}

fn stand() -> Pose {
    Pose::standing()
}

fn swing(time: f32, rate: f32, reach: f32) -> f32 {
    (time * rate).sin() * reach
}

/// From 0 to 1 over this many seconds.
fn ramp(time: f32, seconds: f32) -> f32 {
    (time / seconds).clamp(0.0, 1.0)
}

fn clap(time: f32) -> Pose {
    stand().arms(0.8, -0.1, 0.9).fold_both(0.35 + swing(time, 15.0, 0.4))
}

fn climb(time: f32) -> Pose {
    let step = swing(time, 6.0, 0.45);
    let hands = stand().arm(LEFT, 2.3 + step, 0.1, 0.4).arm(RIGHT, 2.3 - step, 0.1, 0.4);
    hands.leg(LEFT, 0.8 - step, 1.1 - step).leg(RIGHT, 0.8 + step, 1.1 + step)
}

fn crouch(time: f32) -> Pose {
    let rummage = swing(time, 4.0, 0.2);
    let down = stand().crouch(1.05).lean(0.55);
    down.arm(LEFT, 1.0 + rummage, 0.1, 0.2).arm(RIGHT, 1.0 - rummage, 0.1, 0.2)
}

fn cry(time: f32) -> Pose {
    stand().lean(0.2 + swing(time, 11.0, 0.04)).arms(1.2, -0.1, 1.7).head(0.3, 0.0, 0.0)
}

fn dance(time: f32) -> Pose {
    let beat = swing(time, 5.0, 1.0);
    let hopping = stand().shift(Vec3::Y * beat.abs() * 0.08).spin(swing(time, 2.5, 0.7));
    hopping
        .sway(beat * 0.16)
        .arm(LEFT, 0.2, 1.8 + beat * 0.7, 0.5)
        .arm(RIGHT, 0.2, 1.8 - beat * 0.7, 0.5)
        .leg(LEFT, beat.max(0.0) * 0.7, beat.max(0.0))
        .leg(RIGHT, (-beat).max(0.0) * 0.7, (-beat).max(0.0))
}

fn drink(time: f32) -> Pose {
    stand().arm(RIGHT, 1.4 + swing(time, 2.0, 0.1), -0.3, 1.6).head(-0.25, 0.0, 0.0)
}

fn fiddle(time: f32) -> Pose {
    let holding = stand().sway(swing(time, 3.0, 0.1)).arm(LEFT, 1.3, 0.3, 0.6).head(0.1, 0.3, 0.3);
    holding.arm(RIGHT, 1.1, 0.3, 0.3).fold(RIGHT, 1.2 + swing(time, 9.0, 0.4))
}

fn hammer(time: f32) -> Pose {
    let lift = swing(time, 5.0, 1.0);
    stand().lean(0.25 - lift * 0.12).arm(LEFT, 0.7, 0.0, 0.6).arm(RIGHT, 1.5 + lift * 0.8, 0.1, 0.6)
}

fn eat(time: f32) -> Pose {
    stand().arm(RIGHT, 1.0, -0.25, 1.6 + swing(time, 4.0, 0.35))
}

/// Each leans to its own left, so the two heads pass each other.
fn hug(time: f32) -> Pose {
    let close = stand().shift(vec3(-0.05, 0.0, -0.13)).lean(0.1).sway(0.2 + swing(time, 2.5, 0.05));
    close.arm(LEFT, 1.3, 0.35, 0.1).arm(RIGHT, 1.75, 0.35, 0.1).fold_both(1.0).head(0.0, -0.5, 0.2)
}

fn kick(time: f32) -> Pose {
    let through = ramp(time - 0.45, 0.15);
    stand().leg(RIGHT, -0.7 + 2.0 * through, 1.2 - 1.1 * through).arms(0.0, 0.7, 0.3)
}

fn kneel(_: f32) -> Pose {
    let down = stand().legs(0.0, FRAC_PI_2).shift(Vec3::Y * (0.06 - SHIN));
    down.arms(0.6, -0.1, 1.3).fold_both(0.5).head(0.35, 0.0, 0.0)
}

fn look_about(time: f32) -> Pose {
    stand().twist(swing(time, 1.6, 0.7)).lean(0.1).arm(RIGHT, 1.7, 0.3, 1.6)
}

fn laugh(time: f32) -> Pose {
    let shaking = stand().lean(-0.15 + swing(time, 14.0, 0.06)).head(-0.25, 0.0, 0.0);
    shaking.arms(0.35, 0.25, 0.7).fold_both(0.9)
}

fn nod(time: f32) -> Pose {
    stand().head(0.1 + swing(time, 5.5, 0.18), 0.0, 0.05)
}

fn point(_: f32) -> Pose {
    stand().arm(RIGHT, 1.7, 0.0, 0.0).lean(0.06)
}

fn push(time: f32) -> Pose {
    let thrust = ramp(time, 0.25);
    let lunging = stand().shift(Vec3::NEG_Z * 0.25 * thrust).lean(0.3 * thrust);
    lunging.arms(1.7 * thrust, 0.05, 1.4 * (1.0 - thrust)).leg(LEFT, 0.5, 0.5).leg(RIGHT, -0.4, 0.0)
}

fn reach(time: f32) -> Pose {
    stand()
        .shift(Vec3::Y * 0.04)
        .arm(RIGHT, 2.7 + swing(time, 5.0, 0.1), 0.3, 0.1)
        .head(-0.4, 0.0, 0.0)
}

fn scold(time: f32) -> Pose {
    let hand_on_hip = stand().lean(0.18).arm(LEFT, -0.1, 0.75, 0.1).fold(LEFT, 1.5);
    hand_on_hip.arm(RIGHT, 1.1, 0.1, 1.0 + swing(time, 13.0, 0.4))
}

fn sit_down(time: f32) -> Pose {
    if time < 0.45 { stand().crouch(1.0).lean(0.5) } else { sit_ground(time) }
}

fn sit_ground(time: f32) -> Pose {
    let low = stand().shift(Vec3::Y * (0.1 - THIGH - SHIN)).lean(-0.15 + swing(time, 1.5, 0.02));
    low.leg(LEFT, 1.55, 0.05).leg(RIGHT, 2.1, 1.05).arms(-0.45, 0.35, 0.0)
}

/// On its back, with its head behind where it stood.
fn sleep(time: f32) -> Pose {
    let lying = stand().recline(FRAC_PI_2).shift(vec3(0.0, 0.15 - THIGH - SHIN, -0.15));
    lying.lean(0.08 + swing(time, 1.5, 0.02))
}

fn stoop(time: f32) -> Pose {
    stand().lean(0.85).arms(1.9, 0.5, 0.4).head(-0.6, swing(time, 0.8, 0.2), 0.0)
}

fn sweep(time: f32) -> Pose {
    stand().lean(0.3).twist(swing(time, 4.0, 0.35)).arms(0.7, -0.15, 0.4)
}

fn stand_up(time: f32) -> Pose {
    let left = 1.0 - ramp(time - 0.2, 0.6);
    stand().crouch(left).lean(0.5 * left)
}

fn startle(time: f32) -> Pose {
    let jump = swing(ramp(time, 0.35), PI, 0.2);
    stand().shift(Vec3::Y * jump).lean(-0.2).arms(0.7, 0.6, 1.7)
}

fn stretch(time: f32) -> Pose {
    stand().arms(0.1, 2.6, 0.1).lean(-0.15).sway(swing(time, 2.5, 0.2))
}

fn stumble(time: f32) -> Pose {
    let flail = swing(time, 13.0, 0.7);
    let tipping = stand().crouch(0.4).recline(0.4).leg(LEFT, 0.9, 0.4);
    tipping.arm(LEFT, flail, 1.4, 0.3).arm(RIGHT, -flail, 1.4, 0.3)
}

fn talk(time: f32) -> Pose {
    stand()
        .arm(RIGHT, 0.35, 0.3, 1.1 + swing(time, 4.3, 0.4))
        .arm(LEFT, 0.2, 0.3, 0.7 + swing(time, 2.9, 0.4))
        .head(swing(time, 5.0, 0.05), 0.0, swing(time, 1.7, 0.08))
}

fn taunt(time: f32) -> Pose {
    let waggle = swing(time, 9.0, 0.2);
    stand().lean(0.2).sway(waggle).arms(0.2, 1.7, 0.0).fold_both(-1.5 + waggle)
}

fn wave(time: f32) -> Pose {
    stand().arm(RIGHT, 0.2, 2.1, 0.0).fold(RIGHT, -0.5 + swing(time, 10.0, 0.55)).sway(0.08)
}

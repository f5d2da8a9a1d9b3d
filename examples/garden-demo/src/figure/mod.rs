//! People built in code, posed from the state of their actors.

mod clips;
mod face;
mod gaits;
mod outfit;
mod parts;
mod pose;
mod skeleton;

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{Actor, Feeling, Stage};

use crate::bearing::{self, Bearing};
use crate::dressing::Costume;
use crate::looks::Looks;
use face::Expression;
pub use outfit::{Outfit, Wishes};
use pose::{LEFT, Pose, RIGHT};
pub use skeleton::Skeleton;

/// At a scale of 1.
pub const HEIGHT: f32 = 1.6;

pub fn animate(
    stage: OpenStage,
    looks: Res<Looks>,
    time: Res<Time>,
    figures: Query<(&Skeleton, &Costume, &Bearing)>,
    mut joints: Query<&mut Transform>,
) {
    for (skeleton, costume, bearing) in &figures {
        let Ok(actor) = stage.actor(costume.id) else { continue };
        let (pose, acted) = match (bearing::pose(&looks, &actor, clips::is_known), bearing.seat) {
            (clip, Some(seat)) => {
                let (pose, acted) = clips::on_seat(clip, seat.y / costume.scale, bearing.clip_time);
                (pose.shift(seat.with_y(0.0) / costume.scale), acted)
            }
            (Some(clip), None) => clips::playing(clip, bearing.clip_time),
            (None, None) => (at_ease(&stage, &actor, bearing, costume.scale), None),
        };
        // A layer's clip takes over the arms and the face, while the legs go on walking or sitting.
        let layered = actor.layers().filter_map(|layer| layer.clip).last();
        let (pose, acted) = layered.map_or((pose, acted), |clip| {
            let (over, face) = clips::playing(looks.pose_for(clip), bearing.clip_time);
            (Pose { arms: over.arms, ..pose }, face.or(acted))
        });
        let gaze = actor.gaze();
        // The shoulders turn a little with the head.
        let pose = pose.twist(gaze.yaw * 0.25).head(-gaze.pitch * 0.7, gaze.yaw * 0.75, 0.0);
        skeleton.ease_into(&pose, &mut joints, time.delta_secs());

        let expression = acted.unwrap_or(match bearing.feeling() {
            Feeling::Pleased => Expression::PLEASED,
            Feeling::Saddened => Expression::SADDENED,
            _ => Expression::CALM,
        });
        let expression = if bearing.line().is_some() { expression.speaking() } else { expression };
        skeleton.face.show(expression, actor.is_blinking(), &mut joints, &time);
    }
}

fn at_ease(stage: &Stage, actor: &Actor, bearing: &Bearing, scale: f32) -> Pose {
    let speed = Vec3::from(actor.velocity()).length() / scale;
    let pose = if speed > 0.1 {
        gaits::walking(bearing.stride, speed)
    } else {
        gaits::idling(actor.idle_pose(), bearing.clip_time)
    };
    let pose = if actor.carried().is_some() { pose.arms(0.7, 0.0, 0.7) } else { pose };
    let Some(other) = actor.hand_in_hand().and_then(|other| stage.object(other).ok()) else {
        return pose;
    };
    let toward = Vec3::from(other.position()) - Vec3::from(actor.position());
    let is_on_right = Vec3::from(actor.facing()).cross(Vec3::Y).dot(toward) > 0.0;
    pose.arm(if is_on_right { RIGHT } else { LEFT }, 0.1, 0.55, 0.0)
}

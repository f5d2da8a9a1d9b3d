//! Turning the head. It is aimed a few times a second, and a reader gets the angles in between.

use glam::{Vec2, Vec3};

use super::Looker;
use crate::base::Time;
use crate::base::geometry::{angle_to, heading, level};
use crate::observe::{eyes, spot_to_look_at};
use crate::state::{Head, Looking};

/// The share of the way that one period covers, so that the head slows as it arrives.
const EASING: f32 = 0.7;
const SETTLED: f32 = 0.01;
/// Radians that a shy actor's gaze drops.
const DOWNCAST: f32 = -0.2;

impl Looker<'_, '_> {
    pub(super) fn can_turn_to(&self, point: Vec3) -> bool {
        heading(point - self.pose.at)
            .is_some_and(|way| way.dot(self.pose.facing) >= self.reflexes.neck_reach)
    }

    /// Says when to aim again.
    pub(super) fn aim_neck(&mut self) -> Time {
        let Self { state, env, row, reflexes, clock, ref head, .. } = *self;
        let period_end = head.neck_since + Head::NECK_PERIOD;
        if clock < period_end && head.neck[0] != head.neck[1] {
            return period_end;
        }
        let wanted = match (
            head.looking,
            head.looking.spot().and_then(|spot| spot_to_look_at(state, env.content, spot)),
        ) {
            (Looking::Away(yaw), _) => Vec2::new(yaw, DOWNCAST),
            (_, Some(point)) => {
                let offset = point - eyes(state, env.content, state.id(row));
                Vec2::new(
                    angle_to(self.pose.facing, offset),
                    libm::atan2f(offset.y, level(offset).length()),
                )
            }
            _ => Vec2::ZERO,
        };
        let limits = Vec2::new(reflexes.neck_yaw, reflexes.neck_pitch);
        let (from, wanted) = (head.neck[1], wanted.clamp(-limits, limits));
        let gap = wanted - from;
        let most = reflexes.neck_speed * Head::NECK_PERIOD.max(state.dt).seconds_f32();
        let to = if gap.length() < SETTLED.min(most) {
            wanted
        } else {
            from + (gap * EASING).clamp_length_max(most)
        };
        // A tick that ends after the period has lost some of it, which the next makes up for.
        let is_under_way = head.neck[0] != head.neck[1] && clock < period_end + Head::NECK_PERIOD;
        let head = &mut self.head;
        (head.neck, head.neck_since) = ([from, to], if is_under_way { period_end } else { clock });
        if to == wanted && from == to { Time::NEVER } else { head.neck_since + Head::NECK_PERIOD }
    }
}

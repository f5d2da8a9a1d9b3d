//! The animation state that every kind of body keeps between frames.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{Actor, Feeling, Stage};

use crate::dressing::Costume;
use crate::looks::Looks;

const FEELING_SECONDS: f32 = 4.0;
/// The length of two steps, as a fraction of the body's height.
const STRIDE: f32 = 0.85;

#[derive(Component, Default)]
pub struct Bearing {
    clip: Option<String>,
    /// Seconds since the clip last changed.
    pub clip_time: f32,
    /// The walk's phase, in radians. It follows the ground covered, so that feet do not slide.
    pub stride: f32,
    /// The position of its seat, in its local space.
    pub seat: Option<Vec3>,
    /// The same in the world's axes, since one who is spoken to turns on its seat.
    seat_offset: Option<Vec3>,
    /// The feeling that it shows, and the seconds left.
    feeling: Option<(Feeling, f32)>,
    line: Option<(String, f32)>,
    /// The behaviour that says the line, if that is known.
    speaker: Option<String>,
}

impl Bearing {
    pub fn feel(&mut self, feeling: Feeling) {
        self.feeling = Some((feeling, FEELING_SECONDS));
    }

    pub fn feeling(&self) -> Feeling {
        self.feeling.map_or(Feeling::Unmoved, |(feeling, _)| feeling)
    }

    pub fn say(&mut self, line: &str, seconds: f32, behaviour: Option<&str>) {
        (self.line, self.speaker) = (Some((line.into(), seconds)), behaviour.map(String::from));
    }

    /// Cuts the line short, if this behaviour says it.
    pub fn hush(&mut self, behaviour: &str) {
        self.line.take_if(|_| self.speaker.as_deref() == Some(behaviour));
    }

    /// After a load or a skip, what it said and felt is long past.
    pub fn forget(&mut self) {
        (self.line, self.feeling) = (None, None);
    }

    pub fn line(&self) -> Option<&str> {
        self.line.as_ref().map(|(line, _)| line.as_str())
    }
}

pub fn keep_up(
    stage: OpenStage,
    looks: Res<Looks>,
    time: Res<Time>,
    mut bodies: Query<(&Costume, &mut Bearing)>,
) {
    let seconds = time.delta_secs();
    for (costume, mut bearing) in &mut bodies {
        let Ok(actor) = stage.actor(costume.id) else { continue };
        if bearing.clip.as_deref() != actor.clip() {
            bearing.clip = actor.clip().map(String::from);
            bearing.clip_time = 0.0;
        }
        bearing.clip_time += seconds;
        let speed = Vec3::from(actor.velocity()).length();
        let stride = costume.height * STRIDE * (speed / 1.8).max(1.0).sqrt();
        bearing.stride = (bearing.stride + TAU * speed * seconds / stride) % TAU;
        let turn = Transform::IDENTITY.looking_to(Vec3::from(actor.facing()), Vec3::Y).rotation;
        let stays_seated = speed < 0.05 && actor.suspended_goals().next().is_some();
        let kept = bearing.seat_offset.filter(|_| stays_seated);
        bearing.seat_offset = seat(&stage, &looks, &actor).map(|seat| turn * seat).or(kept);
        bearing.seat = bearing.seat_offset.map(|offset| turn.inverse() * offset);
        count_down(&mut bearing.feeling, seconds);
        count_down(&mut bearing.line, seconds);
    }
}

/// The pose for its clip. If the body has no pose for the clip, walking has priority.
pub fn pose<'a>(
    looks: &'a Looks,
    actor: &Actor<'a>,
    is_known: fn(&str) -> bool,
) -> Option<&'a str> {
    let is_still = Vec3::from(actor.velocity()).length() < actor.radius() / 3.0;
    let pose = looks.pose_for(actor.clip()?);
    (!matches!(pose, "idle" | "walk") && (is_still || is_known(pose))).then_some(pose)
}

fn seat(stage: &Stage, looks: &Looks, actor: &Actor) -> Option<Vec3> {
    let (clip, object) = (actor.clip()?, stage.object(actor.goal()?.object?).ok()?);
    let (look, scale) = looks.of(&object);
    let seat = look.seat.as_ref().filter(|seat| seat.clips.iter().any(|name| name == clip))?;
    Some(vec3(0.0, seat.height, seat.behind) * scale)
}

fn count_down<T>(timed: &mut Option<(T, f32)>, seconds: f32) {
    timed.take_if(|(_, left)| {
        *left -= seconds;
        *left <= 0.0
    });
}

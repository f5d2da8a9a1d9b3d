//! Keeps a `Transform` with its object: exact in the fixed schedules, and smooth in between.
//!
//! A `Transform` that is not as we left it has been moved by the game, and the object is teleported there.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::Transform;
use drama_princess::{Object, Stage};

use crate::space::{Placement, Pose, frame_of};
use crate::{Drama, GameBody, StageObject};

/// An object that moves this much farther in a tick than its speed explains has jumped, and is not smoothed.
const JUMP: f32 = 0.25;

#[derive(Component, Debug)]
pub(crate) struct Track {
    /// As the Stage last had it.
    pose: Pose,
    /// The space of its parent.
    frame: Affine3A,
    from: Placement,
    to: Placement,
    shown: Placement,
    last_speed: f32,
}

impl Track {
    pub(crate) fn new(pose: Pose, transform: &Transform, frame: Affine3A) -> Self {
        let here = Placement::of(transform);
        Self { pose, frame, from: here, to: here, shown: here, last_speed: 0.0 }
    }

    fn show(&mut self, placement: Placement, transform: &mut Mut<Transform>) {
        if placement != self.shown && Placement::of(transform) == self.shown {
            placement.write_to(transform);
            self.shown = placement;
        }
    }
}

pub(crate) fn restore(mut tracks: Query<(&mut Track, &mut Transform), Without<GameBody>>) {
    for (mut track, mut transform) in &mut tracks {
        let to = track.to;
        track.from = to;
        track.show(to, &mut transform);
    }
}

pub(crate) fn report(
    drama: Res<Drama>,
    mut tracks: Query<(Entity, &StageObject, &mut Track), Without<GameBody>>,
    parents: Query<&ChildOf>,
    transforms: Query<&Transform>,
) {
    let Some(stage) = drama.stage() else { return };
    let mut moved = Vec::new();
    for (entity, object, mut track) in &mut tracks {
        let Ok(transform) = transforms.get(entity) else { continue };
        let frame = frame_of(entity, |e| parents.get(e).ok(), |e| transforms.get(e).ok());
        if Placement::of(transform) != track.shown || frame != track.frame {
            *track = Track::new(Pose::of_transform(transform, frame), transform, frame);
            moved.push((object.id(), track.pose));
        }
    }
    // A query's order depends on the game's other components, and the story must not.
    moved.sort_by_key(|(id, _)| *id);
    moved.into_iter().for_each(|(id, pose)| stage.send(pose.teleport(id)));
}

pub(crate) fn publish(
    drama: Res<Drama>,
    time: Res<Time<Fixed>>,
    mut tracks: Query<(&StageObject, &mut Track, &mut Transform), Without<GameBody>>,
) {
    let Some(stage) = drama.stage().filter(|_| drama.has_ticked) else { return };
    for (object, mut track, mut transform) in &mut tracks {
        let Ok(object) = stage.object(object.id()) else { continue };
        let (pose, speed) = (Pose::of(&object), speed_of(stage, object));
        let stride = speed.max(std::mem::replace(&mut track.last_speed, speed)) * time.delta_secs();
        if !pose.differs_from(track.pose) {
            continue;
        }
        let (distance, to) = (pose.at.distance(track.pose.at), pose.within(track.frame));
        (track.pose, track.to) = (pose, to);
        if distance <= 2.0 * stride + JUMP {
            // A falling prop has no velocity to ask for.
            track.last_speed = speed.max(distance / time.delta_secs());
        } else {
            track.from = to;
        }
        track.show(to, &mut transform);
    }
}

/// An actor's own speed, or that of the actor who bears a prop.
fn speed_of<'a>(stage: &'a Stage, object: Object<'a>) -> f32 {
    let bearer = |object: &Object| stage.object(object.carrier().or(object.part_of())?).ok();
    let actor = std::iter::successors(Some(object), bearer).find_map(|object| object.as_actor());
    actor.map_or(0.0, |actor| Vec3::from(actor.velocity()).length())
}

pub(crate) fn smooth(
    time: Res<Time<Fixed>>,
    mut tracks: Query<(&mut Track, &mut Transform), Without<GameBody>>,
) {
    for (mut track, mut transform) in &mut tracks {
        if track.from != track.to {
            let between = track.from.lerp(track.to, time.overstep_fraction());
            track.show(between, &mut transform);
        }
    }
}

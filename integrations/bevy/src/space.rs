//! Between Bevy's `Transform`s, which are relative to a parent, and the Stage's world space.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Quat, Vec3};
use bevy_transform::prelude::Transform;
use drama_princess::{Command, Object, ObjectId};

/// Where something stands, and the level direction that it faces, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) at: Vec3,
    pub(crate) facing: Vec3,
}

impl Pose {
    pub(crate) fn of(object: &Object) -> Self {
        Self { at: object.position().into(), facing: object.facing().into() }
    }

    /// What points straight up or down faces the default way.
    pub(crate) fn of_transform(transform: &Transform, frame: Affine3A) -> Self {
        let forward = frame.transform_vector3(transform.rotation * Vec3::NEG_Z);
        Self {
            at: frame.transform_point3(transform.translation),
            facing: forward.with_y(0.0).normalize_or(Vec3::NEG_Z),
        }
    }

    pub(crate) fn rotation(self) -> Quat {
        Transform::IDENTITY.looking_to(self.facing, Vec3::Y).rotation
    }

    /// The same pose as seen from a parent.
    pub(crate) fn within(self, frame: Affine3A) -> Placement {
        if frame == Affine3A::IDENTITY {
            return Placement { translation: self.at, rotation: self.rotation() };
        }
        let (_, rotation, _) = frame.to_scale_rotation_translation();
        Placement {
            translation: frame.inverse().transform_point3(self.at),
            rotation: rotation.inverse() * self.rotation(),
        }
    }

    /// Whether they differ by more than rounding in the facing.
    pub(crate) fn differs_from(self, other: Self) -> bool {
        self.at != other.at || !self.facing.abs_diff_eq(other.facing, 1e-5)
    }

    pub(crate) fn teleport(self, id: ObjectId) -> Command {
        Command::teleport(id, self.at).facing(self.facing)
    }
}

/// The part of a `Transform` that the Stage has a say in. Its scale is the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) translation: Vec3,
    pub(crate) rotation: Quat,
}

impl Placement {
    pub(crate) fn of(transform: &Transform) -> Self {
        Self { translation: transform.translation, rotation: transform.rotation }
    }

    pub(crate) fn lerp(self, to: Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(to.translation, share),
            rotation: self.rotation.lerp(to.rotation, share),
        }
    }

    pub(crate) fn write_to(self, transform: &mut Transform) {
        (transform.translation, transform.rotation) = (self.translation, self.rotation);
    }
}

/// The space that an entity's `Transform` is in. `GlobalTransform` will not do: it is a frame behind.
pub(crate) fn frame_of<'a>(
    entity: Entity,
    parent: impl Fn(Entity) -> Option<&'a ChildOf>,
    transform: impl Fn(Entity) -> Option<&'a Transform>,
) -> Affine3A {
    let ancestors =
        std::iter::successors(parent(entity), |child| parent(child.parent())).map(ChildOf::parent);
    ancestors
        .map_while(transform)
        .fold(Affine3A::IDENTITY, |frame, ancestor| ancestor.compute_affine() * frame)
}

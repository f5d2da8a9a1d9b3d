//! Props that move with something else: parts, and what is carried.

use super::objects::{Mount, Objects};
use crate::base::geometry::Pose;
use crate::base::{Name, ObjectId};

impl Objects {
    /// The root of the chain of mounts that the object is on, or the object itself if it is not
    /// mounted.
    pub(crate) fn whole(&self, mut id: ObjectId) -> ObjectId {
        while let Some(mount) = &self[id].mount {
            id = mount.on;
        }
        id
    }

    /// The actor that carries this object, or that carries the object that it is a part of.
    pub(crate) fn carrier(&self, id: ObjectId) -> Option<ObjectId> {
        let mount = self[id].mount.as_ref()?;
        if mount.part.is_none() { Some(mount.on) } else { self.carrier(mount.on) }
    }

    /// The object's part with this name. With `None`, the prop that it carries.
    pub(crate) fn mounted_as(&self, id: ObjectId, part: Option<&Name>) -> Option<ObjectId> {
        let is_it = |mount: &Mount| mount.part.as_ref() == part;
        self[id]
            .mounted
            .iter()
            .copied()
            .find(|other| self[*other].mount.as_deref().is_some_and(is_it))
    }

    pub(crate) fn pose_on(&self, bearer: ObjectId, local: Pose) -> Pose {
        let pose = self.pose(bearer);
        Pose {
            at: pose.at + pose.turned(local.at * self[bearer].scale),
            facing: pose.turned(local.facing),
        }
    }

    pub(super) fn are_mounted_in_place(&self, bearer: ObjectId) -> bool {
        self[bearer].mounted.iter().all(|&id| {
            let pose = self[id].mount.as_ref().map(|mount| self.pose_on(bearer, mount.pose));
            pose.is_some_and(|it| (it.at, it.facing) == (self.pose(id).at, self.pose(id).facing))
                && self.are_mounted_in_place(id)
        })
    }

    /// Updates the poses of everything mounted on `bearer`, recursively.
    pub(super) fn update_mounted(&mut self, bearer: ObjectId) {
        for index in 0..self[bearer].mounted.len() {
            let id = self[bearer].mounted[index];
            if let Some(pose) =
                self[id].mount.as_ref().map(|mount| self.pose_on(bearer, mount.pose))
            {
                self.place(id, pose);
            }
        }
    }

    /// Moves and turns the object, with everything that is mounted on it.
    pub(super) fn place(&mut self, id: ObjectId, pose: Pose) {
        self.put(id, pose.at);
        self.turn(id, pose.facing);
        self.update_mounted(id);
    }
}

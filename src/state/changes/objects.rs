//! Moving, mounting, hiding and removing objects. Each change keeps the spatial index, the list of
//! carriers and that of moved props up to date, and takes mounted props along.

use glam::Vec3;

use crate::base::geometry::Pose;
use crate::base::{ObjectId, limits};
use crate::content::Content;
use crate::state::{Fall, Mount, PauseReason, State};

impl State {
    /// The object must not be mounted on another.
    pub(crate) fn teleport(&mut self, content: &Content, id: ObjectId, pose: Pose) {
        self.start_falling(content, id);
        if let Some(row) = self.row(id) {
            self.abandon_crossing(row);
        }
        self.set_pose(id, pose);
    }

    /// Call before the game moves an object by a jump, so that those who use it or its parts can be checked afterwards.
    pub(crate) fn note_teleport(&mut self, id: ObjectId) {
        self.scratch.teleported.entry(id).or_insert(self.objects.pose(id));
        self.update_line(id);
        for index in 0..self.objects[id].mounted.len() {
            self.note_teleport(self.objects[id].mounted[index]);
        }
    }

    /// Resizes an object with its parts.
    pub(crate) fn set_scale(&mut self, id: ObjectId, scale: f32) {
        let (ratio, most) = (scale / self.objects[id].scale, limits::SCALE as f32);
        self.note_moved(id);
        self.objects.set_scale(id, scale.clamp(1.0 / most, most));
        for part in self.objects[id].mounted.clone() {
            if self.objects[part].mount.as_ref().is_some_and(|mount| mount.part.is_some()) {
                self.set_scale(part, self.objects[part].scale * ratio);
            }
        }
        self.objects.update_mounted(id);
    }

    pub(super) fn set_pose(&mut self, id: ObjectId, pose: Pose) {
        self.objects.turn(id, pose.facing);
        self.move_prop(id, pose.at);
        self.row(id).into_iter().for_each(|row| self.replan(row));
    }

    /// Moves a prop that is falling or being put down, with its parts.
    pub(crate) fn move_prop(&mut self, id: ObjectId, at: Vec3) {
        self.note_moved(id);
        self.objects.put(id, at);
        self.objects.update_mounted(id);
    }

    /// Does nothing unless its kind has a `bounce`. Returns whether it falls.
    pub(crate) fn start_falling(&mut self, content: &Content, id: ObjectId) -> bool {
        let falls = self.kind_of(content, id).bounce.is_some();
        if falls {
            self.falling.insert(id, Fall::default());
            self.note_moved(id);
        }
        falls
    }

    /// Mounts a prop that is already at the right pose, such as a part that has just been spawned.
    pub(crate) fn mount_in_place(&mut self, id: ObjectId, mount: Mount) {
        let bearer = mount.on;
        self.note_moved(id);
        self.falling.remove(&id);
        self.objects[id].mount = Some(Box::new(mount));
        self.objects[bearer].mounted.push(id);
        self.note_carrier(bearer);
    }

    /// Call when what is mounted on the object has changed, or it has left or entered the Stage.
    pub(super) fn note_carrier(&mut self, id: ObjectId) {
        let Some(row) = self.objects[id].row else { return };
        if self.objects.get(id).is_some_and(|actor| !actor.mounted.is_empty()) {
            self.carriers.0.insert(row);
        } else {
            self.carriers.0.remove(row);
        }
    }

    /// Takes a prop from wherever it is, and puts it in the actor's hand.
    pub(crate) fn pick_up(&mut self, actor: ObjectId, id: ObjectId, hand: Pose) {
        self.unmount(id);
        self.mount_in_place(id, Mount { on: actor, pose: hand, part: None });
        self.objects.update_mounted(actor);
    }

    /// Lets go of what the actor carries, where its hand is now. Returns that prop.
    pub(crate) fn let_go_of_prop(&mut self, actor: ObjectId) -> Option<ObjectId> {
        let id = self.objects.mounted_as(actor, None)?;
        self.objects.update_mounted(actor);
        self.unmount(id);
        Some(id)
    }

    pub(crate) fn unmount(&mut self, id: ObjectId) {
        let Some(mount) = self.objects[id].mount.take() else { return };
        self.note_moved(id);
        self.objects[mount.on].mounted.retain(|other| *other != id);
        self.note_carrier(mount.on);
    }

    /// Removes an object that no Goal uses any more.
    pub(crate) fn remove_object(&mut self, id: ObjectId) {
        self.note_moved(id);
        self.objects[id].mounted.clone().into_iter().for_each(|other| self.unmount(other));
        self.unmount(id);
        self.falling.remove(&id);
        self.objects.remove(id);
        if let Some(row) = self.objects[id].row {
            self.players.0.retain(|_, avatar| *avatar != row);
            self.keep_wants(row, |_| false);
            self.actors.remove(row);
        }
    }

    /// Streams out an object that no Goal uses any more. Its clock stops.
    pub(crate) fn hide_object(&mut self, id: ObjectId) {
        self.set_away(id, true);
        self.hide(id);
    }

    fn hide(&mut self, id: ObjectId) {
        self.note_moved(id);
        self.falling.remove(&id);
        self.objects.hide(id);
        self.note_carrier(id);
    }

    /// Streams an object back in.
    pub(crate) fn show_object(&mut self, content: &Content, id: ObjectId) {
        self.objects.show(id);
        self.set_away(id, false);
        self.note_carrier(id);
        if self.objects[id].mount.is_none() {
            self.start_falling(content, id);
        }
    }

    /// Stops or restarts the object's clock for streaming. `hide_streamed_out` hides those whose clock is stopped.
    pub(crate) fn set_away(&mut self, id: ObjectId, is_away: bool) {
        match self.objects[id].row {
            Some(row) => self.set_paused(row, PauseReason::Away, is_away),
            None => self.objects[id].clock.0.hold(PauseReason::Away, is_away, self.now),
        }
    }

    /// A save is loaded with every object on the Stage. This hides again those that were streamed out.
    pub(crate) fn hide_streamed_out(&mut self) {
        let away = self.objects.ids().filter(|id| self.objects[*id].clock.is_away());
        away.collect::<Vec<_>>().into_iter().for_each(|id| self.hide(id));
    }
}

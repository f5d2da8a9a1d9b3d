//! Copying the authority's state into a replica. A replica runs only bodies and reflexes, and
//! receives each result of a change separately, so these methods have fewer side effects than the
//! others.

use crate::base::geometry::Pose;
use crate::base::{Name, ObjectId, Random, Row, Stream, Time};
use crate::state::{Clips, Clock, Intent, Mind, Mount, State};

impl State {
    pub(crate) fn replicate_intent(&mut self, row: Row, intent: Intent) {
        self.store_intent(row, intent);
        self.note_long_walk(row);
        self.actors.wake_body(row);
    }

    pub(crate) fn replicate_clips(&mut self, row: Row, clips: Clips) {
        self.actors.bodies.0[row].clips = Some(clips.into());
        self.actors.wake_body(row);
    }

    pub(crate) fn replicate_clock(&mut self, row: Row, clock: Clock) {
        let id = self.id(row);
        self.objects[id].clock.0 = clock;
        self.actors.wake_body(row);
        self.actors.wake_reflexes(row);
    }

    pub(crate) fn replicate_clock_shift(&mut self, clock: Name, shift: Time) {
        self.clock_shifts.0.insert(clock, shift);
    }

    /// Does not update the objects' `users` counts, which a replica never reads.
    pub(crate) fn replicate_mind(&mut self, row: Row, mind: Mind) {
        self.players.0.retain(|_, avatar| *avatar != row);
        self.players.0.extend(mind.avatar.as_ref().map(|avatar| (avatar.player, row)));
        *self.mind_mut(row) = mind;
        self.actors.wake_reflexes(row);
    }

    pub(crate) fn replicate_pose(&mut self, id: ObjectId, pose: Pose) {
        self.set_pose(id, pose);
    }

    /// The prop must not be mounted.
    pub(crate) fn replicate_mount(&mut self, id: ObjectId, mount: Mount) {
        let bearer = mount.on;
        self.mount_in_place(id, mount);
        self.objects.update_mounted(bearer);
    }

    pub(crate) fn replicate_removal(&mut self, id: ObjectId) {
        self.remove_object(id);
    }

    /// Replaces all that the seed could be worked out from. With it, a client could foresee the story.
    pub(crate) fn forget_seed(&mut self) {
        self.seed = 0;
        for row in self.actors.minds.ids() {
            let mind = &mut self.actors.minds[row];
            mind.random = Random::new(0, Stream::Decisions, row.0.into());
            mind.relationships.iter_mut().for_each(|relationship| relationship.attitude = 0.0);
            self.actors.heads.0[row].random = Random::new(0, Stream::Reflexes, row.0.into());
        }
    }

    /// A replica moves every body itself, in full detail.
    pub(crate) fn take_over_body(&mut self, row: Row) {
        self.actors.bodies.0[row].moved_by_game = false;
        self.set_far(row, false);
    }
}

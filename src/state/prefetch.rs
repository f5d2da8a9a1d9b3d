//! Brings what a batch of actors is about to read into the processor's cache.
//!
//! A large crowd does not fit there, and an actor's work would wait for one line of memory after the other. These
//! reads do not depend on each other, so they wait together. Each pass follows the pointers that the one before has
//! fetched.

use std::hint::black_box;

use super::tables::State;
use crate::base::{ObjectId, Row};

/// How many actors to fetch at a time.
pub(crate) const PREFETCH: usize = 16;

/// Reads each field.
macro_rules! touch {
    ($($field:expr),+) => {{ $(black_box($field);)+ }};
}

impl State {
    pub(crate) fn prefetch_minds(&self, rows: impl Iterator<Item = Row> + Clone) {
        for row in rows.clone() {
            self.touch_actor(row);
            let mind = self.mind(row);
            touch!(mind.poll_at, mind.rests, mind.relationships_updated, mind.main.at_once);
            touch!(self.actors.bodies[row].moved_by_game);
        }
        for row in rows {
            self.touch_goal(row);
            let mind = self.mind(row);
            touch!(mind.relationships.len(), mind.cooldowns.len(), mind.boredom.len());
            touch!(mind.goals().next().map(|goal| (goal.plan.offer, goal.ops_run.1)));
            self.objects[self.id(row)].drives.iter().for_each(|level| touch!(level.push));
        }
    }

    pub(crate) fn prefetch_heads(&self, rows: impl Iterator<Item = Row> + Clone) {
        if !self.actors.is_large_crowd() {
            return;
        }
        for row in rows.clone() {
            self.touch_actor(row);
            let head = &self.actors.heads[row];
            touch!(head.blink_at, head.neck.seconds, head.is_curious, head.watched.is_some());
        }
        for row in rows {
            self.touch_goal(row);
            self.actors.heads[row]
                .looking
                .object()
                .into_iter()
                .for_each(|id| self.touch_object(id));
        }
    }

    pub(crate) fn prefetch_bodies(&self, rows: impl Iterator<Item = Row> + Clone) {
        if !self.actors.is_large_crowd() {
            return;
        }
        for row in rows.clone() {
            self.touch_actor(row);
            touch!(self.actors.bodies[row].intent.0.is_some());
        }
        for row in rows {
            let body = &self.actors.bodies[row];
            touch!(body.clips.as_ref().map(|it| it.standing_until));
            if let Some(walk) = body.walk() {
                touch!(walk.speed, walk.best.0, walk.tireless, walk.path.len(), walk.via.len());
                touch!(walk.mark.is_some(), walk.survey.is_some(), walk.gate.is_some());
            }
        }
    }

    /// For the objects that one actor is about to weigh.
    pub(crate) fn prefetch_others(&self, ids: impl Iterator<Item = ObjectId> + Clone) {
        for id in ids.clone() {
            self.touch_object(id);
            self.objects[id].row.into_iter().for_each(|row| self.touch_actor(row));
        }
        for object in ids.map(|id| &self.objects[id]) {
            touch!(object.claims.len(), object.drives.first().map(|it| it.push));
            if let Some(row) = object.row {
                self.touch_goal(row);
                touch!(self.mind(row).relationships.len());
            }
        }
    }

    #[inline(always)]
    fn touch_object(&self, id: ObjectId) {
        let object = &self.objects[id];
        touch!(object.kind, object.serial, *object.users, self.objects.pose(id).at.x);
    }

    #[inline(always)]
    fn touch_actor(&self, row: Row) {
        self.touch_object(self.id(row));
        let mind = self.mind(row);
        touch!(mind.main.goal.is_some(), mind.role.is_some(), mind.pairing.is_some());
        touch!(mind.avatar.is_some(), mind.main.clip.is_some());
    }

    #[inline(always)]
    fn touch_goal(&self, row: Row) {
        let mind = self.mind(row);
        touch!(mind.layers.first().map(|(layer, it)| (*layer, it.goal.is_some())));
        if let Some(frame) = self.frame(row) {
            touch!(frame.behaviour, frame.look.is_some(), frame.crossing.is_some());
        }
    }
}

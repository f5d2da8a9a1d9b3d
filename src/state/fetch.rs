//! Reading ahead. A large world does not fit the processor's cache, and code that branches on what it reads
//! waits for one line of memory after another. Reading them all first, with no branch, waits for them together.

use std::hint::black_box;

use super::{Aim, Spot, State};
use crate::base::Row;

impl State {
    /// What steering these actors will read.
    pub(crate) fn fetch_bodies(&self, rows: impl Iterator<Item = Row> + Clone) {
        for row in rows.clone() {
            let body = &self.actors.bodies[row];
            black_box((body.moved_by_game, body.is_travelling(), self.mind(row).pairing.is_some()));
            self.objects.fetch(self.id(row));
        }
        for walk in rows.filter_map(|row| self.actors.bodies[row].walk()) {
            black_box((walk.path.last().copied(), walk.via.len(), walk.best));
            if let Aim::Object(target) | Aim::Slot(target, _) = walk.to {
                self.objects.fetch(target);
            }
        }
    }

    /// What their reflexes will read.
    pub(crate) fn fetch_heads(&self, rows: impl Iterator<Item = Row> + Clone) {
        for row in rows.clone() {
            let head = &self.actors.heads[row];
            black_box((head.blink_at, head.look_at, head.neck.since, head.watched.is_some()));
            black_box((self.goal(row).is_some(), self.actors.strides[row].due));
            self.objects.fetch(self.id(row));
        }
        for row in rows {
            let watched = self.frame(row).and_then(|frame| frame.object);
            let spots = [watched, self.actors.heads[row].looking.spot()].into_iter().flatten();
            spots.filter_map(Spot::object).for_each(|id| self.objects.fetch(id));
        }
    }

    /// What any thought of this actor's will read.
    pub(crate) fn fetch_mind(&self, row: Row) {
        let (mind, object) = (self.mind(row), &self.objects[self.id(row)]);
        black_box((mind.poll_at, mind.heard.len(), mind.bonds.len(), mind.role.is_some()));
        black_box((mind.next.is_some(), mind.pairing.is_some(), self.actors.bodies[row].report));
        self.objects.fetch(self.id(row));
        black_box((self.frame(row).map(|frame| frame.phase), object.drives.last().map(|level| level.since)));
    }
}

//! Changing doors and the props in the ground, and telling the walkers that this concerns.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::{ObjectId, Row};
use crate::content::Content;
use crate::message::{EventKind, Reason};
use crate::navigation::Rect;
use crate::state::{Crossing, Ending, PartChanges, PendingSearch, State, Walk};

/// A walker searches again if a new way could save it this many metres.
const WORTH_A_SEARCH: f32 = 0.25;
/// A change of the ground that is farther away than this many metres concerns only longer walks.
const SHORT_WALK: f32 = 64.0;

impl State {
    /// `command` is the id of the Command that does it.
    pub(crate) fn set_door(
        &mut self,
        content: &Content,
        door: usize,
        open: bool,
        command: Option<u64>,
    ) {
        if std::mem::replace(&mut self.closed_doors.0[door], !open) == open {
            let filled = content.scene.layout.doors[door];
            self.reroute_near(content, Rect { min: filled.min.xz(), max: filled.max.xz() }, open);
            if open {
                self.start_door_timer(content, door);
            } else {
                self.closing_doors.remove(&door);
                self.wake_bodies_in(filled.min, filled.max);
            }
            self.answer(
                command,
                EventKind::Door { door: content.scene.doors[door].name.clone(), open },
            );
        }
    }

    /// Call when the doors have been set without `set_door`. A timer that runs already is kept.
    pub(crate) fn start_door_timers(&mut self, content: &Content) {
        for door in 0..self.closed_doors.len() {
            if !self.closed_doors[door] {
                self.start_door_timer(content, door);
            }
        }
    }

    fn start_door_timer(&mut self, content: &Content, door: usize) {
        if let Some(delay) = content.scene.doors[door].closes_after {
            self.closing_doors.entry(door).or_insert(self.now + delay);
        }
    }

    pub(crate) fn change_level_parts(&mut self, content: &Content, changes: &PartChanges) {
        for (name, new) in changes {
            let old = self.level_parts.0.remove(name);
            self.level_parts.0.extend(new.clone().map(|new| (name.clone(), new)));
            // Adding a floor and removing a wall both open ways.
            for part in old.iter().chain(new).filter(|_| old != *new) {
                self.reroute_near(content, part.extent(), true);
            }
        }
    }

    /// Notes that an object, with its parts, may have entered the ground, left it or moved in it.
    pub(crate) fn note_moved(&mut self, id: ObjectId) {
        if self.objects.indexing[self.objects[id].kind].shapes_ground {
            self.moved_props.0.insert(id);
        }
        for index in 0..self.objects[id].mounted.len() {
            self.note_moved(self.objects[id].mounted[index]);
        }
    }

    pub(crate) fn take_moved_props(&mut self) -> BTreeSet<ObjectId> {
        std::mem::take(&mut self.moved_props.0)
    }

    pub(crate) fn set_in_ground(&mut self, id: ObjectId, is_in_ground: bool) {
        self.objects.set_in_ground(id, is_in_ground);
    }

    pub(crate) fn reroute_all(&mut self) {
        self.actors.bodies.ids().for_each(|row| self.reroute(row));
    }

    /// Has those search again whose path passes a place where the ground has changed. If the change `opens` a way,
    /// so do those for whom it could be a short cut. Returns how many actors are near the place.
    pub(crate) fn reroute_near(&mut self, content: &Content, place: Rect, opens: bool) -> usize {
        let reach = 1.1 * SHORT_WALK + 3.0 * self.objects.widest_actor();
        let (long, done): (Vec<_>, _) =
            self.actors.long_walkers.rows().partition(|row| self.has_long_walk(*row));
        done.into_iter().for_each(|row| self.actors.long_walkers.0.remove(row));
        let others = self.objects.actors_around(place.min - reach, place.max + reach);
        let is_near = |state: &Self, row| {
            let at = state.pose(row).at.xz();
            at.distance(at.max(place.min).min(place.max)) < SHORT_WALK
        };
        let near = others.iter().filter(|row| is_near(self, **row)).count();
        for row in others.into_iter().chain(long) {
            let body = &self.actors.bodies[row];
            let is_concerned = |walk: &Walk| {
                let margin = 1.5 * self.radius(content, row) + 0.1;
                let place = Rect { min: place.min - margin, max: place.max + margin };
                is_concerned(self.pose(row).at, walk, place, opens)
            };
            let planned = body.walk().filter(|walk| !walk.path.is_empty());
            if body.is_travelling() && planned.map_or_else(|| is_near(self, row), is_concerned) {
                self.reroute(row);
            }
        }
        near
    }

    /// Call when the actor has been given a walk, or a new path.
    pub(super) fn note_long_walk(&mut self, row: Row) {
        if self.has_long_walk(row) {
            self.actors.long_walkers.0.insert(row);
        }
    }

    /// It does not go by `long_walkers`, which a load may fill differently.
    pub(crate) fn count_long_walks(&self) -> usize {
        self.actors.bodies.ids().filter(|row| self.has_long_walk(*row)).count()
    }

    fn has_long_walk(&self, row: Row) -> bool {
        self.actors.bodies[row].walk().is_some_and(|walk| {
            let beyond = walk.gate.as_ref().map_or(0.0, |gate| gate.beyond);
            let add_leg =
                |(metres, from): (f32, Vec3), to: &Vec3| (metres + from.distance(*to), *to);
            walk.path.iter().rev().fold((beyond, self.pose(row).at), add_leg).0 > SHORT_WALK
        })
    }

    /// Puts a walker at the back of the queue for path searches, unless it is in that.
    pub(crate) fn queue_search(&mut self, row: Row) {
        if let Some(walk) = self.actors.bodies.0[row].walk_mut() {
            walk.search.get_or_insert_with(|| Box::new(PendingSearch::new(self.now)));
        }
    }

    /// Tells the mind that its body waits at a gate.
    pub(crate) fn report_gate(&mut self, row: Row) {
        self.actors.wake(row);
    }

    /// Ends a gate's behaviour where the actor is, because it has been moved away. Its walk goes on from there.
    pub(super) fn abandon_crossing(&mut self, row: Row) -> Option<()> {
        let thread = self.body_thread(row);
        let mut frames = self.goal_mut(thread)?.frames.iter_mut().enumerate();
        let (depth, crossing) =
            frames.find_map(|(depth, frame)| Some((depth, frame.crossing.as_mut()?)))?;
        crossing.exit = None;
        self.end_frames(thread, depth, Ending::interrupted(Reason::Changed));
        Some(())
    }

    /// Makes the actor's innermost behaviour the one that takes it through a gate.
    pub(crate) fn begin_crossing(&mut self, row: Row, crossing: Crossing) {
        self.gates_in_use.0.insert(crossing.gate, row);
        if let Some(frame) = self.frame_mut(self.body_thread(row)) {
            frame.crossing = Some(Box::new(crossing));
        }
    }
}

fn is_concerned(from: Vec3, walk: &Walk, place: Rect, opens: bool) -> bool {
    let last = walk.path[0];
    // The way beyond a gate is not kept. It is at most this long, so any end within that distance may gain.
    let (path, beyond) = (&walk.path, walk.gate.as_ref().map_or(0.0, |gate| gate.beyond));
    let corners = || path.iter().rev().map(|corner| corner.xz());
    let legs = || std::iter::once(from.xz()).chain(corners()).zip(corners());
    let distance = |point: Vec2| point.distance(point.max(place.min).min(place.max));
    let length = || legs().map(|(a, b)| a.distance(b)).sum::<f32>();
    legs().any(|(a, b)| place.meets_line(a.into(), b.into()))
        || (opens
            && distance(from.xz()) + distance(last.xz()) + WORTH_A_SEARCH < length() + 2.0 * beyond)
}

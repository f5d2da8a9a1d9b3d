//! Counting and finding the objects of a kind around an actor. Carried objects and the actor itself do not count.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use super::scope::Scope;
use super::sight::{eyes, may_be_in_view, sees};
use crate::base::{KindId, ObjectId, Row};
use crate::state::{Group, Nearest, PointTree, Sampling};

impl Scope<'_, '_> {
    pub(super) fn count_near(&self, row: Row, kind: KindId, radius: f32) -> usize {
        let mut count = 0;
        match self.crowd_tree(kind) {
            Some(tree) => count = tree.count(self.state.pose(row).at, radius * radius),
            None => self.scan(row, kind, radius, |_, _| count += 1),
        }
        count += self.streamed_out(row, kind).filter(|(_, it)| *it <= radius * radius).count();
        let is_own_kind = self.is_like(self.state.objects[self.state.id(row)].kind, kind);
        count.saturating_sub(is_own_kind.into())
    }

    /// Up to `count`, nearest first by the straight line, each with its squared distance.
    pub(crate) fn nearest_seen(
        &self,
        row: Row,
        kind: KindId,
        count: usize,
        wanted: impl Fn(ObjectId) -> bool,
    ) -> SmallVec<[(f32, ObjectId); 2]> {
        let Self { state, env, .. } = *self;
        let (me, sight) = (state.id(row), state.kind(env.content, row).sight);
        let tested = Cell::new(0);
        let accepts = &|id| {
            tested.set(tested.get() + 1);
            id != me && wanted(id) && sees(state, env, row, id)
        };
        let (pose, view) = (state.pose(row), state.kind(env.content, row).view);
        let may_accept = &|part: &PointTree| {
            may_be_in_view(pose, view, part.min, part.max) && !self.is_hidden(row, part)
        };
        let mut nearest =
            Nearest { found: SmallVec::new(), count, squared: sight * sight, accepts, may_accept };
        match self.crowd_tree(kind) {
            Some(tree) => tree.search(state.pose(row).at, &mut nearest),
            None => self.scan(row, kind, sight, |id, squared| nearest.offer(id, squared)),
        }
        self.streamed_out(row, kind).for_each(|(id, squared)| nearest.offer(id, squared));
        state.scratch.tested.fetch_add(tested.get(), Ordering::Relaxed);
        nearest.found
    }

    /// True only if the actor can see none of these objects.
    fn is_hidden(&self, row: Row, part: &PointTree) -> bool {
        let Self { state, env, .. } = *self;
        let corners = [part.min.with_y(part.eye_heights[0]), part.max.with_y(part.eye_heights[1])];
        // An opaque prop does not hide itself.
        let is_outside = |prop| {
            let at = state.objects.pose(prop).at;
            at.clamp(part.min, part.max) != at
        };
        env.ground.hides_box(
            eyes(state, env.content, state.id(row)),
            corners,
            state.access(),
            is_outside,
        )
    }

    /// The streamed-out ones that count, each with its squared distance.
    fn streamed_out(&self, row: Row, kind: KindId) -> impl Iterator<Item = (ObjectId, f32)> {
        let (objects, centre) = (&self.state.objects, self.state.pose(row).at);
        let away = self.reads_streamed_out().then_some(&objects.away).into_iter().flatten();
        away.filter(move |id| {
            self.is_like(objects[**id].kind, kind) && objects.carrier(**id).is_none()
        })
        .map(move |id| (*id, objects.pose(*id).at.distance_squared(centre)))
    }

    /// Visits each, and the actor, with its squared distance.
    fn scan(&self, row: Row, kind: KindId, radius: f32, mut visit: impl FnMut(ObjectId, f32)) {
        let (objects, centre) = (&self.state.objects, self.state.pose(row).at);
        let wanted = |other| self.is_like(other, kind);
        let visited = objects.near_in(
            Group::Like(kind),
            centre,
            radius,
            Sampling::Whole,
            wanted,
            |id, _, squared| {
                if objects.carrier(id).is_none() {
                    visit(id, squared);
                }
            },
        );
        objects.crowds.count_scan(visited);
        self.state.scratch.tested.fetch_add(visited as u32, Ordering::Relaxed);
    }

    fn crowd_tree(&self, kind: KindId) -> Option<Arc<PointTree>> {
        let objects = &self.state.objects;
        objects.crowds.tree(kind, objects.entries.len(), || {
            let counts = |id: &ObjectId| {
                self.is_like(objects[*id].kind, kind) && objects.carrier(*id).is_none()
            };
            // A door is looked at wherever it is nearest, so no box around its position is sure to hide it.
            let height = |id| match self.state.door_of(self.env.content, id) {
                Some(_) => f32::INFINITY,
                None => eyes(self.state, self.env.content, id).y,
            };
            objects.ids().filter(counts).map(|id| (id, objects.pose(id).at, height(id))).collect()
        })
    }
}

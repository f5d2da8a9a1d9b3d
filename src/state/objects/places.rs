//! Object positions. Every move updates the spatial indexes.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Object, Objects};
use crate::base::geometry::Pose;
use crate::base::{KindId, ObjectId, Row};
use crate::state::census::Group;
use crate::state::grid::{Category, Grid, Indexing, Member, cell_of, is_same_cell};
use crate::state::vicinity::Vicinity;

impl Objects {
    pub(crate) fn pose(&self, id: ObjectId) -> Pose {
        self.poses[id.index as usize]
    }

    pub(in crate::state) fn turn(&mut self, id: ObjectId, facing: Vec3) {
        self.poses[id.index as usize].facing = facing;
    }

    #[inline]
    pub(in crate::state) fn put(&mut self, id: ObjectId, at: Vec3) {
        self.crowds.clear();
        let from = std::mem::replace(&mut self.poses[id.index as usize].at, at);
        if !is_same_cell(from.into(), at.into()) {
            self.move_in_grids(id, from);
        }
    }

    /// Returns a function that moves an object by a step, and stores what rounding has left out of that. If the step would leave the object's grid
    /// cell, it does nothing and returns false.
    #[inline]
    pub(in crate::state) fn mover_within_cell(
        &mut self,
    ) -> impl FnMut(ObjectId, Vec3A, &mut Vec3) -> bool {
        self.crowds.clear();
        let poses = self.poses.as_mut_slice();
        move |id, step, remainder| {
            let at = &mut poses[id.index as usize].at;
            let (from, to) = (Vec3A::from(*at), Vec3A::from(*at) + step);
            let stays = is_same_cell(from, to);
            if stays {
                (*at, *remainder) = (to.into(), (step - (to - from)).into());
            }
            stays
        }
    }

    #[cold]
    fn move_in_grids(&mut self, id: ObjectId, from: Vec3) {
        self.update_grids(id, from, Grid::remove);
        self.update_grids(id, self.pose(id).at, Grid::insert);
        let cells = [from, self.pose(id).at].map(cell_of);
        self.groups_of(id).into_iter().for_each(|(group, ..)| self.census.reach(group, cells[1]));
        self.regions.shift(self[id].kind, id.index, cells.map(Some));
    }

    pub(super) fn enter_indexes(&mut self, id: ObjectId) {
        let at = self.pose(id).at;
        self.enter_groups(id);
        self.regions.shift(self[id].kind, id.index, [None, Some(cell_of(at))]);
    }

    pub(super) fn leave_indexes(&mut self, id: ObjectId) {
        let at = self.pose(id).at;
        self.leave_groups(id);
        self.regions.shift(self[id].kind, id.index, [Some(cell_of(at)), None]);
    }

    /// What may be in the actor's range.
    #[inline]
    pub(crate) fn vicinity(&self, actor: ObjectId) -> &Vicinity {
        self.regions.vicinity(actor.index, || (self[actor].kind, cell_of(self.pose(actor).at)))
    }

    /// Whether a mood that pushes drives may reach the actor.
    pub(crate) fn is_near_mood(&self, actor: ObjectId) -> bool {
        self.vicinity(actor).has_small_mood
            || self.regions.is_near_wide_mood(cell_of(self.pose(actor).at))
    }

    /// Visits the actors in these cells of x and z, at any height.
    fn actors_over(&self, [min, max]: [IVec2; 2], mut visit: impl FnMut(KindId, u32)) {
        let (min, max) = (IVec3::new(min.x, i32::MIN, min.y), IVec3::new(max.x, i32::MAX, max.y));
        self.grids[Category::Actors as usize].visit_cells(min, max, |members| {
            members.iter().for_each(|(kind, index)| visit(*kind, *index));
        });
    }

    /// The actors in the cells that this rectangle touches.
    pub(crate) fn actors_around(&self, min: Vec2, max: Vec2) -> Vec<Row> {
        let mut rows = Vec::new();
        let cells = [min, max].map(|at| cell_of(Vec3::new(at.x, 0.0, at.y)).xz());
        self.actors_over(cells, |_, index| rows.extend(self.entries[index as usize].row));
        rows
    }

    /// Has `take_disturbed` list this actor.
    pub(in crate::state) fn disturb(&mut self, actor: ObjectId) {
        self.regions.arrivals.push(actor.index);
    }

    /// The actors whose vicinity may have gained something since the last call.
    pub(crate) fn take_disturbed(&mut self) -> Vec<Row> {
        let mut indexes = std::mem::take(&mut self.regions.arrivals);
        for region in std::mem::take(&mut self.regions.stirred) {
            self.actors_over(region.cells(), |kind, index| {
                indexes.extend(
                    (self.regions.presences[kind].size == Some(region.size)).then_some(index),
                );
            });
        }
        for region in std::mem::take(&mut self.regions.newly_in_mood) {
            self.actors_over(region.cells(), |_, index| indexes.push(index));
        }
        indexes.iter().for_each(|index| self.regions.set_secluded(*index, false));
        indexes.into_iter().filter_map(|index| self.get(self.id_at(index))?.row).collect()
    }

    fn update_grids(&mut self, id: ObjectId, at: Vec3, change: fn(&mut Grid, Vec3, Member)) {
        let Object { kind, is_in_ground, .. } = self[id];
        let mut among = self.indexing[kind].among;
        self.crowds.clear();
        among[Category::Loose as usize] &= !is_in_ground;
        for (grid, _) in self.grids.iter_mut().zip(among).filter(|(_, is_in)| *is_in) {
            change(grid, at, (kind, id.index));
        }
    }

    #[inline]
    pub(super) fn group_of_body(&self, id: ObjectId) -> Group {
        let Indexing { among, radius, .. } = &self.indexing[self[id].kind];
        Group::of_body(among[Category::Actors as usize], radius * self[id].scale)
    }

    /// Each with a grid that has the object, and the radius that it has in that group.
    fn groups_of(&self, id: ObjectId) -> SmallVec<[(Group, Category, f32); 8]> {
        let Object { kind, scale, is_in_ground, .. } = self[id];
        let Indexing { among, radius, mood_radius, lineage, .. } = &self.indexing[kind];
        let is_loose = among[Category::Loose as usize] && !is_in_ground;
        let (own, of_body) = match among[Category::Actors as usize] {
            true => (Category::Actors, Some(Category::Actors)),
            false => (Category::Props, is_loose.then_some(Category::Loose)),
        };
        let mut groups = SmallVec::new();
        lineage.iter().for_each(|kind| groups.push((Group::Like(*kind), own, 0.0)));
        groups.extend(of_body.map(|among| (self.group_of_body(id), among, radius * scale)));
        groups.extend(mood_radius.map(|it| (Group::of_mood(it), Category::Moods, it)));
        groups
    }

    fn enter_groups(&mut self, id: ObjectId) {
        let at = self.pose(id).at;
        self.update_grids(id, at, Grid::insert);
        for (group, among, radius) in self.groups_of(id) {
            self.census.add(group, id.index, among, cell_of(at), radius);
        }
    }

    fn leave_groups(&mut self, id: ObjectId) {
        self.update_grids(id, self.pose(id).at, Grid::remove);
        self.groups_of(id).into_iter().for_each(|(group, ..)| self.census.remove(group, id.index));
    }

    /// For a change that can put the object in other groups.
    fn regroup(&mut self, id: ObjectId, change: impl FnOnce(&mut Object)) {
        let is_on_stage = self.get(id).is_some();
        if is_on_stage {
            self.leave_groups(id);
        }
        change(&mut self[id]);
        if is_on_stage {
            self.enter_groups(id);
        }
    }

    pub(in crate::state) fn set_scale(&mut self, id: ObjectId, scale: f32) {
        self.largest_scale = self.largest_scale.max(scale);
        self.regroup(id, |object| object.scale = scale);
    }

    pub(in crate::state) fn set_in_ground(&mut self, id: ObjectId, is_in_ground: bool) {
        if self[id].is_in_ground != is_in_ground {
            self.regroup(id, |object| object.is_in_ground = is_in_ground);
        }
    }
}

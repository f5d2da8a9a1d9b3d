//! Object positions and spatial queries. Every move updates the spatial index.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::{Object, Objects};
use crate::base::geometry::Pose;
use crate::base::{KindId, ObjectId, Row};
use crate::state::grid::{Category, Grid, Indexing, Member, Runs, Sampling, cell_of, is_same_cell};
use crate::state::vicinity::Vicinity;

const BATCH_SIZE: usize = 32;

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
        let cells = [from, self.pose(id).at].map(|at| Some(cell_of(at)));
        self.regions.shift(self[id].kind, id.index, cells);
    }

    pub(super) fn enter_indexes(&mut self, id: ObjectId) {
        let at = self.pose(id).at;
        self.update_grids(id, at, Grid::insert);
        self.regions.shift(self[id].kind, id.index, [None, Some(cell_of(at))]);
    }

    pub(super) fn leave_indexes(&mut self, id: ObjectId) {
        let at = self.pose(id).at;
        self.update_grids(id, at, Grid::remove);
        self.regions.shift(self[id].kind, id.index, [Some(cell_of(at)), None]);
    }

    /// What may be in the actor's range.
    #[inline]
    pub(crate) fn vicinity(&self, actor: ObjectId) -> &Vicinity {
        self.regions.vicinity(actor.index, || (self[actor].kind, cell_of(self.pose(actor).at)))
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
        indexes.iter().for_each(|index| self.regions.set_secluded(*index, false));
        indexes.into_iter().filter_map(|index| self.get(self.id_at(index))?.row).collect()
    }

    /// Visits the objects of wanted kinds within `radius`, each with its squared distance. Returns how many it
    /// had to test.
    pub(crate) fn near(
        &self,
        among: Category,
        centre: Vec3,
        radius: f32,
        crowds: Sampling,
        wanted: impl Fn(KindId) -> bool,
        mut visit: impl FnMut(ObjectId, KindId, f32),
    ) -> usize {
        let mut runs = Runs::new();
        for grid in &self.grids[among.indexes()] {
            grid.gather(centre, radius, crowds, &wanted, &mut runs);
        }
        let (poses, centre) = (self.poses.as_slice(), Vec3A::from(centre));
        let (mut batch, mut count, mut tested) = ([(KindId(0), 0, 0.0); BATCH_SIZE], 0, 0);
        let mut visit_all = |batch: &[(KindId, u32, f32)]| {
            batch
                .iter()
                .for_each(|&(kind, index, squared)| visit(self.id_at(index), kind, squared));
        };
        for run in runs {
            tested += run.len();
            for &(kind, index) in run {
                if !wanted(kind) {
                    continue;
                }
                // No branch depends on the position, so the waits for those overlap.
                let squared = Vec3A::from(poses[index as usize].at).distance_squared(centre);
                batch[count % BATCH_SIZE] = (kind, index, squared);
                count += usize::from(squared <= radius * radius);
                if count == BATCH_SIZE {
                    visit_all(&batch);
                    count = 0;
                }
            }
        }
        visit_all(&batch[..count]);
        tested
    }

    fn update_grids(&mut self, id: ObjectId, at: Vec3, change: fn(&mut Grid, Vec3, Member)) {
        let Object { kind, scale, is_in_ground, .. } = self[id];
        let Indexing { mut among, radius, .. } = self.indexing[kind];
        self.crowds.clear();
        among[Category::Loose as usize] &= !is_in_ground;
        for (grid, _) in self.grids.iter_mut().zip(among).filter(|(_, is_in)| *is_in) {
            let widest = &mut grid.widest[usize::from(radius > Category::WIDE)];
            *widest = Some(widest.unwrap_or_default().max(radius * scale));
            change(grid, at, (kind, id.index));
        }
    }

    pub(in crate::state) fn set_scale(&mut self, id: ObjectId, scale: f32) {
        let at = self.pose(id).at;
        self.update_grids(id, at, Grid::remove);
        (self[id].scale, self.largest_scale) = (scale, self.largest_scale.max(scale));
        self.update_grids(id, at, Grid::insert);
    }

    pub(in crate::state) fn set_in_ground(&mut self, id: ObjectId, is_in_ground: bool) {
        let at = self.pose(id).at;
        let changes_grids = self[id].is_in_ground != is_in_ground && self.get(id).is_some();
        if changes_grids {
            self.update_grids(id, at, Grid::remove);
        }
        self[id].is_in_ground = is_in_ground;
        if changes_grids {
            self.update_grids(id, at, Grid::insert);
        }
    }

    /// An upper bound on the radius of the narrow or the wide objects in this category. `None` if
    /// there are none.
    pub(crate) fn widest(&self, among: Category, is_wide: bool) -> Option<f32> {
        let grids = self.grids[among.indexes()].iter().filter(|grid| !grid.is_empty());
        grids.filter_map(|grid| grid.widest[usize::from(is_wide)]).reduce(f32::max)
    }
}

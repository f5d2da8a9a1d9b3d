//! Finding the objects around a point.

use glam::{IVec3, Vec3, Vec3A};
use smallvec::SmallVec;

use super::Objects;
use crate::base::{KindId, ObjectId};
use crate::state::census::Group;
use crate::state::grid::{Category, Runs, Sampling, cell_of, cells_around, key};

const BATCH_SIZE: usize = 32;
/// A group of at most this many is quicker to go through than the grid.
const FEW: usize = 16;

impl Objects {
    /// Visits the objects of wanted kinds within `radius`, each with its squared distance. Returns how many it
    /// had to test.
    pub(crate) fn near(
        &self,
        among: Category,
        centre: Vec3,
        radius: f32,
        crowds: Sampling,
        wanted: impl Fn(KindId) -> bool,
        visit: impl FnMut(ObjectId, KindId, f32),
    ) -> usize {
        let mut runs = Runs::new();
        for grid in &self.grids[among.indexes()] {
            grid.gather(cells_around(centre, radius), crowds, &wanted, &mut runs);
        }
        self.visit_runs(&runs, centre, radius, wanted, visit)
    }

    /// As `near`, for the members of a group. Of a group of kinds or of moods, `wanted` must accept no others.
    pub(crate) fn near_in(
        &self,
        group: Group,
        centre: Vec3,
        radius: f32,
        crowds: Sampling,
        wanted: impl Fn(KindId) -> bool,
        mut visit: impl FnMut(ObjectId, KindId, f32),
    ) -> usize {
        let Some(tally) = self.census.of(group) else { return 0 };
        let [min, max] = cells_around(centre, radius);
        let [min, max] = [min.max(tally.cells[0]), max.min(tally.cells[1])];
        if IVec3::cmpgt(min, max).any() {
            return 0;
        }
        if tally.members.len() <= FEW {
            let found = self.in_grid_order(tally.members.iter().copied(), centre, radius);
            let found = found.into_iter().filter(|(_, kind, _)| wanted(*kind));
            found.for_each(|(id, kind, squared)| visit(id, kind, squared));
            return tally.members.len();
        }
        let mut runs = Runs::new();
        for grid in &self.grids[tally.among.indexes()] {
            grid.gather([min, max], crowds, &wanted, &mut runs);
        }
        let is_of_bodies = matches!(group, Group::Actors(_) | Group::Loose(_));
        self.visit_runs(&runs, centre, radius, wanted, |id, kind, squared| {
            if !is_of_bodies || self.group_of_body(id) == group {
                visit(id, kind, squared);
            }
        })
    }

    pub(crate) fn has_any(&self, group: Group) -> bool {
        self.census.of(group).is_some()
    }

    /// An upper bound on the radius of the group's bodies or moods. `None` if it is empty.
    pub(crate) fn largest_radius(&self, group: Group) -> Option<f32> {
        self.census.of(group).map(|tally| tally.largest_radius)
    }

    pub(crate) fn widest_actor(&self) -> f32 {
        Group::actors().filter_map(|group| self.largest_radius(group)).fold(0.0, f32::max)
    }

    /// Those that are within `radius`. The order keeps the story the same however many others there are.
    fn in_grid_order(
        &self,
        indexes: impl Iterator<Item = u32>,
        centre: Vec3,
        radius: f32,
    ) -> SmallVec<[(ObjectId, KindId, f32); FEW]> {
        let found = indexes.filter_map(|index| {
            let squared =
                Vec3A::from(self.poses[index as usize].at).distance_squared(centre.into());
            (squared <= radius * radius)
                .then(|| (self.id_at(index), self.entries[index as usize].kind, squared))
        });
        let mut found: SmallVec<_> = found.collect();
        found.sort_unstable_by_key(|&(id, kind, _)| {
            (self[id].row.is_some(), key(cell_of(self.pose(id).at)), kind, id.index)
        });
        found
    }

    fn visit_runs(
        &self,
        runs: &Runs,
        centre: Vec3,
        radius: f32,
        wanted: impl Fn(KindId) -> bool,
        mut visit: impl FnMut(ObjectId, KindId, f32),
    ) -> usize {
        let (poses, centre) = (self.poses.as_slice(), Vec3A::from(centre));
        let (mut batch, mut count, mut tested) = ([(KindId(0), 0, 0.0); BATCH_SIZE], 0, 0);
        let mut visit_all = |batch: &[(KindId, u32, f32)]| {
            batch
                .iter()
                .for_each(|&(kind, index, squared)| visit(self.id_at(index), kind, squared));
        };
        for run in runs {
            tested += run.len();
            for &(kind, index) in *run {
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
}

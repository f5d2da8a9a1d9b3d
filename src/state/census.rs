//! Who belongs to each group of objects, and roughly where they are. So a search for something that is rare, or far
//! away, need not go through the grid, and one wide object does not widen the search for the narrow ones.

use std::collections::BTreeSet;

use glam::IVec3;

use super::grid::Category;
use crate::base::{KindId, Shared};

/// The largest radius in each class of bodies and of moods. One more class has all that are larger.
const BODY_RADII: [f32; 2] = [1.0, 4.0];
const MOOD_RADII: [f32; 3] = [12.0, 32.0, 128.0];
const BODY_CLASSES: usize = BODY_RADII.len() + 1;
const MOOD_CLASSES: usize = MOOD_RADII.len() + 1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    /// The actors of one class.
    Actors(usize),
    /// The solid props of one class that are not baked into the ground.
    Loose(usize),
    /// The objects with a mood of one class.
    Moods(usize),
    /// The objects of this kind, or of one that is `like` it.
    Like(KindId),
}

impl Group {
    pub(crate) fn actors() -> impl Iterator<Item = Self> {
        (0..BODY_CLASSES).map(Self::Actors)
    }

    /// All that a walker may have to steer around.
    pub(crate) fn bodies() -> impl Iterator<Item = Self> {
        Self::actors().chain((0..BODY_CLASSES).map(Self::Loose))
    }

    pub(crate) fn moods() -> impl Iterator<Item = Self> {
        (0..MOOD_CLASSES).map(Self::Moods)
    }

    pub(super) fn of_body(is_actor: bool, radius: f32) -> Self {
        let class = BODY_RADII.iter().filter(|most| radius > **most).count();
        if is_actor { Self::Actors(class) } else { Self::Loose(class) }
    }

    pub(crate) fn of_mood(radius: f32) -> Self {
        Self::Moods(MOOD_RADII.iter().filter(|most| radius > **most).count())
    }

    fn index(self) -> usize {
        match self {
            Self::Actors(class) => class,
            Self::Loose(class) => BODY_CLASSES + class,
            Self::Moods(class) => 2 * BODY_CLASSES + class,
            Self::Like(kind) => 2 * BODY_CLASSES + MOOD_CLASSES + kind.0 as usize,
        }
    }
}

/// One group that has members. All but `members` only grows, and a load starts it afresh. So those fields may rule
/// things out, but no result may depend on them.
#[derive(Clone)]
pub(super) struct Tally {
    /// By index.
    pub(super) members: Shared<BTreeSet<u32>>,
    /// The grids that have them all.
    pub(super) among: Category,
    /// The least and the greatest cell of the grid that one has been in.
    pub(super) cells: [IVec3; 2],
    /// Of a body or a mood.
    pub(super) largest_radius: f32,
}

#[derive(Clone, Default)]
pub(super) struct Census(Shared<Vec<Option<Tally>>>);

impl Census {
    #[inline]
    pub(super) fn of(&self, group: Group) -> Option<&Tally> {
        self.0.get(group.index())?.as_ref()
    }

    pub(super) fn add(
        &mut self,
        group: Group,
        index: u32,
        among: Category,
        cell: IVec3,
        radius: f32,
    ) {
        let all = &mut *self.0;
        all.resize(all.len().max(group.index() + 1), None);
        let tally = all[group.index()].get_or_insert_with(|| Tally {
            members: Shared::default(),
            among,
            cells: [cell; 2],
            largest_radius: radius,
        });
        tally.members.insert(index);
        tally.among = if tally.among == among { among } else { Category::All };
        tally.largest_radius = tally.largest_radius.max(radius);
        self.reach(group, cell);
    }

    pub(super) fn remove(&mut self, group: Group, index: u32) {
        if let Some(place) = self.0.get_mut(group.index()) {
            place.take_if(|tally| tally.members.remove(&index) && tally.members.is_empty());
        }
    }

    /// Call when a member has moved to this cell.
    pub(super) fn reach(&mut self, group: Group, cell: IVec3) {
        let Some([min, max]) = self.of(group).map(|tally| tally.cells) else { return };
        if cell.clamp(min, max) != cell {
            self.0[group.index()]
                .iter_mut()
                .for_each(|it| it.cells = [min.min(cell), max.max(cell)]);
        }
    }
}

//! The spatial index: a hashed grid of cubes, each with a list of what is in it, by kind.
//!
//! Lists are sorted and cubes are visited in order, so what a query finds depends only on where things
//! are, and never on how they got there.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::KindId;
use crate::content::Kind;

const CELL_METRES: f32 = 8.0;
/// People and furniture on level ground share one layer, though they stand a little above or below 0.
const LIFT: Vec3 = Vec3::new(0.0, 2.0, 0.0);
const SAMPLE: usize = 48;

/// How to treat a cube that holds very many of one kind.
#[derive(Clone, Copy)]
pub(crate) enum Crowds {
    Whole,
    /// Looks at a bounded run of them, starting at a place that this number picks.
    Sampled(u64),
    /// The same, with a run of this length.
    Run {
        start: u64,
        length: usize,
    },
}

/// Sorted.
type Members = SmallVec<[(KindId, u32); 6]>;

#[derive(Default)]
pub(super) struct Grid {
    cells: FxHashMap<[i32; 3], Members>,
    /// The lowest and highest layer that was ever used.
    layers: Option<(i32, i32)>,
}

pub(super) fn cell_of(point: Vec3) -> IVec3 {
    // `floor` is a library call on baseline x86-64, and this runs for every walker in every tick.
    let scaled = (point + LIFT) / CELL_METRES;
    let truncated = scaled.as_ivec3();
    truncated.saturating_sub(IVec3::from(truncated.as_vec3().cmpgt(scaled)))
}

/// What is looked for often has an index of its own, in which nothing else is in the way.
#[derive(Clone, Copy)]
pub(crate) enum Among {
    All,
    /// Actors, and solid props.
    Bodies,
    Moods,
}

impl Among {
    pub(crate) fn indexes_of(kind: &Kind) -> [bool; 3] {
        [true, kind.actor || kind.solid, kind.mood.is_some()]
    }
}

impl Crowds {
    /// Misses none of a crowd whose members keep this radius from each other, down to 0.14 m. Of a heap, it
    /// looks at a bounded run, which `turn` picks.
    pub(crate) fn packed(radius: f32, turn: u64) -> Self {
        let room = (CELL_METRES / (2.0 * radius) + 1.0).min(30.0);
        // Staggered rows hold 16% more than square ones.
        let length = ((1.16 * room * room) as usize).max(SAMPLE);
        Self::Run { start: turn.wrapping_mul(length as u64), length }
    }
}

impl Grid {
    pub(super) fn insert(&mut self, cell: IVec3, kind: KindId, member: u32) {
        let (lowest, highest) = self.layers.unwrap_or((cell.y, cell.y));
        self.layers = Some((lowest.min(cell.y), highest.max(cell.y)));
        let members = self.cells.entry(cell.into()).or_default();
        members.insert(members.partition_point(|other| *other < (kind, member)), (kind, member));
    }

    pub(super) fn remove(&mut self, cell: IVec3, kind: KindId, member: u32) {
        let Some(members) = self.cells.get_mut(&cell.to_array()) else { return };
        if let Ok(position) = members.binary_search(&(kind, member)) {
            members.remove(position);
        }
        if members.is_empty() {
            self.cells.remove(&cell.to_array());
        }
    }

    /// Visits the members of wanted kinds in every cube that the ball's box touches.
    pub(super) fn visit(
        &self,
        centre: Vec3,
        radius: f32,
        crowds: Crowds,
        wanted: impl Fn(KindId) -> bool,
        mut visit: impl FnMut(KindId, u32),
    ) {
        let Some((lowest, highest)) = self.layers else { return };
        let (mut min, mut max) = (cell_of(centre - radius), cell_of(centre + radius));
        (min.y, max.y) = (min.y.max(lowest), max.y.min(highest));
        let (start, length) = match crowds {
            Crowds::Whole => (0, usize::MAX),
            Crowds::Sampled(start) => (start, SAMPLE),
            Crowds::Run { start, length } => (start, length),
        };
        let mut visit_cell = |members: &Members| {
            let mut rest = members.as_slice();
            // Only a crowd is worth taking kind by kind.
            while rest.len() > SAMPLE {
                let (kind, run);
                (kind, _) = rest[0];
                (run, rest) = rest.split_at(rest.partition_point(|(other, _)| *other == kind));
                if wanted(kind) {
                    let start =
                        if run.len() > length { (start % run.len() as u64) as usize } else { 0 };
                    let sample = run[start..].iter().chain(&run[..start]).take(length);
                    sample.for_each(|(_, member)| visit(kind, *member));
                }
            }
            rest.iter()
                .filter(|(kind, _)| wanted(*kind))
                .for_each(|(kind, member)| visit(*kind, *member));
        };
        let touched = (max.as_dvec3() - min.as_dvec3() + 1.0).element_product();
        if touched > 64.0 + 4.0 * self.cells.len() as f64 {
            let is_touched = |cell: IVec3| cell.cmpge(min).all() && cell.cmple(max).all();
            let mut cells: Vec<_> =
                self.cells.iter().filter(|(cell, _)| is_touched((**cell).into())).collect();
            cells.sort_unstable_by_key(|(cell, _)| **cell);
            return cells.into_iter().for_each(|(_, members)| visit_cell(members));
        }
        for x in min.x..=max.x {
            for y in min.y..=max.y {
                (min.z..=max.z)
                    .filter_map(|z| self.cells.get(&[x, y, z]))
                    .for_each(&mut visit_cell);
            }
        }
    }
}

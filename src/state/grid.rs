//! The spatial index: a hash grid of cubic cells, each with a list of its objects, sorted by kind.
//!
//! Lists are sorted and cells are visited in order, so a query's result depends only on where
//! objects are now, not on the order in which they moved.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::RangeInclusive;

use glam::{IVec3, Vec3, Vec3A};
use smallvec::SmallVec;

use super::counts::count;
use crate::base::KindId;
use crate::content::Kind;

pub(super) const CELL_METRES: f32 = 8.0;
/// The centre of the cell at the origin. It is offset so that objects on flat ground share one
/// layer of cells, even if they are a little above or below 0.
const CENTRE: Vec3A = Vec3A::new(4.0, 2.0, 4.0);
/// A float this large has no fraction bits. Adding it rounds to an integer, which ends up in the
/// low bits.
const ROUNDING_BIAS: f32 = (3 << 22) as f32;
/// The largest cell coordinate on each axis. It is far beyond the limit on positions.
const MAX_CELL: i32 = (1 << 20) - 1;
const SAMPLE: usize = 48;

/// How a query treats a cell that holds very many objects of one kind.
#[derive(Clone, Copy)]
pub(crate) enum Sampling {
    Whole,
    /// Visits at most `SAMPLE` of them, starting at an offset that this number picks.
    Sampled(u64),
    /// Like `Sampled`, but visits at most `length`.
    Run {
        start: u64,
        length: usize,
    },
}

pub(super) type Member = (KindId, u32);
/// Sorted.
type Members = SmallVec<[Member; 6]>;
pub(super) type Runs<'g> = SmallVec<[&'g [Member]; 64]>;

#[derive(Clone, Default)]
pub(super) struct Grid {
    cells: HashMap<u64, Members, BuildHasherDefault<BlockHasher>>,
    /// The heights that have cells, sorted, each with their number.
    layers: Vec<(i32, u32)>,
}

/// Avoids `floor`, which is a library call on baseline x86-64. This runs for every actor in every
/// tick.
#[inline]
fn rounded(point: Vec3A) -> Vec3A {
    (point - CENTRE) * (1.0 / CELL_METRES) + ROUNDING_BIAS
}

#[inline]
pub(super) fn is_same_cell(a: Vec3A, b: Vec3A) -> bool {
    rounded(a) == rounded(b)
}

pub(super) fn cell_of(point: Vec3) -> IVec3 {
    let [least, most] = [-MAX_CELL, MAX_CELL].map(|cell| Vec3A::splat(ROUNDING_BIAS + cell as f32));
    let cell = rounded(point.into()).max(least).min(most).to_array();
    cell.map(|number| number.to_bits().wrapping_sub(ROUNDING_BIAS.to_bits()) as i32).into()
}

/// The least and the greatest cell that the sphere's bounding box touches.
pub(super) fn cells_around(centre: Vec3, radius: f32) -> [IVec3; 2] {
    [cell_of(centre - radius), cell_of(centre + radius)]
}

/// Keys sort by x, then y, then z.
pub(super) fn key(cell: IVec3) -> u64 {
    let [x, y, z] = (cell + MAX_CELL).as_u64vec3().to_array();
    x << 42 | y << 21 | z
}

fn cell_with(key: u64) -> IVec3 {
    IVec3::from([42, 21, 0].map(|shift| (key >> shift) as i32 & ((1 << 21) - 1))) - MAX_CELL
}

/// Puts each block of 4 by 4 cells in adjacent buckets, so that a query reads few cache lines.
#[derive(Default)]
struct BlockHasher(u64);

impl Hasher for BlockHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.0 = self.0 << 8 | u64::from(*byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    #[inline]
    fn finish(&self) -> u64 {
        let (block, within) = (self.0 & !(3 << 42 | 3), self.0 >> 40 & 12 | self.0 & 3);
        let product = u128::from(block) * 0x9e37_79b9_7f4a_7c15;
        // The hash table picks the bucket from the low bits, and compares keys by the high bits.
        ((product >> 64) as u64 ^ product as u64).wrapping_add(within | within << 60)
    }
}

/// Each category that is often queried has a grid of its own, so that queries skip other objects.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Category {
    Props,
    Actors,
    /// Solid props that are not baked into the ground.
    Loose,
    Moods,
    All,
}

/// How the objects of a kind are indexed.
pub(super) struct Indexing {
    /// Whether it is in each [`Category`].
    pub(super) among: [bool; 4],
    pub(super) radius: f32,
    pub(super) mood_radius: Option<f32>,
    pub(super) lineage: Vec<KindId>,
    pub(super) shapes_ground: bool,
}

impl Category {
    pub(super) fn indexes(self) -> RangeInclusive<usize> {
        match self {
            Self::All => Self::Props as usize..=Self::Actors as usize,
            one => one as usize..=one as usize,
        }
    }

    pub(super) fn indexing_of(kind: &Kind) -> Indexing {
        let among = [!kind.actor, kind.actor, kind.solid && !kind.actor, kind.mood.is_some()];
        Indexing {
            among,
            radius: kind.radius,
            mood_radius: kind.mood.as_ref().map(|mood| mood.radius),
            lineage: kind.lineage.to_vec(),
            shapes_ground: kind.shapes_ground(),
        }
    }
}

impl Sampling {
    /// A query that has tested no more than this has left nothing out.
    pub(crate) const WHOLE_UP_TO: usize = SAMPLE - 1;

    /// A sample large enough for all actors of this radius (down to 0.14 m) that fit in a cell
    /// without overlapping. If there are more, `turn` picks which are visited.
    pub(crate) fn packed(radius: f32, turn: u64) -> Self {
        let room = (CELL_METRES / (2.0 * radius) + 1.0).min(30.0);
        // Hexagonal packing holds 16% more than square packing.
        let length = ((1.16 * room * room) as usize).max(SAMPLE);
        Self::Run { start: turn.wrapping_mul(length as u64), length }
    }

    #[cold]
    fn sample<'g>(
        self,
        mut rest: &'g [Member],
        wanted: &dyn Fn(KindId) -> bool,
        runs: &mut Runs<'g>,
    ) {
        let (start, length) = match self {
            Self::Whole => (0, usize::MAX),
            Self::Sampled(start) => (start, SAMPLE),
            Self::Run { start, length } => (start, length),
        };
        while rest.len() > SAMPLE {
            let (kind, run);
            (kind, _) = rest[0];
            (run, rest) = rest.split_at(rest.partition_point(|(other, _)| *other == kind));
            if wanted(kind) {
                let start =
                    if run.len() > length { (start % run.len() as u64) as usize } else { 0 };
                let (before, after) = run.split_at(start);
                let taken = length.min(after.len());
                runs.extend([&after[..taken], &before[..start.min(length - taken)]]);
            }
        }
        runs.push(rest);
    }
}

impl Grid {
    pub(super) fn insert(&mut self, at: Vec3, member: Member) {
        let cell = cell_of(at);
        let members = self.cells.entry(key(cell)).or_default();
        if members.is_empty() {
            count(&mut self.layers, cell.y, 1);
        }
        members.insert(members.partition_point(|other| *other < member), member);
    }

    pub(super) fn remove(&mut self, at: Vec3, member: Member) {
        let cell = cell_of(at);
        let Some(members) = self.cells.get_mut(&key(cell)) else { return };
        if let Ok(position) = members.binary_search(&member) {
            members.remove(position);
        }
        if members.is_empty() {
            self.cells.remove(&key(cell));
            count(&mut self.layers, cell.y, -1);
        }
    }

    /// Adds the members of every cell from `min` to `max`. Crowded cells are filtered by `wanted`, and sampled.
    pub(super) fn gather<'g>(
        &'g self,
        [min, max]: [IVec3; 2],
        crowds: Sampling,
        wanted: &dyn Fn(KindId) -> bool,
        runs: &mut Runs<'g>,
    ) {
        self.visit_cells(min, max, |members| {
            if members.len() <= SAMPLE {
                runs.push(members);
            } else {
                crowds.sample(members, wanted, runs);
            }
        });
    }

    /// Visits the members of each cell from `min` to `max`.
    #[inline]
    pub(super) fn visit_cells<'g>(
        &'g self,
        min: IVec3,
        max: IVec3,
        mut add: impl FnMut(&'g [Member]),
    ) {
        let (min, max) = (min.max(IVec3::splat(-MAX_CELL)), max.min(IVec3::splat(MAX_CELL)));
        let layers = &self.layers[self.layers.partition_point(|(y, _)| *y < min.y)..];
        let layers = &layers[..layers.partition_point(|(y, _)| *y <= max.y)];
        if layers.is_empty() || min.cmpgt(max).any() {
            return;
        }
        let lookups = (max - min + 1).with_y(layers.len() as i32).as_dvec3().element_product();
        if lookups > 64.0 + 4.0 * self.cells.len() as f64 {
            let is_touched = |cell: IVec3| cell.cmpge(min).all() && cell.cmple(max).all();
            let mut cells: Vec<_> =
                self.cells.iter().filter(|(key, _)| is_touched(cell_with(**key))).collect();
            cells.sort_unstable_by_key(|(key, _)| **key);
            return cells.into_iter().for_each(|(_, members)| add(members));
        }
        for x in min.x..max.x + 1 {
            for &(y, _) in layers {
                let row = key(IVec3::new(x, y, min.z))..key(IVec3::new(x, y, max.z)) + 1;
                row.filter_map(|key| self.cells.get(&key)).for_each(|members| add(members));
            }
        }
    }
}

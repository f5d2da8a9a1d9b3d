//! Divides flat ground into tiles of a few footprints each, so that a change costs only its own tile.

use std::sync::Arc;

use super::footprint::Footprint;
use super::tile::{Extent, TilePlan};

const FOOTPRINTS_PER_TILE: usize = 32;
/// Footprints whose centres lie within this many metres are not divided further.
const LEAST_SPREAD: f64 = 8.0;

/// A rectangle that is one tile, or is cut in two.
#[derive(Clone, Debug)]
pub(super) enum Partition {
    Tile(Arc<TilePlan>),
    Cut(Extent, Arc<[Partition; 2]>),
}

impl Partition {
    /// `old` is an earlier partition, and the extents of the footprints that have come or gone since. The parts that
    /// none of those touches are kept, and the result is the same as without it.
    pub(super) fn new(
        extent: Extent,
        footprints: &[&Footprint],
        old: Option<(&Self, &[Extent])>,
    ) -> Self {
        let old = old.filter(|(old, _)| old.extent() == extent).map(|(old, changes)| {
            (old, Vec::from_iter(changes.iter().copied().filter(|it| touches(*it, extent))))
        });
        if let Some((old, _)) = old.as_ref().filter(|(_, changes)| changes.is_empty()) {
            return Self::clone(old);
        }
        let mut footprints = footprints.to_vec();
        footprints.retain(|footprint| touches(footprint.extent(), extent));
        let Some((axis, cut)) = choose_cut(extent, &footprints) else {
            let footprints = footprints.into_iter().cloned().collect();
            return Self::Tile(TilePlan { extent, footprints }.into());
        };
        let mut halves = [extent; 2];
        (halves[0][1][axis], halves[1][0][axis]) = (cut, cut);
        let old_half = |index: usize| match &old {
            Some((Self::Cut(_, halves), changes)) => Some((&halves[index], &changes[..])),
            _ => None,
        };
        Self::Cut(extent, [0, 1].map(|it| Self::new(halves[it], &footprints, old_half(it))).into())
    }

    fn extent(&self) -> Extent {
        match self {
            Self::Tile(plan) => plan.extent,
            Self::Cut(extent, _) => *extent,
        }
    }

    pub(super) fn add_tiles_to(&self, tiles: &mut Vec<Arc<TilePlan>>) {
        match self {
            Self::Tile(plan) => tiles.push(Arc::clone(plan)),
            Self::Cut(_, halves) => halves.iter().for_each(|half| half.add_tiles_to(tiles)),
        }
    }
}

pub(super) fn touches([low, high]: Extent, [min, max]: Extent) -> bool {
    low.cmple(max).all() && high.cmpge(min).all()
}

/// Each cut is at the roundest coordinate among the footprints, so it stays where it is when a few of them move.
fn choose_cut([min, max]: Extent, footprints: &[&Footprint]) -> Option<(usize, f64)> {
    if footprints.len() <= FOOTPRINTS_PER_TILE {
        return None;
    }
    let centres = footprints.iter().map(|footprint| {
        let [low, high] = footprint.extent();
        low.max(min).midpoint(high.min(max))
    });
    let (low, high) = centres.fold((max, min), |(low, high), it| (low.min(it), high.max(it)));
    let axes = [0, 1].into_iter().filter(|axis| high[*axis] - low[*axis] >= LEAST_SPREAD);
    // Shifted, so that all coordinates are positive.
    const SHIFT: i64 = 1 << 30;
    let cuts = axes.map(|axis| {
        let [first, last] = [low[axis] + 1.0, high[axis] - 1.0].map(|it| it as i64 + SHIFT);
        let bit = (first ^ last).ilog2();
        (bit, axis, ((last >> bit << bit) - SHIFT) as f64)
    });
    cuts.max_by_key(|(bit, ..)| *bit).map(|(_, axis, cut)| (axis, cut))
}

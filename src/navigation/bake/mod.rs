//! Turns a level's triangles into floors, one square tile at a time.
//!
//! The `sources` are the level and the parts that a game has added. A tile of open land needs no voxels (`open_land`). Any other goes through `voxels` and `contours`, once for each
//! clearance. `heights` finds the true height of a point, and `file` stores the result.

#[cfg(feature = "navmesh")]
mod contours;
mod file;
mod floors;
mod heights;
mod open_land;
#[cfg(feature = "navmesh")]
mod regions;
mod sources;
#[cfg(feature = "navmesh")]
mod voxels;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::error::{GroundError, check_limit};
use super::level::{Level, MAX_TRIANGLES, Settings};
use super::level_part::LevelPart;
use super::sizes::{BySize, radius_of, size_of};
use super::triangles::Triangles;
pub(super) use floors::Floors;
use floors::{FloorTile, extent_of};
use sources::{MAX_TILES, Source, tiles_between};

/// rerecast stores the distance to a wall in one byte, in half cells.
const MAX_CLEARANCE: u32 = 120;

/// It is told how many tiles are done, and how many there are.
type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// An earlier version of a level that has the same settings, and the tiles that may differ in it.
type Earlier<'a> = (&'a BakedLevel, BTreeSet<[i32; 2]>);

/// A level and its parts, with the floors for each clearance that has been needed. A clearance is an actor's radius
/// in cells.
#[derive(Debug)]
pub(crate) struct BakedLevel {
    pub(crate) level: Arc<Level>,
    /// Of the level without its parts.
    pub(crate) fingerprint: u64,
    pub(crate) threads: usize,
    /// The level, and then its parts in the order of their fingerprints.
    sources: Vec<Arc<Source>>,
    pub(super) triangles: Arc<Triangles>,
    tiles: Vec<[i32; 2]>,
    floors: BySize<Arc<Floors>>,
}

impl BakedLevel {
    /// Bakes nothing yet, but takes what it can from the level's stored bake.
    pub(crate) fn with_parts<'a>(
        level: Arc<Level>,
        parts: impl IntoIterator<Item = &'a LevelPart>,
        threads: usize,
        earlier: &[&Self],
    ) -> Result<Self, GroundError> {
        let settings = level.settings();
        let same = earlier.iter().find(|it| Arc::ptr_eq(&it.level, &level));
        let fingerprint = same.map_or_else(|| level.fingerprint(), |it| it.fingerprint);
        let alike = earlier.iter().filter(|it| it.level.settings() == settings);
        let known: BTreeMap<_, _> =
            alike.flat_map(|it| &it.sources).map(|it| (it.fingerprint, it)).collect();
        let source = |(fingerprint, level): (u64, &Level)| match known.get(&fingerprint) {
            Some(known) => Ok(Arc::clone(known)),
            None => Source::new(level, fingerprint, settings).map(Arc::new),
        };
        let all = std::iter::once((fingerprint, &*level)).chain(in_order(parts, fingerprint));
        let sources = all.map(source).collect::<Result<Vec<_>, _>>()?;
        let count = sources.iter().map(|it| it.triangles.corners.len() as u64).sum();
        check_limit("triangles", count, MAX_TRIANGLES)?;
        let mut tiles: Vec<_> = sources.iter().flat_map(|it| it.tiles.iter().copied()).collect();
        tiles.sort_unstable();
        tiles.dedup();
        check_limit("tiles in the level", tiles.len() as u64, MAX_TILES)?;
        let triangles =
            Arc::new(Triangles::new(sources.iter().map(|it| Arc::clone(&it.triangles))));
        let baked = Self {
            level,
            fingerprint,
            threads,
            sources,
            triangles,
            tiles,
            floors: BySize::default(),
        };
        // Tiles that are in use are better than stored ones, because a mesh keeps what it has built from them.
        if !baked.has_parts() && earlier.iter().all(|it| it.fingerprint != fingerprint) {
            for (clearance, tiles) in file::read(&baked.level, fingerprint).unwrap_or_default() {
                baked.keep(clearance, tiles);
            }
        }
        Ok(baked)
    }

    pub(crate) fn has_parts(&self) -> bool {
        self.sources.len() > 1
    }

    /// Whether it is this level with these parts.
    pub(crate) fn is_of<'a>(
        &self,
        level: &Arc<Level>,
        parts: impl IntoIterator<Item = &'a LevelPart>,
    ) -> bool {
        let own_parts = self.sources[1..].iter().map(|source| source.fingerprint);
        (Arc::ptr_eq(&self.level, level) || self.fingerprint == level.fingerprint())
            && own_parts.eq(in_order(parts, self.fingerprint).into_keys())
    }

    /// Bakes the floors that are missing for actors of these radii, and those that an `earlier` version of the level
    /// has. The tiles that are the same in one of those are taken from it.
    pub(crate) fn prepare(&self, radii: &[f32], earlier: &[&Self]) -> Result<(), GroundError> {
        let alike = earlier.iter().filter(|it| it.level.settings() == self.level.settings());
        let earlier: Vec<Earlier> =
            alike.map(|it| (*it, tiles_between(&it.sources, &self.sources))).collect();
        let is_missing = |clearance: &u32| self.floors.get(*clearance).is_none();
        let wanted: Vec<_> =
            clearances(&self.level, radii).into_iter().filter(is_missing).collect();
        for (clearance, tiles) in self.bake(&wanted, &|_, _| {}, &earlier)? {
            self.keep(clearance, tiles);
        }
        for (clearance, _) in earlier.iter().flat_map(|(level, _)| level.floors.iter()) {
            self.floors_for(clearance, &earlier);
        }
        Ok(())
    }

    /// The stored form of the floors for actors of these radii.
    pub(crate) fn store(&self, radii: &[f32], progress: Progress) -> Result<Vec<u8>, GroundError> {
        Ok(file::write(
            self.fingerprint,
            &self.bake(&clearances(&self.level, radii), progress, &[])?,
        ))
    }

    /// Whether the level has a stored bake that is damaged, of another level, or lacks one of these radii.
    pub(crate) fn is_stale(level: &Level, radii: &[f32]) -> bool {
        let stored = file::read(level, level.fingerprint()).unwrap_or_default();
        let is_missing = |wanted: &u32| stored.iter().all(|(clearance, _)| clearance != wanted);
        level.stored_bake.is_some() && clearances(level, radii).iter().any(is_missing)
    }

    /// If this size has not been prepared, it is baked now. An actor whose bake fails has no floor.
    pub(super) fn floors(&self, size: u32) -> Arc<Floors> {
        self.floors_for(clearance(self.level.settings(), size), &[])
    }

    fn floors_for(&self, clearance: u32, earlier: &[Earlier]) -> Arc<Floors> {
        let bake =
            || self.bake(&[clearance], &|_, _| {}, earlier).ok()?.pop().map(|(_, tiles)| tiles);
        Arc::clone(
            self.floors.get_or_build(clearance, || self.floors_of(bake().unwrap_or_default())),
        )
    }

    fn keep(&self, clearance: u32, tiles: Vec<Arc<FloorTile>>) {
        let floors = self.floors_of(tiles);
        self.floors.get_or_build(clearance, || Arc::clone(&floors));
    }

    fn floors_of(&self, tiles: Vec<Arc<FloorTile>>) -> Arc<Floors> {
        Arc::new(Floors {
            settings: self.level.settings(),
            triangles: Arc::clone(&self.triangles),
            tiles,
        })
    }

    fn bake(
        &self,
        clearances: &[u32],
        progress: Progress,
        earlier: &[Earlier],
    ) -> Result<file::Bake, GroundError> {
        if clearances.is_empty() {
            return Ok(Vec::new());
        }
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let mut results = Vec::new();
            while let Some(&index) = self.tiles.get(next.fetch_add(1, Ordering::Relaxed)) {
                results.push((index, self.bake_tile(index, clearances, earlier)));
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, self.tiles.len());
            }
            results
        };
        let on_threads = || {
            std::thread::scope(|scope| {
                let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
                let helpers: Vec<_> =
                    (1..self.threads.min(self.tiles.len())).map_while(spawn).collect();
                let mut results = work();
                for helper in helpers {
                    // Only the game's own `progress` can panic.
                    results.extend(
                        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                    );
                }
                results
            })
        };
        let mut results = if self.threads > 1 { on_threads() } else { work() };
        results.sort_by_key(|(index, _)| *index);
        let mut bake: file::Bake =
            clearances.iter().map(|clearance| (*clearance, Vec::new())).collect();
        for (_, tiles) in results {
            for ((_, floors), tile) in bake.iter_mut().zip(tiles?) {
                floors.extend(tile.filter(|tile| !tile.polygons.is_empty()));
            }
        }
        Ok(bake)
    }

    /// One tile for each clearance. Each is baked with a margin of its own, so that it does not depend on the others.
    fn bake_tile(
        &self,
        index: [i32; 2],
        clearances: &[u32],
        earlier: &[Earlier],
    ) -> Result<Vec<Option<Arc<FloorTile>>>, GroundError> {
        let settings = self.level.settings();
        let for_clearance = |&clearance: &u32| {
            let (margin, [min, max]) = (clearance as u16 + 2, extent_of(index, settings));
            let pad = f64::from(margin) * f64::from(settings.cell_size);
            let padded = [min - pad, max + pad];
            let triangles = LazyCell::new(|| self.triangles.over(padded));
            for (level, changed) in earlier {
                // Floors with no tiles may be those of a bake that has failed.
                if let Some(floors) = level.floors.get(clearance).filter(|it| !it.tiles.is_empty())
                    && level.tiles.binary_search(&index).is_ok()
                    && (!changed.contains(&index) || level.triangles.over(padded) == *triangles)
                {
                    return Ok(floors.tile(index).cloned());
                }
            }
            if let Some(tile) = open_land::tile(index, padded, &triangles, settings) {
                return Ok(Some(Arc::new(tile)));
            }
            #[cfg(feature = "navmesh")]
            return voxels::tile(index, clearance as u16, margin, &triangles, settings)
                .map(|tile| Some(Arc::new(tile)));
            #[cfg(not(feature = "navmesh"))]
            Err(GroundError::NeedsNavmeshFeature)
        };
        clearances.iter().map(for_clearance).collect()
    }
}

/// Triangles that are there twice count once, and a part's name does not matter.
fn in_order<'a>(
    parts: impl IntoIterator<Item = &'a LevelPart>,
    level: u64,
) -> BTreeMap<u64, &'a Level> {
    let others = parts.into_iter().filter(|part| part.fingerprint != level);
    others.map(|part| (part.fingerprint, &*part.level)).collect()
}

fn clearance(settings: Settings, size: u32) -> u32 {
    ((radius_of(size) / f64::from(settings.cell_size) - 1e-3).ceil() as u32).clamp(1, MAX_CLEARANCE)
}

fn clearances(level: &Level, radii: &[f32]) -> Vec<u32> {
    let all: BTreeSet<_> =
        radii.iter().map(|radius| clearance(level.settings(), size_of(*radius))).collect();
    all.into_iter().collect()
}

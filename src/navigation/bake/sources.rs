//! The level and each of its parts, checked and indexed for baking.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::floors::TILE_CELLS;
use crate::navigation::aabb_tree::Aabb;
use crate::navigation::error::{GroundError, check_limit};
use crate::navigation::level::{Level, Settings};
use crate::navigation::triangles::TriangleSet;

const MAX_DISTANCE: u64 = 100_000;
pub(super) const MAX_TILES: u64 = 65_536;
/// These bound the time that overlapping triangles take: the tiles under each one's box, and the cells under it.
const MAX_TILES_COVERED: u64 = 50_000_000;
const BASE_CELLS_COVERED: u64 = 100_000_000;
const MAX_STOREYS: u64 = 20;

#[derive(Debug)]
pub(super) struct Source {
    pub(super) fingerprint: u64,
    pub(super) triangles: Arc<TriangleSet>,
    /// Those that its triangles may touch.
    pub(super) tiles: Vec<[i32; 2]>,
}

impl Source {
    pub(super) fn new(
        level: &Level,
        fingerprint: u64,
        settings: Settings,
    ) -> Result<Self, GroundError> {
        level.check()?;
        let tiles = tiles_under(level, settings)?;
        Ok(Self { fingerprint, triangles: Arc::new(TriangleSet::new(level)), tiles })
    }
}

/// The tiles that may differ between two lists of sources. A tile is baked with a margin, so those beside a source
/// count too.
pub(super) fn tiles_between(a: &[Arc<Source>], b: &[Arc<Source>]) -> BTreeSet<[i32; 2]> {
    let [in_a, in_b] = [a, b].map(|all| BTreeSet::from_iter(all.iter().map(|it| it.fingerprint)));
    let is_in_both = |it: &Source| in_a.contains(&it.fingerprint) && in_b.contains(&it.fingerprint);
    let tiles = a.iter().chain(b).filter(|it| !is_in_both(it)).flat_map(|it| &it.tiles);
    tiles.flat_map(|[x, z]| (0..9).map(move |n| [x + n % 3 - 1, z + n / 3 - 1])).collect()
}

/// The tiles that the level's triangles may touch, if they are within the limits.
fn tiles_under(level: &Level, settings: Settings) -> Result<Vec<[i32; 2]>, GroundError> {
    let (cell, side) = (f64::from(settings.cell_size), f64::from(TILE_CELLS));
    let (mut tiles, mut tiles_covered, mut cells_covered) = (BTreeSet::new(), 0, 0.0);
    let mut last = None;
    for corners in level.corners() {
        let corners: [DVec3; 3] = corners.map(|corner| Vec3::from(corner).as_dvec3());
        let Aabb { min, max } = Aabb::around(corners);
        check_limit(
            "metres from the origin",
            min.abs().max(max.abs()).max_element() as u64,
            MAX_DISTANCE,
        )?;
        let [a, b, c] = corners.map(|corner| corner.xz() / cell);
        cells_covered +=
            (b - a).perp_dot(c - a).abs() / 2.0 + ((max - min).xz() / cell).element_sum();
        let [low, high] =
            [min, max].map(|it: DVec3| DVec2::floor(it.xz() / cell / side).as_ivec2());
        if last.replace([low, high]) != Some([low, high]) {
            let count = (high - low + 1).as_u64vec2().element_product();
            tiles_covered += count;
            check_limit("tiles in the level", count.max(tiles.len() as u64), MAX_TILES)?;
            check_limit("tiles covered by triangles", tiles_covered, MAX_TILES_COVERED)?;
            tiles.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| [x, z])));
        }
    }
    check_limit("tiles in the level", tiles.len() as u64, MAX_TILES)?;
    let most = BASE_CELLS_COVERED + MAX_STOREYS * tiles.len() as u64 * u64::from(TILE_CELLS).pow(2);
    check_limit("cells covered by triangles", cells_covered as u64, most)?;
    Ok(tiles.into_iter().collect())
}

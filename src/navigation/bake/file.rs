//! The stored form of a bake: a signature, the format's version, the level's fingerprint, the floors in postcard,
//! and an XXH3 checksum of all that. Numbers in the header and the checksum are little-endian.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::floors::{FloorTile, TILE_CELLS};
use crate::navigation::level::Level;

const SIGNATURE: &[u8] = b"DRAMANAV";
/// Raise it whenever baking gives another result. A story must not depend on whether its bake was stored.
const VERSION: u32 = 1;
const MAX_POLYGON_CORNERS: usize = 6;

/// The tiles for each clearance.
pub(super) type Bake = Vec<(u32, Vec<Arc<FloorTile>>)>;

fn header(fingerprint: u64) -> Vec<u8> {
    [SIGNATURE, &VERSION.to_le_bytes(), &fingerprint.to_le_bytes()].concat()
}

pub(super) fn write(fingerprint: u64, bake: &Bake) -> Vec<u8> {
    let mut bytes = postcard::to_extend(bake, header(fingerprint)).unwrap_or_default();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// The level's stored bake, unless that is damaged, of another version, or of another level.
pub(super) fn read(level: &Level, fingerprint: u64) -> Option<Bake> {
    let (checked, checksum) = level.stored_bake.as_ref()?.split_last_chunk()?;
    let floors = checked.strip_prefix(&*header(fingerprint))?;
    (xxh3_64(checked) == u64::from_le_bytes(*checksum)).then_some(())?;
    let bake: Bake = postcard::from_bytes(floors).ok()?;
    let is_sound = |tiles: &[Arc<FloorTile>]| {
        tiles.is_sorted_by(|a, b| a.index < b.index) && tiles.iter().all(|tile| is_sound(tile))
    };
    (bake.len() <= 256 && bake.iter().all(|(_, tiles)| is_sound(tiles))).then_some(bake)
}

fn is_sound(tile: &FloorTile) -> bool {
    let fits = |ring: &[u32]| {
        ring.len() <= MAX_POLYGON_CORNERS
            && ring.iter().all(|it| (*it as usize) < tile.points.len())
    };
    tile.regions.iter().all(|region| region.is_finite())
        && tile.points.as_flattened().iter().all(|cell| *cell <= TILE_CELLS)
        && tile.polygons.iter().all(|(ring, _)| fits(ring))
}

//! Recast and Detour, with the steps and the defaults of their demo's tiled sample.

#![expect(unsafe_code, reason = "the bindings are raw")]

use std::collections::BTreeMap;
use std::ptr::null_mut;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use recastnavigation_sys::*;

use crate::levels::*;
use crate::{Fallible, timed};

const TILE: f32 = TILE_CELLS as f32 * CELL_SIZE;
const RADIUS_CELLS: i32 = (RADIUS / CELL_SIZE).round() as i32;
const HEIGHT_CELLS: i32 = (ACTOR_HEIGHT / CELL_HEIGHT).round() as i32;
const STEP_CELLS: i32 = (STEP_HEIGHT / CELL_HEIGHT).round() as i32;
const BORDER_CELLS: i32 = RADIUS_CELLS + 3;
const BORDER: f32 = BORDER_CELLS as f32 * CELL_SIZE;
/// A tile's number and a polygon's share this many bits of a reference.
const REFERENCE_BITS: u32 = 22;
const MAX_PATH: usize = 8192;
const FILTER: dtQueryFilter =
    dtQueryFilter { m_areaCost: [1.0; 64], m_includeFlags: 0xffff, m_excludeFlags: 0 };

/// An object that C++ allocated, and the function that frees it.
pub struct Owned<T>(pub *mut T, unsafe extern "C" fn(*mut T));

impl<T> Owned<T> {
    pub fn new(object: *mut T, free: unsafe extern "C" fn(*mut T)) -> Self {
        assert!(!object.is_null(), "Recast is out of memory");
        Self(object, free)
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: nothing else frees it.
        unsafe { self.1(self.0) }
    }
}

pub struct Detour {
    query: Owned<dtNavMeshQuery>,
    pub mesh: Owned<dtNavMesh>,
    corridor: Vec<dtPolyRef>,
    corners: Vec<[f32; 3]>,
    pub polygons: usize,
    /// The part of the bake that went into detail meshes, which give heights.
    pub detail_seconds: f64,
}

impl Detour {
    pub fn bake(level: &Geometry) -> Fallible<Self> {
        let tiles = triangles_by_tile(level);
        let (first, max_tiles) = (
            tiles.keys().fold(IVec2::MAX, |least, &tile| least.min(tile.into())),
            tiles.len().next_power_of_two() as i32,
        );
        let params = dtNavMeshParams {
            orig: [first.x as f32 * TILE, 0.0, first.y as f32 * TILE],
            tileWidth: TILE,
            tileHeight: TILE,
            maxTiles: max_tiles,
            maxPolys: (1 << REFERENCE_BITS) / max_tiles,
        };
        // SAFETY: each object is initialised before it is used, and the query is freed before its mesh.
        unsafe {
            let mut detour = Self {
                query: Owned::new(dtAllocNavMeshQuery(), dtFreeNavMeshQuery),
                mesh: Owned::new(dtAllocNavMesh(), dtFreeNavMesh),
                corridor: vec![0; MAX_PATH],
                corners: vec![[0.0; 3]; MAX_PATH],
                polygons: 0,
                detail_seconds: 0.0,
            };
            succeeded((*detour.mesh.0).init(&params))?;
            let context = Owned::new(CreateContext(false), DeleteContext);
            for (&tile, triangles) in &tiles {
                let field = voxels(&context, level, tile.into(), triangles)?;
                detour.add_tile(&context, &field, IVec2::from(tile) - first)?;
            }
            // Each search clears the pool, so one that is too large would slow Detour down.
            let nodes = (2 * detour.polygons).clamp(256, 65_535);
            succeeded((*detour.query.0).init(detour.mesh.0, nodes as i32))?;
            Ok(detour)
        }
    }

    /// The nearest polygon, and the nearest point in it.
    pub fn nearest(&self, point: Vec3) -> Option<(dtPolyRef, Vec3)> {
        let (mut polygon, mut nearest, extents) = (0, [0.0; 3], [RADIUS, 1.0, RADIUS]);
        // SAFETY: each point has three numbers.
        unsafe {
            (*self.query.0).findNearestPoly(
                point.as_ref().as_ptr(),
                extents.as_ptr(),
                &FILTER,
                &mut polygon,
                nearest.as_mut_ptr(),
            );
        }
        (polygon != 0).then_some((polygon, nearest.into()))
    }

    /// The corners of a complete path. It is an error if the search lacks nodes or room.
    pub fn path(&mut self, from: Vec3, to: Vec3) -> Fallible<Option<&[[f32; 3]]>> {
        let Some(((first, from), (last, to))) = self.nearest(from).zip(self.nearest(to)) else {
            return Ok(None);
        };
        let (from, to, mut polygons, mut corners) = (from.to_array(), to.to_array(), 0, 0);
        let (from, to, corridor) = (from.as_ptr(), to.as_ptr(), self.corridor.as_mut_ptr());
        let most = MAX_PATH as i32;
        // SAFETY: both buffers hold `most` items.
        unsafe {
            let query = &*self.query.0;
            let status =
                query.findPath(first, last, from, to, &FILTER, corridor, &mut polygons, most);
            succeeded(status)?;
            if status & DT_PARTIAL_RESULT != 0 {
                return Ok(None);
            }
            succeeded(query.findStraightPath(
                from,
                to,
                corridor,
                polygons,
                self.corners.as_mut_ptr().cast(),
                null_mut(),
                null_mut(),
                &mut corners,
                most,
                0,
            ))?;
        }
        Ok(Some(&self.corners[..corners as usize]))
    }

    fn add_tile(
        &mut self,
        &Owned(context, _): &Owned<rcContext>,
        &Owned(field, _): &Owned<rcCompactHeightfield>,
        tile: IVec2,
    ) -> Fallible<()> {
        // SAFETY: the objects outlive the calls, and `flags` has an item for each polygon. The mesh takes `data`.
        unsafe {
            let contours = Owned::new(rcAllocContourSet(), rcFreeContourSet);
            let polygons = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh);
            let detail = Owned::new(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
            let longest_edge = (12.0 / CELL_SIZE) as i32;
            let split_walls = rcBuildContoursFlags_RC_CONTOUR_TESS_WALL_EDGES as i32;
            built(
                rcBuildDistanceField(context, field)
                    && rcBuildRegions(context, field, BORDER_CELLS, 8 * 8, 20 * 20)
                    && rcBuildContours(context, field, 1.3, longest_edge, contours.0, split_walls)
                    && rcBuildPolyMesh(context, contours.0, 6, polygons.0),
            )?;
            let mesh = &*polygons.0;
            if mesh.npolys == 0 {
                return Ok(());
            }
            let spacing = 6.0 * CELL_SIZE;
            let (seconds, ()) = timed(|| {
                built(rcBuildPolyMeshDetail(context, mesh, field, spacing, CELL_HEIGHT, detail.0))
            })?;
            self.detail_seconds += seconds;
            self.polygons += mesh.npolys as usize;
            let (flags, heights) = (vec![1; mesh.npolys as usize], &*detail.0);
            let mut params = dtNavMeshCreateParams {
                verts: mesh.verts,
                vertCount: mesh.nverts,
                polys: mesh.polys,
                polyFlags: flags.as_ptr(),
                polyAreas: mesh.areas,
                polyCount: mesh.npolys,
                nvp: mesh.nvp,
                detailMeshes: heights.meshes,
                detailVerts: heights.verts,
                detailVertsCount: heights.nverts,
                detailTris: heights.tris,
                detailTriCount: heights.ntris,
                tileX: tile.x,
                tileY: tile.y,
                bmin: mesh.bmin,
                bmax: mesh.bmax,
                walkableHeight: ACTOR_HEIGHT,
                walkableRadius: RADIUS,
                walkableClimb: STEP_HEIGHT,
                cs: CELL_SIZE,
                ch: CELL_HEIGHT,
                buildBvTree: true,
                ..std::mem::zeroed()
            };
            let (mut data, mut size) = (null_mut(), 0);
            built(dtCreateNavMeshData(&mut params, &mut data, &mut size))?;
            let takes_data = dtTileFlags_DT_TILE_FREE_DATA as i32;
            succeeded((*self.mesh.0).addTile(data, size, takes_data, 0, null_mut()))
        }
    }
}

/// The tiles lie where ours do. Each gets the triangles that touch it or its border.
fn triangles_by_tile(level: &Geometry) -> BTreeMap<[i32; 2], Vec<[u32; 3]>> {
    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for &triangle in &level.triangles {
        let [a, b, c] = level.corners(triangle).map(Vec3::xz);
        let [low, high] = [a.min(b).min(c) - BORDER, a.max(b).max(c) + BORDER]
            .map(|corner| Vec2::floor(corner / TILE).as_ivec2());
        for tile in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| [x, z])) {
            tiles.entry(tile).or_default().push(triangle);
        }
    }
    tiles
}

/// The voxels of a tile in which an actor's centre can be.
fn voxels(
    &Owned(context, _): &Owned<rcContext>,
    level: &Geometry,
    tile: IVec2,
    triangles: &[[u32; 3]],
) -> Fallible<Owned<rcCompactHeightfield>> {
    let heights = triangles.iter().flat_map(|&it| level.corners(it)).map(|corner| corner.y);
    let (low, high) =
        heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
    let (min, max) = (tile.as_vec2() * TILE - BORDER, (tile + 1).as_vec2() * TILE + BORDER);
    // Neighbouring tiles must round heights alike.
    let low = (low / CELL_HEIGHT).floor() * CELL_HEIGHT;
    let (min, max) = ([min.x, low, min.y], [max.x, high + CELL_HEIGHT, max.y]);
    let (min, max, side) = (min.as_ptr(), max.as_ptr(), TILE_CELLS + 2 * BORDER_CELLS);
    let (vertices, vertex_count) = (level.vertices.as_ptr().cast(), level.vertices.len() as i32);
    let (indices, count) = (triangles.as_ptr().cast(), triangles.len() as i32);
    let mut areas = vec![0; triangles.len()];
    let areas = areas.as_mut_ptr();
    // SAFETY: a `Vec3` is three numbers, the indices are in range, and `areas` has an item for each triangle.
    unsafe {
        let solid = Owned::new(rcAllocHeightfield(), rcFreeHeightField);
        let open = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        built(rcCreateHeightfield(context, solid.0, side, side, min, max, CELL_SIZE, CELL_HEIGHT))?;
        rcMarkWalkableTriangles(
            context,
            SLOPE_DEGREES,
            vertices,
            vertex_count,
            indices,
            count,
            areas,
        );
        built(rcRasterizeTriangles(
            context,
            vertices,
            vertex_count,
            indices,
            areas,
            count,
            solid.0,
            STEP_CELLS,
        ))?;
        rcFilterLowHangingWalkableObstacles(context, STEP_CELLS, solid.0);
        rcFilterLedgeSpans(context, HEIGHT_CELLS, STEP_CELLS, solid.0);
        rcFilterWalkableLowHeightSpans(context, HEIGHT_CELLS, solid.0);
        built(rcBuildCompactHeightfield(context, HEIGHT_CELLS, STEP_CELLS, solid.0, open.0))?;
        built(rcErodeWalkableArea(context, RADIUS_CELLS, open.0))?;
        Ok(open)
    }
}

fn built(is_built: bool) -> Fallible<()> {
    if is_built { Ok(()) } else { Err("Recast could not bake a tile".into()) }
}

fn succeeded(status: dtStatus) -> Fallible<()> {
    match status & (DT_FAILURE | DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL) {
        0 => Ok(()),
        _ => Err(format!("Detour failed with the status {status:#x}").into()),
    }
}

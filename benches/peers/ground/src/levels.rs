//! The triangles that both contenders bake, and the settings that they share.

use std::path::Path;

use fastrand::Rng;
use glam::{Vec3, vec3};
use libm::{cosf, sinf};

use crate::Fallible;

pub const RADIUS: f32 = 0.3;
pub const ACTOR_HEIGHT: f32 = 1.8;
pub const STEP_HEIGHT: f32 = 0.4;
pub const SLOPE_DEGREES: f32 = 45.0;
pub const CELL_SIZE: f32 = 0.1;
/// Drama Princess fixes these two.
pub const CELL_HEIGHT: f32 = CELL_SIZE / 2.0;
pub const TILE_CELLS: i32 = 256;

const ROOM: f32 = 6.0;
const STOREY: f32 = 3.0;
const SLAB: f32 = 0.2;
const DOORWAY: f32 = 1.4;

#[derive(Default)]
pub struct Geometry {
    pub name: String,
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Geometry {
    pub fn from_obj(path: &Path) -> Fallible<Self> {
        let options = tobj::LoadOptions {
            triangulate: true,
            ignore_points: true,
            ignore_lines: true,
            ..Default::default()
        };
        let (models, _) = tobj::load_obj(path, &options)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let mut level = Self::named(&path.file_name().unwrap_or_default().to_string_lossy());
        for tobj::Model { mesh, .. } in models {
            let first = level.vertices.len() as u32;
            level
                .vertices
                .extend(mesh.positions.as_chunks().0.iter().copied().map(Vec3::from_array));
            let triangles = mesh.indices.as_chunks::<3>().0.iter();
            level.triangles.extend(triangles.map(|corners| corners.map(|index| first + index)));
        }
        if !level.triangles.iter().any(|&triangle| level.floor_area(triangle) > 0.0) {
            return Err(format!("{}: it has no floor", path.display()).into());
        }
        Ok(level)
    }

    /// Three floors of `count` by `count` rooms. One room in 16 has stairs, and the others have a pillar.
    pub fn rooms(count: u32) -> Self {
        let (mut level, random) = (Self::named("rooms"), &mut Rng::with_seed(1));
        for floor in 0..3 {
            for (x, z) in grid(count + 1) {
                let corner = vec3(x as f32 * ROOM, floor as f32 * STOREY, z as f32 * ROOM);
                let has_stairs = x % 4 == 1 && z % 4 == 1;
                for (along, index, across) in [(Vec3::X, x, z), (Vec3::Z, z, x)] {
                    // A doorway onto the side of the stairs would be open or not by how a baker rounds.
                    let is_by_stairs = has_stairs && along == Vec3::X;
                    let has_doorway =
                        (1..count).contains(&across) && !is_by_stairs && random.f32() < 0.85;
                    let doorway = has_doorway.then(|| 2.0 + 2.0 * random.f32());
                    if index < count {
                        level.wall(corner, along, doorway);
                    }
                }
                if x < count && z < count {
                    level.room(corner, floor, has_stairs, random);
                }
            }
        }
        level
    }

    /// Hills, 128 m by 128 m, with 64 houses in the middle.
    pub fn terrain() -> Self {
        const QUADS: u32 = 64;
        let (mut level, mut random) = (Self::named("terrain"), Rng::with_seed(2));
        let land = |x: f32, z: f32| {
            vec3(x, 3.0 * sinf(x / 17.0) * cosf(z / 23.0) + 0.6 * sinf((x + z) / 7.0), z)
        };
        for (x, z) in grid(QUADS) {
            let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)];
            level.quad(corners.map(|(x, z)| land(2.0 * x as f32, 2.0 * z as f32)));
        }
        for (x, z) in grid(8) {
            let [x, z] = [x, z].map(|plot| 24.0 + 10.0 * plot as f32 + 2.0 * random.f32());
            let size = vec3(4.0 + 2.5 * random.f32(), 8.0, 4.0 + 2.5 * random.f32());
            level.block(land(x, z) - 3.0 * Vec3::Y, size);
        }
        level
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.vertices[index as usize])
    }

    /// Endless seeded points, spread evenly over the triangles that are level enough to walk on.
    pub fn floor_points(&self, seed: u64) -> impl Iterator<Item = Vec3> {
        let mut total = 0.0;
        let mut add = |&triangle| {
            total += f64::from(self.floor_area(triangle));
            total
        };
        let sums: Vec<f64> = self.triangles.iter().map(&mut add).collect();
        let mut random = Rng::with_seed(seed);
        std::iter::repeat_with(move || {
            let share = random.f64() * total;
            let [a, b, c] = self.corners(self.triangles[sums.partition_point(|sum| *sum < share)]);
            a.lerp(b.lerp(c, random.f32()), random.f32().sqrt())
        })
    }

    fn floor_area(&self, triangle: [u32; 3]) -> f32 {
        let [a, b, c] = self.corners(triangle);
        let normal = (b - a).cross(c - a);
        let is_floor = normal.y >= normal.length() * cosf(SLOPE_DEGREES.to_radians());
        if is_floor { normal.y / 2.0 } else { 0.0 }
    }

    /// Flat rectangles, each as its least and greatest x and z.
    pub fn floor(name: &str, rectangles: &[[f32; 4]]) -> Self {
        let mut level = Self::named(name);
        for &[x0, z0, x1, z1] in rectangles {
            level.quad([[x0, z0], [x0, z1], [x1, z1], [x1, z0]].map(|[x, z]| vec3(x, 0.0, z)));
        }
        level
    }

    fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn room(&mut self, corner: Vec3, floor: u32, has_stairs: bool, random: &mut Rng) {
        let under = corner - SLAB * Vec3::Y;
        if has_stairs && floor > 0 {
            // The floor, around the stairwell.
            self.block(under, vec3(1.2, SLAB, 1.7));
            self.block(under + 4.95 * Vec3::X, vec3(ROOM - 4.95, SLAB, 1.7));
            self.block(under + 1.7 * Vec3::Z, vec3(ROOM, SLAB, ROOM - 1.7));
        } else {
            self.block(under, vec3(ROOM, SLAB, ROOM));
        }
        if !has_stairs {
            let at = vec3(1.5 + 2.4 * random.f32(), 0.0, 1.5 + 2.4 * random.f32());
            self.block(corner + at, vec3(0.6, STOREY - SLAB, 0.6));
        } else if floor < 2 {
            let step = vec3(3.75, STOREY, 0.0) / 16.0;
            for number in 0..16 {
                self.block(corner + 1.2 * Vec3::X + step * number as f32, step.with_z(1.7));
            }
        }
    }

    /// `doorway` is how far along the wall that begins.
    fn wall(&mut self, corner: Vec3, along: Vec3, doorway: Option<f32>) {
        let parts = doorway.map_or(vec![(0.0, ROOM)], |at| vec![(0.0, at), (at + DOORWAY, ROOM)]);
        for (from, to) in parts {
            let size = along * (to - from) + vec3(0.2, STOREY - SLAB, 0.2);
            self.block(corner + along * from - vec3(0.1, 0.0, 0.1), size);
        }
    }

    /// The top and the sides of a box.
    fn block(&mut self, min: Vec3, size: Vec3) {
        let base = [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X].map(|it| min + it * size);
        let top = base.map(|corner| corner + size * Vec3::Y);
        self.quad(top);
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.quad([base[a], base[b], top[b], top[a]]);
        }
    }

    fn quad(&mut self, corners: [Vec3; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
}

fn grid(count: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..count).flat_map(move |x| (0..count).map(move |z| (x, z)))
}

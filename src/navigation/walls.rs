//! The walls around a point, as a body feels them: the edges of the ground that its centre cannot cross.

use glam::{Vec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::access::Access;
use super::ground::{Ground, NavData};
use super::hint::Hint;
use super::mesh::nearest_on_segment;
use super::off_mesh::MeshLocation;

/// The most cells that one query visits.
const MAX_CELLS: usize = 64;
/// Closer to a wall than this, in metres, the direction to it is mostly rounding error.
const TOUCHING: f64 = 5e-3;

#[derive(Clone, Copy)]
pub(crate) struct Wall {
    /// From the wall's nearest point toward the body.
    pub(crate) normal: Vec3,
    /// From the body's edge.
    pub(crate) distance: f32,
}

pub(crate) type Walls = SmallVec<[Wall; 16]>;

impl Ground {
    /// The walls that face a body and are at most `range` metres from its edge. There are none on open ground, on a
    /// graph, or off the ground.
    pub(crate) fn walls_near(
        &self,
        point: Vec3,
        range: f32,
        radius: f32,
        access: Access,
        hint: &mut Hint,
    ) -> Walls {
        let mut walls = Walls::new();
        let NavData::Mesh(mesh) = self.nav_data(radius) else { return walls };
        let Some(MeshLocation::On(start)) = self.locate_on_mesh(mesh, point, access, Some(*hint))
        else {
            return walls;
        };
        *hint = Hint(start.cell);
        let (at, range) = (start.at.xz(), f64::from(range));
        let (mut cells, mut next): (SmallVec<[u32; 32]>, _) = (smallvec![start.cell], 0);
        while let Some(&cell) = cells.get(next).filter(|_| next < MAX_CELLS) {
            next += 1;
            for edge in mesh.edges_of(cell) {
                let (a, b) = mesh.ends(edge);
                if a.min(b).cmpgt(at + range).any() || a.max(b).cmplt(at - range).any() {
                    continue;
                }
                let away = at - nearest_on_segment(a, b, at);
                if away.length_squared() > range * range {
                    continue;
                }
                if let Some(twin) = mesh.cross(edge, access) {
                    let beyond = mesh.edge(twin).cell;
                    if !cells.contains(&beyond) {
                        cells.push(beyond);
                    }
                    continue;
                }
                let (inward, distance) = ((b - a).perp().normalize_or_zero(), away.length());
                if inward.dot(away) > -TOUCHING {
                    let normal = if distance > TOUCHING { away / distance } else { inward };
                    let normal = Vec3::new(normal.x as f32, 0.0, normal.y as f32);
                    walls.push(Wall { normal, distance: distance as f32 });
                }
            }
        }
        walls
    }
}

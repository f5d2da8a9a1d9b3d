//! The game's own geometry, and how to bake it.

use std::sync::Arc;

use glam::Vec3;

use super::error::{GroundError, check_finite, check_limit, check_range};

pub(super) const MAX_TRIANGLES: u64 = 4_000_000;

/// The triangles of a game's level: floors, stairs and walls, in world space, in metres, Y up.
///
/// Actors walk on triangles that are level enough and wound counter-clockwise seen from above, as
/// in glTF. Every triangle blocks sight, from both sides. Needs the cargo feature `navmesh`.
///
/// Nothing is checked until the level is baked. It may have 4 million triangles, lie up to 100 km
/// from the origin, and cover 65,536 tiles of 256 by 256 cells (6.5 km by 6.5 km by default).
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) vertices: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) actor_height: f32,
    pub(crate) step_height: f32,
    pub(crate) slope_degrees: f32,
    pub(crate) cell_size: f32,
    /// It is used only if it fits.
    pub(crate) stored_bake: Option<Arc<[u8]>>,
}

/// How a level is baked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) actor_height: f32,
    pub(crate) step_height: f32,
    pub(crate) slope_degrees: f32,
    pub(crate) cell_size: f32,
}

impl Settings {
    pub(crate) const DEFAULT: Self =
        Self { actor_height: 1.8, step_height: 0.4, slope_degrees: 45.0, cell_size: 0.1 };

    /// The height of a voxel. rerecast stores headroom in one byte.
    pub(super) fn cell_height(self) -> f32 {
        (self.cell_size / 2.0).max(self.actor_height / 250.0)
    }

    /// The rise per metre of the steepest slope or stair.
    pub(super) fn steepness(self) -> f32 {
        if self.slope_degrees > 45.0 { libm::tanf(self.slope_degrees.to_radians()) } else { 1.0 }
    }

    pub(super) fn is_walkable(self, [a, b, c]: [Vec3; 3]) -> bool {
        (b - a).cross(c - a).normalize_or_zero().y
            >= libm::cosf(self.slope_degrees.to_radians()) - 1e-4
    }
}

impl Level {
    /// A level of these vertices. Each triangle is three indices into them.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let Settings { actor_height, step_height, slope_degrees, cell_size } = Settings::DEFAULT;
        Self {
            vertices: vertices.into_iter().map(Into::into).collect(),
            triangles: triangles.into_iter().collect(),
            actor_height,
            step_height,
            slope_degrees,
            cell_size,
            stored_bake: None,
        }
    }

    /// The headroom that a floor needs, in metres, from 0.1 to 20. The default is 1.8.
    #[must_use]
    pub fn actor_height(mut self, metres: f32) -> Self {
        self.actor_height = metres;
        self
    }

    /// The highest step that actors take, in metres, from 0 to half the actor height. The default
    /// is 0.4. Heights are measured in half cells, so allow that much more than the stairs need.
    #[must_use]
    pub fn step_height(mut self, metres: f32) -> Self {
        self.step_height = metres;
        self
    }

    /// The steepest slope that actors climb, in degrees, from 0 to 85. The default is 45.
    #[must_use]
    pub fn slope_degrees(mut self, degrees: f32) -> Self {
        self.slope_degrees = degrees;
        self
    }

    /// How finely the level is sampled, in metres, from 0.01 to 2. The default is 0.1.
    ///
    /// A third of the actors' radius is a good size. Halving it finds narrower gaps, for four times
    /// the time and memory.
    #[must_use]
    pub fn cell_size(mut self, metres: f32) -> Self {
        self.cell_size = metres;
        self
    }

    pub(crate) fn settings(&self) -> Settings {
        let Self { actor_height, step_height, slope_degrees, cell_size, .. } = *self;
        Settings { actor_height, step_height, slope_degrees, cell_size }
    }

    #[cfg(feature = "level-files")]
    pub(crate) fn with_settings(
        self,
        Settings { actor_height, step_height, slope_degrees, cell_size }: Settings,
    ) -> Self {
        Self { actor_height, step_height, slope_degrees, cell_size, ..self }
    }

    /// A hash of the geometry and the settings.
    pub(crate) fn fingerprint(&self) -> u64 {
        let settings = [self.actor_height, self.step_height, self.slope_degrees, self.cell_size];
        let numbers =
            self.vertices.as_flattened().iter().chain(&settings).map(|number| number.to_bits());
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for number in numbers.chain(self.triangles.as_flattened().iter().copied()) {
            hasher.update(&number.to_le_bytes());
        }
        hasher.digest()
    }

    pub(crate) fn check(&self) -> Result<(), GroundError> {
        if !cfg!(feature = "navmesh") {
            return Err(GroundError::NeedsNavmeshFeature);
        }
        check_range("the actor height", self.actor_height, 0.1, 20.0)?;
        check_range("the step height", self.step_height, 0.0, self.actor_height / 2.0)?;
        check_range("the slope", self.slope_degrees, 0.0, 85.0)?;
        check_range("the cell size", self.cell_size, 0.01, 2.0)?;
        check_limit("triangles", self.triangles.len() as u64, MAX_TRIANGLES)?;
        check_finite("vertex", &self.vertices, |vertex| {
            vertex.iter().all(|number| number.is_finite())
        })?;
        let vertices = self.vertices.len();
        for (triangle, indices) in self.triangles.iter().enumerate() {
            if let Some(&vertex) = indices.iter().find(|&&index| index as usize >= vertices) {
                return Err(GroundError::IndexOutOfRange { triangle, vertex, vertices });
            }
        }
        Ok(())
    }

    /// Each triangle's corners. Only for a level that passed its check.
    pub(super) fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }
}

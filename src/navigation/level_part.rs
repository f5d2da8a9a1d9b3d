//! Triangles that are added to a level while the story runs.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Serialize, Serializer};

use super::layout::Rect;
use super::level::Level;

/// It is baked with the settings of the level that it joins.
#[derive(Clone, Debug)]
pub(crate) struct LevelPart {
    pub(crate) level: Arc<Level>,
    pub(super) fingerprint: u64,
}

impl LevelPart {
    pub(crate) fn new(Level { vertices, triangles, .. }: Level) -> Self {
        let level = Level::new(vertices, triangles);
        Self { fingerprint: level.fingerprint(), level: Arc::new(level) }
    }

    pub(crate) fn extent(&self) -> Rect {
        let points = self.level.vertices.iter().map(|vertex| Vec3::from(*vertex).xz());
        Rect {
            min: points.clone().fold(Vec2::MAX, Vec2::min),
            max: points.fold(Vec2::MIN, Vec2::max),
        }
    }
}

impl PartialEq for LevelPart {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

/// For the hash of the state.
impl Serialize for LevelPart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.fingerprint)
    }
}

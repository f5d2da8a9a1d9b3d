//! What a world needs of its ground.

use std::path::{Path, PathBuf};

use super::effect::Change;
use super::kind::Kind;
use super::problem::Problem;
use super::scene::LevelFile;
use super::step::Op;
use super::world::Content;
use crate::navigation::GroundError;

/// Scales this far apart stand for all those between them.
const SCALE_STEP: f32 = 1.03;

impl Content {
    /// The radii of the kinds that walk, and of the walkers that the scene and the steps spawn, at their scales.
    /// Sorted, and never empty.
    pub(crate) fn walker_radii(&self) -> Vec<f32> {
        let mut radii: Vec<f32> =
            self.kinds.iter().filter(|kind| kind.is_mobile()).map(|kind| kind.radius).collect();
        let placed = self.scene.spawn_entries.iter().map(|entry| (entry.kind, entry.scale));
        // All share the links that the widest fits, so there a giant that may never come does not count.
        let steps = self.behaviours.iter().filter(|_| self.scene.layout.network.is_none());
        let changes = steps.flat_map(|behaviour| behaviour.ops()).flat_map(Op::changes);
        let spawned = changes.filter_map(|change| match change {
            Change::Spawns(kind, scale) => Some((*kind, *scale)),
            _ => None,
        });
        for (kind, (least, most)) in
            placed.chain(spawned).filter(|(kind, _)| self.kinds[*kind].is_mobile())
        {
            let scales = std::iter::successors(Some(least), |it| {
                (*it < most).then(|| most.min(it * SCALE_STEP))
            });
            radii.extend(scales.map(|scale| scale * self.kinds[kind].radius));
        }
        radii.extend(radii.is_empty().then(|| Kind::new("".into()).radius));
        radii.sort_by(f32::total_cmp);
        radii.dedup();
        radii
    }

    /// A kind's cost for each of the layout's areas.
    pub(crate) fn area_costs<'a>(&'a self, kind: &'a Kind) -> &'a [f32] {
        if kind.area_costs.is_empty() { &self.scene.area_costs } else { &kind.area_costs }
    }

    pub(crate) fn path_of(&self, level: &LevelFile) -> PathBuf {
        let source = Path::new(&self.sources[level.place.file].name);
        source.parent().unwrap_or(Path::new("")).join(&level.path)
    }

    pub(crate) fn unread_level(&self, level: &LevelFile) -> Problem {
        let remedy = if cfg!(feature = "level-files") {
            "use `Library::from_files`, `with_level_files` or `with_level`"
        } else {
            "that needs the cargo feature `level-files`"
        };
        self.problem(
            Some(&level.place),
            format!("the level `{}` has not been read: {remedy}", level.path.display()),
            None,
        )
    }

    pub(crate) fn ground_problem(&self, error: GroundError) -> Problem {
        let place =
            self.scene.level.as_ref().map(|level| &level.place).or(self.scene.place.as_ref());
        self.problem(place, error.to_string(), None)
    }
}

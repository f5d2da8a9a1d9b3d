//! What a game can ask about the ground.

use std::any::Any;
use std::collections::BTreeMap;

use glam::Vec3;

use super::Stage;
use crate::base::{Random, Stream, geometry};
use crate::content::Problem;
use crate::game::Env;
use crate::handlers;
use crate::message::{Error, Target, Who};

const RANDOM_POINT_TRIES: usize = 64;

impl Stage {
    /// The corners of the way that the actor would take now, from where it stands. It may lead through doors that
    /// the actor can open, and through passages. `None` if there is no way.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let corners = stage.path("ada", [2.0, 0.0, 2.0])?.unwrap();
    /// assert_eq!(corners.last(), Some(&[2.0, 0.0, 2.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Stage::actor`], or if the target is no object or no valid point.
    pub fn path(
        &self,
        actor: impl Into<Who>,
        to: impl Into<Target>,
    ) -> Result<Option<Vec<[f32; 3]>>, Error> {
        self.path_with(actor, to, &mut ())
    }

    /// As [`Stage::path`], for a door's or a passage's `when` that needs the game's own state.
    ///
    /// # Errors
    /// As [`Stage::path`].
    pub fn path_with(
        &self,
        actor: impl Into<Who>,
        to: impl Into<Target>,
        host: &mut dyn Any,
    ) -> Result<Option<Vec<[f32; 3]>>, Error> {
        let env = Env::new(&self.library.0, &self.ground, &self.bindings, host);
        handlers::find_path(
            &self.state,
            &env,
            self.state.objects.resolve_actor(&actor.into())?,
            &to.into(),
        )
    }

    /// The nearest point, at most `within` metres away, at which an actor of this radius can stand.
    pub fn ground_near(
        &self,
        point: impl Into<[f32; 3]>,
        within: f32,
        radius: f32,
    ) -> Option<[f32; 3]> {
        let point = geometry::checked_point(point.into())?;
        self.ground.place(point, within, radius, self.state.access()).map(Into::into)
    }

    /// Where an actor of this radius stops if it walks straight from one point toward another: on the floor at
    /// that point, or at the first wall, drop, solid prop or closed door. `None` if it cannot stand at `from`.
    pub fn ground_ray(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        radius: f32,
    ) -> Option<[f32; 3]> {
        let (from, to) =
            (geometry::checked_point(from.into())?, geometry::checked_point(to.into())?);
        self.ground.raycast(from, to, radius, self.state.access()).map(Into::into)
    }

    /// A random point, at most `within` metres from `around`, that an actor of this radius can walk to from there.
    /// The same `seed` gives the same point, and the story's own random numbers are left alone. `None` if 64 tries
    /// find none.
    pub fn random_ground(
        &self,
        around: impl Into<[f32; 3]>,
        within: f32,
        radius: f32,
        seed: u64,
    ) -> Option<[f32; 3]> {
        let (around, access) = (geometry::checked_point(around.into())?, self.state.access());
        let random = &mut Random::new(seed, Stream::Scene, 0);
        let tries = std::iter::repeat_with(|| geometry::in_disc(around, within, random))
            .take(RANDOM_POINT_TRIES);
        let on_ground = tries.filter_map(|point| self.ground.place(point, within, radius, access));
        let is_valid = |point: &Vec3| {
            geometry::level(*point - around).length() <= within
                && self.ground.reachable(around, *point, 0.0, radius, access)
        };
        on_ground.into_iter().find(is_valid).map(Into::into)
    }

    /// The warnings that need the ground, and so are not among [`Library::warnings`](crate::Library::warnings): for
    /// each kind, the first passage with an end that not even the smallest actor can stand near now.
    pub fn ground_warnings(&self) -> Vec<Problem> {
        let mut messages = BTreeMap::new();
        for (id, key, at) in self.ground.loose_passage_ends() {
            let object = &self.state.objects[id];
            messages.entry(object.kind).or_insert_with(|| {
                format!(
                    "the passage of `{}` ends in the air, so nobody can use it: there is no ground to stand on near its `{key}`, which is at {at:.2}",
                    object.name
                )
            });
        }
        if messages.is_empty() { Vec::new() } else { self.library.passage_warnings(&messages) }
    }

    /// The convex polygons in which the centre of an actor of this radius can be now, for drawing. Each is
    /// counter-clockwise seen from above. Open ground, a `grid` and `links` have none.
    pub fn ground_polygons(&self, radius: f32) -> impl Iterator<Item = Vec<[f32; 3]>> {
        let polygons = self.ground.polygons(radius, self.state.access());
        polygons.map(|corners| corners.into_iter().map(Into::into).collect())
    }
}

//! Read-only queries. None of them changes the story.

use std::any::Any;

use glam::Vec3;

use super::{Stage, hash};
use crate::base::{ObjectId, Value, composed, limits};
use crate::compile::Library;
use crate::decide;
use crate::game::Env;
use crate::message::{Choice, Error, Who};
use crate::navigation::Rect;
use crate::state::{Category, Sampling};
use crate::view::{Actor, Door, Object, Performance};

impl Stage {
    /// The seconds that have passed in ticks. [`Command::skip_time`](crate::Command::skip_time) does not count.
    pub fn time(&self) -> f64 {
        self.state.ticked().seconds()
    }

    /// Seconds since the story began, with those that were skipped. It is the `time` of expressions.
    pub fn story_time(&self) -> f64 {
        self.state.now.seconds()
    }

    /// The seconds of the last tick in which time passed; 0 before any.
    pub fn dt(&self) -> f64 {
        self.state.dt.seconds()
    }

    /// The world that it runs.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The id of the object with this name.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.state.objects.find(name)
    }

    /// An object's name. It is known for every id in [`Stage::events`], even of what has just despawned.
    pub fn name(&self, id: ObjectId) -> Option<&str> {
        self.state.objects.name(id).map(|name| name.as_str())
    }

    /// An actor or a prop, by id or by name.
    ///
    /// # Errors
    /// If the id is stale, or nothing has that name.
    pub fn object(&self, who: impl Into<Who>) -> Result<Object<'_>, Error> {
        self.state
            .objects
            .resolve(&who.into())
            .map(|id| Object::of_live(&self.state, &self.library.0, id))
    }

    /// An actor, by id or by name.
    ///
    /// # Errors
    /// As [`Stage::object`], or if it is a prop.
    pub fn actor(&self, who: impl Into<Who>) -> Result<Actor<'_>, Error> {
        self.state
            .objects
            .resolve_actor(&who.into())
            .map(|row| Actor::new(&self.state, &self.library.0, row))
    }

    /// Every actor and prop, in an order that repeats from run to run.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.state.objects.ids().map(|id| Object::of_live(&self.state, &self.library.0, id))
    }

    /// Every actor, in an order that repeats from run to run.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'_>> {
        self.objects().filter_map(|object| object.as_actor())
    }

    /// The id and the name of each object that is streamed out.
    pub fn streamed_out(&self) -> impl Iterator<Item = (ObjectId, &str)> {
        self.state.objects.away.iter().map(|id| (*id, self.state.objects[*id].name.as_str()))
    }

    /// The objects that overlap a box, such as the bounds of a camera's view. It uses the spatial
    /// index, and the order repeats from run to run.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let shown = stage.objects_within([2.0, -1.0, -1.0], [4.0, 1.0, 1.0]);
    /// assert!(shown.iter().map(Object::name).eq(["ben"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objects_within(
        &self,
        min: impl Into<[f32; 3]>,
        max: impl Into<[f32; 3]>,
    ) -> Vec<Object<'_>> {
        let (state, content) = (&self.state, &*self.library.0);
        let limit = Vec3::splat(2.0 * limits::METRES as f32);
        let (min, max) = (Vec3::from(min.into()), Vec3::from(max.into()));
        if !min.cmple(max).all() {
            return Vec::new();
        }
        let [min, max] = [min, max].map(|corner| corner.clamp(-limit, limit));
        let widest = content.kinds.iter().map(|kind| kind.radius).fold(0.0, f32::max);
        let (range, mut found) =
            (min.distance(max) / 2.0 + widest * state.objects.largest_scale, Vec::new());
        let touches = |id| {
            let at = state.objects.pose(id).at;
            at.distance(at.max(min).min(max)) <= state.radius_of(content, id)
        };
        state.objects.near(
            Category::All,
            min.midpoint(max),
            range,
            Sampling::Whole,
            |_| true,
            |id, _, _| {
                found.extend(touches(id).then(|| Object::of_live(state, content, id)));
            },
        );
        found
    }

    /// What one of the scene's `clocks` shows.
    pub fn clock(&self, name: &str) -> Option<f64> {
        let clock = self.library.0.names.clocks.get(&*composed(name))?;
        Some(clock.read(self.state.time_on(&self.library.0, clock)))
    }

    /// The ends of each link of the scene's `grid` or `links` that can be walked now.
    pub fn links(&self) -> impl Iterator<Item = [[f32; 3]; 2]> {
        self.ground.links(self.state.access()).map(|ends| ends.map(Into::into))
    }

    /// A player's avatar.
    pub fn avatar(&self, player: u32) -> Option<Actor<'_>> {
        self.state.players.get(&player).map(|row| Actor::new(&self.state, &self.library.0, *row))
    }

    /// One of the scene's `vars`, named without `world.`.
    pub fn world_var(&self, name: &str) -> Option<&Value> {
        Some(&self.state.vars[self.library.0.names.world_vars.get(&*composed(name))?.0])
    }

    /// Each of the scene's `vars`, with its value, sorted by name.
    pub fn world_vars(&self) -> impl Iterator<Item = (&str, &Value)> {
        let names = self.library.0.names.world_vars.iter();
        names.map(|(name, (var, _))| (name.as_str(), &self.state.vars[*var]))
    }

    /// The scene's `bounds`, as the least and the greatest x and z.
    pub fn bounds(&self) -> Option<[[f32; 2]; 2]> {
        self.library.0.scene.layout.bounds.map(corners)
    }

    /// The scene's `obstacles`, each as its least and its greatest x and z.
    pub fn obstacles(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.library.0.scene.layout.obstacles.iter().copied().map(corners)
    }

    /// The scene's `doors`, as they now stand.
    pub fn doors(&self) -> impl Iterator<Item = Door<'_>> {
        let scene = &self.library.0.scene;
        let doors = scene.doors.iter().zip(&scene.layout.doors).zip(self.state.closed_doors.iter());
        doors.map(|((named, door), closed)| Door {
            name: &named.name,
            min: door.min.into(),
            max: door.max.into(),
            is_open: !closed,
        })
    }

    /// The cut-scenes that are running, oldest first.
    pub fn performances(&self) -> impl Iterator<Item = Performance<'_>> {
        self.state.performances.iter().map(|(id, performance)| Performance {
            id: *id,
            cutscene: &self.library.0.cutscenes[performance.script].name,
            is_paused: performance.clock.is_paused(),
        })
    }

    /// What the actor could do now: the offers that pass Distance and Condition, nearest first, then its Tasks.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let menu = stage.menu("ada")?;
    /// assert!(menu.iter().map(|choice| &choice.behaviour).eq(&["sit", "chat", "stroll"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Stage::actor`].
    pub fn menu(&self, actor: impl Into<Who>) -> Result<Vec<Choice>, Error> {
        self.menu_with(actor, &mut ())
    }

    /// As [`Stage::menu`], for Conditions that need the game's own state.
    ///
    /// # Errors
    /// As [`Stage::actor`].
    pub fn menu_with(
        &self,
        actor: impl Into<Who>,
        host: &mut dyn Any,
    ) -> Result<Vec<Choice>, Error> {
        let row = self.state.objects.resolve_actor(&actor.into())?;
        Ok(decide::menu(
            &self.state,
            &Env::new(&self.library.0, &self.ground, &self.bindings, host),
            row,
        ))
    }

    /// A fingerprint of the whole state, to compare two runs of one version. It reads everything, so it
    /// is not for every frame.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let mut twin = Stage::new(stage.library(), 0)?;
    /// stage.tick(0.1)?;
    /// twin.tick(0.1)?;
    /// assert_eq!(stage.hash(), twin.hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hash(&self) -> u64 {
        hash::hash(&self.state, &self.library.0)
    }
}

fn corners(rect: Rect) -> [[f32; 2]; 2] {
    [rect.min.into(), rect.max.into()]
}

//! The running Stage, and which entity is which of its objects.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use drama_princess::{Actor, Choice, Command, Explanation, Name, Object, ObjectId, Stage, Who};

use crate::cast::Change;
use crate::saves::Job;
use crate::{DramaError, StageObject};

/// A Command whose entities are looked up at the tick, when those spawned with it have entered.
type Unsent = Box<dyn FnOnce(&Drama) -> Command + Send + Sync>;

/// The running Stage, for reading. It exists from the start, and is empty until an
/// [`Opening`](crate::Opening) has opened.
#[derive(Resource)]
pub struct Drama {
    stage: Option<Box<Stage>>,
    pub(crate) error: Option<DramaError>,
    pub(crate) is_closing: bool,
    /// In this fixed step. A run condition may have held the tick back.
    pub(crate) has_ticked: bool,
    /// No tick has followed the last load.
    pub(crate) is_just_loaded: bool,
    /// The entities by name, while a load cuts steps short: its ids are the saved story's, and `entities` has
    /// the running one's.
    pub(crate) cast_by_name: Option<HashMap<String, Entity>>,
    /// An entry outlives its object until the Events about it have gone out.
    pub(crate) entities: HashMap<ObjectId, Entity>,
    pub(crate) ids: EntityHashMap<ObjectId>,
    /// In the order in which the game made them, so that the story does not depend on entity ids.
    pub(crate) changes: Vec<Change>,
    /// Their objects are not there, but a Command or a save may be about to bring them.
    pub(crate) expected: Vec<Entity>,
    /// Bound, and yet to get their component.
    pub(crate) newcomers: Vec<(Entity, StageObject)>,
    pub(crate) unsent: Vec<Unsent>,
    /// Each with how many of the `unsent` came before it.
    pub(crate) jobs: Vec<(Job, usize)>,
}

impl Drama {
    /// It is no `Default`, since a game that put a new one in its place would leave `HasStage` behind.
    pub(crate) fn empty() -> Self {
        Self {
            stage: None,
            error: None,
            is_closing: false,
            has_ticked: false,
            is_just_loaded: false,
            cast_by_name: None,
            entities: HashMap::default(),
            ids: EntityHashMap::default(),
            changes: Vec::new(),
            expected: Vec::new(),
            newcomers: Vec::new(),
            unsent: Vec::new(),
            jobs: Vec::new(),
        }
    }

    /// The Stage, if one is open. Within a game's own callback there is none: read the `Cue`.
    pub fn stage(&self) -> Option<&Stage> {
        self.stage.as_deref()
    }

    /// Why the last [`Opening`](crate::Opening) failed, if it did.
    pub fn error(&self) -> Option<&DramaError> {
        self.error.as_ref()
    }

    /// The entity of an object.
    pub fn entity(&self, id: ObjectId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// The object of an entity.
    pub fn id(&self, entity: Entity) -> Option<ObjectId> {
        self.ids.get(&entity).copied()
    }

    /// The entity of the object with this name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.entity(self.stage()?.find(name)?)
    }

    /// The entity of a player's avatar.
    pub fn avatar(&self, player: u32) -> Option<Entity> {
        self.entity(self.stage()?.avatar(player)?.id())
    }

    /// An entity's actor or prop: its drives, traits and slots.
    pub fn object(&self, entity: Entity) -> Option<Object<'_>> {
        self.stage()?.object(self.id(entity)?).ok()
    }

    /// An entity's actor: its Goal, clip, gaze and feelings.
    pub fn actor(&self, entity: Entity) -> Option<Actor<'_>> {
        self.object(entity)?.as_actor()
    }

    /// What an actor could do now. It takes the `World`, which the game's own Condition values may read.
    pub fn menu(world: &mut World, actor: Entity) -> Option<Vec<Choice>> {
        let id = world.get_resource::<Self>()?.id(actor)?;
        Self::lend(world, |stage, world| stage.menu_with(id, world).ok())?
    }

    /// What an actor would weigh, and with what odds, if it chose now. It takes the `World` as [`Drama::menu`] does.
    pub fn explain(world: &mut World, actor: Entity) -> Option<Explanation> {
        let id = world.get_resource::<Self>()?.id(actor)?;
        Self::lend(world, |stage, world| stage.explain_with(id, world).ok())?
    }

    /// Takes the Stage out for a while, so that it can be handed the whole `World`.
    pub(crate) fn lend<T>(
        world: &mut World,
        work: impl FnOnce(&mut Stage, &mut World) -> T,
    ) -> Option<T> {
        let mut stage = Self::take_stage(world)?;
        let result = work(&mut stage, world);
        Self::put_stage(world, stage);
        Some(result)
    }

    pub(crate) fn take_stage(world: &mut World) -> Option<Box<Stage>> {
        world.remove_resource::<HasStage>();
        world.resource_mut::<Self>().stage.take()
    }

    pub(crate) fn put_stage(world: &mut World, stage: Box<Stage>) {
        world.resource_mut::<Self>().stage = Some(stage);
        world.insert_resource(HasStage);
    }

    /// No object's name has a dot, so the Stage rejects a Command for a stranger in its usual way.
    pub(crate) fn who(&self, entity: Entity, former_name: Option<Name>) -> Who {
        let stranger = || former_name.unwrap_or_else(|| format!("entity.{entity}").into()).into();
        self.id(entity).map_or_else(stranger, Who::Id)
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.jobs.iter().any(|(job, _)| matches!(job, Job::Load(_)))
    }

    pub(crate) fn send_unsent(&mut self, stage: &Stage) {
        // They are meant for the story that a job is waiting to load.
        if self.is_loading() {
            return;
        }
        for command in std::mem::take(&mut self.unsent) {
            stage.send(command(self));
        }
    }
}

impl fmt::Debug for Drama {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drama")
            .field("stage", &self.stage)
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}

/// It exists exactly while [`Drama`] holds a Stage, since only a missing resource can skip a system.
#[derive(Resource)]
struct HasStage;

/// A system parameter that reads as the [`Stage`]. The system is skipped while none is open.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn clock(stage: OpenStage) {
///     println!("{} actors at {} s", stage.actors().count(), stage.time());
/// }
/// # bevy::ecs::system::assert_is_system(clock);
/// ```
#[derive(SystemParam)]
pub struct OpenStage<'w> {
    drama: Res<'w, Drama>,
    _proof: If<Res<'w, HasStage>>,
}

impl Deref for OpenStage<'_> {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        self.drama.stage().expect("`HasStage` comes and goes with the Stage")
    }
}

/// A run condition: whether a Stage is open.
pub fn stage_is_open(drama: Res<Drama>) -> bool {
    drama.stage.is_some()
}

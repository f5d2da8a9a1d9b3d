//! The running Stage, and which entity is which of its objects.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use drama_princess::{
    Actor, Choice, Command, Cutscene, Explanation, LevelEdit, Library, Object, ObjectId, Stage, Who,
};

use super::messages::{DramaError, StageCommand};
use super::stage_object::StageObject;

/// Builds a Command at the tick. By then, entities that were spawned along with it have their objects.
type PendingCommand = Box<dyn FnOnce(&Drama) -> Command + Send + Sync>;

/// Something that the game has done to an entity since the last tick.
pub(super) enum EntityChange {
    Enter(Entity),
    Exit(ObjectId),
    BodyRemoved { entity: Entity, origin_height: f32 },
}

/// Work that needs `&mut Stage`, and so is done between two ticks.
pub(super) enum Job {
    Load(Vec<u8>),
    Reload(Library),
    AddCutscene(Cutscene),
    EditLevel(LevelEdit),
    Record(bool),
}

/// The resource that holds the running Stage, for reading. It exists from the start, and is empty until an
/// [`Opening`](crate::Opening) has opened.
#[derive(Resource)]
pub struct Drama {
    stage: Option<Box<Stage>>,
    pub(super) error: Option<DramaError>,
    pub(super) is_closing: bool,
    /// Whether the Stage ticked in this run of the schedule. A run condition may have skipped the tick.
    pub(crate) has_ticked: bool,
    /// True from a load until the next tick.
    pub(super) is_just_loaded: bool,
    /// Set only during a load, for the game's callbacks. They see the save's ids, which `entities` does not have yet.
    pub(super) entities_by_name: Option<HashMap<String, Entity>>,
    /// A despawned object stays here until the Events about it have been written.
    pub(super) entities: HashMap<ObjectId, Entity>,
    pub(super) ids: EntityHashMap<ObjectId>,
    /// In the order in which the game made them, so that the story does not depend on entity ids.
    pub(super) changes: Vec<EntityChange>,
    /// Entities whose `OnStage::existing` object is missing, while a queued Command or load may still bring it.
    pub(super) awaiting_object: Vec<Entity>,
    /// Entities that have been bound, with the component that they are about to get.
    pub(super) newly_bound: Vec<(Entity, StageObject)>,
    pub(super) commands: Vec<PendingCommand>,
    command_cursor: MessageCursor<StageCommand>,
    /// Each with the number of `commands` that were queued before it.
    pub(super) jobs: Vec<(Job, usize)>,
}

impl Drama {
    /// This is not `Default`, so that a game cannot replace the resource and leave a stale `HasStage`.
    fn empty() -> Self {
        Self {
            stage: None,
            error: None,
            is_closing: false,
            has_ticked: false,
            is_just_loaded: false,
            entities_by_name: None,
            entities: HashMap::default(),
            ids: EntityHashMap::default(),
            changes: Vec::new(),
            awaiting_object: Vec::new(),
            newly_bound: Vec::new(),
            commands: Vec::new(),
            command_cursor: MessageCursor::default(),
            jobs: Vec::new(),
        }
    }

    /// The resource, after moving new [`StageCommand`] messages into `commands`. There they do not expire, and
    /// keep their order with whatever the caller does next. Inserts the resource if it is missing.
    pub(super) fn with_messages_queued(world: &mut World) -> Mut<'_, Self> {
        let mut cursor = world.get_resource_or_insert_with(Self::empty).command_cursor.clone();
        let messages = world.get_resource::<Messages<StageCommand>>();
        let new: Vec<_> =
            messages.map(|all| cursor.read(all).cloned().collect()).unwrap_or_default();
        let mut drama = world.resource_mut::<Self>();
        drama.command_cursor = cursor;
        for StageCommand(command) in new {
            drama.commands.push(Box::new(|_| command));
        }
        drama
    }

    /// The Stage, if one is open. Inside a game's own callback this is `None`: read the `Cue` instead.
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
        Self::stage_scope(world, |stage, world| stage.menu_with(id, world).ok())?
    }

    /// An actor's options and their odds, if it chose now. It takes the `World` as [`Drama::menu`] does.
    pub fn explain(world: &mut World, actor: Entity) -> Option<Explanation> {
        let id = world.get_resource::<Self>()?.id(actor)?;
        Self::stage_scope(world, |stage, world| stage.explain_with(id, world).ok())?
    }

    /// Takes the Stage out of the resource during `work`, so that the game's callbacks can borrow the whole `World`.
    pub(super) fn stage_scope<T>(
        world: &mut World,
        work: impl FnOnce(&mut Stage, &mut World) -> T,
    ) -> Option<T> {
        let mut stage = Self::take_stage(world)?;
        let result = work(&mut stage, world);
        Self::put_stage(world, stage);
        Some(result)
    }

    pub(super) fn take_stage(world: &mut World) -> Option<Box<Stage>> {
        world.remove_resource::<HasStage>();
        world.resource_mut::<Self>().stage.take()
    }

    pub(super) fn put_stage(world: &mut World, stage: Box<Stage>) {
        world.resource_mut::<Self>().stage = Some(stage);
        world.insert_resource(HasStage);
    }

    /// How a Command refers to an entity. One with no object and no former name gets a name with a dot, which no
    /// object can have, so the Stage rejects the Command in its usual way.
    pub(super) fn who(&self, entity: Entity, former_name: Option<String>) -> Who {
        let by_name = || former_name.unwrap_or_else(|| format!("entity.{entity}")).as_str().into();
        self.id(entity).map_or_else(by_name, Who::Id)
    }

    pub(super) fn is_loading(&self) -> bool {
        self.jobs.iter().any(|(job, _)| matches!(job, Job::Load(_)))
    }

    pub(super) fn send_commands(&mut self, stage: &Stage) {
        // They are meant for the story that is about to be loaded.
        if self.is_loading() {
            return;
        }
        for command in std::mem::take(&mut self.commands) {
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

/// How many seconds pass in each tick, from 0 to 3600. Set this resource before you run the schedule. The
/// default is 1/60. `DramaPlugin` sets it from `Time<Fixed>`.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct DramaDelta(pub f64);

impl Default for DramaDelta {
    fn default() -> Self {
        Self(1.0 / 60.0)
    }
}

/// Exists exactly while [`Drama`] holds a Stage. [`OpenStage`] needs it, because Bevy skips a system only for a
/// missing resource.
#[derive(Resource)]
struct HasStage;

/// A system parameter that dereferences to the [`Stage`]. The system is skipped while none is open.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn clock(stage: OpenStage) {
///     println!("{} actors at {} s", stage.actors().count(), stage.time());
/// }
/// # bevy_ecs::system::assert_is_system(clock);
/// ```
#[derive(SystemParam)]
pub struct OpenStage<'w> {
    drama: Res<'w, Drama>,
    _has_stage: If<Res<'w, HasStage>>,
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

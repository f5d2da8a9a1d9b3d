//! The messages between the game and the Stage.

use std::fmt;
use std::ops::Deref;

use bevy_ecs::prelude::{Entity, Message, World};
use drama_princess::{Command, Error, ErrorKind, Event, Loss, WorldError};

/// A Command for the Stage, as a message. Commands apply in order at the next tick, and wait while no Stage is
/// open.
///
/// It names objects by name or by [`StageObject::id`](crate::StageObject::id). For an entity that is not on the
/// Stage yet, use [`DramaCommands`](crate::DramaCommands).
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn call_everyone(actors: Query<&StageObject, With<ActorGoal>>, mut orders: MessageWriter<StageCommand>) {
///     for actor in &actors {
///         orders.write(StageCommand(DramaCommand::go_to(actor.id(), "well")));
///     }
/// }
/// # bevy_ecs::system::assert_is_system(call_everyone);
/// ```
#[derive(Message, Clone, Debug, PartialEq)]
pub struct StageCommand(pub Command);

/// One of the Stage's Events, with its entities. It dereferences to the [`Event`].
///
/// The entities are given even if they despawned in that tick. For other ids, such as those in a menu or a
/// cast, call [`Drama::entity`](crate::Drama::entity).
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn subtitles(mut events: MessageReader<DramaEvent>) {
///     for event in events.read() {
///         if let (EventKind::Say { text, .. }, Some(speaker)) = (&event.kind, event.entity) {
///             println!("{speaker}: {text}");
///         }
///     }
/// }
/// # bevy_ecs::system::assert_is_system(subtitles);
/// ```
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DramaEvent {
    /// What happened.
    pub event: Event,
    /// The subject: the actor, what spawned, despawned or changed hands, a Shock's source, or the victim.
    pub entity: Option<Entity>,
    /// The second entity: a Goal's or a slot's object, or who is addressed, looked at, liked, carrying or to blame.
    pub other: Option<Entity>,
}

impl Deref for DramaEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

/// The Stage was opened, loaded or reloaded. Its objects already have their entities when you read this.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum StageChange {
    /// An [`Opening`](crate::Opening) has opened.
    #[non_exhaustive]
    Opened,
    /// A save has been loaded. What the world's files no longer have was dropped. No `Spawn` Events are sent
    /// for the loaded objects.
    #[non_exhaustive]
    Loaded {
        /// What was dropped.
        losses: Vec<Loss>,
    },
    /// The Stage has reloaded edited files.
    #[non_exhaustive]
    Reloaded {
        /// What was dropped.
        losses: Vec<Loss>,
    },
}

impl StageChange {
    pub(super) fn log_and_write(self, world: &mut World) {
        if let Self::Loaded { losses } | Self::Reloaded { losses } = &self {
            losses.iter().for_each(|loss| log::info!("{loss}"));
        }
        world.write_message(self);
    }
}

/// Something that could not be done. It is logged as an error too.
#[derive(Message, Clone, PartialEq)]
#[non_exhaustive]
pub enum DramaError {
    /// A world's file or folder could not be read.
    #[non_exhaustive]
    Unreadable {
        /// Its asset path.
        path: String,
        /// Why not.
        cause: String,
    },
    /// The world has mistakes, each with its file and line.
    World(WorldError),
    /// An entity could not enter the Stage. Insert its [`OnStage`](crate::OnStage) again to retry.
    #[non_exhaustive]
    Refused {
        /// The entity.
        entity: Entity,
        /// The class of the cause.
        kind: ErrorKind,
        /// Why not.
        cause: String,
    },
    /// The Stage refused the tick's length, [`DramaDelta`](crate::DramaDelta).
    Tick(Error),
    /// A save is damaged, or from a later version.
    Save(Error),
    /// The Stage refused [`Opening::threads`](crate::Opening::threads).
    Threads(Error),
    /// The Stage refused an edit of its level.
    LevelEdit(Error),
}

impl DramaError {
    pub(super) fn log_and_write(self, world: &mut World) {
        log::error!("{self}");
        world.write_message(self);
    }
}

impl fmt::Display for DramaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { path, cause } => write!(f, "{path}: {cause}"),
            Self::World(error) => error.fmt(f),
            Self::Refused { entity, cause, .. } => {
                write!(f, "entity {entity} cannot enter the Stage: {cause}")
            }
            Self::Tick(error)
            | Self::Save(error)
            | Self::Threads(error)
            | Self::LevelEdit(error) => error.fmt(f),
        }
    }
}

/// As `Display`, because `?` in `main` and `unwrap` show this form.
impl fmt::Debug for DramaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for DramaError {}

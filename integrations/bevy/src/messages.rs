//! What the plugin tells the game.

use std::fmt;
use std::ops::Deref;

use bevy_ecs::prelude::{Entity, Message, World};
use drama_princess::{Error, ErrorKind, Event, EventKind, Loss, ObjectId, Stage, WorldError};

use crate::Drama;

/// One of the Stage's Events, with its entities. It reads as the [`Event`] itself.
///
/// The entities are given even if they despawned in that tick. For the further ids of a menu or a cast,
/// ask [`Drama::entity`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn subtitles(mut events: MessageReader<DramaEvent>) {
///     for event in events.read() {
///         if let (EventKind::Say { text, .. }, Some(speaker)) = (&event.kind, event.entity) {
///             println!("{speaker}: {text}");
///         }
///     }
/// }
/// # bevy::ecs::system::assert_is_system(subtitles);
/// ```
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DramaEvent {
    /// What happened.
    pub event: Event,
    /// Whom it is about: the actor, what spawned, despawned or changed hands, a Shock's source, or the victim.
    pub entity: Option<Entity>,
    /// The second party: a Goal's or a slot's object, or who is addressed, looked at, liked, carrying or to blame.
    pub other: Option<Entity>,
}

impl Deref for DramaEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

pub(crate) fn publish(world: &mut World, stage: &Stage) {
    for event in stage.events() {
        match &event.kind {
            EventKind::Rejected { reason, .. } => log::warn!("a Command was rejected: {reason}"),
            EventKind::Warning { message, .. } => log::warn!("{message}"),
            _ => {}
        }
        let drama = world.resource::<Drama>();
        let [entity, other] = parties(&event.kind).map(|id| drama.entity(id?));
        world.write_message(DramaEvent { event: event.clone(), entity, other });
    }
}

fn parties(kind: &EventKind) -> [Option<ObjectId>; 2] {
    use EventKind::*;

    match *kind {
        Spawn { object: first, .. }
        | Despawn { object: first, .. }
        | GoalEnd { actor: first, .. }
        | Repeat { actor: first, .. }
        | Narration { actor: first, .. }
        | Cancelled { actor: first, .. }
        | Play { actor: first, .. }
        | Signal { actor: first, .. }
        | Await { actor: first, .. }
        | Warp { actor: first, .. }
        | Blink { actor: first, .. }
        | Shift { actor: first, .. }
        | Explanation { actor: first, .. }
        | Menu { actor: first, .. } => [Some(first), None],
        Goal { actor: first, object: second, .. }
        | Say { actor: first, to: second, .. }
        | Gaze { actor: first, at: second, .. }
        | Carry { object: first, by: second, .. }
        | Harm { victim: first, by: second, .. } => [Some(first), second],
        Claim { actor, object: second, .. }
        | Release { actor, object: second, .. }
        | Act { actor, other: second, .. }
        | Affection { actor, toward: second, .. }
        | Friendship { actor, toward: second, .. }
        | BreakUp { actor, toward: second, .. }
        | Feud { actor, toward: second, .. }
        | Invitation { actor, from: second, .. } => [Some(actor), Some(second)],
        Shock { source, to, .. } => [source, to],
        Avatar { actor, .. } | Warning { actor, .. } => [actor, None],
        _ => [None, None],
    }
}

/// The story has begun or jumped. Its entities are bound by the time that this is read.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum StageChange {
    /// An [`Opening`](crate::Opening) has opened.
    #[non_exhaustive]
    Opened,
    /// A save has been loaded, without what the world's files no longer have. No Event tells of what is
    /// on the Stage now.
    #[non_exhaustive]
    Loaded {
        /// What was dropped.
        losses: Vec<Loss>,
    },
    /// Edited files have been taken.
    #[non_exhaustive]
    Reloaded {
        /// What was dropped.
        losses: Vec<Loss>,
    },
}

impl StageChange {
    pub(crate) fn announce(self, world: &mut World) {
        if let Self::Loaded { losses } | Self::Reloaded { losses } = &self {
            losses.iter().for_each(|loss| log::info!("{loss}"));
        }
        world.write_message(self);
    }
}

/// Something that the plugin could not do. It is logged as an error too.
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
    /// An entity could not enter the Stage. Insert its [`OnStage`](crate::OnStage) anew to try again.
    #[non_exhaustive]
    Refused {
        /// Which.
        entity: Entity,
        /// The class of the cause.
        kind: ErrorKind,
        /// Why not.
        cause: String,
    },
    /// The Stage refused the fixed timestep.
    Tick(Error),
    /// A save is damaged, or from a later version.
    Save(Error),
    /// The Stage refused [`Opening::threads`](crate::Opening::threads).
    Threads(Error),
}

impl DramaError {
    pub(crate) fn raise(self, world: &mut World) {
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
            Self::Tick(error) | Self::Save(error) | Self::Threads(error) => error.fmt(f),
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

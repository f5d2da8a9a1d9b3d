//! Commands for the Stage, through Bevy's `Commands`.

use bevy_ecs::prelude::{Commands, Entity, EntityCommands, World};
use bevy_math::Vec3;
use drama_princess::{Command, Cutscene, Library, Name, Target, Who};

use crate::cast::Offstage;
use crate::saves::{self, Job};
use crate::sealed::Sealed;
use crate::{Drama, Opening};

/// Directs the Stage. Commands apply in order at the next tick, and wait while no Stage is open.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn greet(mut commands: Commands) {
///     let guest = commands.spawn(OnStage::new("villager")).id();
///     commands.direct_among([guest], |[guest]| DramaCommand::play_cutscene("visit").cast("guest", guest));
/// }
/// # bevy::ecs::system::assert_is_system(greet);
/// ```
pub trait DramaCommands: Sealed {
    /// Sends a Command that names its objects, or needs none.
    fn direct(&mut self, command: Command) {
        self.direct_among([], |[]| command);
    }

    /// Sends a Command about these entities. They may have been spawned in this same system.
    fn direct_among<const N: usize>(
        &mut self,
        entities: [Entity; N],
        command: impl FnOnce([Who; N]) -> Command + Send + Sync + 'static,
    );

    /// Ends the story, and calls off any [`Opening`] that is under way. The entities that the plugin spawned
    /// go; the game's own stay, and enter the next Stage.
    fn close_stage(&mut self);

    /// Replaces the story with one from `Stage::save`, and binds each entity to the saved object of its
    /// name. It waits for an [`Opening`] that is under way. The answer is a
    /// [`StageChange`](crate::StageChange) or a [`DramaError`](crate::DramaError).
    fn load_stage(&mut self, save: Vec<u8>);

    /// Goes on with edited files. A world from the asset server does so by itself when a file changes.
    fn reload_stage(&mut self, library: Library);

    /// Adds a cut-scene to the running story, as `Stage::add_cutscene` does. It waits for an [`Opening`] that is
    /// under way. Its mistakes are a [`DramaError`](crate::DramaError).
    fn add_cutscene(&mut self, cutscene: Cutscene);

    /// Starts or stops a recording, which `Stage::recording` gives. It waits for an [`Opening`] that is under way.
    fn record_stage(&mut self, is_recording: bool);
}

impl DramaCommands for Commands<'_, '_> {
    fn direct_among<const N: usize>(
        &mut self,
        entities: [Entity; N],
        command: impl FnOnce([Who; N]) -> Command + Send + Sync + 'static,
    ) {
        self.queue(move |world: &mut World| world.direct_among(entities, command));
    }

    fn close_stage(&mut self) {
        self.queue(|world: &mut World| world.close_stage());
    }

    fn load_stage(&mut self, save: Vec<u8>) {
        self.queue(|world: &mut World| world.load_stage(save));
    }

    fn reload_stage(&mut self, library: Library) {
        self.queue(|world: &mut World| world.reload_stage(library));
    }

    fn add_cutscene(&mut self, cutscene: Cutscene) {
        self.queue(|world: &mut World| world.add_cutscene(cutscene));
    }

    fn record_stage(&mut self, is_recording: bool) {
        self.queue(move |world: &mut World| world.record_stage(is_recording));
    }
}

impl DramaCommands for World {
    fn direct_among<const N: usize>(
        &mut self,
        entities: [Entity; N],
        command: impl FnOnce([Who; N]) -> Command + Send + Sync + 'static,
    ) {
        let entities =
            entities.map(|entity| (entity, self.get::<Offstage>(entity).map(|it| it.name.clone())));
        let unsent =
            move |drama: &Drama| command(entities.map(|(entity, name)| drama.who(entity, name)));
        self.get_resource_or_insert_with(Drama::empty).unsent.push(Box::new(unsent));
    }

    fn close_stage(&mut self) {
        self.remove_resource::<Opening>();
        let mut drama = self.get_resource_or_insert_with(Drama::empty);
        drama.is_closing = true;
        drama.unsent.clear();
        drama.jobs.clear();
    }

    fn load_stage(&mut self, save: Vec<u8>) {
        saves::ask(self, Job::Load(save));
    }

    fn reload_stage(&mut self, library: Library) {
        saves::ask(self, Job::Reload(library));
    }

    fn add_cutscene(&mut self, cutscene: Cutscene) {
        saves::ask(self, Job::AddCutscene(cutscene));
    }

    fn record_stage(&mut self, is_recording: bool) {
        saves::ask(self, Job::Record(is_recording));
    }
}

/// Directs one entity's actor or prop.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn go_and_sit(mut commands: Commands, drama: Res<Drama>) {
///     if let (Some(ada), Some(bench)) = (drama.find("ada"), drama.find("bench")) {
///         commands.entity(ada).perform_with("sit", bench);
///     }
/// }
/// # bevy::ecs::system::assert_is_system(go_and_sit);
/// ```
pub trait DramaEntityCommands: Sealed {
    /// Sends any Command about this entity: `direct(|me| Command::go_to(me, "well").gait(Gait::Run))`, or
    /// `direct(Command::pause)`.
    fn direct(&mut self, command: impl FnOnce(Who) -> Command + Send + Sync + 'static)
    -> &mut Self;

    /// Sends any Command about this entity and another.
    fn direct_with(
        &mut self,
        other: Entity,
        command: impl FnOnce(Who, Who) -> Command + Send + Sync + 'static,
    ) -> &mut Self;

    /// Walks to a point.
    fn go_to(&mut self, point: Vec3) -> &mut Self {
        self.direct(move |me| Command::go_to(me, Target::point(point)))
    }

    /// Walks after another entity.
    fn go_to_entity(&mut self, other: Entity) -> &mut Self {
        self.direct_with(other, Command::go_to)
    }

    /// Steers by a stick, until [`release`](Self::release). A length of 1 is full speed.
    fn follow_input(&mut self, direction: Vec3) -> &mut Self {
        self.direct(move |me| Command::follow_input(me, direction))
    }

    /// Carries out a behaviour that has no object.
    fn perform(&mut self, behaviour: impl Into<Name>) -> &mut Self {
        let behaviour = behaviour.into();
        self.direct(|me| Command::perform(me, behaviour))
    }

    /// Carries out a behaviour with another entity as its object.
    fn perform_with(&mut self, behaviour: impl Into<Name>, object: Entity) -> &mut Self {
        let behaviour = behaviour.into();
        self.direct_with(object, |me, object| Command::perform(me, behaviour).object(object))
    }

    /// Ends any of these orders: the actor goes back to its own life.
    fn release(&mut self) -> &mut Self {
        self.direct(Command::release)
    }
}

impl DramaEntityCommands for EntityCommands<'_> {
    fn direct(
        &mut self,
        command: impl FnOnce(Who) -> Command + Send + Sync + 'static,
    ) -> &mut Self {
        let me = self.id();
        self.commands().direct_among([me], |[me]| command(me));
        self
    }

    fn direct_with(
        &mut self,
        other: Entity,
        command: impl FnOnce(Who, Who) -> Command + Send + Sync + 'static,
    ) -> &mut Self {
        let me = self.id();
        self.commands().direct_among([me, other], |[me, other]| command(me, other));
        self
    }
}

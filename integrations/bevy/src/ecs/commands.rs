//! Commands for the Stage, through Bevy's `Commands`.

use bevy_ecs::prelude::{Commands, Entity, EntityCommands, World};
use drama_princess::{Command, Cutscene, LevelEdit, Library, Name, Target, Who};
use glam::Vec3;

use super::drama::{Drama, Job};
use super::on_stage::KeptEntity;
use super::opening::{Opening, run_jobs};
use super::sealed::Sealed;

/// Directs the Stage. Commands apply in order at the next tick, and wait while no Stage is open.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn greet(mut commands: Commands) {
///     let guest = commands.spawn(OnStage::new("villager")).id();
///     commands.direct_among([guest], |[guest]| DramaCommand::play_cutscene("visit").cast("guest", guest));
/// }
/// # bevy_ecs::system::assert_is_system(greet);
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

    /// Ends the story, and cancels any [`Opening`] that is in progress. The entities that were spawned for the
    /// Stage's objects are despawned. The game's own stay, and enter the next Stage.
    fn close_stage(&mut self);

    /// Replaces the story with one from `Stage::save`, and binds each entity to the saved object of its
    /// name. It waits for an [`Opening`] that is in progress. The answer is a
    /// [`StageChange`](crate::StageChange) or a [`DramaError`](crate::DramaError).
    fn load_stage(&mut self, save: Vec<u8>);

    /// Continues the story with edited files. A world from the asset server reloads by itself when a file changes.
    fn reload_stage(&mut self, library: Library);

    /// Adds a cut-scene to the running story, as `Stage::add_cutscene` does. It waits for an [`Opening`] that is
    /// under way. If it has mistakes, you get a [`DramaError`](crate::DramaError).
    fn add_cutscene(&mut self, cutscene: Cutscene);

    /// Adds parts to the level and removes them, as `Stage::edit_level` does. It waits for an [`Opening`] that is
    /// under way. If the Stage refuses it, you get a [`DramaError`](crate::DramaError).
    fn edit_level(&mut self, edit: LevelEdit);

    /// Starts or stops a recording, which `Stage::recording` gives. It waits for an [`Opening`] that is in progress.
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

    fn edit_level(&mut self, edit: LevelEdit) {
        self.queue(|world: &mut World| world.edit_level(edit));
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
        let kept_name = |entity| self.get::<KeptEntity>(entity).map(|kept| kept.name.clone());
        let entities = entities.map(|entity| (entity, kept_name(entity)));
        let pending =
            move |drama: &Drama| command(entities.map(|(entity, name)| drama.who(entity, name)));
        Drama::with_messages_queued(self).commands.push(Box::new(pending));
    }

    fn close_stage(&mut self) {
        self.remove_resource::<Opening>();
        let mut drama = Drama::with_messages_queued(self);
        drama.is_closing = true;
        drama.commands.clear();
        drama.jobs.clear();
    }

    fn load_stage(&mut self, save: Vec<u8>) {
        request(self, Job::Load(save));
    }

    fn reload_stage(&mut self, library: Library) {
        request(self, Job::Reload(library));
    }

    fn add_cutscene(&mut self, cutscene: Cutscene) {
        request(self, Job::AddCutscene(cutscene));
    }

    fn edit_level(&mut self, edit: LevelEdit) {
        request(self, Job::EditLevel(edit));
    }

    fn record_stage(&mut self, is_recording: bool) {
        request(self, Job::Record(is_recording));
    }
}

/// Queues a job, and does it now if the Stage is ready.
fn request(world: &mut World, job: Job) {
    let mut drama = Drama::with_messages_queued(world);
    let earlier_commands = drama.commands.len();
    drama.jobs.push((job, earlier_commands));
    run_jobs(world);
}

/// Directs one entity's actor or prop.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn go_and_sit(mut commands: Commands, drama: Res<Drama>) {
///     if let (Some(ada), Some(bench)) = (drama.find("ada"), drama.find("bench")) {
///         commands.entity(ada).perform_with("sit", bench);
///     }
/// }
/// # bevy_ecs::system::assert_is_system(go_and_sit);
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

    /// Ends any of these orders: the actor chooses its own activities again.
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

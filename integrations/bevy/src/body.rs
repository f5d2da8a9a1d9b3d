//! Actors and props that the game moves itself.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::Transform;
use drama_princess::{Command, Object, Stage, Steering};

use crate::cast::Change;
use crate::space::{Pose, frame_of};
use crate::{Drama, StageObject};

/// A body this near to its saved place, in metres, has been put back by the game. A save is a step behind it.
const RESTORED: f32 = 0.5;

/// The game moves this entity, with its own physics, navigation or root motion. The plugin only reads its
/// `Transform`, and says here what the actor wants, in world space.
///
/// Read it after [`DramaSystems::Publish`](crate::DramaSystems::Publish). Insert or remove it at any time.
/// On a prop it only keeps the plugin from writing the `Transform`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_drama_princess::prelude::*;
/// fn slide(mut bodies: Query<(&GameBody, &mut Transform)>, time: Res<Time>) {
///     for (body, mut transform) in &mut bodies {
///         *transform = body.warp().unwrap_or(*transform);
///         transform.translation += body.velocity() * time.delta_secs();
///         transform.rotation = body.rotation().unwrap_or(transform.rotation);
///     }
/// }
/// # bevy::ecs::system::assert_is_system(slide);
/// ```
#[derive(Component, Clone, Debug, Default)]
#[component(on_remove = hand_back)]
pub struct GameBody {
    height: f32,
    steering: Option<Steering>,
    warp: Option<Pose>,
    /// What the Stage was last told; none until it knows that the game has this body.
    pub(crate) reported: Option<Pose>,
    /// It has just taken the part of an object that stands elsewhere, and is yet to be told to warp there.
    pub(crate) is_off_its_mark: bool,
    /// Where a save has its object, until the first report after the load.
    saved_at: Option<Vec3>,
    pub(crate) measured_speed: f32,
}

impl GameBody {
    /// For an entity whose origin is this many metres above its feet, as a capsule's is. The default is 0.
    pub fn with_origin_at(height: f32) -> Self {
        Self { height, ..Self::default() }
    }

    /// The velocity that it wants, along its path and around other actors.
    pub fn velocity(&self) -> Vec3 {
        self.steering.map_or(Vec3::ZERO, |steering| steering.velocity.into())
    }

    /// The upright rotation that it wants. There is none for a prop, or before its first tick.
    pub fn rotation(&self) -> Option<Quat> {
        Some(Pose { at: Vec3::ZERO, facing: self.steering?.facing.into() }.rotation())
    }

    /// Where its feet are to end up, for a game that finds its own path.
    pub fn destination(&self) -> Option<Vec3> {
        self.steering?.destination.map(Vec3::from)
    }

    /// How fast it wants to get there, in metres a second.
    pub fn speed(&self) -> f32 {
        self.steering.map_or(0.0, |steering| steering.speed)
    }

    /// Where the story put it in the last tick, by a teleport, a skipped cut-scene or
    /// [`OnStage::existing`](crate::OnStage::existing). Put the entity's origin there before the next tick, or
    /// the actor is back where the body is.
    pub fn warp(&self) -> Option<Transform> {
        let pose = self.warp?;
        Some(
            Transform::from_translation(pose.at + Vec3::Y * self.height)
                .with_rotation(pose.rotation()),
        )
    }

    pub(crate) fn feet(&self, origin: Pose) -> Pose {
        Pose { at: origin.at - Vec3::Y * self.height, ..origin }
    }

    /// Takes up an object that has come with a save.
    pub(crate) fn resume(&mut self, object: &Object) {
        // Telling the Stage what it knows would make the actor plan anew, and change its future.
        let is_known = object.as_actor().is_none_or(|actor| actor.has_game_body());
        let pose = Pose::of(object);
        self.reset();
        (self.reported, self.saved_at) = (is_known.then_some(pose), Some(pose.at));
    }

    /// Forgets the object that it was the body of.
    pub(crate) fn reset(&mut self) {
        *self = Self::with_origin_at(self.height);
    }
}

fn hand_back(mut world: DeferredWorld, context: HookContext) {
    if let Some(body) = world.get::<GameBody>(context.entity).cloned()
        && let Some(mut drama) = world.get_resource_mut::<Drama>()
        && drama.id(context.entity).is_some()
    {
        drama.changes.push(Change::HandBack(context.entity, body));
    }
}

/// The game has had until the first tick after a load to give the saved actors their bodies again. Those that
/// have none would stand for ever.
pub(crate) fn hand_back_the_bodiless(world: &mut World, stage: &Stage) {
    if !std::mem::take(&mut world.resource_mut::<Drama>().is_just_loaded) {
        return;
    }
    let drama = world.resource::<Drama>();
    for actor in stage.objects().filter_map(|object| object.as_actor()) {
        let body = drama.entity(actor.id()).and_then(|entity| world.get::<GameBody>(entity));
        if actor.has_game_body() && body.is_none() {
            stage.send(Command::game_body(actor.id(), false));
        }
    }
}

pub(crate) fn report(
    drama: Res<Drama>,
    time: Res<Time<Fixed>>,
    mut bodies: Query<(Entity, &StageObject, &mut GameBody)>,
    parents: Query<&ChildOf>,
    transforms: Query<&Transform>,
) {
    let Some(stage) = drama.stage() else { return };
    let in_order = bodies.iter_mut().sort_unstable_by_key::<&StageObject, _>(|object| object.id());
    for (entity, object, mut body) in in_order {
        let Ok(transform) = transforms.get(entity) else { continue };
        let frame = frame_of(entity, |e| parents.get(e).ok(), |e| transforms.get(e).ok());
        let (id, pose) = (object.id(), body.feet(Pose::of_transform(transform, frame)));
        if let Some(saved_at) = body.saved_at.take() {
            body.is_off_its_mark = saved_at.distance(pose.at) > RESTORED;
        }
        let before = body.reported.replace(pose);
        let moved = before.map_or(Vec3::ZERO, |before| pose.at - before.at);
        body.measured_speed = moved.with_y(0.0).length() / time.delta_secs();
        if before.is_none() && object.is_actor() {
            stage.send(Command::game_body(id, true));
        }
        if before != Some(pose) && !body.is_off_its_mark {
            stage.send(match object.is_actor() {
                true => Command::report_pose(id, pose.at, pose.facing),
                false => pose.teleport(id),
            });
        }
    }
}

pub(crate) fn publish(drama: Res<Drama>, mut bodies: Query<(&StageObject, &mut GameBody)>) {
    let Some(stage) = drama.stage() else { return };
    for (object, mut body) in &mut bodies {
        // While the story stands still, so does the body.
        (body.steering, body.warp) = (None, None);
        let (Ok(object), Some(reported), true) =
            (stage.object(object.id()), body.reported, drama.has_ticked)
        else {
            continue;
        };
        let pose = Pose::of(&object);
        body.is_off_its_mark = false;
        body.steering = object.as_actor().map(|actor| actor.steering());
        if pose.differs_from(reported) {
            (body.warp, body.reported) = (Some(pose), Some(pose));
        }
    }
}

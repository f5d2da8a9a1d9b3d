//! Components that copy an actor's state, so that plain queries can read it.
//!
//! Each is written only when its value changes, so that `Changed` filters work. Writing to them has no effect on
//! the Stage.

use bevy_ecs::prelude::*;
#[cfg(feature = "plugin")]
use bevy_reflect::std_traits::ReflectDefault;
use drama_princess::{Actor, EventKind};
use glam::Vec3;

use super::drama::Drama;
use super::stage_object::Link;

/// The main clip that an actor plays. Read-only. It is also marked as changed when the same clip starts again.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "plugin",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)
)]
#[component(clone_behavior = Ignore)]
#[non_exhaustive]
pub struct ActorClip {
    /// With none, show the actor standing or walking, by its [`ActorMotion`].
    pub name: Option<String>,
}

/// How an actor moves or stands. Read-only.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "plugin",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)
)]
#[component(clone_behavior = Ignore)]
#[non_exhaustive]
pub struct ActorMotion {
    /// In metres a second. With a [`GameBody`](crate::GameBody), this is what the actor asks for.
    pub velocity: Vec3,
    /// Which idle pose to show while it stands with no clip, from 0.
    pub idle_pose: u32,
    /// Whether the actor, or the cut-scene that it is in, is paused.
    pub is_paused: bool,
}

/// Where an actor's head points. Read-only.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "plugin",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)
)]
#[component(clone_behavior = Ignore)]
#[non_exhaustive]
pub struct ActorGaze {
    /// What it is looking at, or turning to.
    #[entities]
    pub target: Option<Entity>,
    /// Radians about Y from the body's facing. Positive is to its left.
    pub yaw: f32,
    /// Radians above the horizontal.
    pub pitch: f32,
    /// The same as a direction in world space, of length 1.
    pub direction: Vec3,
    /// Whether its eyes are shut in a blink.
    pub is_blinking: bool,
}

/// An actor's main Goal. Read-only.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "plugin",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)
)]
#[component(clone_behavior = Ignore)]
#[non_exhaustive]
pub struct ActorGoal {
    /// A behaviour's or a cut-scene's name, `go_to` or `follow_input`. None while it does nothing.
    pub behaviour: Option<String>,
    /// The entity of the Goal's object.
    #[entities]
    pub object: Option<Entity>,
}

/// What an actor is doing beside its main Goal. Read-only. It is also marked as changed when a clip starts again.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "plugin",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)
)]
#[component(clone_behavior = Ignore)]
#[non_exhaustive]
pub struct ActorLayers {
    /// The layers that have a Goal, sorted by name.
    pub active: Vec<ActorLayer>,
}

impl ActorLayers {
    /// The layer of this name, if it has a Goal.
    pub fn get(&self, name: &str) -> Option<&ActorLayer> {
        self.active.iter().find(|layer| layer.name == name)
    }
}

/// One of an actor's [`ActorLayers`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "plugin",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, Default, PartialEq, no_auto_register)
)]
#[non_exhaustive]
pub struct ActorLayer {
    /// The layer's name.
    pub name: String,
    /// The behaviour of its Goal.
    pub behaviour: String,
    /// The clip to play over the [`ActorClip`].
    pub clip: Option<String>,
}

pub(super) type ActorState = (ActorClip, ActorMotion, ActorGaze, ActorGoal, ActorLayers);

pub(super) fn read(drama: &Drama, actor: &Actor) -> ActorState {
    let (behaviour, object) = goal(drama, actor);
    (
        ActorClip { name: actor.clip().map(String::from) },
        motion(actor),
        gaze(drama, actor),
        ActorGoal { behaviour: behaviour.map(String::from), object },
        layers(actor),
    )
}

pub(super) fn publish(
    drama: Res<Drama>,
    mut actors: Query<(&Link, &mut ActorClip, &mut ActorMotion, &mut ActorGaze, &mut ActorGoal)>,
    mut layered: Query<(&Link, &mut ActorLayers)>,
) {
    let Some(stage) = drama.stage().filter(|_| drama.has_ticked) else { return };
    for (link, mut its_clip, mut its_motion, mut its_gaze, mut its_goal) in &mut actors {
        let Some(actor) = stage.object(link.id).ok().and_then(|it| it.as_actor()) else { continue };
        its_motion.set_if_neq(motion(&actor));
        its_gaze.set_if_neq(gaze(&drama, &actor));
        // Compare names before copying them, so that an ordinary tick allocates nothing.
        if its_clip.name.as_deref() != actor.clip() {
            its_clip.name = actor.clip().map(String::from);
        }
        let (behaviour, object) = goal(&drama, &actor);
        if (its_goal.behaviour.as_deref(), its_goal.object) != (behaviour, object) {
            *its_goal = ActorGoal { behaviour: behaviour.map(String::from), object };
        }
    }
    for (link, mut its_layers) in &mut layered {
        let Some(actor) = stage.object(link.id).ok().and_then(|it| it.as_actor()) else { continue };
        let known =
            its_layers.active.iter().map(|it| (&*it.name, &*it.behaviour, it.clip.as_deref()));
        if !known.eq(actor.layers().map(|it| (it.name, it.goal.behaviour, it.clip))) {
            *its_layers = layers(&actor);
        }
    }
    for event in stage.events() {
        let EventKind::Play { actor, layer, .. } = &event.kind else { continue };
        let Some(entity) = drama.entity(*actor) else { continue };
        match layer {
            None => {
                actors.get_mut(entity).into_iter().for_each(|(_, mut clip, ..)| clip.set_changed())
            }
            Some(_) => layered.get_mut(entity).into_iter().for_each(|(_, mut it)| it.set_changed()),
        }
    }
}

fn layers(actor: &Actor) -> ActorLayers {
    let copied = actor.layers().map(|layer| ActorLayer {
        name: layer.name.into(),
        behaviour: layer.goal.behaviour.into(),
        clip: layer.clip.map(String::from),
    });
    ActorLayers { active: copied.collect() }
}

fn motion(actor: &Actor) -> ActorMotion {
    ActorMotion {
        velocity: actor.velocity().into(),
        idle_pose: actor.idle_pose(),
        is_paused: actor.is_paused(),
    }
}

fn gaze(drama: &Drama, actor: &Actor) -> ActorGaze {
    let gaze = actor.gaze();
    ActorGaze {
        target: gaze.at.and_then(|id| drama.entity(id)),
        yaw: gaze.yaw,
        pitch: gaze.pitch,
        direction: gaze.direction.into(),
        is_blinking: actor.is_blinking(),
    }
}

fn goal<'a>(drama: &Drama, actor: &Actor<'a>) -> (Option<&'a str>, Option<Entity>) {
    let goal = actor.goal();
    (goal.map(|goal| goal.behaviour), goal.and_then(|goal| drama.entity(goal.object?)))
}

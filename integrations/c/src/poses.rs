//! Poses, layers and steering. A game reads them in every frame, so they are plain structs.

use std::collections::HashMap;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use drama_princess::{Actor, Object};

use crate::ids::DramaId;
use crate::stage::{Inside, RawStage, enter};
use crate::status::{DramaStatus, give};

/// The bits of a DramaPose's `flags`.
#[repr(u32)]
pub enum DramaPoseFlag {
    /// It is an actor, and not a prop.
    Actor = 1,
    /// Its eyes are shut.
    Blinking = 2,
    /// It, or its cut-scene, is paused.
    Paused = 4,
    /// It is far from every point of the Command `FOCUS`.
    Far = 8,
    /// The game moves it.
    GameBody = 16,
}

/// How to show an actor or a prop. A prop has no velocity, gaze or clip.
#[repr(C)]
pub struct DramaPose {
    pub object: DramaId,
    /// The actor who carries it, or 0.
    pub carrier: DramaId,
    pub at: [f32; 3],
    /// A horizontal unit vector.
    pub facing: [f32; 3],
    /// Metres a second.
    pub velocity: [f32; 3],
    /// The direction of the head, as a unit vector in world space.
    pub gaze: [f32; 3],
    /// The head's yaw in radians, relative to `facing`. Positive is left.
    pub gaze_yaw: f32,
    /// The head's pitch in radians. Positive is up.
    pub gaze_pitch: f32,
    /// Its size, as a multiple of its kind's size.
    pub scale: f32,
    /// Which idle pose to show while it stands with no clip, from 0.
    pub idle_pose: u32,
    /// DramaPoseFlags.
    pub flags: u32,
    /// The animation to show; if it is empty, walk or idle by `velocity`. One clip always has one address, which
    /// lasts as long as the Stage.
    pub clip: *const c_char,
}

/// An array of poses.
#[repr(C)]
pub struct DramaPoses {
    pub items: *const DramaPose,
    pub count: usize,
}

/// What an actor is doing in one layer, beside its main Goal. Each text always has one address, which lasts as long
/// as the Stage.
#[repr(C)]
pub struct DramaLayer {
    pub actor: DramaId,
    /// The layer's name.
    pub name: *const c_char,
    /// The behaviour of its Goal.
    pub behaviour: *const c_char,
    /// The animation to play over the pose's `clip`. It may be empty.
    pub clip: *const c_char,
}

/// An array of layers.
#[repr(C)]
pub struct DramaLayers {
    pub items: *const DramaLayer,
    pub count: usize,
}

/// How an actor wants to move.
#[repr(C)]
pub struct DramaSteering {
    /// The desired velocity in metres a second. It follows the path and avoids other actors.
    pub velocity: [f32; 3],
    /// The way that it wants to face.
    pub facing: [f32; 3],
    /// The end of its walk, for a game that finds its own path.
    pub destination: [f32; 3],
    /// How fast it wants to get there.
    pub speed: f32,
    pub has_destination: bool,
}

#[derive(Default)]
pub(crate) struct Poses {
    poses: Vec<DramaPose>,
    layers: Vec<DramaLayer>,
    /// Zero-terminated copies of the names of clips, layers and behaviours.
    names: HashMap<String, String>,
}

impl Poses {
    fn name(&mut self, name: &str) -> *const c_char {
        match self.names.get(name) {
            Some(kept) => kept.as_ptr().cast(),
            None => self.names.entry(name.into()).or_insert(format!("{name}\0")).as_ptr().cast(),
        }
    }

    fn add_layers(&mut self, actor: Actor) {
        for layer in actor.layers() {
            let [name, behaviour, clip] =
                [layer.name, layer.goal.behaviour, layer.clip.unwrap_or("")]
                    .map(|it| self.name(it));
            self.layers.push(DramaLayer { actor: actor.id().to_bits(), name, behaviour, clip });
        }
    }

    fn add(&mut self, object: Object) {
        let mut pose = DramaPose {
            object: object.id().to_bits(),
            carrier: object.carrier().map_or(0, |carrier| carrier.to_bits()),
            at: object.position(),
            facing: object.facing(),
            velocity: [0.0; 3],
            gaze: [0.0; 3],
            gaze_yaw: 0.0,
            gaze_pitch: 0.0,
            scale: object.scale(),
            idle_pose: 0,
            flags: 0,
            clip: c"".as_ptr(),
        };
        if let Some(actor) = object.as_actor() {
            let gaze = actor.gaze();
            (pose.gaze, pose.gaze_yaw, pose.gaze_pitch) = (gaze.direction, gaze.yaw, gaze.pitch);
            (pose.velocity, pose.idle_pose) = (actor.velocity(), actor.idle_pose());
            pose.clip = actor.clip().map_or(pose.clip, |clip| self.name(clip));
            let flags = [
                (DramaPoseFlag::Actor, true),
                (DramaPoseFlag::Blinking, actor.is_blinking()),
                (DramaPoseFlag::Paused, actor.is_paused()),
                (DramaPoseFlag::Far, actor.is_far()),
                (DramaPoseFlag::GameBody, actor.has_game_body()),
            ];
            pose.flags =
                flags.into_iter().map(|(flag, is_set)| flag as u32 * u32::from(is_set)).sum();
        }
        self.poses.push(pose);
    }
}

/// The pose of every actor and prop, in a deterministic order.
///
/// The Stage owns the array, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_poses(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaPoses>>,
) -> DramaStatus {
    give(out, || {
        let Inside { stage, poses: kept, .. } = &mut *enter(stage)?;
        kept.poses.clear();
        stage.objects().for_each(|object| kept.add(object));
        Ok(DramaPoses { items: kept.poses.as_ptr(), count: kept.poses.len() })
    })
}

/// Every layer in which an actor has a Goal, in a deterministic order. An actor's layers are together.
///
/// The Stage owns the array, until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_layers(
    stage: RawStage,
    out: Option<&mut MaybeUninit<DramaLayers>>,
) -> DramaStatus {
    give(out, || {
        let Inside { stage, poses: kept, .. } = &mut *enter(stage)?;
        kept.layers.clear();
        stage.actors().for_each(|actor| kept.add_layers(actor));
        Ok(DramaLayers { items: kept.layers.as_ptr(), count: kept.layers.len() })
    })
}

/// How an actor wants the game to move its body. Report the result with the Command `REPORT_POSE`.
///
/// `*out` is a copy, and holds no pointers.
#[unsafe(no_mangle)]
pub extern "C" fn drama_stage_steering(
    stage: RawStage,
    actor: DramaId,
    out: Option<&mut MaybeUninit<DramaSteering>>,
) -> DramaStatus {
    give(out, || {
        let steering = enter(stage)?.actor(actor)?.steering();
        Ok(DramaSteering {
            velocity: steering.velocity,
            facing: steering.facing,
            destination: steering.destination.unwrap_or_default(),
            speed: steering.speed,
            has_destination: steering.destination.is_some(),
        })
    })
}

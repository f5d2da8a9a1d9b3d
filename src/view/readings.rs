//! The plain values that reading a Stage gives back.

use crate::base::ObjectId;
use crate::content::Phase;
use crate::message::{PerformanceId, Source};

/// The Goal that an actor is pursuing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal<'a> {
    /// The behaviour's name, or `go_to`, `follow_input`, or a cut-scene's name.
    pub behaviour: &'a str,
    /// The Goal's object, while that exists.
    pub object: Option<ObjectId>,
    /// Where it came from.
    pub source: Source,
    /// Its current phase.
    pub phase: Phase,
    /// The id of the Command that started it.
    pub command_id: Option<u64>,
    /// The cut-scene that it is a track of.
    pub performance: Option<PerformanceId>,
}

/// What an actor is doing in one layer, beside its main Goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// The layer's name.
    pub name: &'a str,
    /// Its Goal.
    pub goal: Goal<'a>,
    /// The animation to play over the main one.
    pub clip: Option<&'a str>,
}

/// Where an actor's head points. It turns smoothly, and within the neck's limits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gaze {
    /// What it is looking at, or turning to.
    pub at: Option<ObjectId>,
    /// Radians about Y from the body's facing; positive is to its left.
    pub yaw: f32,
    /// Radians above the horizontal.
    pub pitch: f32,
    /// The same as a direction in the world, of length 1.
    pub direction: [f32; 3],
}

/// The movement that an actor wants from its body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Metres a second, along its path and around other actors.
    pub velocity: [f32; 3],
    /// The direction that it wants to face.
    pub facing: [f32; 3],
    /// Where its walk is to end, for a game that finds its own path.
    pub destination: Option<[f32; 3]>,
    /// How fast it wants to get there, in metres a second.
    pub speed: f32,
}

/// One of the scene's doors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door<'a> {
    /// Its name, for [`Command::door`](crate::Command::door).
    pub name: &'a str,
    /// The minimum corner of the box that it fills when closed.
    pub min: [f32; 3],
    /// The maximum corner.
    pub max: [f32; 3],
    /// Whether actors can walk and see through it.
    pub is_open: bool,
}

/// A place at an object for one user.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// Where its user stands, in the world.
    pub at: [f32; 3],
    /// The direction that its user faces, if the slot sets one.
    pub facing: Option<[f32; 3]>,
}

/// An act for two that waits for an avatar's reply.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Invitation<'a> {
    /// Who asks.
    pub from: ObjectId,
    /// The act.
    pub behaviour: &'a str,
}

/// One playing of a cut-scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Performance<'a> {
    /// Its id.
    pub id: PerformanceId,
    /// The cut-scene's name.
    pub cutscene: &'a str,
    /// Whether [`Command::pause_cutscene`](crate::Command::pause_cutscene) has frozen it.
    pub is_paused: bool,
}

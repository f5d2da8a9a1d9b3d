//! What a Command asks for, as the Stage reads it.

use super::{Target, Which, Who};
use crate::base::{Name, Value};
use crate::content::Gait;
use crate::message::PerformanceId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verb {
    Order {
        actor: Who,
        order: Order,
        at_once: bool,
        gait: Gait,
    },
    Release(Who),
    Avatar {
        actor: Option<Who>,
        player: u32,
        autopilot: Option<f64>,
    },
    Menu(Who),
    Reply {
        actor: Who,
        accept: bool,
    },
    Play {
        cutscene: Name,
        cast: Vec<(Name, Target)>,
        at_once: bool,
        /// The performance whose track asks for it.
        set_off_by: Option<PerformanceId>,
    },
    Control(Which, Control),
    Answer {
        name: Name,
        value: Value,
        to: Option<Who>,
    },
    Shock {
        shock: Name,
        source: Target,
        to: Option<Who>,
    },
    Harm {
        victim: Who,
        amount: f32,
        by: Option<Who>,
    },
    Spawn {
        name: Name,
        kind: Name,
        at: [f32; 3],
        facing: Option<[f32; 3]>,
        scale: f32,
    },
    Carry {
        actor: Who,
        object: Option<Who>,
    },
    Encourage {
        lure: Lure,
        to: Option<Who>,
    },
    Despawn(Who),
    StreamOut(Selection),
    StreamIn(Selection),
    Teleport {
        object: Who,
        to: [f32; 3],
        facing: Option<[f32; 3]>,
    },
    Set {
        owner: Option<Who>,
        var: Name,
        value: Value,
    },
    SetAffection {
        actor: Who,
        toward: Who,
        value: f32,
    },
    Pause {
        actor: Who,
        paused: bool,
    },
    Door {
        door: Name,
        open: bool,
    },
    /// With no radius, everyone is near.
    Focus {
        points: Vec<Target>,
        radius: Option<f32>,
    },
    Report(Who, Report),
    /// An option was given to a Command that has no use for it.
    Misused(Name),
    Aside(Aside),
}

/// What asks about the story, and is no part of it: no recording, save or hash holds one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aside {
    Explain(Who),
    LastDecision(Who),
    KeepDecisions(bool),
}

/// What replaces an actor's Goal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    GoTo { to: Target, facing: Option<[f32; 3]> },
    FollowInput([f32; 3]),
    Perform { behaviour: Name, object: Option<Who> },
    Choose { behaviour: Name, object: Option<Who> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Skip,
    Abort,
    Pause,
    Resume,
}

/// What a game's own body or animation has to tell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Report {
    GameBody(bool),
    Pose { at: [f32; 3], facing: [f32; 3] },
    Arrived,
    Unreachable,
    Stuck,
    Marker { clip: Name, marker: Name },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lure {
    Behaviour(Name),
    Tap([f32; 3]),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Selection {
    One(Who),
    /// The least and the greatest corner of a box.
    Within([f32; 3], [f32; 3]),
}

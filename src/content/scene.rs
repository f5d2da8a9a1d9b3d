//! The compiled `[scene]`: what is on the Stage at the start.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::Vec3;

use super::kind::{Attributes, GateRule};
use super::problem::Place;
use super::step::Scales;
use crate::base::{KindId, Name, Table, Time, Value, VarId};
use crate::navigation::{Layout, Rect, Settings};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) layout: Layout,
    pub(crate) level: Option<LevelFile>,
    /// One for each of the layout's doors.
    pub(crate) doors: Vec<Door>,
    /// The rectangles of each name.
    pub(crate) areas: BTreeMap<Name, Vec<Rect>>,
    /// One for each of the layout's areas.
    pub(crate) area_costs: Vec<f32>,
    /// The ticks per second that the scene was written for.
    pub(crate) rate: Option<f64>,
    pub(crate) vars: Table<VarId, Value>,
    pub(crate) spawn_entries: Vec<SpawnEntry>,
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Debug)]
pub(crate) struct LevelFile {
    /// As it is written.
    pub(crate) path: PathBuf,
    #[cfg_attr(not(feature = "level-files"), expect(dead_code))]
    pub(crate) settings: Settings,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub(crate) name: Name,
    pub(crate) starts_closed: bool,
    pub(crate) closes_after: Option<Time>,
    pub(crate) rule: Option<GateRule>,
}

/// One entry of `spawn`, or a door that is an object.
#[derive(Clone, Debug)]
pub(crate) struct SpawnEntry {
    pub(crate) names: Vec<Name>,
    /// Its names are generated, as `cat-1`, and so can change when another entry is added.
    pub(crate) is_numbered: bool,
    /// Of the entry as it is written.
    pub(crate) fingerprint: u64,
    pub(crate) kind: KindId,
    pub(crate) at: Vec3,
    pub(crate) facing: Vec3,
    pub(crate) within: f32,
    pub(crate) scale: Scales,
    /// Only what differs from the kind.
    pub(crate) attributes: Attributes,
    /// Its index among the doors, if it is one.
    pub(crate) door: Option<usize>,
}

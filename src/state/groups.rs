//! What several actors take part in: cut-scenes and circles.

use glam::Vec3;
use serde::Serialize;

use super::clock::Clock;
use super::target::ResolvedTarget;
use crate::base::{BehaviourId, CutsceneId, ObjectId, Row, Time, Value};
use crate::content::Content;
use crate::message::PerformanceId;

#[derive(Clone, Serialize)]
pub(crate) struct Performance {
    pub(crate) script: CutsceneId,
    pub(crate) command: Option<u64>,
    /// The object or point that plays each role.
    pub(crate) cast: Vec<ResolvedTarget>,
    /// The actor of each track. `None` if the cut-scene itself has despawned it.
    pub(crate) members: Vec<Option<Row>>,
    /// It starts at 0.
    pub(crate) clock: Clock,
    /// The game's last answer, which every track can read.
    pub(crate) answer: Option<Value>,
    /// When a track last arrived at a `meet`, exactly, on `clock`. Those who waited go on from that moment.
    pub(crate) last_arrival: Time,
    /// It has this only during a skip.
    pub(crate) skipping: Option<Skipping>,
    /// Triggered cut-scenes that are waiting for some of this cast. Each has its cast by role,
    /// where known, and the performance that triggered it.
    pub(crate) sequels: Vec<(CutsceneId, Vec<Option<ResolvedTarget>>, PerformanceId)>,
}

/// How a cut-scene takes part in a skip.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Skipping {
    /// It is the one that is skipped, so it does not wait for the game.
    Itself,
    /// The skipped one has triggered it. It goes on in sight afterwards.
    Alongside,
    /// Its remaining steps take no time.
    Instantly,
}

impl Performance {
    /// The objects that have a role.
    pub(crate) fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.cast.iter().filter_map(|player| player.object())
    }

    /// Whether it has reached its `limit`.
    pub(crate) fn is_overdue(&self, content: &Content, now: Time) -> bool {
        self.clock.read(now) >= content.cutscenes[self.script].limit
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Circle {
    pub(crate) behaviour: BehaviourId,
    /// The prop that it formed around, or the actor that it formed beside.
    pub(crate) around: Option<ObjectId>,
    pub(crate) centre: Vec3,
    /// The offset from the centre to the first place.
    pub(crate) spoke: Vec3,
    /// The angle from one place to the next, if walls leave only an arc. It is 0 for a whole ring.
    pub(crate) arc_step: f32,
    /// Whether `centre` and `spoke` are known. They are once a member has finished its `approach`.
    pub(crate) is_laid_out: bool,
    pub(crate) places: Vec<Option<Row>>,
}

impl Circle {
    pub(crate) fn has_room(&self) -> bool {
        self.places.contains(&None)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = Row> {
        self.places.iter().flatten().copied()
    }
}

//! What an actor knows: deeds, where it saw whom, what it has said, and why it feels as it does.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Serialize;
use thin_vec::ThinVec;

use crate::base::{DeedId, Name, ObjectId, SpeechId, Time};
use crate::message::InfluenceKind;

/// An actor has none until there is something to put in it.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Memory {
    /// In the order in which they were learnt. Some may be over their `lasts`.
    pub(crate) deeds: Vec<KnownDeed>,
    /// The latest deeds that have moved its opinion, and that it had no room for. It can neither recall nor tell them.
    pub(crate) judged: Vec<JudgedDeed>,
    pub(crate) sightings: Vec<Sighting>,
    /// By each line's key.
    pub(crate) spoken: BTreeMap<(u64, SpeechId), SpokenLine>,
    /// When its latest line of a speech, or of gossip, ends.
    pub(crate) speaks_until: Time,
    pub(crate) influences: Vec<KeptInfluence>,
}

/// An object as it is remembered, which may have despawned since.
#[derive(Clone, Serialize)]
pub(crate) struct Party {
    pub(crate) id: ObjectId,
    pub(crate) name: Name,
}

/// One doing of a deed.
#[derive(Clone, Serialize)]
pub(crate) struct Occurrence {
    pub(crate) deed: DeedId,
    pub(crate) number: u64,
    pub(crate) doer: Party,
    pub(crate) target: Option<Party>,
    /// By the Stage's clock, so that news grows old for those who are streamed out too.
    pub(crate) at: Time,
}

/// All that it takes to judge a deed only once, and to count its repeats for less.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct JudgedDeed {
    pub(crate) deed: DeedId,
    pub(crate) number: u64,
    pub(crate) doer: ObjectId,
    pub(crate) at: Time,
}

impl From<&Occurrence> for JudgedDeed {
    fn from(what: &Occurrence) -> Self {
        Self { deed: what.deed, number: what.number, doer: what.doer.id, at: what.at }
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct KnownDeed {
    pub(crate) what: Occurrence,
    /// Who told it. `None` for what the actor did or saw.
    pub(crate) from: Option<Party>,
    /// Those whom it takes to know, sorted.
    pub(crate) shared_with: ThinVec<ObjectId>,
    /// How often it has told this to listeners who all knew.
    pub(crate) told_in_vain: u8,
    /// The game put it there, so it is never forgotten to make room.
    pub(crate) is_planted: bool,
}

/// An object of a kind that the actor `watches`. The times are by the actor's clock.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Sighting {
    pub(crate) object: ObjectId,
    /// Awareness at `since`, and its change per second from then on. It rises only while the object is seen.
    pub(crate) level: f32,
    pub(crate) rate: f32,
    pub(crate) since: Time,
    pub(crate) last_place: Vec3,
    pub(crate) last_seen: Time,
}

impl Sighting {
    pub(crate) fn awareness(&self, clock: Time) -> f32 {
        (self.level + self.rate * (clock - self.since).seconds_f32()).clamp(0.0, 1.0)
    }

    pub(crate) fn is_seen(&self) -> bool {
        self.rate > 0.0
    }
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct SpokenLine {
    pub(crate) at: Time,
    pub(crate) cools_until: Time,
    /// It waits for the other lines of its priority to be used.
    pub(crate) has_had_turn: bool,
}

/// What moved an Affection.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct InfluenceSource {
    pub(crate) kind: InfluenceKind,
    pub(crate) name: Option<Name>,
    pub(crate) told_by: Option<Name>,
}

/// The sum of all that one source has done to one Affection.
#[derive(Clone, Serialize)]
pub(crate) struct KeptInfluence {
    pub(crate) toward: ObjectId,
    pub(crate) source: InfluenceSource,
    /// The latest such deed, as it is told.
    pub(crate) text: Option<Name>,
    pub(crate) change: f32,
    pub(crate) times: u32,
    /// The latest time, by the Stage's clock.
    pub(crate) at: Time,
}

/// A line has asked for a reply, which is due when the line ends.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Reply {
    pub(crate) speech: SpeechId,
    pub(crate) from: ObjectId,
    pub(crate) to: ObjectId,
    /// It is 1 for the reply to the first line.
    pub(crate) depth: u8,
}

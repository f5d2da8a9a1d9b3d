//! The stored form of what actors know.

use std::collections::BTreeMap;

use glam::Vec3;
use thin_vec::ThinVec;

use crate::base::{DeedId, Name, ObjectId, SpeechId, Time};
use crate::encoding::Finite;
use crate::message::InfluenceKind;
use crate::state::{
    InfluenceSource, JudgedDeed, KeptInfluence, KnownDeed, Memory, Occurrence, Party, Reply,
    Saying, Sighting, SpokenLine,
};

stored_struct!(Memory {
    deeds: Vec<KnownDeed>,
    judged: Vec<JudgedDeed>,
    sightings: Vec<Sighting>,
    spoken: BTreeMap<(u64, SpeechId), SpokenLine>,
    influences: Vec<KeptInfluence>,
    speaks_until: Time,
});
stored_struct!(Party { id: ObjectId, name: Name });
stored_struct!(Occurrence { deed: DeedId, number: u64, doer: Party, target: Option<Party>, at: Time });
stored_struct!(JudgedDeed { deed: DeedId, number: u64, doer: ObjectId, at: Time });
stored_struct!(KnownDeed { what: Occurrence, from: Option<Party>, shared_with: ThinVec<ObjectId>, is_planted: bool, told_in_vain: u8 = 0 });
stored_struct!(Sighting {
    object: ObjectId,
    level: Finite,
    rate: Finite,
    since: Time,
    last_place: Vec3,
    last_seen: Time
});
stored_struct!(SpokenLine { at: Time, cools_until: Time, has_had_turn: bool });
stored_struct!(Saying { place: Vec3, cools_until: Time });
stored_struct!(InfluenceSource { kind: InfluenceKind, name: Option<Name>, told_by: Option<Name> });
stored_struct!(KeptInfluence {
    toward: ObjectId,
    source: InfluenceSource,
    text: Option<Name>,
    change: Finite,
    times: u32,
    at: Time,
});
stored_struct!(Reply { speech: SpeechId, from: ObjectId, to: ObjectId, depth: u8 });
stored_word_enums!(InfluenceKind);

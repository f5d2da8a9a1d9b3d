//! Why an invited actor says no.

use crate::base::{BehaviourId, ObjectId};
use crate::message::Objection;

/// An `Objection` is there only while decisions are kept.
pub(crate) enum Refusal {
    /// The behaviour's `partner.when` is false.
    When(Option<Box<Objection>>),
    /// It is doing this, whose `invitable` is false.
    NotInvitable(BehaviourId, Option<Box<Objection>>),
    /// It is doing this, which its schedule has due.
    OnSchedule(BehaviourId),
    InCutscene,
    UnderOrders,
    /// It is in another act for two, or has another invitation.
    Paired,
    Paused,
    /// Its player has declined, or has not replied in time.
    Player,
    /// Time is skipped, so its player cannot be asked.
    NoPlayer,
    Misfit {
        affection: f32,
        intimacy: f32,
    },
    /// It is doing, or has put aside, something urgent.
    Urgent,
    /// It waits for this avatar's reply.
    Awaiting(ObjectId),
    /// It would have accepted with this chance.
    Chance(f32),
}

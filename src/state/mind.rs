//! What an actor is doing, and what it remembers.

use serde::Serialize;
use thin_vec::ThinVec;

use super::goal::{Goal, Plan, Role};
use super::read_only::ReadOnly;
use super::waiting::Want;
use crate::base::{BehaviourId, Name, ObjectId, OfferId, Random, Row, ShockId, Time};

/// The lists are `ThinVec`s to save memory, since every actor has them and most are empty.
#[derive(Clone, Serialize)]
pub(crate) struct Mind {
    pub(crate) goal: ReadOnly<Option<Goal>>,
    /// What starts when the running Goal has ended.
    pub(crate) next: ReadOnly<Option<Box<Plan>>>,
    /// The running Goal is to end without taking any more time.
    pub(crate) at_once: bool,
    /// How long ago its last step really ended, since that was between two ticks. The next step is shortened by
    /// this, so that durations add up at any tick rate. It is 0 while the actor waits.
    pub(crate) overshoot: Time,
    pub(crate) goals_begun: u64,
    pub(crate) clip: Option<Clip>,
    pub(crate) random: Random,
    /// When it last started a Goal of its own choosing.
    pub(crate) chose_at: Option<Time>,
    pub(crate) poll_at: Time,
    pub(crate) rests_until: Time,
    /// How many rests it has taken since its last Goal.
    pub(crate) rests: u8,
    /// The urgent Opportunities seen at the last poll. They have had their chance to interrupt.
    pub(crate) noticed: ThinVec<(OfferId, Option<ObjectId>)>,
    pub(crate) heard: ReadOnly<ThinVec<HeardShock>>,
    pub(crate) habits: ThinVec<(ShockId, Decaying)>,
    pub(crate) boredom: ThinVec<(BehaviourId, Decaying)>,
    /// Sorted by object.
    pub(crate) relationships: ThinVec<Relationship>,
    pub(crate) relationships_updated: Time,
    /// The object of its last Goal.
    pub(crate) focus: Option<ObjectId>,
    pub(crate) ignored: ThinVec<(Ignored, Time)>,
    pub(crate) wants: ReadOnly<ThinVec<Want>>,
    pub(crate) biases: Option<Box<Biases>>,
    pub(crate) pairing: ReadOnly<Option<Pairing>>,
    pub(crate) avatar: ReadOnly<Option<Box<Avatar>>>,
    /// It is cast in a cut-scene, though it may still be leaving what it was doing.
    pub(crate) role: ReadOnly<Option<Role>>,
}

impl Mind {
    pub(crate) fn new(random: Random, poll_at: Time) -> Self {
        Self {
            goal: None.into(),
            next: None.into(),
            at_once: false,
            overshoot: Time::ZERO,
            goals_begun: 0,
            clip: None,
            random,
            chose_at: None,
            poll_at,
            rests_until: Time::ZERO,
            rests: 0,
            noticed: ThinVec::new(),
            heard: ThinVec::new().into(),
            habits: ThinVec::new(),
            boredom: ThinVec::new(),
            relationships: ThinVec::new(),
            relationships_updated: Time::ZERO,
            focus: None,
            ignored: ThinVec::new(),
            wants: ThinVec::new().into(),
            biases: None,
            pairing: None.into(),
            avatar: None.into(),
            role: None.into(),
        }
    }

    /// Frees unused capacity.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.noticed.shrink_to_fit();
        self.heard.0.shrink_to_fit();
        self.habits.shrink_to_fit();
        self.boredom.shrink_to_fit();
        self.relationships.shrink_to_fit();
        self.ignored.shrink_to_fit();
    }

    /// What it is committed to: the Goal that is about to start, or else the running one.
    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.next.as_deref().or(self.goal.as_ref().map(|goal| &goal.plan))
    }

    pub(crate) fn take_next(&mut self) -> Option<Plan> {
        self.take_next_if(|_| true)
    }

    pub(crate) fn take_next_if(&mut self, test: impl FnOnce(&Plan) -> bool) -> Option<Plan> {
        let plan = self.next.0.take_if(|plan| test(plan))?;
        // The hurry was for this plan's sake.
        self.at_once = false;
        Some(*plan)
    }

    /// The Goal that is about to start, or else the running one unless that is ending.
    pub(crate) fn live_plan_mut(&mut self) -> Option<&mut Plan> {
        let running = self.goal.0.as_mut().filter(|goal| goal.frames[0].ending.is_none());
        self.next.0.as_deref_mut().or(running.map(|goal| &mut goal.plan))
    }

    pub(crate) fn avatar_mut(&mut self) -> Option<&mut Avatar> {
        self.avatar.0.as_deref_mut()
    }

    pub(crate) fn pairing_mut(&mut self) -> Option<&mut Pairing> {
        self.pairing.0.as_mut()
    }

    /// The Shocks that it has heard have had their chance to interrupt. Forgets those that fail `is_urgent`.
    pub(crate) fn age_shocks(&mut self, is_urgent: impl Fn(&HeardShock) -> bool) {
        self.heard.0.iter_mut().for_each(|heard| heard.fresh = false);
        self.heard.0.retain(is_urgent);
    }

    pub(crate) fn forget_shock(&mut self, index: usize) {
        self.heard.0.remove(index);
    }

    pub(crate) fn is_left_to_player(&self) -> bool {
        self.avatar.as_ref().is_some_and(|avatar| !avatar.on_autopilot)
    }

    /// Whether it is not controlled by a player, an order or a cut-scene.
    pub(crate) fn is_free(&self) -> bool {
        !self.is_left_to_player()
            && self.role.is_none()
            && !self.plan().is_some_and(|plan| plan.ordered)
    }

    /// Whether it has no Goal, partner, role or player.
    pub(crate) fn is_vacant(&self) -> bool {
        self.plan().is_none()
            && self.pairing.is_none()
            && self.role.is_none()
            && self.avatar.is_none()
    }

    pub(crate) fn is_doing(&self, is_it: impl Fn(BehaviourId) -> bool) -> bool {
        self.goal.iter().flat_map(|goal| goal.frames.iter()).any(|frame| is_it(frame.behaviour))
    }

    pub(crate) fn bond(&self, object: ObjectId) -> Option<&Relationship> {
        self.relationship_index(object).ok().map(|index| &self.relationships[index])
    }

    /// Where the relationship is in the list, or else where it belongs.
    pub(crate) fn relationship_index(&self, object: ObjectId) -> Result<usize, usize> {
        self.relationships.binary_search_by_key(&object, |bond| bond.object)
    }

    pub(crate) fn circle(&self) -> Option<u64> {
        self.goal.as_ref()?.frames.iter().rev().find_map(|frame| frame.circle)
    }
}

/// Kept only for actors that have a tree of behaviours, strengtheners or encouragement.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Biases {
    /// The behaviour in a tree that it did last.
    pub(crate) node: Option<BehaviourId>,
    /// The weight that encouragement adds.
    pub(crate) urges: Vec<(BehaviourId, Decaying)>,
    /// Where the ground was tapped, and until when that counts.
    pub(crate) tap: Option<(glam::Vec3, Time)>,
    /// When each strengthened behaviour was last done.
    pub(crate) last_done: Vec<(BehaviourId, Time)>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Clip {
    pub(crate) name: Name,
    /// It had no duration, and lasts until another is played or the Goal ends.
    pub(crate) held: bool,
}

/// A value that falls linearly to 0. It is computed when it is read.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Decaying {
    pub(crate) value: f32,
    pub(crate) since: Time,
}

impl Decaying {
    /// The list's entry for this key. A missing one is added with the value 0.
    pub(crate) fn entry<K: PartialEq>(list: &mut ThinVec<(K, Self)>, key: K) -> &mut Self {
        let index = list.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            list.push((key, Self::default()));
            list.len() - 1
        });
        &mut list[index].1
    }

    pub(crate) fn read(self, clock: Time, per_second: f32) -> f32 {
        (self.value - per_second * (clock - self.since).seconds_f32()).max(0.0)
    }

    /// Moves the value toward 1, by this fraction of the remaining gap.
    pub(crate) fn raise(&mut self, share: f32, clock: Time, per_second: f32) {
        let value = self.read(clock, per_second);
        *self = Self { value: value + (1.0 - value) * share, since: clock };
    }
}

/// A Shock that has reached the actor, and has not been acted on.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct HeardShock {
    pub(crate) shock: ShockId,
    pub(crate) source: Option<ObjectId>,
    pub(crate) at: glam::Vec3,
    pub(crate) since: Time,
    /// It has not yet had its one chance to interrupt.
    pub(crate) fresh: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Standing {
    Friend,
    Acquaintance,
    Foe,
}

/// An actor's feelings about one object.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Relationship {
    pub(crate) object: ObjectId,
    pub(crate) affection: f32,
    /// The last change in Affection, which carries over into the next.
    pub(crate) lagged: f32,
    pub(crate) attitude: f32,
    /// How strongly the next act counts as a first impression: 1 for a stranger, falling toward 0.
    pub(crate) newness: f32,
    /// How much of its Attention is used up.
    pub(crate) fatigue: Decaying,
    pub(crate) last_seen: Time,
    pub(crate) standing: Standing,
    /// A Command or a step has set its Affection, so it is never forgotten, and uses no `memory`.
    pub(crate) is_set: bool,
}

/// Something that an actor ignores for a while.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Ignored {
    Object(ObjectId),
    Inviting(ObjectId),
    Task(BehaviourId),
}

/// One side of an act for two that has been agreed.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Pairing {
    pub(crate) other: Row,
    /// The depth of the frame that runs the act. `None` while the actor is still leaving its last
    /// Goal.
    pub(crate) depth: Option<usize>,
    /// How many sync points it has reached. At each, the two actors wait for each other.
    pub(crate) arrivals: u32,
    pub(crate) holds_hand: bool,
    /// The distance between their centres while they hold hands, in metres.
    pub(crate) hand_span: f32,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Avatar {
    pub(crate) player: u32,
    /// How long after the last input it acts by itself.
    pub(crate) autopilot: Option<Time>,
    pub(crate) on_autopilot: bool,
    pub(crate) last_input: Time,
    pub(crate) invitation: Option<Invitation>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Invitation {
    pub(crate) from: Row,
    pub(crate) behaviour: BehaviourId,
}

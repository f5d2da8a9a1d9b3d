//! What an actor is doing, and what it remembers.

use serde::Serialize;
use thin_vec::ThinVec;

use super::goal::{Frame, Goal, Plan, Role};
use super::memory::{Memory, Sighting};
use super::read_only::ReadOnly;
use super::thread::{Lane, Thread};
use super::waiting::Want;
use crate::base::{
    BehaviourId, LayerId, Name, ObjectId, OfferId, Random, Row, Shared, ShockId, Time, Value,
};

/// Who commands one of an actor's threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Controller {
    /// The actor decides.
    Itself,
    /// The actor is an avatar with no order. What it had begun goes on, and it decides nothing.
    Player,
    /// The game has given an order, or `player` has requested one through a replica.
    Order {
        player: Option<u32>,
    },
    Cutscene,
}

/// The lists are `ThinVec`s to save memory, since every actor has them and most are empty.
#[derive(Clone, Serialize)]
pub(crate) struct Mind {
    pub(crate) main: Thread,
    /// The Goals that are put aside, the earliest first.
    pub(crate) suspended: ReadOnly<ThinVec<Thread>>,
    /// The layers that it has used, sorted.
    pub(crate) layers: ReadOnly<ThinVec<(LayerId, Thread)>>,
    pub(crate) goals_begun: u64,
    pub(crate) random: Random,
    pub(crate) poll_at: Time,
    /// When it last began a Goal, or ended its main one.
    pub(crate) lull_since: Time,
    pub(crate) rests_until: Time,
    /// How many rests it has taken since its last Goal.
    pub(crate) rests: u8,
    /// When each Opportunity is offered again.
    pub(crate) cooldowns: ThinVec<(OfferId, Time)>,
    pub(crate) habits: ThinVec<(ShockId, Decaying)>,
    pub(crate) boredom: ThinVec<(BehaviourId, Decaying)>,
    /// Sorted by object.
    pub(crate) relationships: ThinVec<Relationship>,
    pub(crate) relationships_updated: Time,
    /// The values of its kind's `toward` that have been set, sorted by object and name.
    pub(crate) toward: ReadOnly<ThinVec<(ObjectId, Name, Value)>>,
    /// The object of its last Goal.
    pub(crate) focus: Option<ObjectId>,
    pub(crate) ignored: ThinVec<(Ignored, Time)>,
    pub(crate) wants: ReadOnly<ThinVec<Want>>,
    pub(crate) memory: Option<Shared<Memory>>,
    pub(crate) biases: Option<Box<Biases>>,
    pub(crate) pairing: ReadOnly<Option<Pairing>>,
    pub(crate) avatar: ReadOnly<Option<Box<Avatar>>>,
    /// It is cast in a cut-scene, though it may still be leaving what it was doing.
    pub(crate) role: ReadOnly<Option<Role>>,
}

impl Mind {
    pub(crate) fn new(random: Random, poll_at: Time) -> Self {
        Self {
            main: Thread::default(),
            suspended: ThinVec::new().into(),
            layers: ThinVec::new().into(),
            goals_begun: 0,
            random,
            poll_at,
            lull_since: Time::ZERO,
            rests_until: Time::ZERO,
            rests: 0,
            cooldowns: ThinVec::new(),
            habits: ThinVec::new(),
            boredom: ThinVec::new(),
            relationships: ThinVec::new(),
            relationships_updated: Time::ZERO,
            toward: ThinVec::new().into(),
            focus: None,
            ignored: ThinVec::new(),
            wants: ThinVec::new().into(),
            memory: None,
            biases: None,
            pairing: None.into(),
            avatar: None.into(),
            role: None.into(),
        }
    }

    /// Frees unused capacity.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.main.shrink_to_fit();
        self.habits.shrink_to_fit();
        self.boredom.shrink_to_fit();
        self.relationships.shrink_to_fit();
        self.ignored.shrink_to_fit();
    }

    #[inline]
    pub(crate) fn thread(&self, lane: Lane) -> Option<&Thread> {
        match lane {
            Lane::Main => Some(&self.main),
            Lane::Suspended(index) => self.suspended.get(index),
            Lane::Layer(layer) => self.layers.iter().find(|it| it.0 == layer).map(|it| &it.1),
        }
    }

    #[inline]
    pub(super) fn thread_mut(&mut self, lane: Lane) -> Option<&mut Thread> {
        match lane {
            Lane::Main => Some(&mut self.main),
            Lane::Suspended(index) => self.suspended.0.get_mut(index),
            Lane::Layer(layer) => {
                self.layers.0.iter_mut().find(|it| it.0 == layer).map(|it| &mut it.1)
            }
        }
    }

    /// The main thread, those put aside from the latest back, and the layers.
    pub(crate) fn threads(&self) -> impl Iterator<Item = (Lane, &Thread)> + Clone {
        let suspended = self.suspended.iter().enumerate().rev();
        std::iter::once((Lane::Main, &self.main))
            .chain(suspended.map(|(index, thread)| (Lane::Suspended(index), thread)))
            .chain(self.layers.iter().map(|(layer, thread)| (Lane::Layer(*layer), thread)))
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = &Goal> + Clone {
        self.threads().filter_map(|(_, thread)| thread.goal.as_deref())
    }

    /// The running behaviours of all its threads.
    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame> + Clone {
        self.goals().flat_map(|goal| goal.frames.iter())
    }

    pub(super) fn frames_mut(&mut self) -> impl Iterator<Item = &mut Frame> {
        let threads = std::iter::once(&mut self.main).chain(&mut self.suspended.0);
        let threads = threads.chain(self.layers.0.iter_mut().map(|(_, thread)| thread));
        threads.filter_map(|it| it.goal.0.as_mut()).flat_map(|goal| goal.frames.iter_mut())
    }

    /// Call when the actor has thought. What it begins later starts with that tick.
    pub(crate) fn clear_overshoots(&mut self) {
        self.main.overshoot = Time::ZERO;
        self.layers.0.iter_mut().for_each(|(_, thread)| thread.overshoot = Time::ZERO);
    }

    /// The thread that has the body: the main one, unless that waits for a Goal that was put aside to end.
    pub(crate) fn body_lane(&self) -> Lane {
        let is_leaving = |it: &Thread| it.goal.as_ref().is_some_and(|it| it.suspension.is_none());
        self.suspended.iter().rposition(is_leaving).map_or(Lane::Main, Lane::Suspended)
    }

    /// What its main thread is committed to.
    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.main.plan()
    }

    pub(crate) fn memory_mut(&mut self) -> &mut Memory {
        self.memory.get_or_insert_default()
    }

    pub(crate) fn sightings(&self) -> &[Sighting] {
        self.memory.as_ref().map_or(&[], |memory| &memory.sightings)
    }

    pub(crate) fn avatar_mut(&mut self) -> Option<&mut Avatar> {
        self.avatar.0.as_deref_mut()
    }

    pub(crate) fn pairing_mut(&mut self) -> Option<&mut Pairing> {
        self.pairing.0.as_mut()
    }

    pub(crate) fn is_left_to_player(&self) -> bool {
        self.avatar.as_ref().is_some_and(|avatar| !avatar.on_autopilot)
    }

    #[inline]
    pub(crate) fn controller(&self, lane: Lane) -> Controller {
        match self.thread(lane).and_then(Thread::plan) {
            plan if self.role.is_some() || plan.is_some_and(|it| it.role.is_some()) => {
                Controller::Cutscene
            }
            Some(plan) if plan.ordered => Controller::Order { player: plan.player },
            _ if self.is_left_to_player() => Controller::Player,
            _ => Controller::Itself,
        }
    }

    /// Whether the actor itself decides what its body does.
    pub(crate) fn is_free(&self) -> bool {
        self.controller(Lane::Main) == Controller::Itself
    }

    /// Whether it has no Goal, partner, role or player.
    pub(crate) fn is_vacant(&self) -> bool {
        self.threads().all(|(_, thread)| thread.plan().is_none())
            && self.pairing.is_none()
            && self.role.is_none()
            && self.avatar.is_none()
    }

    pub(crate) fn is_doing(&self, is_it: impl Fn(BehaviourId) -> bool) -> bool {
        self.frames().any(|frame| is_it(frame.behaviour))
    }

    pub(crate) fn bond(&self, object: ObjectId) -> Option<&Relationship> {
        self.relationship_index(object).ok().map(|index| &self.relationships[index])
    }

    /// Where the relationship is in the list, or else where it belongs.
    pub(crate) fn relationship_index(&self, object: ObjectId) -> Result<usize, usize> {
        self.relationships.binary_search_by_key(&object, |bond| bond.object)
    }

    pub(crate) fn circle(&self) -> Option<u64> {
        self.main.goal.as_ref()?.frames.iter().rev().find_map(|frame| frame.circle)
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
    /// The game or a `set` step has given it its Affection, so it is never forgotten, and uses no `memory`.
    pub(crate) is_set: bool,
    /// How far Affection has moved since its start, or since it was last set. Only this part needs upkeep.
    pub(crate) built: f32,
    /// The time of the last act, or of the last step of neglect.
    pub(crate) kept_up: Time,
    /// There has been an act or an `add` that the game or a player wanted, so it is never crowded out.
    pub(crate) is_directed: bool,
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

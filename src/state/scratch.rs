//! Working data that does not affect the story: reusable lists, profiling counters, and
//! explanations of decisions.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU32, Ordering};

use super::body::Intent;
use super::goal::Goal;
use super::journal::Journal;
use super::memory::Occurrence;
use super::read_only::ReadOnly;
use super::traffic::UnseenTraffic;
use crate::base::geometry::Pose;
use crate::base::{DeedId, Interner, ObjectId, Pool, Time};
use crate::navigation::PausedSearch;

/// How much work one tick was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Commands applied or rejected.
    pub commands: u32,
    /// How many times an actor woke, to continue its Goal or to look around.
    pub thoughts: u32,
    /// How many times an actor weighed all its Opportunities.
    pub decisions: u32,
    /// Decisions that were postponed, because the tick had reached its limit.
    pub put_off: u32,
    /// Bodies that were steered, and did not just coast on.
    pub steered: u32,
    /// Heads whose reflexes ran.
    pub reflexes: u32,
    /// Tests of an object by `near` and `nearest`. In a dense crowd, this can vary with the threads.
    pub tested: u32,
    /// The nodes that walkers' path searches visited, where those count toward the tick's budget.
    pub searched: u32,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) counters: Counters,
    /// The deeds that this tick's Commands have planted, by deed, doer and target.
    pub(crate) planted: BTreeMap<(DeedId, ObjectId, Option<ObjectId>), Occurrence>,
    /// For `Counters::tested`, which is counted while the state is shared.
    pub(crate) tested: AtomicU32,
    /// Whether the current tick is longer than zero.
    pub(crate) is_time_passing: bool,
    /// The highest speed of any body that moves faster than its kind can run, or 0.
    pub(crate) fastest_sprint: f32,
    /// The player whose request is being carried out.
    pub(crate) requester: Option<u32>,
    /// Whether a cut-scene is being skipped right now.
    pub(crate) is_skipping: bool,
    /// Whether `skip_time` is under way.
    pub(crate) is_skipping_time: bool,
    /// The time that a `skip_time` Command has just asked for, and that Command's id.
    pub(crate) time_to_skip: Option<(Time, Option<u64>)>,
    /// The actors who began a clip, a line or a question in the cut-scene that is being skipped.
    pub(crate) untold: BTreeSet<ObjectId>,

    pub(crate) unseen: UnseenTraffic,
    /// How often the current step has called `random()`.
    pub(crate) random_calls: AtomicU32,
    /// The objects that were streamed in for a skip, and are yet to be streamed out again.
    pub(crate) fetched: Vec<ObjectId>,
    /// What the Commands of this tick have teleported, each with the pose that it had before.
    pub(crate) teleported: BTreeMap<ObjectId, Pose>,
    /// How many despawns are under way, each from the `leave` of the one before.
    pub(crate) nested_despawns: u32,
    /// Goes up whenever a world variable changes, which invalidates weights computed earlier.
    pub(crate) world_var_version: ReadOnly<u64>,
    /// `None` unless the game has asked for explanations.
    pub(crate) journal: Option<Box<Journal>>,
    /// The lists of the search at the head of the queue.
    pub(crate) paused_search: Option<PausedSearch>,
    /// How deeds are told. Everyone whose opinion a deed has moved keeps that text.
    pub(crate) deed_texts: Interner,
    pub(super) spare_goals: Pool<Goal>,
    pub(super) spare_intents: Pool<Intent>,
    /// At most one `Vec` of each type. They are kept so that a steady tick allocates nothing.
    lists: Vec<Box<dyn Any + Send + Sync>>,
}

impl Clone for Scratch {
    /// The spare lists are empty, so they are not copied. A paused search is built again when it is needed.
    fn clone(&self) -> Self {
        Self {
            planted: Default::default(),
            journal: self.journal.clone(),
            tested: self.counters().tested.into(),
            fetched: self.fetched.clone(),
            teleported: self.teleported.clone(),
            untold: BTreeSet::new(),
            deed_texts: Interner::default(),
            spare_goals: Pool::default(),
            spare_intents: Pool::default(),
            unseen: UnseenTraffic::default(),
            random_calls: AtomicU32::default(),
            paused_search: None,
            lists: Vec::new(),
            ..*self
        }
    }
}

impl Scratch {
    pub(crate) fn counters(&self) -> Counters {
        Counters { tested: self.tested.load(Ordering::Relaxed), ..self.counters }
    }

    pub(crate) fn keeps_decisions(&self) -> bool {
        self.journal.is_some()
    }

    pub(crate) fn keep_decisions(&mut self, wanted: bool) {
        self.journal = wanted.then(|| self.journal.take().unwrap_or_default());
    }

    /// Takes an empty list from the pool. Return it with `give_back`.
    pub(crate) fn borrow<T: Any>(&mut self) -> Vec<T> {
        self.place_for().map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn give_back<T: Any + Send + Sync>(&mut self, mut list: Vec<T>) {
        list.clear();
        match self.place_for() {
            Some(place) => *place = list,
            None => self.lists.push(Box::new(list)),
        }
    }

    fn place_for<T: Any>(&mut self) -> Option<&mut Vec<T>> {
        self.lists.iter_mut().find_map(|list| list.downcast_mut())
    }
}

//! Candidates: the Opportunities that one actor considers in one decision.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::schedule;
use crate::base::{ObjectId, OfferId, Row, ShockId};
use crate::content::{Content, Offer, Side};
use crate::evaluate::Scope;
use crate::game::Env;
use crate::message::{self, Cause, Source};
use crate::motion::can_reach;
use crate::sense;
use crate::state::{Lane, Plan, ResolvedTarget, State, Thread, ThreadId};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) offer: OfferId,
    pub(super) object: Option<ResolvedTarget>,
    pub(super) source: Source,
    pub(super) shock: Option<ShockId>,
    /// The index of that Shock among those that the thread has heard.
    pub(super) heard: u8,
    pub(super) urgency: f32,
    /// Its weight in the random draw.
    pub(super) weight: f64,
    /// Its index in the `Trace`, if there is one.
    pub(super) entry: u32,
}

/// What the filters recorded about each candidate, indexed by `Candidate::entry`.
pub(super) type Trace = RefCell<Vec<message::Candidate>>;

/// The objects that had no room for the actor, each with whether it was full. If not, it was another's turn.
pub(super) type Wanted = SmallVec<[(ObjectId, bool); 2]>;

pub(super) type Candidates = SmallVec<[Candidate; 8]>;

impl Candidate {
    pub(super) fn new(offer: OfferId, object: Option<ResolvedTarget>, source: Source) -> Self {
        Self { offer, object, source, shock: None, heard: 0, urgency: 0.0, weight: 1.0, entry: 0 }
    }

    /// Identifies the same Opportunity across polls.
    pub(super) fn identity(&self) -> (OfferId, Option<ObjectId>) {
        (self.offer, self.object.and_then(ResolvedTarget::object))
    }

    pub(super) fn plan(self, content: &Content) -> Plan {
        let plan = Plan::new(content.offers[self.offer].behaviour, self.object, self.source);
        Plan { offer: Some(self.offer), urgency: self.urgency, ..plan }
    }
}

/// The context for one actor's decision.
#[derive(Clone, Copy)]
pub(super) struct Decider<'a, 'e> {
    pub(super) state: &'a State,
    pub(super) env: &'a Env<'e>,
    pub(super) row: Row,
    /// The thread that it decides for. Only behaviours of that thread's layer count.
    pub(super) lane: Lane,
    /// Set for a player's menu, which also lists what the actor itself would skip.
    pub(super) for_player: bool,
    pub(super) trace: Option<&'a Trace>,
    pub(super) wanted: Option<&'a RefCell<Wanted>>,
}

impl<'a, 'e> Decider<'a, 'e> {
    pub(super) fn new(state: &'a State, env: &'a Env<'e>, thread: impl Into<ThreadId>) -> Self {
        let ThreadId { row, lane } = thread.into();
        Self { state, env, row, lane, for_player: false, trace: None, wanted: None }
    }

    pub(super) fn thread(self) -> &'a Thread {
        self.state.thread(ThreadId { row: self.row, lane: self.lane })
    }

    /// Whether the Opportunity is for this thread. A menu has those of all.
    pub(super) fn considers(self, offer: &Offer) -> bool {
        let content = self.env.content;
        content.layers.is_empty()
            || self.for_player
            || content.behaviours[offer.behaviour].layer == self.lane.layer()
    }

    /// Whether the Opportunity's Urgency can be above 0 now.
    pub(super) fn may_be_urgent(self, offer: &Offer) -> bool {
        offer.can_be_urgent()
            || schedule::is_binding(self.state, self.env.content, self.row, offer.behaviour)
    }

    /// Gives a new candidate its Urgency, less what has `faded`, and adds it to the trace.
    #[inline]
    pub(super) fn enter(self, candidate: Candidate, faded: f32) -> Candidate {
        let offer = self.offer(&candidate);
        let own = offer.urgency.fixed();
        let own = own.or_else(|| offer.urgency.get(&self.scope(&candidate)).ok()).unwrap_or(0.0);
        let urgency = match candidate.source {
            Source::Shock => own - faded,
            _ => own.max(schedule::urgency(self.scope(&candidate), self.row, offer.behaviour)),
        };
        self.traced(Candidate { urgency, ..candidate })
    }

    pub(super) fn offer(self, candidate: &Candidate) -> &'e Offer {
        &self.env.content.offers[candidate.offer]
    }

    pub(super) fn scope(self, candidate: &Candidate) -> Scope<'a, 'e> {
        let heard =
            candidate.shock.and_then(|_| self.thread().heard.get(usize::from(candidate.heard)));
        Scope {
            behaviour: Some(self.offer(candidate).behaviour),
            lane: self.lane,
            heard: heard.map_or(&[], |heard| &heard.data),
            ..Scope::new(self.state, self.env, self.row, candidate.object)
        }
    }

    /// The Tasks that this thread has to consider.
    pub(super) fn tasks(self, only_urgent: bool) -> impl Iterator<Item = OfferId> {
        let (content, kind) = (self.env.content, self.state.kind(self.env.content, self.row));
        let tasks = match self.lane.layer() {
            Some(layer) if !kind.task_layers.contains(&layer) => &[][..],
            _ if only_urgent => &kind.urgent_tasks,
            _ => &kind.tasks,
        };
        tasks.iter().copied().filter(move |id| self.wants(&content.offers[*id], only_urgent))
    }

    pub(super) fn add_tasks(self, candidates: &mut Candidates, only_urgent: bool) {
        self.tasks(only_urgent).for_each(|task| candidates.extend(self.task(task)));
    }

    fn task(self, task: OfferId) -> Option<Candidate> {
        let Self { state, env, row, .. } = self;
        let offer = &env.content.offers[task];
        let behaviour = &env.content.behaviours[offer.behaviour];
        // Finding its object may take a search. But that tests gates, and a trace must not change what the game is asked.
        let may_pass =
            offer.object.is_some() && self.trace.is_none() && !env.content.gates_ask_game;
        if may_pass && !self.meets_own_terms(task, None) {
            return None;
        }
        let object = match &offer.object {
            Some(target) => Scope::new(state, env, row, None).target(target),
            None if behaviour.takes_over => state.goal(row).and_then(|goal| *goal.frames[0].object),
            None => None,
        };
        let candidate = self.enter(Candidate::new(task, object, Source::Task), 0.0);
        if !self.requires(&candidate, object.is_some() || offer.object.is_none(), Cause::NoObject) {
            return None;
        }
        let candidate = self.condition(candidate)?;
        (self.has_room(&candidate) && self.can_use(&candidate)).then_some(candidate)
    }

    /// Whether its object, if it has one, is available and reachable.
    pub(super) fn can_use(self, candidate: &Candidate) -> bool {
        let Self { state, env, row, .. } = self;
        let walks = env.content.behaviours[self.offer(candidate).behaviour].walks_to_object;
        let is_usable = |id| {
            self.why_unavailable(id).is_none_or(|cause| self.requires(candidate, false, cause))
                && self.requires(
                    candidate,
                    !walks || self.is_bound_for(id) || can_reach(state, env, row, id),
                    Cause::Unreachable,
                )
        };
        candidate.object.and_then(ResolvedTarget::object).is_none_or(is_usable)
    }

    /// Whether its Goal has taken it to this object, or is doing so. Then the way needs no test.
    pub(super) fn is_bound_for(self, id: ObjectId) -> bool {
        self.state.goal(self.row).is_some_and(|goal| {
            let frame = &goal.frames[0];
            (frame.object_id(), frame.ending, frame.side) == (Some(id), None, Side::Lead)
                && self.env.content.behaviours[frame.behaviour].walks_to_object
        })
    }

    /// Reactions skip the Distance filter.
    pub(super) fn add_reactions(self, candidates: &mut Candidates, only_fresh: bool) {
        let content = self.env.content;
        let all = self.thread().heard.iter().zip(0..=u8::MAX);
        for (heard, index) in all.filter(|(heard, _)| heard.fresh || !only_fresh) {
            let shock = &content.shocks[heard.shock];
            let faded = sense::faded(content, heard, self.state.clock(self.row));
            let source = heard.source.filter(|id| self.state.objects.get(*id).is_some());
            let object =
                Some(source.map_or(ResolvedTarget::Point(heard.at), ResolvedTarget::Object));
            let offers = shock.offers.iter().filter(|it| self.considers(&content.offers[**it]));
            let reactions = offers.map(|offer| {
                let reaction = Candidate::new(*offer, object, Source::Shock);
                self.enter(Candidate { shock: Some(heard.shock), heard: index, ..reaction }, faded)
            });
            candidates.extend(
                reactions
                    .filter(|reaction| {
                        self.requires(reaction, reaction.urgency > 0.0, Cause::Faded)
                    })
                    .filter_map(|reaction| self.condition(reaction)),
            );
        }
    }
}

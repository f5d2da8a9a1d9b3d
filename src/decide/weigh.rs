//! Running the filters over all that an actor could do. This only reads the state.

use std::cell::RefCell;

use super::candidate::{Candidates, Decider, Trace, Wanted};
use crate::content::Content;
use crate::game::Env;
use crate::message;
use crate::state::{State, ThreadId};

/// All that an idle thread could do, or that could interrupt a busy one, each with its chance.
#[derive(Default)]
pub(crate) struct Weighed {
    pub(super) candidates: Candidates,
    pub(super) trace: Vec<message::Candidate>,
    pub(super) wanted: Wanted,
}

impl Weighed {
    pub(crate) fn weigh(&mut self, state: &State, env: &Env, thread: ThreadId) {
        self.weigh_traced(state, env, thread, state.scratch.keeps_decisions());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.candidates.is_empty()
    }

    /// Whether all the objects in it are still on the Stage.
    pub(crate) fn is_intact(&self, state: &State) -> bool {
        let objects = self.candidates.iter().filter_map(|it| it.identity().1);
        objects.chain(self.wanted.iter().map(|it| it.0)).all(|id| state.objects.get(id).is_some())
    }

    pub(super) fn weigh_traced(
        &mut self,
        state: &State,
        env: &Env,
        thread: ThreadId,
        is_traced: bool,
    ) {
        let (trace, candidates) = (Trace::default(), &mut self.candidates);
        let wanted = RefCell::default();
        let decider = Decider {
            trace: is_traced.then_some(&trace),
            wanted: Some(&wanted),
            ..Decider::new(state, env, thread)
        };
        candidates.clear();
        decider.add_reactions(candidates, false);
        decider.add_tasks(candidates, false);
        decider.add_offers(candidates, false);
        weigh(decider, candidates);
        (self.trace, self.wanted) = (trace.into_inner(), wanted.into_inner());
    }
}

/// Runs before the Urgency filter, so that an urgent act that does not fit cannot block the other candidates.
pub(super) fn weigh(decider: Decider, candidates: &mut Candidates) {
    if !candidates.is_empty() {
        decider.affection(candidates);
        decider.intimacy(candidates);
        decider.surroundings(candidates);
        candidates.retain(|candidate| candidate.weight > 0.0);
    }
}

/// The weight of resting. It halves with each rest in a row, so that the actor does not look stuck. A layer never rests.
pub(super) fn rest_weight(state: &State, content: &Content, thread: ThreadId) -> f64 {
    let weight = if thread.is_main() { state.kind(content, thread.row).rest.weight } else { 0.0 };
    libm::ldexp(weight, -i32::from(state.mind(thread.row).rests))
}

//! Bonus weight for a behaviour: from a schedule, from time since it was last done, and from encouragement. If a tree
//! of behaviours blocks it, the bonus goes to the next behaviour on the path to it.

use super::candidate::Decider;
use super::{schedule, tree};
use crate::base::{BehaviourId, Row, Time};
use crate::content::{Content, WeightBonus};
use crate::state::State;

impl<'a> Decider<'a, '_> {
    pub(super) fn added_weight(self, behaviour: BehaviourId) -> f64 {
        self.added_weights(behaviour).map(|(_, weight)| weight).sum()
    }

    /// Each part of the added weight, with its bonus. Encouragement has none.
    #[inline]
    pub(super) fn added_weights(
        self,
        behaviour: BehaviourId,
    ) -> impl Iterator<Item = (Option<&'a WeightBonus>, f64)> {
        let Self { state, env, row, .. } = self;
        let modifiers = &state.kind(env.content, row).modifiers;
        let leads_to = move |wanted| match env.content.behaviours[wanted].layer {
            Some(_) => wanted == behaviour,
            None => tree::first_step(state, env.content, row, wanted) == Some(behaviour),
        };
        let bonuses = modifiers.bonuses.iter().filter(move |bonus| leads_to(bonus.behaviour));
        let from_bonuses = bonuses.filter_map(move |bonus| {
            let active_for = match bonus.during {
                Some(_) => schedule::due_for(state, env.content, row, bonus)?,
                None => Time::NEVER,
            };
            let waited = self.time_since_done(bonus.behaviour).min(active_for).seconds();
            Some((Some(bonus), bonus.weight + bonus.strengthen * waited))
        });
        let urges = state.mind(row).biases.iter().flat_map(|biases| &biases.urges);
        let from_urges =
            urges.filter(move |(wanted, _)| leads_to(*wanted)).map(move |(_, urge)| {
                (None, f64::from(urge.read(state.clock(row), modifiers.encouragement.fade)))
            });
        from_bonuses.chain(from_urges)
    }

    fn time_since_done(self, behaviour: BehaviourId) -> Time {
        let Self { state, row, .. } = self;
        let mind = state.mind(row);
        if mind.is_doing(|doing| doing == behaviour) {
            return Time::ZERO;
        }
        let mut done = mind.biases.iter().flat_map(|biases| &biases.last_done);
        let last = done.find(|(known, _)| *known == behaviour).map(|(_, time)| *time);
        state.clock(row) - last.or(state.objects[state.id(row)].appeared).unwrap_or_default()
    }
}

/// Records when a behaviour was last done. Call when it ends, if it got past its `approach`.
pub(crate) fn note_done(state: &mut State, content: &Content, row: Row, behaviour: BehaviourId) {
    let bonuses = &state.kind(content, row).modifiers.bonuses;
    if bonuses.iter().any(|bonus| bonus.behaviour == behaviour && bonus.strengthen > 0.0) {
        let clock = state.clock(row);
        let done = &mut state.mind_mut(row).biases.get_or_insert_default().last_done;
        done.retain(|(known, _)| *known != behaviour);
        done.push((behaviour, clock));
    }
}

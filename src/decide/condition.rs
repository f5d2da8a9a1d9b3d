//! The Condition filter: drops what is not possible now, and weighs the rest as their author said.

use super::candidate::{Candidate, Decider};
use super::invitation::{is_invitable, is_shunned};
use super::tree;
use crate::base::BehaviourId;
use crate::expr::Expr;
use crate::message::Source;
use crate::observe::{Memo, Recalling, sees};
use crate::state::{Among, Crowds, Shun, Spot};

/// Keeps sums of weights finite.
const HEAVIEST: f64 = 1e100;

impl Decider<'_, '_> {
    pub(super) fn condition(self, candidate: Candidate) -> Option<Candidate> {
        self.condition_with(candidate, None)
    }

    /// `memo` is shared by the candidates that have one object.
    pub(super) fn condition_with(
        self,
        mut candidate: Candidate,
        memo: Option<&Memo>,
    ) -> Option<Candidate> {
        let (offer, scope) = (self.offer(&candidate), self.scope(&candidate));
        let facts = Recalling(scope, memo);
        let allows = |test: &Option<Expr>| test.as_ref().is_none_or(|test| test.holds(&facts));
        let is_routine =
            candidate.source != Source::Shock && offer.urgency == 0.0 && !self.for_player;
        if (is_routine
            && !tree::may_follow(self.state, self.env.content, self.row, offer.behaviour))
            || !allows(&offer.when)
            || !allows(&offer.while_)
            || !self.has_what_it_needs(&candidate)
        {
            return None;
        }
        let factors =
            self.state.kind(self.env.content, self.row).factors.iter().chain(&offer.factors);
        let factors =
            factors.map(|factor| self.env.ask(self.state, *factor, scope.question())?.as_number());
        for factor in std::iter::once(self.weight(&candidate, &facts)).chain(factors) {
            candidate.chance =
                (candidate.chance * factor.filter(|factor| *factor > 0.0)?).min(HEAVIEST);
        }
        (!offer.unique || self.others_doing(offer.behaviour, Crowds::Whole, 1) == 0)
            .then_some(candidate)
    }

    fn weight(self, candidate: &Candidate, facts: &Recalling) -> Option<f64> {
        let offer = self.offer(candidate);
        let own = offer.weight.number(facts)?;
        if candidate.source == Source::Shock {
            return Some(own);
        }
        let running =
            self.state.goal(self.row).filter(|goal| goal.plan.behaviour == offer.behaviour);
        let repeats = running.filter(|_| !self.for_player).map_or(0, |goal| goal.repeats);
        let worn = self.env.content.behaviours[offer.behaviour].wear * f64::from(repeats);
        Some((own + self.added_weight(offer.behaviour)).max(0.0) * (1.0 - worn))
    }

    fn has_what_it_needs(self, candidate: &Candidate) -> bool {
        let Self { state, env, row, .. } = self;
        let id = self.offer(candidate).behaviour;
        let (behaviour, object) =
            (&env.content.behaviours[id], candidate.object.and_then(Spot::object));
        // A reaction is tried whatever failed before, but a refusal stands.
        let shuns = |shun| {
            let is_heeded = candidate.source != Source::Shock || matches!(shun, Shun::Inviting(_));
            is_heeded && !self.for_player && is_shunned(state, row, shun)
        };
        let is_cast = |id| state.row(id).is_some_and(|other| state.mind(other).role.is_some());
        let is_onlooker = candidate.source == Source::Shock && !behaviour.walks_to_object;
        match object {
            Some(object) if !is_onlooker && is_cast(object) => false,
            None => behaviour.partner.is_none() && !shuns(Shun::Task(id)),
            Some(object) if behaviour.partner.is_some() => {
                state.row(object).is_some_and(|other| is_invitable(state, other))
                    && !shuns(Shun::Inviting(object))
                    && !shuns(Shun::Object(object))
            }
            Some(object) => !shuns(Shun::Object(object)),
        }
    }

    /// Counts, up to `most`, the other actors in sight who are doing it or are about to.
    pub(super) fn others_doing(self, behaviour: BehaviourId, crowds: Crowds, most: u32) -> u32 {
        let Self { state, env, row, .. } = self;
        let (sight, mut count) = (state.kind(env.content, row).sight, 0);
        state.objects.near(
            Among::Bodies,
            state.pose(row).at,
            sight,
            crowds,
            |kind| env.content.kinds[kind].actor,
            |id, _, _| {
                if count < most
                    && let Some(other) = state.objects[id].row.filter(|other| *other != row)
                {
                    let mind = state.mind(other);
                    let is_at_it = mind.is_doing(|doing| doing == behaviour)
                        || mind.next.as_ref().is_some_and(|next| next.behaviour == behaviour);
                    count += u32::from(is_at_it && sees(state, env, row, id));
                }
            },
        );
        count
    }
}

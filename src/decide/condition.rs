//! The Condition filter: drops what is not possible now, and applies the weights from the world's files.

use super::candidate::{Candidate, Decider};
use super::ignoring::{cooldown_left, is_ignored};
use super::invitation::is_invitable;
use super::ranges::Known;
use super::tree;
use crate::base::{BehaviourId, GameId, Time};
use crate::evaluate::{CachedScope, ValueCache, sees};
use crate::expr::Expr;
use crate::message::{Cause, Objection, Source};
use crate::state::{Category, Ignored, ResolvedTarget, Sampling};

/// Keeps sums of weights finite.
const MAX_WEIGHT: f64 = 1e100;

impl Decider<'_, '_> {
    pub(super) fn condition(self, candidate: Candidate) -> Option<Candidate> {
        self.condition_with(candidate, &self.offer(&candidate).when, Known::Nothing, None)
    }

    /// `when` is its own, unless that is known to hold. `cache` is shared by all candidates with the same object.
    pub(super) fn condition_with(
        self,
        mut candidate: Candidate,
        when: &Option<Expr>,
        known: Known,
        cache: Option<&ValueCache>,
    ) -> Option<Candidate> {
        let (offer, scope) = (self.offer(&candidate), self.scope(&candidate));
        let cached_scope = CachedScope(scope, cache);
        let is_routine = candidate.source != Source::Shock
            && candidate.urgency == 0.0
            && self.lane.layer().is_none()
            && !self.for_player;
        let may_follow = !is_routine
            || tree::may_follow(self.state, self.env.content, self.row, offer.behaviour);
        if !self.requires(&candidate, may_follow, Cause::Tree)
            || !self.is_open(&candidate)
            || !self.passes(&candidate, when, &cached_scope, Cause::When)
            || !self.passes(&candidate, &offer.while_, &cached_scope, Cause::While)
            || !self.has_what_it_needs(&candidate)
        {
            return None;
        }
        let scaled = |weight: f64, factor: f64| (weight * factor).min(MAX_WEIGHT);
        candidate.weight = scaled(candidate.weight, self.weight(&candidate, known, &cached_scope)?);
        for id in self.state.kind(self.env.content, self.row).factors.iter().chain(&offer.factors) {
            candidate.weight = scaled(candidate.weight, self.game_factor(&candidate, *id)?);
        }
        let is_alone = !offer.unique || self.others_doing(offer.behaviour, Sampling::Whole, 1) == 0;
        self.requires(&candidate, is_alone, Cause::Unique).then_some(candidate)
    }

    /// Whether its `cooldown` is over, and its layer is not blocked.
    fn is_open(self, candidate: &Candidate) -> bool {
        let (Self { state, env, row, .. }, offer) = (self, self.offer(candidate));
        let left = offer.cooldown.as_ref().map(|_| cooldown_left(state, row, candidate.offer));
        if let Some(left) = left.filter(|left| *left > Time::ZERO) {
            let objection = || Objection::new(Cause::Cooldown).with("seconds left", left.seconds());
            self.trace_drop(candidate, objection);
            return false;
        }
        let layer = env.content.behaviours[offer.behaviour].layer;
        let Some(blocker) = layer.and_then(|it| state.blocker(env.content, row, it)) else {
            return true;
        };
        let name = &env.content.behaviours[blocker].name;
        self.trace_drop(candidate, || Objection::new(Cause::Blocked).with("by", name.clone()));
        false
    }

    /// The weight with bonuses and wear, or `None` if it is not above 0.
    fn weight(
        self,
        candidate: &Candidate,
        known: Known,
        cached_scope: &CachedScope,
    ) -> Option<f64> {
        let (behaviour, is_reaction) =
            (self.offer(candidate).behaviour, candidate.source == Source::Shock);
        let added = if is_reaction { 0.0 } else { self.added_weight(behaviour) };
        // Added weight lets an offer pass whose guards do not hold.
        let (offer, is_guarded) = (self.offer(candidate), known == Known::OwnParts && added <= 0.0);
        let own = if is_guarded { offer.guarded_weight() } else { &offer.weight };
        let weight = self.total_weight(candidate, own, cached_scope, added)?;
        let running = self.state.goal(self.row).filter(|goal| goal.plan.behaviour == behaviour);
        let repeats =
            running.filter(|_| !self.for_player && !is_reaction).map_or(0, |goal| goal.repeats);
        let wear_factor = 1.0 - self.env.content.behaviours[behaviour].wear * f64::from(repeats);
        self.trace_factor(candidate, "weight", weight);
        self.trace_factor(candidate, "wear", wear_factor);
        Some(weight * wear_factor).filter(|weight| *weight > 0.0)
    }

    /// The game's factor, or `None` if it is missing or not above 0.
    fn game_factor(self, candidate: &Candidate, id: GameId) -> Option<f64> {
        let answer = self.env.ask(self.state, id, self.scope(candidate).question());
        let factor = answer.and_then(|answer| answer.as_number());
        if self.trace.is_some() {
            let name = format!("game.{}", self.env.content.game_names[id].name);
            match factor {
                Some(factor) => self.trace_factor(candidate, &name, factor),
                None => self.trace_drop(candidate, || Objection {
                    values: vec![(name.into(), None)],
                    ..Objection::new(Cause::Weight)
                }),
            }
        }
        factor.filter(|factor| *factor > 0.0)
    }

    fn has_what_it_needs(self, candidate: &Candidate) -> bool {
        let Self { state, env, row, .. } = self;
        let id = self.offer(candidate).behaviour;
        let (behaviour, object) =
            (&env.content.behaviours[id], candidate.object.and_then(ResolvedTarget::object));
        // Reactions ignore earlier failures, but still respect a refused invitation.
        let ignored = |entry| {
            let applies =
                candidate.source != Source::Shock || matches!(entry, Ignored::Inviting(_));
            applies && !self.for_player && is_ignored(state, row, entry)
        };
        let is_onlooker = candidate.source == Source::Shock && !behaviour.walks_to_object;
        let is_invited =
            |other| state.row(other).is_some_and(|other| is_invitable(state, env, other, id));
        let is_for_two = behaviour.partner.is_some();
        let cause = match object {
            None if is_for_two => Cause::NoObject,
            None if ignored(Ignored::Task(id)) => Cause::Shunned,
            Some(object) if !is_onlooker && state.is_cast(object) => Cause::InCutscene,
            Some(object) if is_for_two && !is_invited(object) => Cause::NoPartner,
            Some(object) if is_for_two && ignored(Ignored::Inviting(object)) => Cause::Shunned,
            Some(object) if ignored(Ignored::Object(object)) => Cause::Shunned,
            _ => return true,
        };
        self.requires(candidate, false, cause)
    }

    /// Counts, up to `most`, the other actors in sight who are doing it or are about to.
    pub(super) fn others_doing(self, behaviour: BehaviourId, sampling: Sampling, most: u32) -> u32 {
        let Self { state, env, row, .. } = self;
        let (sight, mut count) = (state.kind(env.content, row).sight, 0);
        state.objects.near(
            Category::Actors,
            state.pose(row).at,
            sight,
            sampling,
            |kind| env.content.kinds[kind].actor,
            |id, _, _| {
                if count < most
                    && let Some(other) = state.objects[id].row.filter(|other| *other != row)
                {
                    let mind = state.mind(other);
                    let is_doing_it = mind.is_doing(|doing| doing == behaviour)
                        || mind
                            .threads()
                            .any(|(_, it)| it.plan().is_some_and(|it| it.behaviour == behaviour));
                    count += u32::from(is_doing_it && sees(state, env, row, id));
                }
            },
        );
        count
    }
}

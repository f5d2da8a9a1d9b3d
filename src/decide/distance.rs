//! The Distance filter: finds visible objects that have room, and favours nearer ones.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::candidate::{Candidate, Candidates, Decider};
use super::trace::misfit;
use crate::base::{KindId, ObjectId, OfferId, Random};
use crate::content::Offer;
use crate::evaluate::{ValueCache, sees};
use crate::feelings;
use crate::message::{Cause, Source};
use crate::motion::can_reach;
use crate::state::{Category, ResolvedTarget, Sampling};

/// Only this many objects of each kind count, so that fifty flowers do not outweigh one friend.
const MAX_PER_KIND: usize = 4;
/// How many objects of one kind may be checked to find those. It is divided among all actors.
const CHECK_BUDGET: usize = 64_000;
const MIN_CHECKS: usize = 32;
/// With at least this many checks per actor, dense crowds are sorted in full instead of sampled.
const FULL_SORT_CHECKS: usize = 256;
/// An object with at least this Affection, positive or negative, counts even if many others are nearer.
const STRONG_AFFECTION: f32 = 0.4;

/// Up to `checks` items. If there are more, half are the nearest, and half are a window of the rest that moves with
/// `turn`, so that every item is checked sooner or later.
fn rotating_sample<T>(nearest_first: &[T], checks: usize, turn: u64) -> impl Iterator<Item = &T> {
    let always = if nearest_first.len() > checks { checks / 2 } else { nearest_first.len() };
    let (near, far) = nearest_first.split_at(always);
    let (before, after) = far.split_at((turn % far.len().max(1) as u64) as usize);
    near.iter().chain(after).chain(before).take(checks)
}

impl Decider<'_, '_> {
    pub(super) fn add_offers(self, candidates: &mut Candidates, only_urgent: bool) {
        let (content, is_traced) = (self.env.content, self.trace.is_some());
        let sight = self.state.kind(content, self.row).sight;
        // A menu has the offers of all layers, and a trace also tells of what is out of range.
        let range = if self.for_player || is_traced {
            sight
        } else {
            let mut offers = self.possible_offers(only_urgent).iter();
            let Some(range) = offers.find_map(|id| self.range(*id, only_urgent)) else { return };
            range
        };
        let wanted = |offer: &Offer| self.wants(offer, only_urgent);
        let offers_any = |kind: KindId| {
            content.kinds[kind].offers.iter().any(|offer| wanted(&content.offers[*offer]))
        };
        let (nearest, checks) = if self.for_player {
            (usize::MAX, usize::MAX)
        } else {
            (MAX_PER_KIND, (CHECK_BUDGET / self.state.actors.len()).max(MIN_CHECKS))
        };
        let turn = Random::key(self.state.now.bits(), self.row.0.into());
        let sampling =
            if checks >= FULL_SORT_CHECKS { Sampling::Whole } else { Sampling::Sampled(turn) };
        let mut near =
            self.in_range(range, sampling, |kind| !content.kinds[kind].offers.is_empty());
        // Non-negative floats sort in the same order as their bits.
        near.sort_unstable_by_key(|(kind, squared, id)| {
            u128::from(kind.0) << 64 | u128::from(squared.to_bits()) << 32 | u128::from(id.index)
        });

        let mut seen = SmallVec::<[ObjectId; 64]>::new();
        for of_kind in near.chunk_by(|a, b| a.0 == b.0) {
            // The kind's own range, so that the sample is the same however far the actor has looked.
            let range = self.longest_range(&content.kinds[of_kind[0].0].offers, only_urgent);
            let count =
                range.map_or(0, |range| of_kind.partition_point(|it| it.1 <= range * range));
            let (within, beyond) = of_kind.split_at(count);
            rotating_sample(within, checks, turn)
                .map(|(_, _, id)| *id)
                .inspect(|id| seen.push(*id))
                .filter(|id| self.add_object(candidates, *id, wanted))
                .take(nearest)
                .for_each(drop);
            for (_, _, id) in beyond.iter().take(if is_traced { checks } else { 0 }) {
                seen.push(*id);
                self.add_object(candidates, *id, wanted);
            }
        }
        let here = self.state.pose(self.row).at;
        for id in self.strongly_felt_objects() {
            let is_in_range =
                is_traced || self.state.objects.pose(id).at.distance_squared(here) <= range * range;
            if is_in_range && !seen.contains(&id) {
                seen.push(id);
                self.add_object(candidates, id, wanted);
            }
        }
        if is_traced {
            self.trace_unchecked(&seen, offers_any, wanted);
        }
    }

    /// Adds to the trace the nearest few objects of each kind that were not checked.
    #[cold]
    fn trace_unchecked(
        self,
        seen: &[ObjectId],
        offers_any: impl Fn(KindId) -> bool,
        wanted: impl Fn(&Offer) -> bool,
    ) {
        let Self { state, env, row, .. } = self;
        let mut nearest = BTreeMap::<KindId, Vec<(f32, ObjectId)>>::new();
        let mut offering = BTreeMap::new();
        for id in state.objects.ids().filter(|id| *id != state.id(row)) {
            let kind = state.objects[id].kind;
            if !*offering.entry(kind).or_insert_with(|| offers_any(kind)) {
                continue;
            }
            let squared = state.pose(row).at.distance_squared(state.objects.pose(id).at);
            let few = nearest.entry(kind).or_default();
            let place = few.partition_point(|(nearer, _)| *nearer <= squared);
            if place < MAX_PER_KIND && !seen.contains(&id) {
                few.insert(place, (squared, id));
                few.truncate(MAX_PER_KIND);
            }
        }
        for (_, id) in nearest.into_values().flatten() {
            let cause = if sees(state, env, row, id) { Cause::Farther } else { Cause::Unseen };
            self.trace_object(id, &wanted, cause);
        }
    }

    /// Adds all of an object's offers to the trace as dropped.
    fn trace_object(self, id: ObjectId, wanted: impl Fn(&Offer) -> bool, cause: Cause) {
        if self.trace.is_some() {
            for offer in self.offers_of(id, wanted) {
                self.requires(&self.offered(offer, id), false, cause);
            }
        }
    }

    fn offers_of(
        self,
        id: ObjectId,
        wanted: impl Fn(&Offer) -> bool,
    ) -> impl Iterator<Item = OfferId> {
        let content = self.env.content;
        let offers = self.state.kind_of(content, id).offers.iter().copied();
        offers.filter(move |offer| wanted(&content.offers[*offer]))
    }

    fn offered(self, offer: OfferId, by: ObjectId) -> Candidate {
        self.enter(Candidate::new(offer, Some(ResolvedTarget::Object(by)), Source::Object), 0.0)
    }

    fn in_range(
        self,
        range: f32,
        sampling: Sampling,
        wanted: impl Fn(KindId) -> bool,
    ) -> SmallVec<[(KindId, f32, ObjectId); 128]> {
        let Self { state, row, .. } = self;
        let (me, mut near) = (state.id(row), SmallVec::new());
        state.objects.near(
            Category::All,
            state.pose(row).at,
            range,
            sampling,
            wanted,
            |id, kind, squared| {
                if id != me {
                    near.push((kind, squared, id));
                }
            },
        );
        near
    }

    /// Objects that the actor strongly likes or dislikes, from experience or by name in its file.
    fn strongly_felt_objects(self) -> impl Iterator<Item = ObjectId> {
        let Self { state, env, row, .. } = self;
        let (me, mind) = (state.id(row), state.mind(row));
        let felt = mind
            .relationships
            .iter()
            .filter(|bond| bond.affection.abs() >= STRONG_AFFECTION)
            .map(|bond| bond.object);
        let named = (state.objects[me]
            .attribute_layers(env.content)
            .flat_map(|attributes| &attributes.likes_names))
        .filter(|(_, affection)| affection.abs() >= STRONG_AFFECTION)
        .filter_map(|(name, _)| state.objects.find(name))
        .filter(|id| mind.bond(*id).is_none());
        felt.chain(named).filter(move |id| *id != me && state.objects.get(*id).is_some())
    }

    /// Why the object is unavailable, if it is.
    pub(super) fn why_unavailable(self, id: ObjectId) -> Option<Cause> {
        let Self { state, row, .. } = self;
        if state.is_cast(id) {
            return Some(Cause::InCutscene);
        }
        state.objects.carrier(id).filter(|by| *by != state.id(row)).map(|_| Cause::Carried)
    }

    /// Adds the object's offers that are possible now. Returns whether there were any.
    fn add_object(
        self,
        candidates: &mut Candidates,
        id: ObjectId,
        wanted: impl Fn(&Offer) -> bool,
    ) -> bool {
        let Self { state, env, row, .. } = self;
        let unseen = || (!sees(state, env, row, id)).then_some(Cause::Unseen);
        if let Some(cause) = self.why_unavailable(id).or_else(unseen) {
            self.trace_object(id, wanted, cause);
            return false;
        }
        let distance = state.pose(row).at.distance(state.objects.pose(id).at);
        let nearness =
            1.0 - 0.5 * distance / state.kind(env.content, row).sight.max(f32::MIN_POSITIVE);
        let (before, cache) = (candidates.len(), ValueCache::default());
        // Test Intimacy early: its filter would drop these anyway, and it is much cheaper than a Condition.
        let want = LazyCell::new(|| feelings::want(state, env.content, row, id));
        candidates.extend(self.offers_of(id, wanted).filter_map(|offer| {
            let candidate = self.offered(offer, id);
            if let Some(intimacy) = self.offer(&candidate).intimacy
                && !self.for_player
                && !feelings::may_fit(intimacy, *want)
            {
                self.trace_drop(&candidate, || misfit(intimacy, *want));
                return None;
            }
            self.trace_factor(&candidate, "nearness", nearness);
            self.condition_with(Candidate { weight: nearness.into(), ..candidate }, Some(&cache))
                .filter(|candidate| self.has_room(candidate))
        }));
        let needs_walk = |candidate: &Candidate| {
            env.content.behaviours[self.offer(candidate).behaviour].walks_to_object
        };
        if candidates[before..].iter().any(needs_walk) && !can_reach(state, env, row, id) {
            let kept: Candidates = candidates
                .drain(before..)
                .filter(|candidate| {
                    self.requires(candidate, !needs_walk(candidate), Cause::Unreachable)
                })
                .collect();
            candidates.extend(kept);
        }
        candidates.len() > before
    }
}

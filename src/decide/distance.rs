//! The Distance filter: finds visible objects that have room, and favours nearer ones.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::candidate::{Candidate, Candidates, Decider};
use super::ranges::{Known, Ranges};
use super::trace::misfit;
use crate::base::{KindId, ObjectId, OfferId, Random};
use crate::content::Offer;
use crate::evaluate::{CachedScope, Scope, ValueCache, sees};
use crate::feelings;
use crate::message::{Cause, Source};
use crate::motion::can_reach;
use crate::state::{ResolvedTarget, Sampling};

/// Only this many objects of each kind count, so that fifty flowers do not outweigh one friend.
const MAX_PER_KIND: usize = 4;
/// How many objects of one kind may be checked to find those. It is divided among all actors.
const CHECK_BUDGET: usize = 64_000;
const MIN_CHECKS: usize = 32;
/// With at least this many checks per actor, dense crowds are sorted in full instead of sampled.
const FULL_SORT_CHECKS: usize = 256;
/// This many objects are quicker to sort than to sift first.
const FEW: usize = 8;
/// An object with at least this Affection, positive or negative, counts even if many others are nearer.
const STRONG_AFFECTION: f32 = 0.4;

/// Objects, each with its kind and its squared distance.
type Nearby = SmallVec<[(KindId, f32, ObjectId); 128]>;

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
        let (state, content, is_traced) = (self.state, self.env.content, self.trace.is_some());
        let sight = self.state.kind(content, self.row).sight;
        let cache = &ValueCache::default();
        // A menu has the offers of all layers, and a trace also tells of what is out of range.
        let first = if self.for_player || is_traced {
            None
        } else {
            let mut offers = self.possible_offers(only_urgent).iter().enumerate();
            match offers.find_map(|(n, id)| Some((n, self.range(*id, only_urgent, cache)?))) {
                None => return,
                first => first,
            }
        };
        let range = first.map_or(sight, |(_, range)| range);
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
        let mut near = Nearby::new();
        let is_sampled = self.find_in_range(range, sampling, &mut near) > Sampling::WHOLE_UP_TO;
        if near.is_empty() && !is_sampled && !is_traced {
            return;
        }
        let open = self.open_offers(near.iter().map(|it| it.0), first, only_urgent, cache);
        if open.len() < self.possible_offers(only_urgent).len() && near.len() > FEW && !is_traced {
            near.retain(|(kind, ..)| self.open_offers_of(*kind, &open).next().is_some());
        }
        // Non-negative floats sort in the same order as their bits.
        near.sort_unstable_by_key(|(kind, squared, id)| {
            u128::from(kind.0) << 64 | u128::from(squared.to_bits()) << 32 | u128::from(id.index)
        });

        if state.actors.is_large_crowd() {
            let firsts =
                near.chunk_by(|a, b| a.0 == b.0).flat_map(|it| it.iter().take(MAX_PER_KIND));
            state.prefetch_others(firsts.map(|(.., id)| *id));
        }

        let (mut seen, mut has_passed_over) = (SmallVec::<[ObjectId; 64]>::new(), is_sampled);
        for of_kind in near.chunk_by(|a, b| a.0 == b.0) {
            // The kind's own range, so that the sample is the same however far the actor has looked.
            let ranges: Ranges = self.open_offers_of(of_kind[0].0, &open).collect();
            let range = ranges.iter().map(|(_, range)| *range).reduce(f32::max);
            let count =
                range.map_or(0, |range| of_kind.partition_point(|it| it.1 <= range * range));
            let (within, beyond) = of_kind.split_at(count);
            let (mut found, seen_before) = (0, seen.len());
            for &(_, squared, id) in rotating_sample(within, checks, turn) {
                seen.push(id);
                found += usize::from(if is_traced {
                    self.add_object(candidates, id, self.offers_of(id, wanted), Known::Nothing)
                } else {
                    let in_range = ranges.iter().filter(|(_, range)| squared <= range * range);
                    let offers = in_range.map(|(offer, _)| *offer);
                    self.add_object(candidates, id, offers, Known::OwnParts)
                });
                if found == nearest {
                    break;
                }
            }
            has_passed_over |= seen.len() - seen_before < within.len();
            for (_, _, id) in beyond.iter().take(if is_traced { checks } else { 0 }) {
                seen.push(*id);
                self.add_object(candidates, *id, self.offers_of(*id, wanted), Known::Nothing);
            }
        }
        if has_passed_over || is_traced {
            let here = self.state.pose(self.row).at;
            for id in self.strongly_felt_objects() {
                let squared = self.state.objects.pose(id).at.distance_squared(here);
                if (is_traced || squared <= range * range) && !seen.contains(&id) {
                    seen.push(id);
                    self.add_object(candidates, id, self.offers_of(id, wanted), Known::Nothing);
                }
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
            self.trace_object(id, self.offers_of(id, &wanted), cause);
        }
    }

    /// Adds all of an object's offers to the trace as dropped.
    fn trace_object(self, id: ObjectId, offers: impl Iterator<Item = OfferId>, cause: Cause) {
        if self.trace.is_some() {
            for offer in offers {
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

    /// Lists the objects that have offers. Returns how many objects it has tested.
    fn find_in_range(self, range: f32, sampling: Sampling, near: &mut Nearby) -> usize {
        let Self { state, env, row, .. } = self;
        let (me, at) = (state.id(row), state.pose(row).at);
        let has_offers = |kind: KindId| !env.content.kinds[kind].offers.is_empty();
        let among = state.vicinity(row).offerers;
        state.objects.near(among, at, range, sampling, has_offers, |id, kind, squared| {
            if id != me {
                near.push((kind, squared, id));
            }
        })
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
        offers: impl Iterator<Item = OfferId>,
        known: Known,
    ) -> bool {
        let Self { state, env, row, .. } = self;
        let is_seen = LazyCell::new(|| sees(state, env, row, id));
        // Sight is dearer than most Conditions. But a trace names it first, and the game is asked only about what is seen.
        let looks_first = self.trace.is_some()
            || state.kind_of(env.content, id).offers_ask_game
            || !state.kind(env.content, row).factors.is_empty();
        let unseen = || (looks_first && !*is_seen).then_some(Cause::Unseen);
        if let Some(cause) = self.why_unavailable(id).or_else(unseen) {
            self.trace_object(id, offers, cause);
            return false;
        }
        let distance = state.pose(row).at.distance(state.objects.pose(id).at);
        let nearness =
            1.0 - 0.5 * distance / state.kind(env.content, row).sight.max(f32::MIN_POSITIVE);
        let (before, cache) = (candidates.len(), ValueCache::default());
        let object = Some(ResolvedTarget::Object(id));
        let scope = CachedScope(
            Scope { lane: self.lane, ..Scope::new(state, env, row, object) },
            Some(&cache),
        );
        // Test Intimacy early: its filter would drop these anyway, and it is much cheaper than a Condition.
        let want = LazyCell::new(|| feelings::want(state, env.content, row, id));
        for offer in offers {
            let intimacy = env.content.offers[offer].intimacy.filter(|_| !self.for_player);
            if let Some(intimacy) = intimacy.filter(|it| !feelings::may_fit(*it, *want)) {
                if looks_first {
                    let candidate = self.offered(offer, id);
                    self.trace_drop(&candidate, || misfit(intimacy, *want));
                }
                continue;
            }
            // Most offers end here, so this comes before the work of making a candidate.
            let is_impossible = || {
                let offered = &env.content.offers[offer];
                let holds = match known {
                    Known::OwnParts => offered.other_terms().all(|term| term.holds(&scope)),
                    Known::Nothing => offered.when.as_ref().is_none_or(|it| it.holds(&scope)),
                };
                !holds || self.is_in_vain(offer, id)
            };
            if !looks_first && is_impossible() {
                continue;
            }
            let when = if looks_first { &env.content.offers[offer].when } else { &None };
            let candidate = Candidate { weight: nearness.into(), ..self.offered(offer, id) };
            self.trace_factor(&candidate, "nearness", nearness);
            let Some(candidate) = self.condition_with(candidate, when, known, Some(&cache)) else {
                continue;
            };
            if !*is_seen {
                return false;
            }
            if self.has_room(&candidate) {
                candidates.push(candidate);
            }
        }
        let needs_walk = |candidate: &Candidate| {
            env.content.behaviours[self.offer(candidate).behaviour].walks_to_object
        };
        if candidates[before..].iter().any(needs_walk)
            && !self.is_bound_for(id)
            && !can_reach(state, env, row, id)
        {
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

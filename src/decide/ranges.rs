//! How far an actor has to look for offers. It need not look at all for one that its own state rules out.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::candidate::Decider;
use super::ignoring::cooldown_left;
use super::schedule;
use crate::base::{KindId, OfferId, Time};
use crate::content::Offer;
use crate::evaluate::{CachedScope, Scope, ValueCache};
use crate::state::OfferList;

/// Offers, each with how near its object must be.
pub(super) type Ranges = SmallVec<[(OfferId, f32); 32]>;

/// What is known to hold of an Opportunity before its object is looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Known {
    Nothing,
    /// See `meets_own_terms`.
    OwnParts,
}

impl<'a> Decider<'a, '_> {
    /// The offers nearby that this thread may have to consider, the longest range first.
    pub(super) fn possible_offers(self, only_urgent: bool) -> &'a [OfferId] {
        let (content, vicinity) = (self.env.content, self.state.vicinity(self.row));
        let is_bound_to_offer = || schedule::is_bound_to_offer(self.state, content, self.row);
        vicinity.offers(match self.lane.layer() {
            Some(layer) => OfferList::Layer(layer),
            None if only_urgent && !is_bound_to_offer() => OfferList::Urgent,
            None => OfferList::Main,
        })
    }

    pub(super) fn wants(self, offer: &Offer, only_urgent: bool) -> bool {
        self.considers(offer) && (!only_urgent || self.may_be_urgent(offer))
    }

    /// How near an object must be for the actor to take this offer. `None` if it cannot take it from any.
    pub(super) fn range(self, id: OfferId, only_urgent: bool, cache: &ValueCache) -> Option<f32> {
        let content = self.env.content;
        let offer = Some(&content.offers[id]).filter(|it| self.wants(it, only_urgent))?;
        let sight = self.state.kind(content, self.row).sight;
        self.meets_own_terms(id, Some(cache)).then_some(offer.range.min(sight))
    }

    /// False if its cooldown, or a term about the actor alone in a Condition or the weight, rules the Opportunity out.
    #[inline]
    pub(super) fn meets_own_terms(self, id: OfferId, cache: Option<&ValueCache>) -> bool {
        let (Self { state, env, row, lane, .. }, offer) = (self, &self.env.content.offers[id]);
        let scope = CachedScope(Scope { lane, ..Scope::new(state, env, row, None) }, cache);
        (offer.cooldown.is_none() || cooldown_left(state, row, id) == Time::ZERO)
            && offer.own.terms.iter().all(|term| term.holds(&scope))
            && (offer.own.guards.iter().all(|guard| guard.holds(&scope))
                || self.added_weight(offer.behaviour) > 0.0)
    }

    /// Those of the offers nearby that the actor could take, sorted. A menu has the offers of all layers. `first` is the
    /// index and the range of the first, if that is known.
    pub(super) fn open_offers(
        self,
        near: impl Iterator<Item = KindId>,
        first: Option<(usize, f32)>,
        only_urgent: bool,
        cache: &ValueCache,
    ) -> Ranges {
        let offers = self.possible_offers(only_urgent);
        let mut open = Ranges::from_iter(first.map(|(index, range)| (offers[index], range)));
        let add =
            |id: &OfferId| open.extend(self.range(*id, only_urgent, cache).map(|it| (*id, it)));
        if self.for_player {
            let kinds = BTreeSet::from_iter(near);
            kinds.iter().flat_map(|kind| &self.env.content.kinds[*kind].offers).for_each(add);
        } else {
            offers[first.map_or(0, |(index, _)| index + 1)..].iter().for_each(add);
        }
        open.sort_unstable_by_key(|(id, _)| *id);
        open
    }

    /// Those of the `open` offers that this kind has, in its own order.
    pub(super) fn open_offers_of(
        self,
        kind: KindId,
        open: &Ranges,
    ) -> impl Iterator<Item = (OfferId, f32)> {
        let offers = self.env.content.kinds[kind].offers.iter();
        offers.filter_map(|id| Some(open[open.binary_search_by_key(id, |(id, _)| *id).ok()?]))
    }
}

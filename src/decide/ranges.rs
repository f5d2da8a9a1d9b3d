//! How far an actor has to look for offers. It need not look at all for one that its own state rules out.

use super::candidate::Decider;
use super::ignoring::cooldown_left;
use super::schedule;
use crate::base::{OfferId, Time};
use crate::content::Offer;
use crate::evaluate::Scope;

impl<'e> Decider<'_, 'e> {
    /// The offers of all kinds that this thread may have to consider, the longest range first.
    pub(super) fn possible_offers(self, only_urgent: bool) -> &'e [OfferId] {
        let content = self.env.content;
        let is_bound_to_offer = || {
            let mut entries = schedule::binding(self.state, content, self.row);
            entries.any(|it| content.behaviours[it.behaviour].is_offered)
        };
        match self.lane.layer() {
            Some(layer) => &content.layers[layer].offers,
            None if only_urgent && !is_bound_to_offer() => &content.urgent_offers,
            None => &content.main_offers,
        }
    }

    pub(super) fn wants(self, offer: &Offer, only_urgent: bool) -> bool {
        self.considers(offer) && (!only_urgent || self.may_be_urgent(offer))
    }

    /// How near an object must be for the actor to take this offer. `None` if it cannot take it from any.
    pub(super) fn range(self, id: OfferId, only_urgent: bool) -> Option<f32> {
        let Self { state, env, row, lane, .. } = self;
        let offer = Some(&env.content.offers[id]).filter(|it| self.wants(it, only_urgent))?;
        let sight = state.kind(env.content, row).sight;
        let scope = Scope { lane, ..Scope::new(state, env, row, None) };
        let is_ready = (offer.cooldown.is_none() || cooldown_left(state, row, id) == Time::ZERO)
            && offer.own_terms.iter().all(|term| term.holds(&scope));
        is_ready.then_some(offer.range.min(sight))
    }

    pub(super) fn longest_range(self, offers: &[OfferId], only_urgent: bool) -> Option<f32> {
        let sight = self.state.kind(self.env.content, self.row).sight;
        let mut longest = None;
        for id in offers {
            longest = self.range(*id, only_urgent).into_iter().chain(longest).reduce(f32::max);
            if longest == Some(sight) {
                break;
            }
        }
        longest
    }
}

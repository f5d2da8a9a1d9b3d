//! How far an actor has to look for the objects whose offers have triggers.

use super::{Kind, Offer};

/// For one offer, or the most of several.
#[derive(Clone, Copy)]
pub(crate) struct TriggerReach {
    /// The range of an offer whose triggers are all the distance to its object.
    pub(crate) around_object: f32,
    /// The range of any other. Its trigger may lie anywhere.
    pub(crate) elsewhere: f32,
    /// The `family_speed` of the object.
    pub(crate) speed: Option<f32>,
}

impl TriggerReach {
    /// `None` if the offer has no trigger.
    pub(crate) fn of(offer: &Offer, by: &Kind) -> Option<Self> {
        let (around_object, elsewhere) = match &offer.triggers[..] {
            [] => return None,
            all if all.iter().all(|it| it.is_around_object()) => (offer.range, 0.0),
            _ => (0.0, offer.range),
        };
        Some(Self { around_object, elsewhere, speed: by.family_speed })
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            around_object: self.around_object.max(other.around_object),
            elsewhere: self.elsewhere.max(other.elsewhere),
            speed: self.speed.into_iter().chain(other.speed).reduce(f32::max),
        }
    }
}

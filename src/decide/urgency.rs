//! The Urgency filter.

use super::candidate::Candidates;
use crate::base::Random;

/// Those above 0, from the highest down.
pub(super) fn levels(candidates: &Candidates) -> impl Iterator<Item = f32> {
    let mut above = f32::INFINITY;
    std::iter::from_fn(move || {
        let levels = candidates.iter().map(|candidate| candidate.urgency);
        above = levels.filter(|level| *level < above).fold(0.0, f32::max);
        (above > 0.0).then_some(above)
    })
}

/// From the highest down, a level takes the decision with its own probability, and then only its
/// Opportunities go on. Says whether one did.
pub(super) fn take_level(candidates: &mut Candidates, random: &mut Random) -> bool {
    let Some(level) = levels(candidates).find(|level| random.chance(*level)) else { return false };
    candidates.retain(|candidate| candidate.urgency == level);
    true
}

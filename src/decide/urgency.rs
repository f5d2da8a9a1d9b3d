//! The Urgency filter.

use super::candidate::Candidates;
use crate::base::Random;

/// From the highest down, a level takes the decision with its own probability, and then only its
/// Opportunities go on. Says whether one did.
pub(super) fn take_level(candidates: &mut Candidates, random: &mut Random) -> bool {
    let mut above = f32::INFINITY;
    loop {
        let levels = candidates.iter().map(|candidate| candidate.urgency);
        let level = levels.filter(|level| *level < above).fold(0.0, f32::max);
        if level == 0.0 {
            return false;
        }
        if random.chance(level) {
            candidates.retain(|candidate| candidate.urgency == level);
            return true;
        }
        above = level;
    }
}

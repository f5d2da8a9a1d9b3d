//! What adds to a candidate's weight.

use std::fmt::{self, Display, Formatter};

use super::display::brief;
use crate::base::Name;

word_enum! {
    /// Where a [`Motive`] comes from.
    MotiveKind {
        /// An entry of the kind's `schedule` that is due.
        Schedule = "schedule",
        /// One of the kind's `strengtheners`.
        Strengthener = "strengthener",
        /// The game's `encourage` Commands.
        Encouragement = "encouragement",
    }
}

/// A part of a [`Candidate`](super::Candidate)'s factor `weight`. It displays as a phrase.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motive {
    /// Where it comes from.
    pub kind: MotiveKind,
    /// The weight that it adds.
    pub weight: f64,
    /// For a schedule: the entry's clock and hours, as in `day 21 to 6`.
    pub hours: Option<Name>,
    /// Whether it is an entry of a schedule that has an Urgency.
    pub is_urgent: bool,
}

impl Display for Motive {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kind)?;
        self.hours.iter().try_for_each(|hours| write!(f, " ({hours})"))?;
        write!(f, " adds {}", brief(self.weight))?;
        if self.is_urgent { f.write_str(" and Urgency") } else { Ok(()) }
    }
}

stored_struct!(Motive { kind: MotiveKind, weight: f64, hours: Option<Name>, is_urgent: bool });
stored_word_enums!(MotiveKind);

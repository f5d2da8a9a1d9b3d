//! Decides who thinks when. A tick and a skip both wake the actors whose alarms are due, and let them think in the same
//! way. They differ only in how far the clock moves, and in how bodies get around.

/// Runs one phase in a `tracing` span.
macro_rules! phase {
    ($name:literal, $work:expr) => {{
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!($name).entered();
        $work
    }};
}
pub(crate) use phase;

mod alarms;
mod budget;
mod cast;
mod goals;
mod layers;
mod moods;
mod polls;
mod skip;
mod think;
mod used_layers;

pub(crate) use alarms::wake_disturbed;
pub(crate) use budget::{Budget, stagger};
pub(crate) use moods::update_moods;
pub(crate) use skip::Skip;
pub(crate) use think::settle;

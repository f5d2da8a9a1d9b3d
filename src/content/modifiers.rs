//! A kind's `schedule`, `strengtheners`, `sensors` and `encouragement`, which change what its
//! actors choose.

use std::sync::Arc;

use super::quantity::Number;
use crate::base::{BehaviourId, VarId, WorldClock};
use crate::expr::Expr;

#[derive(Clone, Debug, Default)]
pub(crate) struct Modifiers {
    pub(crate) bonuses: Vec<WeightBonus>,
    pub(crate) sensors: Vec<Sensor>,
    pub(crate) encouragement: Encouragement,
}

/// Weight that is added to a behaviour: an entry of a schedule, or a strengthener.
#[derive(Clone, Debug)]
pub(crate) struct WeightBonus {
    pub(crate) behaviour: BehaviourId,
    /// A schedule entry's clock, start hour and end hour. `None` for a strengthener, which is
    /// always on.
    pub(crate) during: Option<(WorldClock, f64, f64)>,
    /// Each actor keeps those hours later, by its own share of this many.
    pub(crate) spread: f64,
    pub(crate) weight: f64,
    /// More weight for each second since the behaviour was last done.
    pub(crate) strengthen: f64,
    /// The Urgency that a schedule entry gives its behaviour. With one, the Goal ends when the entry's time is over.
    pub(crate) urgency: Option<Number>,
}

/// Adds to a drive's rate while a Condition holds.
#[derive(Clone, Debug)]
pub(crate) struct Sensor {
    /// Shared with the kinds that inherit it.
    pub(crate) when: Arc<Expr>,
    pub(crate) drive: VarId,
    pub(crate) rate: f32,
}

/// What one `encourage` Command does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encouragement {
    pub(crate) weight: f32,
    /// The maximum weight that repeated Commands can add up to.
    pub(crate) most: f32,
    /// Weight lost in a second.
    pub(crate) fade: f32,
    /// The chance that it interrupts `stay`.
    pub(crate) cut: f32,
}

impl Default for Encouragement {
    fn default() -> Self {
        Self { weight: 2.0, most: 20.0, fade: 0.2, cut: 0.05 }
    }
}

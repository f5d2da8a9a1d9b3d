//! A compiled effect step: one that takes no time, and also happens when time is skipped.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::base::{CutsceneId, KindId, Name};
use crate::expr::{Interval, TargetExpr, Var};

#[derive(Clone)]
pub(crate) struct Effect {
    pub(crate) changes: Vec<Change>,
    /// What it acts on, which must be on the Stage when it runs.
    pub(crate) targets: Vec<TargetExpr>,
    /// The step itself. Its type is declared in `runner/effects`, which this layer cannot name.
    pub(crate) step: Arc<dyn Any + Send + Sync + RefUnwindSafe>,
}

impl fmt::Debug for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Effect").field("changes", &self.changes).finish_non_exhaustive()
    }
}

/// Something that an effect can do. The warnings and the skipping of cut-scenes use this to reason
/// about a step without running it.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// Sets the variable. If the new value is a number, it is in this range.
    SetsVar(Var, Interval),
    /// Adds a number in this range to the variable.
    AddsToVar(Var, Interval),
    /// Does something that can change the Affection of witnesses.
    Witnessed,
    /// Spawns an object of this kind, with a scale in this range.
    Spawns(KindId, (f32, f32)),
    Despawns(TargetExpr),
    /// Changes anything else that a function with `Reads::Scene` or `Reads::ObjectState` reads.
    Scene,
    /// Takes or hands over a prop, for which the actor must be within reach.
    Reaches,
    /// Acts on this object. That is not allowed while the object is in someone else's cut-scene.
    Disturbs(TargetExpr),
    /// Starts the cut-scene, with these targets in these roles.
    StartsCutscene(CutsceneId, Vec<(Name, TargetExpr)>),
}

impl Change {
    /// The variable that it writes.
    pub(crate) fn var(&self) -> Option<&Var> {
        if let Self::SetsVar(var, _) | Self::AddsToVar(var, _) = self { Some(var) } else { None }
    }
}

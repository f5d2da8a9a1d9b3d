//! A compiled cut-scene.

use crate::base::{BehaviourId, Name, Time};
use crate::expr::{Expr, TargetExpr, Trigger};

#[derive(Clone, Debug)]
pub(crate) struct CompiledCutscene {
    pub(crate) name: Name,
    /// The roles with a track come first.
    pub(crate) roles: Vec<Name>,
    /// The default player of each role. Whoever starts the cut-scene can override it.
    pub(crate) cast: Vec<(Name, TargetExpr)>,
    /// The objects that its steps need by name. Like its cast, they must be on the Stage while it plays.
    pub(crate) named: Vec<Name>,
    pub(crate) needs_avatar: bool,
    /// Whether its steps also need objects that are only known as it plays, from a finder or a variable.
    pub(crate) finds_objects: bool,
    pub(crate) tracks: Vec<BehaviourId>,
    /// For each `meet`: each track that has it, with the index of its op in that track.
    pub(crate) meetings: Vec<Vec<(usize, u32)>>,
    /// It starts by itself when this turns true.
    pub(crate) when: Option<Expr>,
    /// The places in its `when`.
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) once: bool,
    /// It is skipped to its end after this long.
    pub(crate) limit: Time,
}

impl CompiledCutscene {
    /// Whether its Condition starts it, and never starts it again.
    pub(crate) fn starts_itself_once(&self) -> bool {
        self.once && self.when.is_some()
    }
}

//! Helpers for finding out what steps can do, without running them.

use crate::base::BehaviourId;
use crate::content::{Content, Op, Phase, Side};
use crate::expr::Var;
use crate::state::Frame;

/// The ops of the frame's current phase.
pub(super) fn ops_of<'c>(content: &'c Content, frame: &Frame) -> &'c [Op] {
    content.behaviours[frame.behaviour].steps(frame.side, frame.phase)
}

/// The ops of both sides of a behaviour, phase by phase.
pub(super) fn all_ops(content: &Content, id: BehaviourId) -> impl Iterator<Item = &[Op]> {
    let of_side = move |side| Phase::ALL.map(|phase| content.behaviours[id].steps(side, phase));
    [Side::Lead, Side::Partner].into_iter().flat_map(of_side)
}

/// Adds the ops of every behaviour that these ops call, directly or not.
pub(super) fn add_callees<'c>(ops: &mut Vec<&'c [Op]>, content: &'c Content) {
    let (mut called, mut index) = (Vec::new(), 0);
    while let Some(&run) = ops.get(index) {
        for op in run {
            if let Op::Call { behaviour, .. } = op
                && !called.contains(behaviour)
            {
                called.push(*behaviour);
                ops.extend(all_ops(content, *behaviour));
            }
        }
        index += 1;
    }
}

/// Whether the two can be the same variable, for some choice of their owners.
pub(super) fn may_be_same(one: &Var, other: &Var) -> bool {
    match (one, other) {
        (Var::World(one), Var::World(other)) | (Var::Of(_, one), Var::Of(_, other)) => one == other,
        (Var::Toward(one), Var::Toward(other)) => one.2 == other.2,
        pair => matches!(pair, (Var::Affection(..), Var::Affection(..))),
    }
}

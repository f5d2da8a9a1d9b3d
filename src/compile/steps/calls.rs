//! Checks that every `do` step can return: no cycles, and no endless loop in `enter` or `leave`.

use crate::base::{BehaviourId, limits};
use crate::compile::graph;
use crate::content::Content;
use crate::content::{Change, Op};
use crate::reader::Node;

/// A `do` step, and where it is written.
pub(crate) struct Call<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) callee: BehaviourId,
    pub(crate) object: Option<Node<'a>>,
    /// It is in an `enter` or a `leave`.
    pub(crate) must_end: bool,
}

/// `calls` pairs each call with the behaviour that contains it. This also sets each behaviour's `needs_reach`.
pub(crate) fn check(calls: &[(BehaviourId, Call)], content: &mut Content) {
    let edges: Vec<_> =
        calls.iter().map(|(caller, call)| (call.callee.0 as usize, caller.0 as usize)).collect();
    let depths = graph::depths(content.behaviours.len(), &edges);
    for id in graph::in_order(&depths).into_iter().map(|index| BehaviourId(index as u32)) {
        let reaches = |op: &Op| match op {
            Op::Call { behaviour, .. } => content.behaviours[*behaviour].needs_reach,
            _ => op.changes().iter().any(|change| matches!(change, Change::Reaches)),
        };
        let needs_reach = content.behaviours[id].ops().any(reaches);
        content.behaviours[id].needs_reach = needs_reach;
    }
    let endless = endless(content, &depths);
    for (_, Call { node, callee, must_end, .. }) in calls {
        match depths[callee.0 as usize] {
            None => node
                .error("this `do` leads into a cycle: a behaviour cannot do itself; use `repeat`"),
            Some(limits::NESTING) => {
                node.error(format!("`do` is nested deeper than {}", limits::NESTING))
            }
            Some(_) => {}
        }
        if *must_end && endless[callee.0 as usize] {
            node.error(
                "nothing interrupts `enter` or `leave`, and this behaviour loops until it is interrupted",
            );
        }
    }
}

/// For each behaviour: whether it, or one that it calls, has a loop that only an interruption ends.
fn endless(content: &Content, depths: &[Option<usize>]) -> Vec<bool> {
    let mut endless = vec![false; depths.len()];
    for index in graph::in_order(depths) {
        let behaviour = &content.behaviours[BehaviourId(index as u32)];
        let phases =
            behaviour.phases.iter().filter(|ops| !matches!(ops[..], [Op::TimeLimit(_), ..]));
        endless[index] = phases.flatten().any(|op| match op {
            Op::Lap { times: None, until: None, .. } => true,
            Op::Call { behaviour, .. } => endless[behaviour.0 as usize],
            _ => false,
        });
    }
    endless
}

//! Checks that a behaviour in a layer leaves the body to the main Goal, and indexes the layers.

use std::collections::BTreeSet;

use crate::base::BehaviourId;
use crate::compile::graph;
use crate::compile::steps::OpWriter;
use crate::compile::steps::calls::Call;
use crate::content::{Behaviour, Content, Layer, Offer, Op};
use crate::reader::{Node, Symbols};

const MAIN_ONLY_KEYS: [&str; 7] =
    ["partner", "group", "parent", "takes_over", "wear", "suspends", "invitable"];

pub(super) fn check_own_steps(entry: Node, writer: &OpWriter, behaviour: &Behaviour) {
    if behaviour.layer.is_none() {
        return;
    }
    for node in MAIN_ONLY_KEYS.into_iter().filter_map(|key| entry.peek(key)) {
        node.key_error(format!("a behaviour in a `layer` cannot have `{}`", node.key));
    }
    if let Some(step) = writer.first_move {
        step.key_error(format!(
            "a behaviour in a `layer` cannot `{}`: only the main Goal moves the body",
            step.key
        ));
    }
}

/// `layered` has each behaviour that is in a layer, with its `next` steps.
pub(super) fn check_called(
    layered: &[(BehaviourId, Vec<(Node, BehaviourId)>)],
    calls: &[(BehaviourId, Call)],
    content: &Content,
) {
    if layered.is_empty() {
        return;
    }
    let behaviours = &content.behaviours;
    for (id, nexts) in layered {
        for (node, _) in
            nexts.iter().filter(|(_, it)| behaviours[*it].layer != behaviours[*id].layer)
        {
            node.error("in a `layer`, `next` must name a behaviour of the same layer");
        }
    }
    let edges: Vec<_> =
        calls.iter().map(|(caller, call)| (call.callee.0 as usize, caller.0 as usize)).collect();
    let mut needs_main = vec![false; behaviours.len()];
    for index in graph::in_order(&graph::depths(behaviours.len(), &edges)) {
        let behaviour = &behaviours[BehaviourId(index as u32)];
        needs_main[index] = behaviour.is_shared()
            || behaviour.ops().any(|op| match op {
                Op::Move(_) => true,
                Op::Next(next, _) => behaviours[*next].layer.is_none(),
                Op::Call { behaviour, .. } => needs_main[behaviour.0 as usize],
                _ => false,
            });
    }
    for (caller, Call { node, callee, .. }) in calls {
        if behaviours[*caller].layer.is_some() && needs_main[callee.0 as usize] {
            node.error(format!(
                "a behaviour in a `layer` cannot do `{}`, which moves the body, has a partner or starts a main Goal",
                behaviours[*callee].name
            ));
        }
    }
}

/// Call once the kinds are compiled.
pub(super) fn index(symbols: &Symbols, content: &mut Content) {
    for id in content.kinds.iter().flat_map(|kind| &kind.offers) {
        content.behaviours[content.offers[*id].behaviour].is_offered = true;
    }
    let Content { kinds, offers, behaviours, .. } = content;
    for kind in kinds.iter_mut() {
        let binding = kind.modifiers.bonuses.iter().filter(|it| it.urgency.is_some());
        let bound: BTreeSet<_> = binding.map(|it| it.behaviour).collect();
        let may_be_urgent =
            |offer: &Offer| offer.can_be_urgent() || bound.contains(&offer.behaviour);
        let tasks = kind.tasks.iter().copied();
        kind.urgent_tasks = tasks.clone().filter(|id| may_be_urgent(&offers[*id])).collect();
        kind.offers_ask_game = kind.offers.iter().any(|id| offers[*id].asks_game());
        let layers = tasks.filter_map(|id| behaviours[offers[id].behaviour].layer);
        kind.task_layers = BTreeSet::from_iter(layers).into_iter().collect();
    }
    content.layers = symbols.names.layers.keys().map(|name| Layer { name: name.clone() }).collect();
}

//! Checks that a behaviour in a layer leaves the body to the main Goal, and indexes the layers.

use crate::base::{BehaviourId, LayerId, Table};
use crate::compile::graph;
use crate::compile::steps::OpWriter;
use crate::compile::steps::calls::Call;
use crate::content::{Behaviour, Content, Layer, Op};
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
    let mut all: Vec<_> = content.kinds.iter().flat_map(|kind| &kind.offers).copied().collect();
    all.sort_by(|a, b| {
        content.offers[*b].range.total_cmp(&content.offers[*a].range).then(a.cmp(b))
    });
    all.dedup();
    let layers = symbols.names.layers.iter();
    let mut layers: Table<LayerId, _> =
        layers.map(|(name, _)| Layer { name: name.clone(), offers: Vec::new() }).collect();
    for id in all {
        let offer = &content.offers[id];
        let behaviour = &mut content.behaviours[offer.behaviour];
        behaviour.is_offered = true;
        match behaviour.layer {
            Some(layer) => layers[layer].offers.push(id),
            None => {
                content.main_offers.push(id);
                content.urgent_offers.extend(offer.can_be_urgent().then_some(id));
            }
        }
    }
    content.layers = layers;
}

//! Compiles behaviour trees: a behaviour's `parent`, `takes_over` and `wear`.

use crate::base::limits;
use crate::compile::graph;
use crate::content::Content;
use crate::content::Op;
use crate::content::{Behaviour, Phase};
use crate::reader::Node;
use crate::reader::Resolver;
use crate::reader::Symbols;

pub(super) const KEYS: [&str; 3] = ["parent", "takes_over", "wear"];
const DEFAULT_WEAR: f64 = 0.25;

pub(super) fn compile(entries: &[Node], symbols: &Symbols, content: &mut Content) {
    let ids = entries.iter().map(|entry| (*entry, symbols.names.behaviours[entry.key]));
    let mut edges = Vec::new();
    for (entry, id) in ids.clone() {
        if let Some(parent) =
            entry.peek("parent").and_then(|node| Resolver::new(symbols).behaviour(node))
        {
            content.behaviours[id].parent = Some(parent);
            content.behaviours[id].is_in_tree = true;
            content.behaviours[parent].is_in_tree = true;
            edges.push((parent.0 as usize, id.0 as usize));
        }
    }
    let depths = graph::depths(content.behaviours.len(), &edges);
    for (entry, id) in ids {
        let [parent, takes_over, wear] = KEYS.map(|key| entry.peek(key));
        match (parent, depths[id.0 as usize]) {
            (Some(node), None) => node.error("`parent` goes round in a cycle"),
            (Some(node), Some(depth)) if depth > limits::NESTING => {
                node.error(format!("`parent` is nested deeper than {}", limits::NESTING));
            }
            _ => {}
        }
        let above = content.behaviours[id].parent.map(|id| &content.behaviours[id]);
        let has_shared_parent = above.is_some_and(Behaviour::is_shared);
        if let Some(node) = parent.filter(|_| above.is_some_and(|it| it.layer.is_some())) {
            node.error("a behaviour in a `layer` cannot be a `parent`");
        }
        let behaviour = &mut content.behaviours[id];
        behaviour.takes_over = takes_over.and_then(Node::boolean).unwrap_or(false);
        match takes_over.filter(|_| behaviour.takes_over) {
            Some(node) if parent.is_none() => node.key_error("`takes_over` needs a `parent`"),
            Some(node) if has_shared_parent => {
                node.key_error("nothing `takes_over` from a parent with a `partner` or a `group`");
            }
            _ => {}
        }
        if behaviour.is_shared() {
            for node in [takes_over, wear, entry.peek("for")].into_iter().flatten() {
                node.key_error(format!("`{}` does not go with a `partner` or a `group`", node.key));
            }
        } else if behaviour.is_in_tree || wear.is_some() {
            behaviour.wear = wear.and_then(Node::number).unwrap_or(DEFAULT_WEAR);
            behaviour.phases[Phase::Stay as usize].push(Op::Decide);
        }
    }
}

//! Warns of behaviours that can never start.

use crate::base::{BehaviourId, Table};
use crate::content::Content;
use crate::content::Op;
use crate::reader::Node;

pub(super) fn warn(entries: &[Node], content: &Content, performed: &[BehaviourId]) {
    let flags = || content.behaviours.iter().map(|_| false).collect::<Table<BehaviourId, _>>();
    let (mut is_reached, mut has_caller, mut is_parent) = (flags(), flags(), flags());
    let offered = content.offers.iter().map(|offer| offer.behaviour);
    let tracks = content.cutscenes.iter().flat_map(|script| script.tracks.iter().copied());
    mark_reachable(
        offered.chain(tracks).chain(performed.iter().copied()).collect(),
        &mut is_reached,
        content,
    );
    for id in content.behaviours.ids() {
        successors(id, content).for_each(|next| has_caller[next] = true);
        content.behaviours[id].parent.into_iter().for_each(|parent| is_parent[parent] = true);
    }

    // One warning covers an unused behaviour and all that it calls, so start with the behaviours
    // that no `do` or `next` names.
    let mut entries: Vec<_> =
        entries.iter().map(|entry| (entry, content.names.behaviours[entry.key])).collect();
    entries.sort_by_key(|(_, id)| has_caller[*id]);
    for (entry, id) in entries {
        if is_reached[id] {
            continue;
        }
        mark_reachable(vec![id], &mut is_reached, content);
        let tree = if is_parent[id] { ", and its tree goes no further without it" } else { "" };
        entry.key_error(format!(
            "nothing offers `{}`{tree}: add it to some `tasks` or `offers`, or to `performs` in `[game]` if the game orders it",
            entry.key
        ));
    }
}

fn successors(id: BehaviourId, content: &Content) -> impl Iterator<Item = BehaviourId> {
    content.behaviours[id].ops().filter_map(|op| match op {
        Op::Call { behaviour, .. } | Op::Next(behaviour, _) => Some(*behaviour),
        _ => None,
    })
}

pub(super) fn mark_reachable(
    mut open: Vec<BehaviourId>,
    is_reached: &mut Table<BehaviourId, bool>,
    content: &Content,
) {
    while let Some(id) = open.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            open.extend(successors(id, content));
        }
    }
}

//! Warns of passages that cannot work as they are written.

use super::behaviours::mark_reachable;
use crate::base::{BehaviourId, KindId, Table};
use crate::content::{Content, Place};
use crate::reader::{Diagnostics, Tables};

/// `exits` are the steps whose target is `exit()`, each with its behaviour.
pub(super) fn warn_of_exits(
    exits: &[(Place, BehaviourId)],
    content: &Content,
    diagnostics: &Diagnostics,
) {
    let mut is_in_passage: Table<BehaviourId, _> =
        content.behaviours.iter().map(|_| false).collect();
    let firsts = content.kinds.iter().filter_map(|kind| Some(kind.passage.as_ref()?.1.behaviour));
    mark_reachable(firsts.collect(), &mut is_in_passage, content);
    for (place, _) in exits.iter().filter(|(_, owner)| !is_in_passage[*owner]) {
        let message = "`exit()` is the far end of a passage, but no `passage` leads to this step: name its behaviour in a passage's `do`, or give another target";
        diagnostics.add(place.clone(), message.to_owned().into());
    }
}

/// Points at the `passage` that this kind has, which may be written in one that it is `like`.
pub(in crate::compile) fn warn_at_passage(
    tables: &Tables,
    content: &Content,
    kind: KindId,
    message: &str,
) {
    let mut names = content.kinds[kind].lineage.iter().map(|id| &content.kinds[*id].name);
    let passage =
        names.find_map(|name| tables.kinds.iter().find(|it| name == it.key)?.peek("passage"));
    if let Some(passage) = passage {
        passage.key_error(message.to_owned());
    }
}

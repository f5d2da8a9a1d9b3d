//! Warns of speeches that nobody speaks, deeds that lack their target, and props that watch.

use std::collections::BTreeSet;

use crate::content::{Content, DeedPart, Op, Wait};
use crate::expr::Mistake;
use crate::reader::{Diagnostics, Tables, WarningNotes};

pub(super) fn warn(
    tables: &Tables,
    content: &Content,
    notes: &WarningNotes,
    diagnostics: &Diagnostics,
) {
    let ops = content.behaviours.iter().flat_map(|behaviour| behaviour.ops());
    let spoken = ops.filter_map(|op| {
        if let Op::Wait(Wait::Speak(speech, _)) = op { Some(*speech) } else { None }
    });
    let replies =
        content.speeches.iter().flat_map(|speech| &speech.lines).filter_map(|line| line.reply);
    let used: BTreeSet<_> = spoken.chain(replies).collect();
    for entry in tables.speeches.iter().filter(|it| !used.contains(&content.names.speeches[it.key]))
    {
        entry.key_error(format!("no `speak` step and no `reply` names the speech `{}`", entry.key));
    }
    for (place, id) in &notes.deeds_without_target {
        let deed = &content.deeds[*id];
        if deed.tell.gaps.iter().any(|gap| matches!(gap.value, DeedPart::Target)) {
            let message = format!(
                "the `tell` of `{}` has `{{target}}`, and this step has no `to`",
                deed.name
            );
            diagnostics.add(place.clone(), Mistake::from(message));
        }
    }
    let props = tables.kinds.iter().filter(|it| !content.kinds[content.names.kinds[it.key]].actor);
    let is_inherited = |name: &str| {
        content.kinds.iter().any(|it| it.actor && it.lineage.contains(&content.names.kinds[name]))
    };
    for (kind, watches) in props.filter_map(|it| Some((it.key, it.peek("watches")?))) {
        if !is_inherited(kind) {
            watches.key_error(format!("only an actor watches, and `{kind}` is a prop"));
        }
    }
}

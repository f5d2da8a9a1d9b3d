//! Warns of a `schedule` that drops inherited entries which a Task depends on.

use crate::base::{BehaviourId, Value};
use crate::content::{Content, Kind, Offer};
use crate::expr::Expr;
use crate::reader::Node;

pub(super) fn warn(entries: &[Node], content: &Content) {
    for entry in entries {
        let kind = &content.kinds[content.names.kinds[entry.key]];
        let Some((schedule, parent)) = entry.peek("schedule").zip(kind.lineage.get(1)) else {
            continue;
        };
        let parent = &content.kinds[*parent];
        let inherited = parent.modifiers.bonuses.iter().filter(|bonus| bonus.during.is_some());
        let mut dropped = inherited.map(|bonus| bonus.behaviour);
        if let Some(lost) = dropped.find(|id| !can_choose(kind, *id, content)) {
            schedule.key_error(format!(
                "this replaces the schedule of `{}`, so nothing gives `{}` any weight: add \"like\" as an entry to keep it",
                parent.name, content.behaviours[lost].name
            ));
        }
    }
}

/// True if it has no Opportunity that is switched on, since no schedule could change that.
fn can_choose(kind: &Kind, behaviour: BehaviourId, content: &Content) -> bool {
    let offered = content.kinds.iter().flat_map(|kind| &kind.offers);
    let offers = kind.tasks.iter().chain(offered).map(|id| &content.offers[*id]);
    let is_switched_off = |it: &Offer| it.when == Some(Expr::Constant(Value::Bool(false)));
    let offers = offers.filter(|it| it.behaviour == behaviour && !is_switched_off(it));
    let mut weights = offers.map(|it| &it.weight).peekable();
    kind.modifiers.bonuses.iter().any(|bonus| bonus.behaviour == behaviour)
        || weights.peek().is_none()
        || weights.any(|weight| *weight != Expr::Constant(Value::Number(0.0)))
}

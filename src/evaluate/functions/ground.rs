//! Functions about doors, areas and passages.

use super::declare::{Finder, Function};
use crate::base::Name;
use crate::evaluate::Scope;
use crate::expr::Changes::*;
use crate::expr::{Bounds, Finds, Reads, TargetExpr};
use crate::state::ResolvedTarget;

pub(super) const FUNCTIONS: &[Function] = functions! {
    /// Whether that door is open. It has no value for any other object.
    is_open(door: Who) -> bool {
        reads: Reads::ObjectState, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// Whether that object is in that area.
    inside(who: Who, area: Area) -> bool {
        reads: Reads::ObjectState, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
};

pub(super) const FINDERS: &[Finder] = finders! {
    /// In a passage's behaviour, the far end of the passage.
    exit() { finds: Finds::Point, needs_actor: true }
};

fn is_open(scope: &Scope, door: &TargetExpr) -> Option<bool> {
    let placement = scope.state.objects[scope.id(door)?].placement?;
    Some(!scope.state.closed_doors[scope.env.content.scene.spawn_entries[placement as usize].door?])
}

fn inside(scope: &Scope, who: &TargetExpr, area: &Name) -> Option<bool> {
    let at = scope.position(who)?;
    Some(scope.env.content.scene.areas.get(area)?.iter().any(|rect| rect.contains(at)))
}

fn exit(scope: &Scope) -> Option<ResolvedTarget> {
    let frames = &scope.goal()?.frames;
    frames.iter().find_map(|frame| frame.crossing.as_ref()?.exit).map(ResolvedTarget::Point)
}

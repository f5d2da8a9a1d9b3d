//! The finders: calls that return an object or a point. They can be used in place of an object's
//! name.

use super::declare::Finder;
use crate::base::{KindId, Name};
use crate::evaluate::Scope;
use crate::expr::{Finds, TargetExpr};
use crate::state::ResolvedTarget;

pub(super) const FINDERS: &[Finder] = finders! {
    /// The nearest other object of that kind that the actor sees and that nobody carries, by the way that it would walk.
    nearest(kind: Kind) { finds: Finds::ObjectOfKind, needs_actor: true }
    /// What that actor carries.
    carried(who: Who) { finds: Finds::Prop, needs_actor: false }
    /// That object's part with this name.
    part(who: Who, name: Part) { finds: Finds::Prop, needs_actor: false }
    /// The point of the last `encourage` that hit no object, until its effect has faded.
    tap() { finds: Finds::Point, needs_actor: true }
};

fn nearest(scope: &Scope, kind: &KindId) -> Option<ResolvedTarget> {
    scope.nearest_on_foot(scope.actor?, *kind).map(ResolvedTarget::Object)
}

fn carried(scope: &Scope, who: &TargetExpr) -> Option<ResolvedTarget> {
    scope.state.objects.mounted_as(scope.id(who)?, None).map(ResolvedTarget::Object)
}

fn part(scope: &Scope, who: &TargetExpr, name: &Name) -> Option<ResolvedTarget> {
    scope.state.objects.mounted_as(scope.id(who)?, Some(name)).map(ResolvedTarget::Object)
}

fn tap(scope: &Scope) -> Option<ResolvedTarget> {
    let (at, until) = scope.state.mind(scope.actor?).biases.as_ref()?.tap?;
    (scope.state.clock(scope.actor?) < until).then_some(ResolvedTarget::Point(at))
}

pub(crate) fn is_tap(target: &TargetExpr) -> bool {
    matches!(target, TargetExpr::Finder(call) if call.signature.name == "tap")
}

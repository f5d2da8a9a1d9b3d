//! Functions about objects: what they are, where they are, and what they carry.

use super::declare::Function;
use crate::base::{KindId, Name};
use crate::evaluate::scope::{Scope, widen};
use crate::evaluate::sight;
use crate::expr::Changes::*;
use crate::expr::{Bounds, Expr, Reads, TargetExpr};

pub(super) const FUNCTIONS: &[Function] = functions! {
    /// That actor's speed, in metres a second.
    speed(who: Who) -> f64 {
        reads: Reads::ObjectState, range: Bounds::AtLeast(0.0), changes: Anytime, repeatable: true,
    }
    /// Whether that actor carries an object of that kind.
    carrying(who: Who, kind: Kind) -> bool {
        reads: Reads::ObjectState, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// Whether that object is of that kind, or of a kind that is `like` it.
    is(who: Who, kind: Kind) -> bool {
        reads: Reads::Scene, range: Bounds::Any, changes: OnWaking, repeatable: true,
    }
    /// Whether the two are the same object.
    same(one: Who, other: Who) -> bool {
        reads: Reads::Scene, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// How many other objects of that kind are within this distance of the actor, seen or not.
    /// Carried objects do not count.
    near(kind: Kind, metres: Number) -> f64 {
        reads: Reads::Scene, range: Bounds::AtLeast(0.0), changes: Anytime, repeatable: false,
    }
    /// Whether that object is in the actor's sight range and view cone, with no wall between them.
    sees(who: Who) -> bool {
        reads: Reads::ObjectState, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// That object's name, as a text.
    name(who: Who) -> Name {
        reads: Reads::Scene, range: Bounds::Any, changes: Anytime, repeatable: false,
    }
    /// That object's position, as a point.
    position(who: Who) -> [f32; 3] {
        reads: Reads::ObjectState, range: Bounds::Any, changes: Anytime, repeatable: false,
    }
};

fn speed(scope: &Scope, who: &TargetExpr) -> Option<f64> {
    Some(widen(scope.state.actors.movements[scope.row(who)?].velocity.length()))
}

fn carrying(scope: &Scope, who: &TargetExpr, kind: &KindId) -> Option<bool> {
    let objects = &scope.state.objects;
    let held = objects.mounted_as(scope.id(who)?, None);
    Some(held.is_some_and(|held| scope.is_like(objects[held].kind, *kind)))
}

fn is(scope: &Scope, who: &TargetExpr, kind: &KindId) -> Option<bool> {
    Some(scope.is_like(scope.state.objects[scope.id(who)?].kind, *kind))
}

fn same(scope: &Scope, one: &TargetExpr, other: &TargetExpr) -> Option<bool> {
    Some(scope.id(one)? == scope.id(other)?)
}

fn near(scope: &Scope, kind: &KindId, metres: &Expr) -> Option<f64> {
    let radius = (metres.number(scope)? as f32).max(0.0);
    Some(scope.count_near(scope.actor?, *kind, radius) as f64)
}

fn sees(scope: &Scope, who: &TargetExpr) -> Option<bool> {
    Some(sight::sees(scope.state, scope.env, scope.actor?, scope.id(who)?))
}

fn name(scope: &Scope, who: &TargetExpr) -> Option<Name> {
    Some(scope.state.objects[scope.id(who)?].name.clone())
}

fn position(scope: &Scope, who: &TargetExpr) -> Option<[f32; 3]> {
    Some(scope.position(who)?.to_array())
}

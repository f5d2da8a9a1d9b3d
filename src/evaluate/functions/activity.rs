//! Functions about the time, and about what actors are doing.

use std::sync::atomic::Ordering;

use super::declare::Function;
use crate::base::{Name, Value, WorldClock};
use crate::evaluate::Scope;
use crate::expr::Changes::*;
use crate::expr::{Bounds, Expr, Reads, TargetExpr};
use crate::message::Outcome;

pub(super) const FUNCTIONS: &[Function] = functions! {
    /// The current reading of that clock of the scene.
    clock(which: Clock) -> f64 {
        reads: Reads::Time, range: Bounds::ClockHours, changes: Anytime, repeatable: true,
    }
    /// Whether that clock shows `from` or later, and not yet `to`. The period may cross midnight.
    during(which: Clock, from: Number, to: Number) -> bool {
        reads: Reads::Time, range: Bounds::Any, changes: AtItsHours, repeatable: false,
    }
    /// The seconds until that clock next shows this hour.
    time_until(which: Clock, hour: Number) -> f64 {
        reads: Reads::Time, range: Bounds::AtLeast(0.0), changes: Anytime, repeatable: false,
    }
    /// Whether a player controls that actor.
    is_avatar(who: Who) -> bool {
        reads: Reads::Scene, range: Bounds::Any, changes: OnWaking, repeatable: true,
    }
    /// In `leave`: 'done', 'interrupted' or 'failed'. Before the end is known: 'running'.
    outcome() -> Name {
        reads: Reads::Goal, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// The answer to the last `await` of this Goal or track, or else of its cut-scene.
    answer() -> Value {
        reads: Reads::Goal, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// That value of the `data` of the Shock that the actor is noticing or reacting to.
    heard(key: Key) -> Value {
        reads: Reads::Goal, range: Bounds::Any, changes: Anytime, repeatable: true,
    }
    /// A random number from 0 up to 1. It can be used only in a step.
    random() -> f64 {
        reads: Reads::Random, range: Bounds::Between(0.0, 1.0), changes: Anytime, repeatable: false,
    }
    /// Whether that actor is doing this behaviour or cut-scene, or a behaviour with this tag.
    doing(who: Who, name: Activity) -> bool {
        reads: Reads::ObjectState, range: Bounds::Any, changes: OnWaking, repeatable: true,
    }
    /// Whether that actor is playing this clip now.
    playing(who: Who, clip: Clip) -> bool {
        reads: Reads::ObjectState, range: Bounds::Any, changes: OnWaking, repeatable: false,
    }
};

fn clock(scope: &Scope, clock: &WorldClock) -> Option<f64> {
    Some(clock.read(scope.state.time_on(scope.env.content, clock)))
}

fn during(scope: &Scope, clock: &WorldClock, from: &Expr, to: &Expr) -> Option<bool> {
    let (from, to) = (hour_on(scope, clock, from)?, hour_on(scope, clock, to)?);
    Some(clock.time_within(from, to, scope.state.time_on(scope.env.content, clock)).is_some())
}

fn time_until(scope: &Scope, clock: &WorldClock, hour: &Expr) -> Option<f64> {
    let now = scope.state.time_on(scope.env.content, clock);
    Some(clock.time_until(hour_on(scope, clock, hour)?, now).seconds())
}

fn hour_on(scope: &Scope, clock: &WorldClock, hour: &Expr) -> Option<f64> {
    Some(hour.number(scope)?.rem_euclid(clock.hours))
}

fn is_avatar(scope: &Scope, who: &TargetExpr) -> Option<bool> {
    let row = scope.state.row(scope.id(who)?);
    Some(row.is_some_and(|row| scope.state.mind(row).avatar.is_some()))
}

fn outcome(scope: &Scope) -> Option<Name> {
    let ending = scope.goal()?.frames.iter().rev().find_map(|frame| frame.ending);
    Some(ending.map(|ending| ending.outcome).map_or("running", Outcome::as_str).into())
}

fn answer(scope: &Scope) -> Option<Value> {
    scope.goal()?.answer.clone().or_else(|| scope.state.performance(scope.actor?)?.answer.clone())
}

fn heard(scope: &Scope, key: &Name) -> Option<Value> {
    scope.heard.iter().rfind(|(known, _)| known == key).map(|(_, value)| value.clone())
}

fn random(scope: &Scope) -> Option<f64> {
    let call = scope.state.scratch.random_calls.fetch_add(1, Ordering::Relaxed);
    Some(scope.goal()?.random_share(call).into())
}

fn doing(scope: &Scope, who: &TargetExpr, name: &Name) -> Option<bool> {
    let behaviours = &scope.env.content.behaviours;
    let mind = scope.state.mind(scope.row(who)?);
    Some(mind.is_doing(|id| behaviours[id].name == *name || behaviours[id].tags.contains(name)))
}

fn playing(scope: &Scope, who: &TargetExpr, clip: &Name) -> Option<bool> {
    let mut threads = scope.state.mind(scope.row(who)?).threads();
    Some(threads.any(|(_, it)| it.clip.as_ref().is_some_and(|playing| playing.name == *clip)))
}

//! Caches values about one object while all its offers are weighed.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::Scope;
use crate::base::Value;
use crate::expr::{Expr, Fact, Facts, TargetExpr, Var};

/// The most named expressions that are cached.
const MAX_CACHED_EXPRESSIONS: usize = 12;

/// The address of a named expression, and its value.
type CacheEntry = (usize, Option<Value>);

#[derive(Default)]
pub(crate) struct ValueCache {
    /// The distance, and the Affection each way.
    numbers: [Cell<Option<f64>>; 3],
    named: RefCell<SmallVec<[CacheEntry; MAX_CACHED_EXPRESSIONS]>>,
}

/// A [`Scope`] with an optional cache. The state must not change while the cache is in use.
pub(crate) struct CachedScope<'m, 'a, 'e>(
    pub(crate) Scope<'a, 'e>,
    pub(crate) Option<&'m ValueCache>,
);

impl Facts for CachedScope<'_, '_, '_> {
    fn fact(&self, fact: &Fact) -> Option<Value> {
        let Self(scope, cache) = self;
        let known = match (fact, cache) {
            (Fact::Distance(TargetExpr::Actor, TargetExpr::Object), Some(cache)) => {
                &cache.numbers[0]
            }
            (Fact::Var(Var::Affection(TargetExpr::Actor, TargetExpr::Object)), Some(cache)) => {
                &cache.numbers[1]
            }
            (Fact::Var(Var::Affection(TargetExpr::Object, TargetExpr::Actor)), Some(cache)) => {
                &cache.numbers[2]
            }
            _ => return scope.fact(fact),
        };
        known.set(known.get().or_else(|| scope.fact(fact)?.as_number()));
        known.get().map(Value::Number)
    }

    fn named(&self, expr: &Expr, evaluate: impl FnOnce() -> Option<Value>) -> Option<Value> {
        let (Some(ValueCache { named, .. }), address) = (self.1, std::ptr::from_ref(expr).addr())
        else {
            return evaluate();
        };
        if let Some((_, value)) = named.borrow().iter().find(|(known, _)| *known == address) {
            return value.clone();
        }
        let questions = self.0.env.questions();
        let value = evaluate();
        // The game may answer differently for each behaviour.
        if self.0.env.questions() == questions && named.borrow().len() < MAX_CACHED_EXPRESSIONS {
            named.borrow_mut().push((address, value.clone()));
        }
        value
    }
}
